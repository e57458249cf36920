import { randomId, sha256 } from "../../../protocol/ids.ts";
import { type Key, now, type Spoil, signJwt } from "../../jwt.ts";
import { textAt } from "../../values.ts";
import { type Answer, isSuccess } from "./answers.ts";
import type { Client } from "./identity.ts";
import { endpointOf, issuer } from "./issuer.ts";
import type { ProbeRequest } from "./probe.ts";
import type { Run, Visit } from "./visit.ts";

const ASSERTION_TYPE = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer";

/** A field that is `undefined` is left out. */
export type Fields = Record<string, string | undefined>;

export interface OAuthCall {
  /** Default: the usual one. */
  client?: Client | undefined;
  /** The member of the issuer's metadata. Default: `token_endpoint`. */
  endpoint?: string | undefined;
  /** With it, the request has a DPoP proof. */
  dpopKey?: Key | undefined;
  assertion?: Spoil | undefined;
  proof?: Spoil | undefined;
  headers?: Fields | undefined;
}

interface Holder {
  visit: Visit;
  client: Client;
}

export function formOf(fields: Fields): URLSearchParams {
  return new URLSearchParams(
    Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])),
  );
}

/** The form of `htu`. */
export function withoutQuery(url: string | URL): string {
  return String(url).replace(/[?#].*/s, "");
}

/** A JWT of the client's own key: by default a client assertion (RFC 7523). */
export function signAssertion({ id, key }: Client, claims: object, spoil?: Spoil): Promise<string> {
  return signJwt(
    key,
    { kid: key.kid },
    { iss: id, sub: id, iat: now(), exp: now() + 60, jti: randomId("jti"), ...claims },
    spoil,
  );
}

/** RFC 9449 §4.2. */
export async function signProof(
  { nonces }: Visit,
  key: Key,
  { method = "GET", url }: ProbeRequest,
  token: string | undefined,
  spoil?: Spoil,
): Promise<string> {
  const claims = {
    jti: randomId("jti"),
    htm: method,
    htu: withoutQuery(url),
    iat: now(),
    ath: token && (await sha256(token)),
  };
  return signJwt(
    key,
    { typ: "dpop+jwt", jwk: key.jwk },
    { ...claims, nonce: nonces.get(URL.parse(url)?.origin ?? "") },
    spoil,
  );
}

/** RFC 9449 §8: keeps the answer's nonce, and sends once more if the answer asked for it. */
export async function withNonce<Got extends Answer>({ nonces }: Visit, send: () => Promise<Got>): Promise<Got> {
  const once = async (): Promise<Got> => {
    const answer = await send();
    const nonce = answer.headers.get("dpop-nonce");
    if (nonce) nonces.set(answer.url.origin, nonce);
    return answer;
  };
  const first = await once();
  return first.error === "use_dpop_nonce" && first.headers.has("dpop-nonce") ? once() : first;
}

const audiences = new WeakMap<Visit, string>();

/** 0.1 lets a Company take only its token endpoint as a client assertion's `aud`, so both are tried until one is taken. */
async function withAudience(visit: Visit, send: (aud: string) => Promise<Answer>): Promise<Answer> {
  const [known, { url }] = [audiences.get(visit), await issuer(visit)];
  if (known || visit.version !== "0.1") return send(known ?? url);
  const attempt = async (aud: string): Promise<Answer> => {
    const answer = await send(aud);
    if (isSuccess(answer)) audiences.set(visit, aud);
    return answer;
  };
  const first = await attempt(url);
  return first.error === "invalid_client" ? attempt(await endpointOf(visit, "token_endpoint")) : first;
}

/** Posts to an endpoint of the issuer, as an authenticated client. `fields` may replace the client's own. */
export async function postOAuth(
  visit: Visit,
  fields: Fields | (() => Promise<Fields>),
  call: OAuthCall = {},
): Promise<Answer> {
  const client = call.client ?? (await visit.identity.client(visit.version));
  const target = { method: "POST", url: await endpointOf(visit, call.endpoint ?? "token_endpoint") };
  const make = async (aud: string): Promise<ProbeRequest> => ({
    ...target,
    headers: {
      "content-type": "application/x-www-form-urlencoded",
      dpop: call.dpopKey && (await signProof(visit, call.dpopKey, target, undefined, call.proof)),
      ...call.headers,
    },
    body: formOf({
      client_id: client.id,
      client_assertion_type: ASSERTION_TYPE,
      client_assertion: await signAssertion(client, { aud }, call.assertion),
      ...(typeof fields === "function" ? await fields() : fields),
    }).toString(),
  });
  const answer = await withAudience(visit, (aud) => withNonce(visit, () => visit.probe.send(() => make(aud))));
  const issued = textAt(answer.json, "refresh_token");
  if (issued) {
    if (typeof fields === "object") heldTokens(visit.run).delete(fields.refresh_token ?? "");
    heldTokens(visit.run).set(issued, { visit, client });
  }
  return answer;
}

const held = new WeakMap<Run, Map<string, Holder>>();

/** The refresh tokens that a run has to revoke, also those that it should never have got. */
export function heldTokens(run: Run): Map<string, Holder> {
  const tokens = held.get(run) ?? new Map<string, Holder>();
  held.set(run, tokens);
  return tokens;
}
