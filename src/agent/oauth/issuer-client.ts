import type { JWK } from "jose";
import * as oauth from "oauth4webapi";
import type { Reply } from "../../net/network.ts";
import { messageOf, PapaverError } from "../../protocol/errors.ts";
import { MEDIATED_GRANT } from "../../protocol/grants.ts";
import { isObject, type JsonObject, parseJson } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";
import { SECOND } from "../../protocol/time.ts";
import type { Issuer } from "../discovery/issuer.ts";
import { clientIdAt } from "../identity/client.ts";
import type { Link } from "../link.ts";
import { Patience } from "../sessions/patience.ts";
import { withoutSecrets } from "../sessions/replies.ts";
import { Audience } from "./audience.ts";

const SECRET_PARAMETERS = [
  "assertion",
  "client_assertion",
  "code",
  "code_verifier",
  "device_code",
  "refresh_token",
  "token",
];

/** RFC 6749 §5.2, RFC 9449 §12.2 and Mediated Sign-In 5. */
const MEDIATED_ERRORS = [
  ...["invalid_request", "invalid_client", "invalid_grant", "unauthorized_client", "unsupported_grant_type"],
  ...["invalid_scope", "invalid_dpop_proof", "use_dpop_nonce", "code_required", "expired_token", "access_denied"],
];

/** An exchange with the issuer failed. */
export class OAuthError extends PapaverError {
  constructor(message: string) {
    super("oauth_error", message);
  }
}

/** The issuer answered with an OAuth error. Any other failure says nothing of the grant, and may pass. */
export class Refusal extends OAuthError {
  readonly error: string;
  /** Private, so that a logger does not print the issuer's own words. */
  readonly #members: JsonObject;

  constructor(message: string, error: string, members: JsonObject) {
    super(message);
    this.error = error;
    this.#members = members;
  }

  members(): JsonObject {
    return this.#members;
  }
}

export function isRefusal(error: unknown, code: string): error is Refusal {
  return error instanceof Refusal && error.error === code;
}

export class Busy extends OAuthError {
  readonly retryAfter: number;

  constructor(retryAfter: number) {
    super(`The issuer asked for a wait of ${Math.ceil(retryAfter / SECOND)} s.`);
    this.retryAfter = retryAfter;
  }
}

class NeedsNonce extends OAuthError {}

/** All that oauth4webapi needs to make one request as this Agent, through the guarded fetch. */
export interface IssuerCall {
  server: oauth.AuthorizationServer;
  client: oauth.Client;
  authentication: oauth.ClientAuth;
  options: oauth.HttpRequestOptions<"POST", URLSearchParams>;
}

export interface Asking {
  /** Default: that of one call. */
  patience?: Patience | undefined;
  /** The key of a DPoP proof to send along. */
  dpopKey?: JWK | undefined;
  /** Default: that of the version in use. */
  clientId?: string | undefined;
}

export function issuerOf({ company }: Link): Issuer {
  if (company.issuer) return company.issuer;
  throw new PapaverError(
    "sign_in_unavailable",
    `${company.domain} has no issuer, and offers only signed-out Sessions.`,
  );
}

/** Makes one request to the issuer. After a 429, or a demand for a nonce, it asks again with a new assertion. */
export async function askIssuer<Result>(
  link: Link,
  { patience = new Patience(link.agent.settings.limits), dpopKey, clientId = clientIdAt(link) }: Asking,
  ask: (call: IssuerCall) => Promise<Result>,
): Promise<Result> {
  const { agent } = link;
  const audience = new Audience(link.company.dialect, issuerOf(link));
  const call: IssuerCall = {
    // 4.2 requires `iss` on every redirect, whether or not the metadata says so.
    server: { ...issuerOf(link), authorization_response_iss_parameter_supported: true },
    client: {
      client_id: clientId,
      [oauth.clockSkew]: Math.round((agent.clock() - Date.now()) / SECOND),
    },
    authentication: oauth.PrivateKeyJwt(await agent.keys.signer(), {
      [oauth.modifyAssertion]: (_, claims) => void Object.assign(claims, { aud: audience.value }),
    }),
    options: {
      [oauth.customFetch]: (url, { headers, body }) => post(link, { patience, dpopKey }, url, headers, body),
      // The guarded fetch decides that, and allows plain HTTP in local mode alone.
      [oauth.allowInsecureRequests]: true,
    },
  };
  for (let nonces = 0; ; ) {
    try {
      return await ask(call);
    } catch (error) {
      if (error instanceof Busy && (await patience.wait(error.retryAfter))) continue;
      if (error instanceof NeedsNonce && nonces++ === 0) continue;
      if (isRefusal(error, "invalid_client") && audience.change()) continue;
      // The library's errors are not kept as a cause, since they hold the response and its tokens.
      throw error instanceof OAuthError
        ? error
        : new OAuthError(`The issuer of ${link.company.domain}: ${messageOf(error)}`);
    }
  }
}

/**
 * A token request of any grant but the authorization code, whose redirect oauth4webapi checks too. Parameters that
 * work only once are given as a function, so that each copy has its own.
 */
export function requestTokens(
  link: Link,
  asking: Asking,
  grant: string,
  given: Record<string, string> | (() => Promise<Record<string, string>>),
): Promise<oauth.TokenEndpointResponse> {
  return askIssuer(link, asking, async ({ server, client, authentication, options }) => {
    const parameters = typeof given === "function" ? await given() : given;
    const sent = await oauth.genericTokenEndpointRequest(server, client, authentication, grant, parameters, options);
    return oauth.processGenericTokenEndpointResponse(server, client, sent);
  });
}

async function post(
  link: Link,
  { patience, dpopKey }: Asking & { patience: Patience },
  url: string,
  given: Record<string, string>,
  form: URLSearchParams,
): Promise<Response> {
  const { network, settings, holds, prover } = link.agent;
  const holdKey = `${link.userId} POST ${url}`;
  const held = await holds.waitOut(holdKey, patience);
  if (held) throw new Busy(held);

  const dpop = dpopKey && (await prover.prove(link, "issuer", dpopKey, { method: "POST", url }));
  const headers = { ...given, ...(dpop && { dpop }) };
  const reply = await network.send({ method: "POST", url, headers, body: form.toString() }, settings.budgets.issuer);
  const hasNonce = prover.note(link, "issuer", reply.headers);
  const retryAfter = holds.note(holdKey, reply);
  if (reply.status === 429 && retryAfter !== undefined) throw new Busy(retryAfter);
  if (reply.status < 300) {
    const status = reply.status === 204 ? 200 : reply.status;
    return new Response(reply.text || null, { status, headers: reply.headers });
  }

  const failure = readFailure(link, reply, form, dpop);
  if (!dpop || !hasNonce || !isRefusal(failure, "use_dpop_nonce")) throw failure;
  link.trace.ok("dpop", "The issuer wants its nonce in the proof");
  throw new NeedsNonce(failure.message);
}

function readFailure({ agent, company }: Link, reply: Reply, form: URLSearchParams, proof?: string): OAuthError {
  const members = membersOf(reply.text, agent.settings.limits.jsonDepth);
  const secrets = [proof, ...SECRET_PARAMETERS.map((name) => form.get(name))];
  const clean = (text: unknown): string => (typeof text === "string" ? printable(withoutSecrets(text, secrets)) : "");
  // A password may be too short to find in the issuer's words, so none of them are passed on (Mediated Sign-In 2).
  const [error = "", description] =
    form.get("grant_type") === MEDIATED_GRANT
      ? [MEDIATED_ERRORS.find((known) => known === members.error)]
      : [clean(members.error), clean(members.error_description)];
  const said = [error, description].filter(Boolean).join(": ");
  const message = `The issuer of ${company.domain} answered ${reply.status}. ${said}`.trim();
  // An error code in a 5xx page is no verdict on the grant.
  const isVerdict = reply.status < 500 && reply.status !== 429 && /^[\w.-]{1,64}$/.test(error);
  return isVerdict ? new Refusal(message, error, members) : new OAuthError(message);
}

function membersOf(text: string, maxDepth: number): JsonObject {
  try {
    const body = parseJson(text, { maxDepth });
    return isObject(body) ? body : {};
  } catch {
    return {};
  }
}
