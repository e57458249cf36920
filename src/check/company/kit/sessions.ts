import { randomId, sha256 } from "../../../protocol/ids.ts";
import { type Key, makeKey, now, type Spoil, signJwt } from "../../jwt.ts";
import { at, textAt } from "../../values.ts";
import { demand } from "../../verdicts.ts";
import { HEADER_VERSIONS, TOKEN_VERSIONS } from "../../versions.ts";
import { type Answer, describe, expectSuccess } from "./answers.ts";
import type { Client } from "./identity.ts";
import { endpointOf, identifierOf, issuer } from "./issuer.ts";
import { type Fields, type OAuthCall, postOAuth, signAssertion, signProof, withNonce, withoutQuery } from "./oauth.ts";
import type { Probe, ProbeRequest } from "./probe.ts";
import { given, type Visit } from "./visit.ts";

export const ASSERTION_GRANT = "urn:ietf:params:oauth:grant-type:jwt-bearer";

/** An access token, or a Session Token. */
export interface Token {
  value: string;
  /** Set if it is bound to that DPoP key. */
  key: Key | undefined;
}

/** One Session, in any version. Copy it with a member changed to be someone else, or to hold another token. */
export interface Session {
  visit: Visit;
  client: Client;
  userId: string;
  /** `sid`, or the Company's `session_id`. */
  id: string;
  /** The delegated key, or in 0.1 and 0.2 the DPoP key. */
  key: Key;
  token: Token | undefined;
}

/** A request in a Session. Its `headers` are laid over the valid ones. */
export interface Call extends ProbeRequest {
  json?: unknown;
  jwt?: Spoil | undefined;
  delegation?: Spoil | undefined;
  proof?: Spoil | undefined;
}

export type Who = Partial<Pick<Session, "client" | "userId" | "key">>;

/** A new signed-out Session, by default of a new User. If it cannot be had, the check is skipped. */
export function newSession(visit: Visit, who: Who = {}): Promise<Session> {
  return given("a Session", startSession(visit, who));
}

/** The same, for the check that is about it. */
async function startSession(visit: Visit, who: Who = {}): Promise<Session> {
  const { client = await visit.identity.client(visit.version), userId = randomId("user"), key = await makeKey() } = who;
  const session = { visit, client, userId, key, id: randomId("sid"), token: undefined };
  if (!TOKEN_VERSIONS.includes(visit.version)) return session;
  const answer = expectSuccess(await assertSession(session), "Asked to start a Session");
  const id = textAt(answer.json, "session_id");
  demand(id, `${describe(answer)} with no session_id.`);
  return { ...session, id, token: tokenIn(answer, key) };
}

/** 4.2 of 0.1: the JWT bearer grant. With `session_id` among the `fields` it renews. */
export async function assertSession(
  { visit, client, userId, key }: Session,
  fields: Fields = {},
  { grant, ...call }: OAuthCall & { grant?: Spoil | undefined } = {},
): Promise<Answer> {
  const aud = visit.version === "0.1" ? await endpointOf(visit, "token_endpoint") : (await issuer(visit)).url;
  const form = async (): Promise<Fields> => ({
    grant_type: ASSERTION_GRANT,
    assertion: await signAssertion(client, { sub: userId, aud }, grant),
    ...fields,
  });
  return postOAuth(visit, form, { client, dpopKey: key, ...call });
}

/** The token of a token response, to a request that proved `dpopKey`. */
export function tokenIn(answer: Answer, dpopKey: Key | undefined): Token {
  const value = textAt(answer.json, "access_token");
  demand(value && /^[\x21-\x7e]+$/.test(value), `${describe(answer)} with no usable access_token.`);
  return { value, key: textAt(answer.json, "token_type")?.toLowerCase() === "dpop" ? dpopKey : undefined };
}

export function send(session: Session, call: Call): ReturnType<Probe["send"]> {
  return withNonce(session.visit, () => session.visit.probe.send(() => prepare(session, call)));
}

/** The request as it would leave, to send twice or to change further. */
export async function prepare(session: Session, call: Call): Promise<ProbeRequest> {
  const { visit, token } = session;
  const { url, method = call.json === undefined ? "GET" : "POST", body = JSON.stringify(call.json), budget } = call;
  const request = { url, method, body, budget };
  const headers = {
    accept: "application/json",
    "content-type": body === undefined ? undefined : "application/json",
    authorization: token && `${token.key ? "DPoP" : "Bearer"} ${token.value}`,
    dpop: token?.key && (await signProof(visit, token.key, request, token.value, call.proof)),
    "poppy-session": TOKEN_VERSIONS.includes(visit.version)
      ? undefined
      : await signSession(session, { ...call, method }),
    ...declarations(visit),
  };
  return { ...request, headers: { ...headers, ...call.headers } };
}

/** 5.2. */
export async function signSession({ visit, client, userId, id, key, token }: Session, call: Call): Promise<string> {
  const delegation = await signJwt(
    client.key,
    { typ: "poppy-delegation+jwt", kid: client.key.kid },
    { iss: client.id, cnf: { jwk: key.jwk }, iat: now(), exp: now() + 3600, jti: randomId("jti") },
    call.delegation,
  );
  const who = { iss: client.id, aud: await identifierOf(visit), sid: id, sub: userId };
  const what = { htm: call.method ?? "GET", htu: withoutQuery(call.url), ath: token && (await sha256(token.value)) };
  const header = { typ: "poppy-session+jwt", kid: key.kid, poppy_dlg: delegation };
  return signJwt(key, header, { ...who, ...what, iat: now(), jti: randomId("jti") }, call.jwt);
}

/** 3.4. */
function declarations({ version, document }: Visit): Fields {
  if (!HEADER_VERSIONS.includes(version)) return {};
  const hasOperations = at(document, "extensions", "operations") !== undefined;
  return { "poppy-version": version, "poppy-extensions": hasOperations ? '"operations";v="3"' : undefined };
}
