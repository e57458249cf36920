import { randomId, randomSecret } from "../../../protocol/ids.ts";
import type { Json, JsonObject } from "../../../protocol/json.ts";
import { isSameRedirect, parseUrl } from "../../../protocol/urls.ts";
import { textsAt } from "../../values.ts";
import { TOKEN_VERSIONS, type Version } from "../../versions.ts";
import type { Exchange } from "../exchange.ts";
import { SCOPE } from "../task.ts";
import { type Answer, ok, redirect, refusal } from "./answers.ts";

export const SESSION_GRANT = "urn:ietf:params:oauth:grant-type:jwt-bearer";

export interface Issued {
  /** The request that got it. */
  request: Exchange;
  type: "Bearer" | "DPoP";
  isSignedIn: boolean;
  /** In 0.1 and 0.2, the User ID of its Session. */
  userId: Json | undefined;
}

/** An OAuth server whose User agrees at once. It overlooks what the checks judge, so that one fault hides no other. */
export class Issuer {
  /** Each code, with the parameters that asked for it. */
  readonly codes = new Map<string, URLSearchParams>();
  readonly accessTokens = new Map<string, Issued>();
  /** Each refresh token, with whether it still works. */
  readonly refreshTokens = new Map<string, boolean>();
  rotates = true;
  bindsTokens: boolean;
  readonly #hasSessions: boolean;
  readonly #pushed = new Map<string, URLSearchParams>();
  readonly #sessions = new Map<string, Json | undefined>();

  constructor(version: Version) {
    this.#hasSessions = TOKEN_VERSIONS.includes(version);
    this.bindsTokens = this.#hasSessions;
  }

  push({ form }: Exchange): Answer {
    const uri = `urn:ietf:params:oauth:request_uri:${randomId("push")}`;
    this.#pushed.set(uri, form);
    return ok({ request_uri: uri, expires_in: 90 }, 201);
  }

  /** The parameters of an authorization request, pushed or not. */
  askedBy({ url }: Exchange): URLSearchParams {
    return this.#pushed.get(url.searchParams.get("request_uri") ?? "") ?? url.searchParams;
  }

  /** `changes` spoil the redirect, where `null` leaves a parameter out. */
  authorize(seen: Exchange, changes: Record<string, string | null> = {}): Answer {
    const asked = this.askedBy(seen);
    const target = parseUrl(asked.get("redirect_uri") ?? "");
    if (!target || !isListedRedirect(seen, asked)) return refusal(400, "invalid_request");
    const code = randomSecret("code");
    this.codes.set(code, asked);
    seen.answer = { code };
    for (const [name, value] of Object.entries({ code, state: asked.get("state"), iss: seen.issuer, ...changes })) {
      if (value !== null) target.searchParams.set(name, value);
    }
    return redirect(target.href);
  }

  token(seen: Exchange): Answer {
    const { form } = seen;
    const [grant, held, sessionId] = [form.get("grant_type"), form.get("refresh_token") ?? "", form.get("session_id")];
    if (this.#hasSessions && sessionId !== null && !this.#sessions.has(sessionId))
      return refusal(400, "invalid_session");
    if (grant === SESSION_GRANT && this.#hasSessions) return ok(this.#issue(seen, false));
    const isRefresh = grant === "refresh_token";
    if (!isRefresh && grant !== "authorization_code") return refusal(400, "unsupported_grant_type");
    if (!(isRefresh ? this.refreshTokens.get(held) : this.codes.has(form.get("code") ?? "")))
      return refusal(400, "invalid_grant");
    if (isRefresh && !this.rotates) return ok(this.#issue(seen, true));
    if (isRefresh) this.refreshTokens.set(held, false);
    const next = randomSecret("refresh");
    this.refreshTokens.set(next, true);
    return ok({ ...this.#issue(seen, true), refresh_token: next });
  }

  revoke({ form }: Exchange): Answer {
    const token = form.get("token") ?? "";
    if (this.refreshTokens.has(token)) this.refreshTokens.set(token, false);
    return { status: 200 };
  }

  #issue(request: Exchange, isSignedIn: boolean): JsonObject {
    const token = randomSecret("access");
    const type = this.bindsTokens && request.proof ? "DPoP" : "Bearer";
    const sessionId = request.form.get("session_id") ?? randomId("ses");
    if (!this.#sessions.has(sessionId)) this.#sessions.set(sessionId, request.sessionAssertion?.claims.sub);
    this.accessTokens.set(token, { request, type, isSignedIn, userId: this.#sessions.get(sessionId) });
    const tokens = { access_token: token, token_type: type, expires_in: 3600, scope: isSignedIn ? SCOPE : "" };
    return this.#hasSessions ? { ...tokens, session_id: sessionId, signed_in: isSignedIn } : tokens;
  }
}

export function isListedRedirect({ client }: Exchange, asked: URLSearchParams): boolean {
  const sent = asked.get("redirect_uri") ?? "";
  return textsAt(client?.metadata, "redirect_uris").some((listed) => isSameRedirect(listed, sent));
}
