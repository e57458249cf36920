import * as oauth from "oauth4webapi";
import { messageOf, PapaverError } from "../../protocol/errors.ts";
import { isObject, parseJson } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";
import { SECOND } from "../../protocol/time.ts";
import type { Issuer } from "../discovery/issuer.ts";
import type { Link } from "../link.ts";
import type { Patience } from "../sessions/patience.ts";
import { withoutSecrets } from "../sessions/replies.ts";

const SECRET_PARAMETERS = ["client_assertion", "code", "code_verifier", "refresh_token", "token"];

/** An exchange with the issuer failed. `error` is its OAuth error code, if it gave one. */
export class OAuthError extends PapaverError {
  readonly error: string | undefined;

  constructor(message: string, error?: string) {
    super("oauth_error", message);
    this.error = error;
  }
}

/** All that oauth4webapi needs to make one request as this Agent, through the guarded fetch. */
export interface IssuerCall {
  server: oauth.AuthorizationServer;
  client: oauth.Client;
  authentication: oauth.ClientAuth;
  options: oauth.HttpRequestOptions<"POST", URLSearchParams>;
}

export function issuerOf({ company }: Link): Issuer {
  if (company.issuer) return company.issuer;
  throw new PapaverError(
    "sign_in_unavailable",
    `${company.domain} has no issuer, and offers only signed-out Sessions.`,
  );
}

/** Makes one request to the issuer. After a 429 it waits, and asks again with a new assertion. */
export async function askIssuer<Result>(
  link: Link,
  patience: Patience,
  ask: (call: IssuerCall) => Promise<Result>,
): Promise<Result> {
  const { agent } = link;
  const { issuer, token_endpoint, revocation_endpoint } = issuerOf(link);
  const call: IssuerCall = {
    // 4.2 requires `iss` on every redirect, whether or not the metadata says so.
    server: { issuer, token_endpoint, revocation_endpoint, authorization_response_iss_parameter_supported: true },
    client: {
      client_id: agent.settings.clientId,
      [oauth.clockSkew]: Math.round((agent.clock() - Date.now()) / SECOND),
    },
    authentication: oauth.PrivateKeyJwt(await agent.keys.signer()),
    options: {
      [oauth.customFetch]: (url, { headers, body }) => post(link, patience, url, headers, body),
      // The guarded fetch decides that, and allows plain HTTP in local mode alone.
      [oauth.allowInsecureRequests]: true,
    },
  };
  for (;;) {
    try {
      return await ask(call);
    } catch (error) {
      if (error instanceof Busy && (await patience.wait(error.retryAfter))) continue;
      // The library's errors are not kept as a cause, since they hold the response and its tokens.
      throw error instanceof OAuthError
        ? error
        : new OAuthError(`The issuer of ${link.company.domain}: ${messageOf(error)}`);
    }
  }
}

class Busy extends OAuthError {
  readonly retryAfter: number;

  constructor(retryAfter: number) {
    super(`The issuer asked for a wait of ${Math.ceil(retryAfter / SECOND)} s.`, "rate_limited");
    this.retryAfter = retryAfter;
  }
}

async function post(
  link: Link,
  patience: Patience,
  url: string,
  headers: Record<string, string>,
  form: URLSearchParams,
): Promise<Response> {
  const { network, settings, holds } = link.agent;
  const holdKey = `${link.userId} POST ${url}`;
  const held = await holds.waitOut(holdKey, patience);
  if (held) throw new Busy(held);

  const reply = await network.send({ method: "POST", url, headers, body: form.toString() }, settings.budgets.issuer);
  const retryAfter = holds.note(holdKey, reply);
  if (reply.status === 429 && retryAfter !== undefined) throw new Busy(retryAfter);
  if (reply.status < 300)
    return new Response(reply.text || null, {
      status: reply.status === 204 ? 200 : reply.status,
      headers: reply.headers,
    });

  const secrets = SECRET_PARAMETERS.map((name) => form.get(name));
  const { error, error_description } = errorIn(reply.text, settings.limits.jsonDepth);
  const said = withoutSecrets([error, error_description].filter(Boolean).join(": "), secrets);
  const message = `The issuer of ${link.company.domain} answered ${reply.status}. ${printable(said)}`.trim();
  // An error code in a 5xx page is no verdict on the grant.
  throw new OAuthError(message, reply.status < 500 && typeof error === "string" ? error : undefined);
}

function errorIn(text: string, maxDepth: number): { error?: unknown; error_description?: unknown } {
  try {
    const body = parseJson(text, { maxDepth });
    return isObject(body) ? body : {};
  } catch {
    return {};
  }
}
