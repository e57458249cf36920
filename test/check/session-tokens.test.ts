import { expect, test } from "vitest";
import { SESSION_TOKEN_SUITES } from "../../src/check/company/suites/session-tokens/index.ts";
import { type Defect, plantDefects, useLab } from "./planting.ts";
import { answering, type Draft, editing, partsOf, type Sent, type Spoiler } from "./proxy.ts";

const isToken = ({ url }: Sent) => url.pathname.endsWith("/token");
const isGrant = ({ form }: Sent) => form.get("grant_type")?.endsWith("jwt-bearer");
const isApi = ({ url }: Sent) => url.pathname.includes("/api/");
const isConversation = ({ url }: Sent) => url.pathname.includes("/conversations/");
const isService = (sent: Sent) => isApi(sent) || isConversation(sent);
const assertionOf = ({ form }: Sent) => partsOf(form.get("assertion")).claims;
const proofOf = ({ headers }: Sent) => partsOf(headers.get("dpop"));
const tokenOf = ({ headers }: Sent) => headers.get("authorization")?.split(" ")[1];
const refusal = (status: number, error: string, headers = {}) => Response.json({ error }, { status, headers });

type Place = (sent: Sent) => unknown;

/** Lets a request through although the Company refused it, where `isFlaw` picks the refusal. */
const accepting = (place: Place, isFlaw: (answer: Draft, sent: Sent) => unknown) =>
  editing(place, (answer, sent) => {
    if (answer.status < 400 || !isFlaw(answer, sent)) return;
    const json = { access_token: "planted", token_type: "DPoP", session_id: "planted" };
    Object.assign(answer, { status: 200, headers: new Headers(), json });
  });
/** The Company's own reason shows that the request had this flaw and no other. */
const overlooking = (reason: RegExp, place: Place = isGrant) => accepting(place, ({ text }) => reason.test(text));
const atServices = (reason: RegExp) => [isApi, isConversation].map((place) => overlooking(reason, place));
const everywhere = (reason: RegExp) => [overlooking(reason), ...atServices(reason)];
const granting = (changes: object, place: Place = isGrant) =>
  editing(place, ({ status, json }) => status === 200 && Object.assign(json, changes));

/** Renews a Session that was started with another value of this claim. */
function anyOwner(claim: "iss" | "sub"): Spoiler {
  const owners = new Map<string, string>();
  return editing(isGrant, (answer, sent) => {
    const owner = owners.get(sent.form.get("session_id") ?? "");
    if (answer.status === 200) owners.set(answer.json.session_id, assertionOf(sent)[claim]);
    else if (owner && owner !== assertionOf(sent)[claim]) answer.status = 200;
  });
}

/** Moves a token from where `find` has it into the header. */
const takingToken =
  (find: (sent: Sent) => string | null | undefined): Spoiler =>
  (sent, pass) => {
    const token = find(sent);
    if (token) sent.headers.set("authorization", `DPoP ${token}`);
    return pass({ url: Object.assign(new URL(sent.url), token && { search: "" }) });
  };

/** Gives `spoiler` the token responses so far. */
function withTokens(spoiler: (issued: Sent["json"][]) => Spoiler): Spoiler {
  const issued: Sent["json"][] = [];
  const keep = editing(isToken, ({ status, json }) => status === 200 && issued.push(json));
  return (sent, pass) => spoiler(issued)(sent, (changes) => Promise.resolve(keep(sent, () => pass(changes))));
}

/** Demands a nonce in every proof. */
const demandingNonces = (isOwn: (nonce: unknown) => unknown) =>
  answering(
    (sent) => proofOf(sent).claims.htu && !isOwn(proofOf(sent).claims.nonce),
    (sent) =>
      isToken(sent)
        ? refusal(400, "use_dpop_nonce", { "dpop-nonce": "n1" })
        : refusal(401, "use_dpop_nonce", { "dpop-nonce": "n1", "www-authenticate": 'DPoP error="use_dpop_nonce"' }),
  );

const DEFECTS: Record<string, Defect | Defect[]> = {
  "token.start": granting({ session_id: undefined }),
  "token.type": granting({ token_type: "Bearer" }),
  "token.expires-in": [granting({ expires_in: 0 }), granting({ expires_in: "3600" })],
  "token.short-lived": granting({ expires_in: 7 * 86_400 }),
  "token.signed-out": [granting({ signed_in: undefined }), granting({ scope: "poppy:read" })],
  "token.no-scope-unsigned": editing(isGrant, (answer, { form }) => {
    if (form.has("scope")) Object.assign(answer, { status: 200, json: { ...answer.json, scope: form.get("scope") } });
  }),
  "token.no-store": editing(isGrant, ({ headers }) => headers.delete("cache-control")),
  "token.several-sessions": editing(isGrant, ({ json }, sent) =>
    Object.assign(json, { session_id: assertionOf(sent).sub }),
  ),

  "token.assertion-required": overlooking(/assertion is missing/),
  "token.assertion-signature": [overlooking(/signature is wrong/), overlooking(/alg must|not one JWT/)],
  "token.assertion-issuer": [
    overlooking(/iss must/),
    accepting(
      isGrant,
      (_, { form }) => partsOf(form.get("assertion")).header.kid !== partsOf(form.get("client_assertion")).header.kid,
    ),
  ],
  "token.assertion-user": accepting(isGrant, (_, sent) => !assertionOf(sent).sub),
  "token.assertion-audience": [overlooking(/aud must/), { spoil: overlooking(/aud must/), version: "0.1" }],
  "token.assertion-audience-exact": [
    accepting(isGrant, (_, sent) => Array.isArray(assertionOf(sent).aud)),
    accepting(isGrant, (_, sent) => assertionOf(sent).aud === `${sent.url.origin}/`),
  ],
  "token.assertion-expiry": overlooking(/has expired/),
  "token.assertion-lifetime": overlooking(/over 300 seconds/),
  "token.assertion-replay": overlooking(/assertion's jti was used/),

  "token.client-id": overlooking(/not the URL that it was fetched from/),
  "token.client-unpublished": [overlooking(/404/), overlooking(/JSON/)],
  "token.client-keys": [overlooking(/jwks_uri is missing/), overlooking(/kid names no/)],
  // The third client of the run is the one with unknown fields.
  "token.client-unknown-fields": withTokens((issued) =>
    answering(
      (sent) => isGrant(sent) && issued.length === 2,
      () => refusal(401, "invalid_client"),
    ),
  ),

  "token.renewal": granting({ session_id: "another" }, ({ form }) => form.has("session_id")),
  "token.renewal-user": anyOwner("sub"),
  "token.renewal-client": anyOwner("iss"),
  "token.renewal-unknown": editing(
    isGrant,
    ({ json }) => json.error && Object.assign(json, { error: "invalid_grant" }),
  ),
  "token.renewal-signed-out": withTokens((issued) =>
    editing(isGrant, ({ json }) => {
      json.signed_in = issued.some(({ session_id, signed_in }) => signed_in && session_id === json.session_id);
    }),
  ),

  "token.no-cookies": answering(
    (sent) => isService(sent) && !sent.headers.has("cookie"),
    () => refusal(403, "csrf_cookie_missing"),
  ),
  "token.not-a-session-id": withTokens((issued) =>
    accepting(isService, (_, sent) => issued.some(({ session_id }) => session_id === tokenOf(sent))),
  ),
  "token.bearer-scheme": atServices(/takes only the scheme/),
  "token.in-url": takingToken(({ url }) => url.searchParams.get("access_token")),
  "token.in-cookie": takingToken(({ headers }) => headers.get("cookie")?.match(/access_token=(.*)/)?.[1]),
  "token.services": editing(/poppy\.json$/, ({ json }) => {
    // The API says that it has tokens of its own, and takes the general one.
    for (const entry of json.apis) entry.resource = new URL(entry.url).origin;
  }),
  "token.for-mcp": granting({ token_type: "DPoP" }, ({ form }) => form.has("resource")),
  "token.mcp-decides-type": granting({ token_type: "DPoP" }, (sent) => isGrant(sent) && sent.headers.has("dpop")),
  "token.mcp-only": atServices(/not issued for this service/),
  "token.both-kinds": withTokens((issued) =>
    answering(
      (sent) => {
        const id = issued.find(({ access_token }) => access_token === tokenOf(sent))?.session_id;
        return issued.some(({ session_id, token_type }) => session_id === id && token_type === "Bearer");
      },
      () => refusal(401, "invalid_token"),
    ),
  ),
  "token.stays-signed-out": overlooking(/sign_in_required/, isApi),
  "token.narrowed": [
    granting({ scope: "poppy:read poppy:write" }, ({ form }) => form.has("scope")),
    overlooking(/insufficient_scope/, isApi),
  ],

  "proof.required": atServices(/DPoP header is missing/),
  "proof.well-formed": [overlooking(/not one JWT/), overlooking(/proof's jti/, isApi)],
  "proof.type": everywhere(/typ must/),
  "proof.algorithm": accepting(isService, (_, sent) => proofOf(sent).header.alg === "none"),
  "proof.signature": everywhere(/not signed by the key/),
  "proof.public-key": accepting(isGrant, (_, sent) => proofOf(sent).header.jwk?.d),
  "proof.key-binding": atServices(/bound to another key/),
  "proof.method": everywhere(/htm must/),
  "proof.url": [
    overlooking(/htu must/),
    accepting(isApi, (_, sent) => new URL(proofOf(sent).claims.htu).pathname === sent.url.pathname),
  ],
  "proof.fresh": [overlooking(/seconds ago/), overlooking(/in the future/, isApi)],
  "proof.token-hash": [
    overlooking(/ath must/, isConversation),
    accepting(isApi, (_, sent) => !proofOf(sent).claims.ath),
  ],
  "proof.required-for-token": overlooking(/Send a DPoP proof/),
  "proof.replay-for-token": overlooking(/proof's jti was used/),
  "proof.replay": atServices(/jti was used/),
  "proof.query": answering(
    (sent) => isService(sent) && proofOf(sent).claims.htu !== sent.url.href,
    () => refusal(401, "invalid_dpop_proof"),
  ),
  "proof.error-for-token": editing(
    isGrant,
    ({ json }) => json.error && Object.assign(json, { error: "invalid_request" }),
  ),
  "proof.challenge": editing(isService, ({ headers }) => headers.delete("www-authenticate")),
  "proof.nonce": demandingNonces((nonce) => nonce),
};

const lab = useLab();
plantDefects(SESSION_TOKEN_SUITES, DEFECTS, lab);

const check = (spoil: Spoiler) => lab.check({ only: ["token", "proof"], versions: ["0.1"] }, spoil);

test("a Company that demands nonces passes", async () => {
  const { checks } = await check(demandingNonces((nonce) => nonce === "n1"));
  expect(checks.filter(({ status }) => status !== "pass")).toEqual([]);
});

test("a token endpoint that refuses everything passes no check by that", async () => {
  const { checks } = await check(answering(isToken, () => refusal(400, "invalid_grant")));
  const tried = checks.filter(({ status }) => status !== "skip").map(({ id, status }) => `${id} ${status}`);
  expect(tried).toEqual(["discovery.served pass", "token.start@0.1 fail"]);
});

test("a Company of 0.1 may take only its token endpoint as a client assertion's aud", async () => {
  const strict = answering(
    (sent) => isToken(sent) && partsOf(sent.form.get("client_assertion")).claims.aud !== sent.url.href,
    () => refusal(401, "invalid_client"),
  );
  const only = ["token.start", "token.renewal", "assertion.audience", "refresh.works"];
  const { checks } = await lab.check({ only, versions: ["0.1"] }, strict);
  expect(checks.filter(({ status }) => status !== "pass")).toEqual([]);
  expect(checks.map(({ id }) => id.split("@")[0])).toEqual(expect.arrayContaining(only));
});
