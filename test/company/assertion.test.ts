import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { describe, expect, test } from "vitest";
import { makeKey, type Spoil } from "../support/raw-agent.ts";
import type { Fields } from "../support/raw-browser.ts";
import { signInAtShop, visitShop } from "../support/shop.ts";
import { expectError, spoiledClaims } from "./expectations.ts";

type Visit = Awaited<ReturnType<typeof visitShop>>;
type Change = Spoil & { fields?: Fields };
type Row = [name: string, change: Change | ((visit: Visit) => Change | Promise<Change>), says: RegExp | string];

const lasting = (from: number, to: number) => (visit: Visit) => ({
  claims: { iat: visit.agent.now() + from, exp: visit.agent.now() + to },
});

describe("an assertion gets invalid_client at every endpoint, with nothing spent (1.0/4.1-h), if", () => {
  const types = { iss: "string", sub: "string", aud: "string", iat: "number", exp: "number", jti: "string" } as const;
  test.for<Row>([
    ...spoiledClaims(types).map(([name, claim, value]): Row => [name, { claims: { [claim]: value } }, claim]),
    ["alg is missing", { header: { alg: undefined } }, /alg/],
    ["alg is none", { header: { alg: "none" } }, /alg/],
    ["alg is HS256", { header: { alg: "HS256" } }, /alg/],
    ["kid is unknown", { header: { kid: "other" } }, /kid/],
    ["kid is an object", { header: { kid: {} } }, /kid/],
    ["typ is a delegation's", { header: { typ: "poppy-delegation+jwt" } }, /typ/],
    ["typ is a number", { header: { typ: 7 } }, /typ/],
    ["it has crit", { header: { crit: ["a"], a: 1 } }, /crit/],
    ["another key signed it", async () => ({ key: await makeKey() }), /signature/],
    [
      "another key signed it, with no kid",
      async () => ({ key: await makeKey(), header: { kid: undefined } }),
      /signature/,
    ],
    ["iss is another client", { claims: { iss: "https://other.example/client.json" } }, /iss and sub/],
    ["sub is a User", { claims: { sub: "alice" } }, /iss and sub/],
    ["client_id is another client", { fields: { client_id: "https://other.example/client.json" } }, /iss and sub/],
    [
      "aud is the token endpoint (1.0/4.1-i)",
      ({ user }) => ({ claims: { aud: user.company.issuer.token_endpoint } }),
      /aud/,
    ],
    ["aud has a trailing slash (1.0/4.1-i)", ({ shop }) => ({ claims: { aud: `${shop.origin}/` } }), /aud/],
    ["aud is a list of the issuer", ({ shop }) => ({ claims: { aud: [shop.origin] } }), /aud/],
    ["it has expired", lasting(-90, -30), /expired/],
    ["it is from the future", lasting(31, 60), /future/],
    ["it lasts over 5 minutes", lasting(0, 301), /5 minutes/],
    ["nbf is to come", ({ agent }) => ({ claims: { nbf: agent.now() + 31 } }), /nbf/],
    ["jti is empty", { claims: { jti: "" } }, /jti/],
    ["it is missing", { fields: { client_assertion: undefined } }, /client_assertion/],
    ["it is no JWT", { fields: { client_assertion: "a.b.c" } }, /not one JWT/],
    ["its type is missing", { fields: { client_assertion_type: undefined } }, /client_assertion_type/],
    ["its type is another", { fields: { client_assertion_type: "jwt" } }, /client_assertion_type/],
  ])("%s", async ([, change, says]) => {
    const visit = await signInAtShop();
    const { user } = visit;
    const code = await user.authorize();
    const { fields, ...spoil } = typeof change === "function" ? await change(visit) : change;
    expectError(await user.token({ ...code, ...fields }, spoil), 400, "invalid_client", says);
    expectError(await user.refresh(fields, spoil), 400, "invalid_client", says);
    expectError(await user.revoke(fields, spoil), 400, "invalid_client", says);
    expect((await user.refresh()).status).toBe(200);
    expect((await user.token(code)).status).toBe(200);
  });
});

describe("an assertion is accepted", () => {
  test.for(["ES256", "PS384"] as const)("if signed with %s (1.0/4.1-l)", async (alg) => {
    const { shop } = await visitShop();
    const user = await (await shop.agent({ alg })).visit(shop.origin);
    expect((await user.token(await user.authorize())).status).toBe(200);
  });

  test.for(["RS256", "PS256"])("if signed with %s, as the metadata says", async (alg) => {
    const { shop, agent, user } = await visitShop();
    const { publicKey, privateKey } = await generateKeyPair(alg);
    agent.jwks.keys.push({ ...(await exportJWK(publicKey)), kid: "rsa" });
    const [iss, iat] = [agent.clientId, agent.now()];
    const client_assertion = await new SignJWT({ iss, sub: iss, aud: shop.origin, iat, exp: iat + 60, jti: alg })
      .setProtectedHeader({ alg, kid: "rsa" })
      .sign(privateKey);
    expect((await user.token({ ...(await user.authorize()), client_assertion })).status).toBe(200);
  });

  test.for<[string, Row[1]]>([
    ["if it lasts 5 minutes (1.0/4.1-p)", lasting(0, 300)],
    ["at the end of its 5 minutes (1.0/4.1-p)", lasting(-299, 1)],
    ["without a kid", { header: { kid: undefined } }],
    ["with typ JWT", { header: { typ: "JWT" } }],
    ["with its explicit typ", { header: { typ: "client-authentication+jwt" } }],
    ["without client_id beside it", { fields: { client_id: undefined } }],
    ["with unknown claims and parameters (1.0/3.3-j)", { claims: { a: 1 }, fields: { b: ["1", "2"] } }],
  ])("%s", async ([, change]) => {
    const visit = await signInAtShop();
    const { fields, ...spoil } = typeof change === "function" ? await change(visit) : change;
    expect((await visit.user.refresh(fields, spoil)).status).toBe(200);
  });

  test("once, at any replica or endpoint, even after a sweep in its last second", async () => {
    const { shop, agent, user } = await signInAtShop();
    const client_assertion = await agent.assertion(shop.origin, { claims: { exp: agent.now() + 300 } });
    expect((await user.refresh({ client_assertion })).status).toBe(200);
    shop.advance(329);
    shop.company = shop.replica();
    await shop.company.maintain();
    expectError(await user.refresh({ client_assertion }), 400, "invalid_client", /jti was used before/);
    expectError(await user.revoke({ client_assertion }), 400, "invalid_client", /jti was used before/);
  });
});

test("a client that tries HTTP Basic gets 401 and a challenge, as RFC 6749 §5.2 asks", async () => {
  const { user } = await visitShop();
  const body = new URLSearchParams({ grant_type: "refresh_token", refresh_token: "a" });
  const headers = { authorization: `Basic ${btoa("client:secret")}` };
  const reply = await user.send([user.company.issuer.token_endpoint, { method: "POST", headers, body }]);
  expectError(reply, 401, "invalid_client", /client_assertion/);
  expect(reply.headers.get("www-authenticate")).toMatch(/^Basic realm=/);
});

test("a secret beside an assertion gets invalid_client, as RFC 7521 §4.2.1 asks", async () => {
  const { user } = await signInAtShop();
  expectError(await user.refresh({ client_secret: "a" }), 400, "invalid_client", /no client_secret/);
  const body = await user.authenticated({ grant_type: "refresh_token", refresh_token: user.refreshToken });
  const headers = { authorization: `Basic ${btoa("client:secret")}` };
  const reply = await user.send([user.company.issuer.token_endpoint, { method: "POST", headers, body }]);
  expectError(reply, 401, "invalid_client", /no Basic/);
});
