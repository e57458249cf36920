import * as fc from "fast-check";
import { expect, test } from "vitest";
import { makeKey, type Reply } from "../support/raw-agent.ts";
import type { Fields } from "../support/raw-browser.ts";
import { signInAtShop } from "../support/shop.ts";
import { PUBLIC } from "./expectations.ts";
import {
  checkCredentials,
  FIELDS,
  MEDIATED_SCOPES,
  ordersProof,
  PUSH,
  pushedUrl,
  readOrders,
  refreshing,
  requestToPush,
  sendCredentials,
  startDevice,
  tokenProving,
} from "./sign-ins.ts";

/* Public mode, so that a random URL is only written down and never fetched. The fixture fails on any fault, too. */
const limits = { unverifiedRequests: 1e6, requestsPerUser: 1e6, refreshesPerGrant: 1e6, guesses: 1e6 };
const auth = { device: true, mediated: { fields: FIELDS, check: checkCredentials, sendCode: () => "Text" } };
const open = () => signInAtShop({ ...PUBLIC, limits, auth, scopes: MEDIATED_SCOPES });

const text = fc.oneof(
  fc.string(),
  fc.string({ unit: "binary" }),
  fc.webUrl({ withQueryParameters: true, withFragments: true }),
  fc.constantFrom("", "\0", "\ud800", "__proto__", "%", "a.b.c", "https://", "a".repeat(3000)),
);
const value = fc.oneof(text, fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(undefined, 1e308, -1e308, { toString: 1 }));
const headerValue = fc.string({ unit: fc.integer({ min: 0x20, max: 0xff }).map((code) => String.fromCharCode(code)) });
const some = <Value>(names: string, of: fc.Arbitrary<Value>) =>
  fc.dictionary(fc.constantFrom(...names.split(" ")), of, { maxKeys: 2 });
const fields = (names: string) => some<Fields[string]>(names, fc.oneof(text, fc.array(text, { maxLength: 2 })));
const spoil = (claims: string) =>
  fc.oneof(
    fc.record({ claims: some(`${claims} iss iat exp nbf jti`, value) }),
    fc.record({ header: some("alg typ kid crit jwk b64 poppy_dlg", value) }),
  );
const line = fc.constantFrom("GET /menu", "GET /orders", "POST /notes", "POST /tables", "PATCH /orders/o1");

function neverFails<Input>(input: fc.Arbitrary<Input>, send: (input: Input) => Promise<Pick<Reply, "status">>) {
  const property = fc.asyncProperty(input, async (each) => {
    expect((await send(each)).status).toBeLessThan(500);
  });
  return fc.assert(property, { seed: 1, numRuns: 150 });
}

test("no Session JWT makes the Company fail", async () => {
  const { user } = await open();
  await neverFails(spoil("aud sid sub agent_id htm htu ath"), (session) => user.call("GET /orders", { session }));
});

test("no delegation makes the Company fail", async () => {
  const { user } = await open();
  const jwk = some("kty crv x y d", value).map((changes) => ({
    claims: { cnf: { jwk: { ...user.key.jwk, ...changes } } },
  }));
  await neverFails(fc.oneof(spoil("cnf"), jwk), (delegation) => user.call("GET /orders", { delegation }));
});

test("no header makes the Company fail", async () => {
  const { shop, user } = await open();
  shop.company = shop.replica({ trustProxy: 1 });
  const names =
    "poppy-session poppy-version poppy-extensions poppy-approval authorization content-type x-forwarded-for dpop";
  await neverFails(fc.tuple(line, some(names, headerValue)), ([line, headers]) =>
    user.call(line, { headers, json: line.startsWith("GET") ? undefined : { guests: 1, text: "", slot_id: "a" } }),
  );
});

test("no path or body makes the Company fail", async () => {
  const { user } = await open();
  const json = some("text extra guests slot_id order_id __proto__", value).map((members) => JSON.stringify(members));
  const body = fc.oneof(json, fc.json(), fc.uint8Array());
  const target = fc.oneof(
    fc.constantFrom("POST /notes", "POST /tables"),
    fc.webSegment().map((id) => `PATCH /orders/${id}`),
  );
  await neverFails(fc.tuple(target, body), ([line, body]) => user.call(line, { body }));
});

test("no assertion or form makes the issuer fail", async () => {
  const { user } = await open();
  const code = await user.authorize();
  const form = fields(
    "grant_type code code_verifier redirect_uri refresh_token token scope resource client_id client_assertion",
  );
  await neverFails(spoil("sub aud"), (assertion) => user.refresh({}, assertion));
  await neverFails(fc.tuple(fc.nat(2), form), ([kind, changes]) =>
    kind === 0
      ? user.token({ ...code, ...changes })
      : kind === 1
        ? user.refresh(changes)
        : user.revoke({ token: "a", ...changes }),
  );
});

test("no authorization request or consent form makes the issuer fail", async () => {
  const { user } = await open();
  const query = fields(
    "client_id redirect_uri response_type scope state code_challenge code_challenge_method resource",
  );
  await neverFails(query, (changes) => user.browser.open(user.authorization(changes).url));
  const page = await user.browser.open(user.authorization().url);
  await neverFails(fc.tuple(fields("ticket scope decision"), some("origin content-type", headerValue)), (changes) =>
    user.browser.submit(page, ...changes),
  );
});

test("no client metadata or key set makes the Company fail", async () => {
  const { shop, agent, user } = await open();
  const [metadata, [key]] = [agent.metadata, agent.jwks.keys];
  const documents = fc.tuple(
    some("client_name logo_uri jwks_uri redirect_uris token_endpoint_auth_method", fc.oneof(value, fc.array(text))),
    some("kty crv x y n e kid alg use key_ops", value),
  );
  await neverFails(documents, async ([metadataChanges, keyChanges]) => {
    agent.metadata = { ...metadata, ...metadataChanges };
    agent.jwks.keys = [{ ...key, ...keyChanges }];
    shop.advance(301);
    const replies = [await user.call("GET /menu"), await user.browser.open(user.authorization().url)];
    return { status: Math.max(...replies.map((reply) => reply.status)) };
  });
});

test("no DPoP proof makes the Company fail", async () => {
  const { shop, user } = await open();
  const key = await makeKey();
  await tokenProving(user, key, refreshing(user));
  shop.company = shop.replica({ auth: { dpopNonces: true } });
  const jwk = fc.record({
    alg: fc.constantFrom("ES256", "RS256"),
    jwk: some("kty crv x y n e d", value).map((changes) => ({ ...key.jwk, ...changes })),
  });
  const proof = fc.oneof(
    spoil("htm htu ath nonce"),
    fc.record({ header: jwk }),
    fc.record({ claims: some("nonce", text) }),
  );
  await neverFails(fc.tuple(fc.boolean(), proof), async ([atApi, changes]) =>
    atApi
      ? readOrders(user, await ordersProof(user, key, changes))
      : tokenProving(user, key, refreshing(user), changes),
  );
});

test("no push or request_uri makes the issuer fail", async () => {
  const { user } = await open();
  const form = fields("client_id redirect_uri scope state code_challenge resource dpop_jkt request_uri");
  await neverFails(form, async (changes) => {
    const reply = await user.post(PUSH, { ...requestToPush(user).fields, ...changes });
    const uri = reply.body.request_uri ?? String(changes.request_uri);
    return reply.status >= 500 ? reply : user.browser.open(pushedUrl(user, uri));
  });
});

test("no device request, poll or typed code makes the issuer fail", async () => {
  const { user } = await open();
  const { reply, poll } = await startDevice(user);
  const page = await user.browser.open(reply.body.verification_uri);
  await neverFails(fc.tuple(fc.nat(2), fields("scope resource device_code user_code")), async ([kind, changes]) =>
    kind === 0
      ? (await startDevice(user, changes)).reply
      : kind === 1
        ? poll(changes)
        : user.browser.submit(page, changes),
  );
});

test("no credentials or one-time code make the issuer fail", async () => {
  const { user } = await open();
  const second = { sign_in_id: (await sendCredentials(user)).body.sign_in_id, one_time_code: "" };
  await neverFails(
    fc.tuple(fc.boolean(), fields("email password scope resource sign_in_id one_time_code")),
    ([isSecond, changes]) => sendCredentials(user, { ...(isSecond && second), ...changes }),
  );
});

test("no form of the device page or the connected agents makes the issuer fail", async () => {
  const { shop, user } = await open();
  const agents = await user.browser.open(`${shop.origin}/poppy/agents`);
  const device = await (await startDevice(user)).open();
  await neverFails(fc.tuple(fc.boolean(), fields("ticket scope decision")), ([isDevice, changes]) =>
    user.browser.submit(isDevice ? device : agents, changes),
  );
});
