import { exportJWK, generateKeyPair, SignJWT } from "jose";
import type { CompanyOptions } from "papaver/company";
import { describe, expect, test } from "vitest";
import { hash, type Key, makeKey, type Reply, random, type Spoil } from "../support/raw-agent.ts";
import { visitShop } from "../support/shop.ts";
import { expectError, PUBLIC, times } from "./expectations.ts";
import {
  ordersProof,
  PUSH,
  postProving,
  postWithProof,
  proofOf,
  pushedUrl,
  readOrders,
  refreshing,
  requestToPush,
  tokenProving,
} from "./sign-ins.ts";

const METADATA = 'resource_metadata="https://shop.example/.well-known/oauth-protected-resource"';
const ALGS = 'algs="ES256 PS256 RS256"';

async function visit(auth?: CompanyOptions["auth"]) {
  return { ...(await visitShop({ ...PUBLIC, auth })), key: await makeKey() };
}

async function bound(auth?: CompanyOptions["auth"]) {
  const { user, key, ...rest } = await visit(auth);
  expect((await tokenProving(user, key, await user.authorize())).body.token_type).toBe("DPoP");
  return { user, key, ...rest, read: async (spoil?: Spoil) => readOrders(user, await ordersProof(user, key, spoil)) };
}

function expectChallenge(reply: Reply, error: string) {
  expectError(reply, 401, error);
  expect(reply.headers.get("www-authenticate")).toBe(`DPoP error="${error}", ${ALGS}, ${METADATA}, Bearer ${METADATA}`);
}

const claims = (changes: Record<string, unknown>) => () => ({ claims: changes });
const header = (changes: Record<string, unknown>) => () => ({ header: changes });
const SPOILED: [string, (key: Key, now: number) => Spoil | Promise<Spoil>][] = [
  ["has no typ", header({ typ: undefined })],
  ["has the typ of a Session JWT", header({ typ: "poppy-session+jwt" })],
  ["has alg none", header({ alg: "none" })],
  ["has alg HS256", header({ alg: "HS256" })],
  ["has an alg that its key is not for", header({ alg: "RS256" })],
  ["has crit", header({ crit: ["x"], x: 1 })],
  ["has no jwk", header({ jwk: undefined })],
  ["has a symmetric jwk", header({ jwk: { kty: "oct", k: random() } })],
  ["has a private jwk", async (key) => ({ header: { jwk: await exportJWK(key.privateKey) } })],
  ["has a jwk that is off the curve", (key) => ({ header: { jwk: { ...key.jwk, x: key.jwk.y } } })],
  ["is signed by another key", async () => ({ key: await makeKey() })],
  ["has no htm", claims({ htm: undefined })],
  ["has another htm", claims({ htm: "PUT" })],
  ["has no htu", claims({ htu: undefined })],
  ["has an htu that is no string", claims({ htu: ["https://shop.example"] })],
  ["has another htu", claims({ htu: "https://shop.example/poppy/oauth/revoke" })],
  ["has no iat", claims({ iat: undefined })],
  ["is too old", (_, now) => ({ claims: { iat: now - 91 } })],
  ["is from the future", (_, now) => ({ claims: { iat: now + 31 } })],
  ["has no jti", claims({ jti: undefined })],
  ["has an empty jti", claims({ jti: "" })],
  ["has the ath of another token", claims({ ath: hash("another") })],
];

describe.for(SPOILED)("a proof that %s", ([, spoiling]) => {
  test("is refused at the token endpoint, in a push and at the API, and spends nothing", async () => {
    const { agent, user, key } = await visit();
    const spoil = await spoiling(key, agent.now());
    const code = await user.authorize();
    expectError(await tokenProving(user, key, code, spoil), 400, "invalid_dpop_proof");
    expectError(await postProving(user, key, PUSH, requestToPush(user).fields, spoil), 400, "invalid_dpop_proof");
    expect((await tokenProving(user, key, code)).status).toBe(200);
    expectChallenge(await readOrders(user, await ordersProof(user, key, spoil)), "invalid_dpop_proof");
    expect((await readOrders(user, await ordersProof(user, key))).status).toBe(200);
  });
});

test.for(["PS256", "RS256"])("a proof may be signed with %s, as the metadata says", async (alg) => {
  const { agent, user } = await visit();
  expect(user.company.issuer.dpop_signing_alg_values_supported).toContain(alg);
  const { publicKey, privateKey } = await generateKeyPair(alg);
  const proof = await new SignJWT({ htm: "POST", htu: user.company.issuer.token_endpoint, iat: agent.now(), jti: "1" })
    .setProtectedHeader({ alg, typ: "dpop+jwt", jwk: await exportJWK(publicKey) })
    .sign(privateKey);
  expect((await postWithProof(user, "token_endpoint", await user.authorize(), proof)).body.token_type).toBe("DPoP");
});

describe("a bound access token", () => {
  test("needs a proof", async () => {
    expectChallenge(await readOrders((await bound()).user, undefined), "invalid_dpop_proof");
  });

  test("needs ath in the proof", async () => {
    expectChallenge(await (await bound()).read({ claims: { ath: undefined } }), "invalid_dpop_proof");
  });

  test("is refused with two proofs", async () => {
    const { user, key } = await bound();
    const proofs = await times(2, () => ordersProof(user, key));
    expectChallenge(await readOrders(user, proofs.join(", ")), "invalid_dpop_proof");
  });

  test("is refused with a good proof of another key", async () => {
    const { user } = await bound();
    expectChallenge(await readOrders(user, await ordersProof(user, await makeKey())), "invalid_token");
  });

  test("is refused as a Bearer token, with or without its proof", async () => {
    const { user, key } = await bound();
    for (const dpop of [undefined, await ordersProof(user, key)]) {
      expectError(await user.call("GET /orders", { headers: { dpop } }), 401, "invalid_token");
    }
  });

  test("takes a proof once, on any replica, for as long as it would pass", async () => {
    const { shop, agent, user, key } = await bound();
    const proof = await ordersProof(user, key, { claims: { iat: agent.now() + 30 } });
    const replies = await times(5, () => readOrders(user, proof));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 401, 401, 401, 401]);
    shop.advance(120);
    shop.company = shop.replica();
    await shop.company.maintain();
    expectError(await readOrders(user, proof), 401, "invalid_dpop_proof", /jti/);
  });
});

test("the token endpoint takes a proof once", async () => {
  const { user, key } = await bound();
  const proof = await proofOf(user, key, { htm: "POST", htu: user.company.issuer.token_endpoint });
  expect((await postWithProof(user, "token_endpoint", refreshing(user), proof)).status).toBe(200);
  expectError(await postWithProof(user, "token_endpoint", refreshing(user), proof), 400, "invalid_dpop_proof", /jti/);
});

describe("a refresh token", () => {
  test("that is bound needs its key, and so do its successors (1.0/4.4-f)", async () => {
    const { user, key } = await bound();
    for (let generation = 0; generation < 3; generation++) {
      for (const reply of [await user.refresh(), await tokenProving(user, await makeKey(), refreshing(user))]) {
        expectError(reply, 400, "invalid_grant");
        expect(Object.keys(reply.body)).toEqual(["error", "error_description"]);
      }
      expect((await tokenProving(user, key, refreshing(user))).body.token_type).toBe("DPoP");
    }
  });

  test("that was replaced cannot end a bound sign-in without the key", async () => {
    const { user, key, read } = await bound();
    const old = refreshing(user);
    await tokenProving(user, key, refreshing(user));
    await tokenProving(user, key, refreshing(user));
    expectError(await user.token(old), 400, "invalid_grant");
    expect((await read()).status).toBe(200);
  });

  test("that is unknown gets invalid_grant, whatever is wrong with the proof", async () => {
    const { user, key } = await visit({ dpop: "required", dpopNonces: true });
    user.refreshToken = random();
    expectError(await user.refresh(), 400, "invalid_grant");
    expectError(await tokenProving(user, key, refreshing(user)), 400, "invalid_grant");
    expectError(await postWithProof(user, "token_endpoint", refreshing(user), "junk"), 400, "invalid_grant");
  });

  test("that is not bound gives a bound token for a proof, and Bearer without one (1.0/4.5-e)", async () => {
    const { user, key } = await visit();
    await user.signIn();
    expect((await tokenProving(user, key, refreshing(user))).body.token_type).toBe("DPoP");
    expect((await user.refresh()).body.token_type).toBe("Bearer");
  });
});

describe("a code", () => {
  test("with dpop_jkt is redeemed only with that key", async () => {
    const { user, key } = await visit();
    const code = await user.authorize({ dpop_jkt: key.kid });
    expectError(await user.token(code), 400, "invalid_grant");
    expectError(await tokenProving(user, await makeKey(), code), 400, "invalid_grant");
    expect((await tokenProving(user, key, code)).status).toBe(200);
  });

  test("is not given for a dpop_jkt that is no thumbprint", async () => {
    const { user } = await visit();
    const back = await user.browser.clickThrough(user.authorization({ dpop_jkt: "short" }).url);
    expect(back.searchParams.get("error")).toBe("invalid_request");
  });

  test("is bound by the proof of its push", async () => {
    const { user, key } = await visit();
    const { fields, redeeming } = requestToPush(user);
    const { body } = await postProving(user, key, PUSH, fields);
    const code = redeeming(await user.browser.clickThrough(pushedUrl(user, body.request_uri)));
    expectError(await user.token(code), 400, "invalid_grant");
    expectError(await tokenProving(user, await makeKey(), code), 400, "invalid_grant");
    expect((await tokenProving(user, key, code)).status).toBe(200);
  });

  test("is not pushed with a proof and the dpop_jkt of another key", async () => {
    const { user, key } = await visit();
    const push = (dpop_jkt: string) => postProving(user, key, PUSH, requestToPush(user, { dpop_jkt }).fields);
    expectError(await push((await makeKey()).kid), 400, "invalid_dpop_proof");
    expect((await push(key.kid)).status).toBe(201);
  });
});

describe("with nonces", () => {
  const nonceIn = (reply: Reply) => ({ claims: { nonce: reply.headers.get("dpop-nonce") } });

  test("the token endpoint gives one, spends nothing, and another replica accepts it", async () => {
    const { shop, user, key } = await visit({ dpopNonces: true });
    const code = await user.authorize();
    const first = await tokenProving(user, key, code);
    expectError(first, 400, "use_dpop_nonce");
    shop.company = shop.replica();
    expect((await tokenProving(user, key, code, nonceIn(first))).status).toBe(200);
  });

  test("the API asks for one in its challenge, and replaces it within four minutes", async () => {
    const { shop, read } = await bound();
    shop.company = shop.replica({ auth: { dpopNonces: true } });
    const first = await read();
    expectChallenge(first, "use_dpop_nonce");
    shop.advance(120);
    expect((await read(nonceIn(first))).status).toBe(200);
    shop.advance(120);
    const stale = await read(nonceIn(first));
    expectChallenge(stale, "use_dpop_nonce");
    expect((await read(nonceIn(stale))).status).toBe(200);
  });

  test("one that is made up, moved to a later time or another Company's is refused", async () => {
    const { shop, read } = await bound();
    shop.company = shop.replica({ auth: { dpopNonces: true } });
    const given = (await read()).headers.get("dpop-nonce") ?? "";
    const other = await visitShop({ origin: "https://other.example", auth: { dpopNonces: true } });
    const foreign = await tokenProving(other.user, await makeKey(), await other.user.authorize());
    const later = given.replace(/^\d+/, (period) => String(Number(period) + 1));
    for (const nonce of [random(), later, foreign.headers.get("dpop-nonce")]) {
      expectChallenge(await read({ claims: { nonce } }), "use_dpop_nonce");
    }
  });
});

describe("where DPoP is required", () => {
  test("a token request without a proof is refused, and spends nothing", async () => {
    const { user, key } = await visit({ dpop: "required" });
    expect(user.company.resource.dpop_bound_access_tokens_required).toBe(true);
    const code = await user.authorize();
    expectError(await user.token(code), 400, "invalid_dpop_proof");
    expect((await tokenProving(user, key, code)).status).toBe(200);
  });

  test("an earlier Bearer token gets a DPoP challenge alone (1.0/7-k)", async () => {
    const { shop, user } = await visit();
    await user.signIn();
    shop.company = shop.replica({ auth: { dpop: "required" } });
    const reply = await user.call("GET /orders");
    expect(reply.headers.get("www-authenticate")).toBe(`DPoP error="invalid_token", ${ALGS}, ${METADATA}`);
  });

  test("the MCP server still gets Bearer tokens, with or without a proof (1.0/7-e)", async () => {
    const { user, key } = await visit({ dpop: "required" });
    const resource = `${PUBLIC.origin}/poppy/mcp`;
    expect((await user.token({ ...(await user.authorize()), resource })).body.token_type).toBe("Bearer");
    expect((await tokenProving(user, key, { ...(await user.authorize()), resource })).body.token_type).toBe("Bearer");
  });
});

describe("where DPoP is off", () => {
  test("no document or challenge offers it, and a proof is ignored (1.0/4.5-e)", async () => {
    const { user, key } = await visit({ dpop: "off" });
    expect(JSON.stringify([user.company.issuer, user.company.resource])).not.toContain("dpop");
    const challenge = (await user.call("GET /orders")).headers.get("www-authenticate");
    expect(challenge).toBe(`Bearer scope="orders:read", ${METADATA}`);
    expect((await tokenProving(user, key, await user.authorize())).body.token_type).toBe("Bearer");
    expect((await user.call("GET /orders")).status).toBe(200);
  });

  test("an earlier bound token is refused under either scheme, and a refresh replaces it", async () => {
    const { shop, user, read } = await bound();
    shop.company = shop.replica({ auth: { dpop: "off" } });
    expectError(await read(), 401, "invalid_token");
    expectError(await user.call("GET /orders"), 401, "invalid_token");
    await user.refresh();
    expect((await user.call("GET /orders")).status).toBe(200);
  });
});
