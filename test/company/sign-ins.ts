/* The steps of DPoP, PAR, Device and Mediated Sign-In, as their texts give them. */
import type { CompanyOptions } from "papaver/company";
import { type CallOptions, hash, type Key, type RawUser, random, type Spoil, signJwt } from "../support/raw-agent.ts";
import type { Fields } from "../support/raw-browser.ts";
import { SCOPES } from "../support/shop.ts";

export const DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code";
export const MEDIATED_GRANT = "https://personalagentprotocol.org/grant/mediated-sign-in";
export const PUSH = "pushed_authorization_request_endpoint";
export const FIELDS = [
  { name: "email", label: "Email", secret: false },
  { name: "password", label: "Password", secret: true },
];
export const CREDENTIALS = { email: "alice@mail.example", password: "correct horse battery" };

/** Mediated Sign-In can grant `orders:read` alone. */
export const MEDIATED_SCOPES: CompanyOptions["scopes"] = {
  ...SCOPES,
  "orders:read": { ...SCOPES["orders:read"], signInTypes: ["direct", "device", "mediated"] },
};

export const checkCredentials = ({ email, password }: Record<string, string>) =>
  email === CREDENTIALS.email && password === CREDENTIALS.password ? "alice" : undefined;

/** RFC 9449 §4.2. */
export function proofOf(user: RawUser, key: Key, request: { htm: string; htu: string; ath?: string }, spoil?: Spoil) {
  const header = { typ: "dpop+jwt", kid: undefined, jwk: key.jwk };
  return signJwt(key, header, { ...request, iat: user.agent.now(), jti: random() }, spoil);
}

/** Posts to an endpoint of the issuer with this proof, and keeps the tokens that it is given. */
export async function postWithProof(user: RawUser, endpoint: string, fields: Fields, dpop: string) {
  const body = await user.authenticated(fields);
  const reply = await user.send([user.company.issuer[endpoint], { method: "POST", body, headers: { dpop } }]);
  user.accessToken = reply.body?.access_token ?? user.accessToken;
  user.refreshToken = reply.body?.refresh_token ?? user.refreshToken;
  return reply;
}

export async function postProving(user: RawUser, key: Key, endpoint: string, fields: Fields, spoil?: Spoil) {
  const proof = await proofOf(user, key, { htm: "POST", htu: user.company.issuer[endpoint] }, spoil);
  return postWithProof(user, endpoint, fields, proof);
}

export const tokenProving = (user: RawUser, key: Key, fields: Fields, spoil?: Spoil) =>
  postProving(user, key, "token_endpoint", fields, spoil);

export const refreshing = (user: RawUser) => ({ grant_type: "refresh_token", refresh_token: user.refreshToken });

export function ordersProof(user: RawUser, key: Key, spoil?: Spoil) {
  return proofOf(
    user,
    key,
    { htm: "GET", htu: `${user.company.api}/orders`, ath: hash(user.accessToken ?? "") },
    spoil,
  );
}

export function readOrders(user: RawUser, dpop: string | undefined, headers?: CallOptions["headers"]) {
  return user.call("GET /orders", { headers: { authorization: `DPoP ${user.accessToken}`, dpop, ...headers } });
}

/** The parameters to push, and the fields that redeem the code which they lead to. */
export function requestToPush(user: RawUser, changes?: Fields) {
  const { url, verifier } = user.authorization(changes);
  const redeeming = (back: URL | undefined) => ({
    grant_type: "authorization_code",
    code: back?.searchParams.get("code") ?? undefined,
    code_verifier: verifier,
    redirect_uri: user.agent.redirectUri,
  });
  return { fields: Object.fromEntries(new URL(url).searchParams), redeeming };
}

export function pushedUrl(user: RawUser, request_uri: string, more: Record<string, string> = {}) {
  const query = new URLSearchParams({ client_id: user.agent.clientId, request_uri, ...more });
  return `${user.company.issuer.authorization_endpoint}?${query}`;
}

/** Starts Device Sign-In, for a customer who is logged in as alice. */
export async function startDevice(user: RawUser, changes: Fields = {}) {
  const reply = await user.post("device_authorization_endpoint", { scope: "orders:read orders:write", ...changes });
  const { device_code, verification_uri_complete } = reply.body;
  user.browser.cookies.set("customer", "alice");
  const fields = { grant_type: DEVICE_GRANT, device_code };
  const open = () => user.browser.open(verification_uri_complete);
  return {
    reply,
    fields,
    open,
    poll: (more: Fields = {}) => user.token({ ...fields, ...more }),
    answer: async (form: Fields = {}) => user.browser.submit(await open(), form),
  };
}

export function sendCredentials(user: RawUser, changes: Fields = {}) {
  return user.token({ grant_type: MEDIATED_GRANT, scope: "orders:read", ...CREDENTIALS, ...changes });
}
