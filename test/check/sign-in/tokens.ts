/* Defects in client authentication, and in what becomes of tokens. */
import { compactVerify, EmbeddedJWK } from "jose";
import type { Defect } from "../planting.ts";
import { answering, editing, partsOf, type Sent, type Spoiler } from "../proxy.ts";
import {
  assertionOf,
  grant,
  isAuthorization,
  isRevocation,
  losingTokens,
  miscoding,
  overlooking,
  proofOf,
  refusing,
  rereading,
} from "./spoilers.ts";

const isCode = grant("authorization_code");
const isRefresh = grant("refresh_token");
const isApiCall = (sent: Sent) => sent.headers.has("authorization");
const seconds = () => Date.now() / 1000;
const done = () => new Response(null, { status: 200 });

/** It takes an assertion that has this flaw. */
const taking = (hasFlaw: (parts: ReturnType<typeof partsOf>) => unknown) =>
  overlooking((sent) => sent.form.has("client_assertion") && hasFlaw(assertionOf(sent)));
const takingProof = (hasFlaw: (parts: ReturnType<typeof partsOf>) => unknown) =>
  overlooking((sent) => isApiCall(sent) && hasFlaw(proofOf(sent)));
const atSignIn = (members: object) => editing(isCode, ({ json }) => Object.assign(json, members));
const signedOut = { options: { signIn: undefined } };

function tyingTokensToSessions(): Spoiler {
  const sessions = new Map<string | null, string>();
  return refusing((sent) => {
    const [token, { sid }] = [sent.headers.get("authorization"), partsOf(sent.headers.get("poppy-session")).claims];
    if (token && !sessions.has(token)) sessions.set(token, sid);
    return token && sessions.get(token) !== sid;
  }, "invalid_token");
}

/** It holds each refresh token to the key that it was issued to, and answers others with `error`. */
function bindingRefreshTokens(error: string): Spoiler {
  const keys = new Map<string | null, string>();
  const keyOf = (sent: Sent) => proofOf(sent).header.jwk?.x;
  return editing(/token$/, (answer, sent) => {
    if (isRefresh(sent) && keys.get(sent.form.get("refresh_token")) !== keyOf(sent))
      Object.assign(answer, { status: 400, json: { error } });
    else keys.set(answer.json.refresh_token, keyOf(sent));
  });
}

/** It takes a proof whose `part` is like an earlier one's, or else unlike all earlier ones. */
function takingProofBy(part: (parts: ReturnType<typeof partsOf>) => string, wasSeen: boolean): Spoiler {
  const seen = new Set<string>();
  return takingProof((parts) => {
    const isMatch = seen.has(part(parts)) === wasSeen;
    seen.add(part(parts));
    return isMatch;
  });
}

const skippingProofSignatures = editing(isApiCall, (answer, sent) =>
  compactVerify(sent.headers.get("dpop") ?? "", EmbeddedJWK).catch((error) => {
    if (error.code === "ERR_JWS_SIGNATURE_VERIFICATION_FAILED") answer.status = 200;
  }),
);

function narrowingTheGrant(): Spoiler {
  const scopes = new Map<string | null, string | null>();
  const watch = editing(isRefresh, ({ json }, sent) => scopes.set(json.refresh_token, sent.form.get("scope")));
  return (sent, pass) => {
    const held = scopes.get(sent.form.get("refresh_token"));
    return held && held !== sent.form.get("scope")
      ? Response.json({ error: "invalid_scope" }, { status: 400 })
      : watch(sent, pass);
  };
}

export const TOKEN_DEFECTS: Record<string, Defect | Defect[]> = {
  "assertion.required": overlooking((sent) => isRefresh(sent) && !sent.form.has("client_assertion")),
  "assertion.signature": [overlooking(isRefresh, /signature/), taking(({ header }) => header.jwk)],
  "assertion.unsigned": taking(({ header }) => header.alg === "none"),
  "assertion.subject": taking(({ claims }) => claims.sub !== claims.iss),
  "assertion.audience": [
    taking(({ claims }) => /invalid/.test(claims.aud)),
    { version: "0.1", spoil: taking(({ claims }) => !claims.aud) },
    {
      ...signedOut,
      spoil: miscoding((sent) => /invalid/.test(assertionOf(sent).claims.aud), "invalid_client", "invalid_grant"),
    },
  ],
  "assertion.audience-exact": [
    taking(({ claims }) => /token$/.test(claims.aud)),
    taking(({ claims }) => Array.isArray(claims.aud)),
  ],
  "assertion.expiry": [taking(({ claims }) => claims.exp < seconds()), taking(({ claims }) => !claims.exp)],
  "assertion.not-before": taking(({ claims }) => claims.nbf),
  "assertion.error-code": miscoding(isRefresh, "invalid_client", "invalid_grant"),
  "assertion.five-minutes": refusing(
    (sent) => assertionOf(sent).claims.exp - assertionOf(sent).claims.iat >= 300,
    "invalid_client",
  ),
  "assertion.ps384": refusing((sent) => assertionOf(sent).header.alg === "PS384", "invalid_client"),
  "assertion.client-metadata": miscoding((sent) => assertionOf(sent).claims.iss, "invalid_client", "invalid_grant"),

  "scope.narrowing": rereading(isRefresh, (form) => form.delete("scope")),
  "scope.narrowing-keeps-grant": narrowingTheGrant(),
  "scope.no-widening": overlooking(isRefresh, /invalid_scope/),

  "refresh.issued": editing(isCode, ({ json }) => delete json.refresh_token),
  "refresh.token-response": [atSignIn({ expires_in: "3600" }), atSignIn({ scope: ["orders:read"] })],
  "refresh.no-store": editing(isCode, ({ headers }) => headers.delete("cache-control")),
  "refresh.works": editing(isRefresh, ({ json }) => delete json.access_token),
  "refresh.not-at-apis": overlooking(isApiCall),
  "refresh.any-session": tyingTokensToSessions(),
  "refresh.resource": refusing((sent) => sent.form.has("resource"), "invalid_grant"),
  "refresh.unknown": miscoding(isRefresh, "invalid_grant", "invalid_dpop_proof"),
  "refresh.malformed": answering(
    (sent) => sent.headers.get("content-type")?.startsWith("multipart"),
    () => new Response(null, { status: 500 }),
  ),
  "refresh.client": overlooking(isRefresh, /unknown/),
  "refresh.bound-key": bindingRefreshTokens("invalid_dpop_proof"),
  "refresh.unknown-resource": rereading(isRefresh, (form) => form.delete("resource")),
  "refresh.refusal-spends-nothing": losingTokens((sent, status) => isRefresh(sent) && status === 400),
  "refresh.pending-sign-in": losingTokens(isAuthorization),
  "refresh.other-sign-ins": losingTokens(isCode),
  "refresh.signs-in-session": atSignIn({ session_id: "ses_new" }),
  "refresh.new-session": refusing((sent) => isRefresh(sent) && !sent.form.has("session_id"), "invalid_request"),
  "refresh.other-user": overlooking(isRefresh, /invalid_session/),
  "refresh.any-key": ["0.2", "0.1"].map((version) => ({ version, spoil: bindingRefreshTokens("invalid_grant") })),
  "refresh.earlier-token": overlooking(isApiCall),

  "dpop.proof-required": ["DPoP", "Bearer"].map((scheme) =>
    overlooking((sent) => sent.headers.get("authorization")?.startsWith(scheme) && !sent.headers.has("dpop")),
  ),
  "dpop.key": takingProofBy(({ header }) => header.jwk.x, false),
  "dpop.signature": [skippingProofSignatures, takingProof(({ header }) => header.alg === "none")],
  "dpop.type": takingProof(({ header }) => header.typ === "JWT"),
  "dpop.target": [
    takingProof(({ claims }) => claims.htm !== "GET"),
    takingProof(({ claims }) => /invalid/.test(claims.htu)),
  ],
  "dpop.token-hash": takingProof(({ claims }) => !claims.ath),
  "dpop.age": takingProof(({ claims }) => claims.iat < seconds() - 3600),
  "dpop.replay": takingProofBy(({ claims }) => claims.jti, true),
  "dpop.token-endpoint": overlooking(isRefresh, /invalid_dpop_proof/),
  "dpop.unbound-label": atSignIn({ token_type: "DPoP" }),

  "revocation.unknown": refusing((sent) => sent.form.get("token")?.startsWith("unknown"), "invalid_grant"),
  "revocation.authenticated": losingTokens((sent) => isRevocation(sent) && !sent.form.has("client_assertion")),
  "revocation.client": losingTokens((sent, status) => isRevocation(sent) && status === 400),
  "revocation.hint": answering((sent) => sent.form.get("token_type_hint") === "access_token", done),
  "revocation.accepted": refusing(isRevocation, "unsupported_token_type"),
  "revocation.ends-refresh": answering(isRevocation, done),
  "revocation.ends-access": overlooking(isApiCall),
  "revocation.session-continues": {
    version: "0.1",
    spoil: editing(
      (sent) => sent.form.has("assertion") && sent.form.has("session_id"),
      ({ json }) => Object.assign(json, { signed_in: true }),
    ),
  },
};
