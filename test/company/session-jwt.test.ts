import { exportJWK } from "jose";
import { describe, expect, test } from "vitest";
import { approvalOf, type CallOptions, hash, makeKey, replyOf, type Spoil, signJwt } from "../support/raw-agent.ts";
import { signInAtShop, visitShop } from "../support/shop.ts";
import { expectError, PUBLIC, spoiledClaims, times } from "./expectations.ts";

type Visit = Awaited<ReturnType<typeof visitShop>>;
type Row<Change> = [name: string, change: (visit: Visit) => Change | Promise<Change>, says: RegExp];

const DAY = 86_400;
const json = { slot_id: "saturday" };
const claims = (claims: Spoil["claims"]) => () => ({ claims });
const header = (header: Spoil["header"]) => () => ({ header });

/** Sends an approval with one thing spoiled. It must be refused, and the same approval must work afterwards. */
async function expectRefused(spoil: (visit: Visit) => CallOptions | Promise<CallOptions>, says: RegExp | string) {
  const visit = await signInAtShop();
  const { shop, user } = visit;
  const approval = approvalOf((await user.call("PATCH /orders/o1", { json })).body.operation);
  const options = await spoil(visit);
  const reply = await user.call("PATCH /orders/o1", { json, ...options, headers: { ...approval, ...options.headers } });
  expectError(reply, 400, "invalid_session", says);
  expect(reply.headers.has("www-authenticate")).toBe(false);
  expect(shop.ledger).toEqual([]);
  expect((await user.call("PATCH /orders/o1", { json, headers: approval })).status).toBe(200);
  expect(shop.ledger).toHaveLength(1);
}

describe("a Session JWT is refused, with nothing spent (1.0/5.3-c, 1.0/5.3-n), if", () => {
  const text = "string";
  test.for(spoiledClaims({ iss: text, aud: text, sid: text, sub: text, htm: text, htu: text, jti: text, ath: text }))(
    "%s",
    ([, claim, value]) => expectRefused(() => ({ session: { claims: { [claim]: value } } }), claim),
  );
  test.for(spoiledClaims({ iat: "number" }))("%s", ([, claim, value]) =>
    expectRefused(() => ({ session: { claims: { [claim]: value } } }), claim),
  );

  const htu = (change: (url: string) => string) => (visit: Visit) => ({
    claims: { htu: change(`${visit.user.company.api}/orders/o1`) },
  });
  test.for<Row<Spoil>>([
    ["typ is missing", header({ typ: undefined }), /typ/],
    ["typ is JWT", header({ typ: "JWT" }), /typ/],
    ["typ is in a list", header({ typ: ["poppy-session+jwt"] }), /typ/],
    ["alg is missing", header({ alg: undefined }), /alg/],
    ["alg is none", header({ alg: "none" }), /alg/],
    ["alg is HS256", header({ alg: "HS256" }), /alg/],
    ["alg is PS384", header({ alg: "PS384" }), /alg/],
    ["it has crit", header({ crit: ["b64"], b64: true }), /crit/],
    ["kid is missing", header({ kid: undefined }), /kid/],
    ["kid is a number", header({ kid: 7 }), /kid/],
    ["kid is not the thumbprint (1.0/5.2-w)", header({ kid: hash("other") }), /thumbprint/],
    ["poppy_dlg is missing", header({ poppy_dlg: undefined }), /poppy_dlg/],
    ["poppy_dlg is an object", header({ poppy_dlg: {} }), /poppy_dlg/],
    ["poppy_dlg is no JWT", header({ poppy_dlg: "a.b.c" }), /delegation is not one JWT/],
    [
      "a published key signed it, with no delegation (1.0/5.2-v)",
      ({ agent }) => ({ key: agent.key, header: { kid: agent.key.kid, poppy_dlg: undefined } }),
      /poppy_dlg/,
    ],
    ["another key signed it (1.0/5.2-w)", async () => ({ key: await makeKey() }), /not signed by the delegated/],
    [
      "it brings the key that signed it",
      () => makeKey().then((key) => ({ key, header: { jwk: key.jwk } })),
      /not signed by the delegated/,
    ],
    ["iss is no URL", claims({ iss: "agent" }), /client_id/],
    ["iss serves no metadata", ({ agent }) => ({ claims: { iss: `${agent.origin}/none` } }), /404/],
    ["iss is another Agent", async ({ shop }) => ({ claims: { iss: (await shop.agent()).clientId } }), /delegation/],
    ["aud is another Company (1.0/5.3-d)", claims({ aud: "https://other.example" }), /aud/],
    ["aud has a trailing slash (1.0/5.3-d)", ({ shop }) => ({ claims: { aud: `${shop.origin}/` } }), /aud/],
    ["aud has a path", ({ user }) => ({ claims: { aud: user.company.api } }), /aud/],
    ["aud is in capitals", ({ shop }) => ({ claims: { aud: shop.origin.toUpperCase() } }), /aud/],
    ["aud is a list of the right one", ({ shop }) => ({ claims: { aud: [shop.origin] } }), /aud/],
    ["sid is empty", claims({ sid: "" }), /sid/],
    ["sid has a dot", claims({ sid: "a.b" }), /sid/],
    ["sid ends in a line break", claims({ sid: "a\n" }), /sid/],
    ["sid is too long", claims({ sid: "a".repeat(257) }), /sid/],
    ["sub is empty", claims({ sub: "" }), /sub/],
    ["sub is too long", claims({ sub: "a".repeat(257) }), /sub/],
    ["sub has a NUL", claims({ sub: "a\0" }), /sub/],
    ["sub has a lone surrogate", claims({ sub: "a\ud800" }), /sub/],
    ["agent_id is a number", claims({ agent_id: 7 }), /agent_id/],
    ["agent_id is empty", claims({ agent_id: "" }), /agent_id/],
    ["jti is empty", claims({ jti: "" }), /jti/],
    ["htm is another method (1.0/5.3-e)", claims({ htm: "GET" }), /htm/],
    ["htm is in lower case", claims({ htm: "patch" }), /htm/],
    ["htu is another path (1.0/5.3-e)", htu((url) => url.replace("o1", "o2")), /htu/],
    ["htu has a trailing slash", htu((url) => `${url}/`), /htu/],
    ["htu's path is in capitals", htu((url) => url.replace("o1", "O1")), /htu/],
    ["htu is another host", htu((url) => url.replace("shop", "other")), /htu/],
    ["htu is another scheme", htu((url) => url.replace("http", "https")), /htu/],
    ["htu has credentials", htu((url) => url.replace("//", "//a@")), /htu/],
    ["htu is relative", htu((url) => new URL(url).pathname), /htu/],
    ["iat is too old (1.0/5.3-f)", ({ agent }) => ({ claims: { iat: agent.now() - 91 } }), /iat/],
    ["iat is in the future (1.0/5.3-f)", ({ agent }) => ({ claims: { iat: agent.now() + 31 } }), /iat/],
    ["iat is in milliseconds", ({ agent }) => ({ claims: { iat: agent.now() * 1000 } }), /in seconds/],
    ["it has an exp that has passed", ({ agent }) => ({ claims: { exp: agent.now() - 60 } }), /expired/],
    ["it has an nbf to come", ({ agent }) => ({ claims: { nbf: agent.now() + 60 } }), /nbf/],
    ["ath is another token's (1.0/5.3-g)", claims({ ath: hash("other") }), /ath/],
  ])("%s", ([, spoil, says]) => expectRefused(async (visit) => ({ session: await spoil(visit) }), says));

  const sent = (change: (jwt: string) => string) => async (visit: Visit) => ({
    "poppy-session": change(await visit.user.sessionJwt("PATCH", `${visit.user.company.api}/orders/o1`)),
  });
  test.for<Row<CallOptions["headers"]>>([
    ["it is missing (1.0/5.3-o)", () => ({ "poppy-session": undefined }), /missing/],
    ["it has no signature", sent((jwt) => jwt.replace(/[^.]+$/, "")), /not signed/],
    ["it is sent twice", sent((jwt) => `${jwt}, ${jwt}`), /not one JWT/],
    ["it has ath, but no token comes (1.0/5.3-i)", () => ({ authorization: undefined }), /no access token/],
    ["it is an assertion", async ({ agent, shop }) => ({ "poppy-session": await agent.assertion(shop.origin) }), /typ/],
    ["it is a delegation", async ({ agent, user }) => ({ "poppy-session": await agent.delegation(user.key) }), /typ/],
    [
      "it is forged beside a Web Bot Auth signature (1.0/5.3-r)",
      async (visit) => ({
        ...(await sent((jwt) => jwt.replace(/[^.]+$/, "A".repeat(86)))(visit)),
        "signature-input": 'sig1=("@authority" "poppy-session");tag="web-bot-auth"',
        signature: "sig1=:AAAA:",
      }),
      /not signed/,
    ],
  ])("%s", ([, spoil, says]) => expectRefused(async (visit) => ({ headers: await spoil(visit) }), says));
});

describe("a delegation is refused, with nothing spent (1.0/5.2-w), if", () => {
  test.for(spoiledClaims({ iss: "string", cnf: "object", iat: "number", exp: "number", jti: "string" }))(
    "%s",
    ([, claim, value]) =>
      expectRefused(() => ({ delegation: { claims: { [claim]: value } } }), `delegation's ${claim}`),
  );

  const jwk = (changes: object) => (visit: Visit) => ({
    claims: { cnf: { jwk: { ...visit.user.key.jwk, ...changes } } },
  });
  const lasting = (from: number, to: number) => (visit: Visit) => ({
    claims: { iat: visit.agent.now() + from, exp: visit.agent.now() + to },
  });
  test.for<Row<Spoil>>([
    ["typ is missing", header({ typ: undefined }), /typ/],
    ["typ is the Session's", header({ typ: "poppy-session+jwt" }), /typ/],
    ["alg is missing", header({ alg: undefined }), /alg/],
    ["alg is none", header({ alg: "none" }), /alg/],
    ["alg is RS256", header({ alg: "RS256" }), /alg/],
    ["alg is not its key's", header({ alg: "PS384" }), /no PS384 key/],
    ["kid is missing", header({ kid: undefined }), /kid/],
    ["kid is a number", header({ kid: 7 }), /kid/],
    ["kid is unknown", header({ kid: "other" }), /kid/],
    ["the delegated key signed it", ({ user }) => ({ key: user.key }), /signature/],
    ["iss is another client", ({ agent }) => ({ claims: { iss: `${agent.origin}/other.json` } }), /iss/],
    ["cnf has no jwk", ({ user }) => ({ claims: { cnf: { jkt: user.key.kid } } }), /cnf.jwk/],
    ["cnf.jwk is another key", async () => ({ claims: { cnf: { jwk: (await makeKey()).jwk } } }), /thumbprint/],
    ["cnf.jwk is private", async (visit) => jwk(await exportJWK(visit.user.key.privateKey))(visit), /private/],
    ["cnf.jwk is on another curve", jwk({ crv: "P-384" }), /crv/],
    ["cnf.jwk is symmetric", jwk({ kty: "oct", k: "AAAA" }), /kty/],
    ["cnf.jwk is no point", jwk({ x: hash("x") }), /not a point/],
    ["it has expired", lasting(-3600, -30), /expired/],
    ["it expired just before the JWT was signed", lasting(-3600, -1), /after its delegation's exp/],
    ["it is from the future", lasting(31, 3600), /future/],
    ["it lasts a second over 24 hours", lasting(-1, DAY), /24 hours/],
    ["it ends before it begins", lasting(20, 10), /expired/],
  ])("%s", ([, spoil, says]) => expectRefused(async (visit) => ({ delegation: await spoil(visit) }), says));

  test("it was verified earlier, and has expired since", async () => {
    const { shop, agent, user } = await visitShop();
    const session = { header: { poppy_dlg: await agent.delegation(user.key) } };
    expect((await user.call("GET /menu", { session })).status).toBe(200);
    shop.advance(3630);
    expectError(await user.call("GET /menu", { session }), 400, "invalid_session", /expired/);
  });

  test("it was verified earlier, for another client with the same keys (1.0/5.3-t)", async () => {
    const { agent, user } = await visitShop();
    const iss = `${agent.origin}/second.json`;
    agent.routes.set("/second.json", () => Response.json({ ...agent.metadata, client_id: iss }));
    const header = { poppy_dlg: await agent.delegation(user.key) };
    expect((await user.call("GET /menu", { session: { header } })).status).toBe(200);
    expectError(await user.call("GET /menu", { session: { header, claims: { iss } } }), 400, "invalid_session", /iss/);
  });
});

describe("a Session is accepted", () => {
  test.for(["ES256", "PS384"] as const)("with a delegation signed by %s (1.0/5.2-p, 1.0/5.3-s)", async (alg) => {
    const { shop } = await visitShop();
    const user = await (await shop.agent({ alg })).visit(shop.origin);
    expect((await user.call("GET /menu")).status).toBe(200);
  });

  test.for<[string, (visit: Visit) => CallOptions]>([
    ["90 seconds after its iat", ({ agent }) => ({ session: { claims: { iat: agent.now() - 90 } } })],
    ["30 seconds before its iat", ({ agent }) => ({ session: { claims: { iat: agent.now() + 30 } } })],
    ["with a delegation of 24 hours", ({ agent }) => ({ delegation: { claims: { exp: agent.now() + DAY } } })],
    ["with the longest IDs", () => ({ session: { claims: { sid: "a".repeat(256), sub: "🍜".repeat(256) } } })],
    ["with typ as a media type", () => ({ session: { header: { typ: "application/Poppy-Session+JWT" } } })],
    [
      "with unknown members (1.0/3.3-j)",
      () => ({ session: { header: { a: 1 }, claims: { b: 2 } }, delegation: { header: { c: 3 }, claims: { d: 4 } } }),
    ],
    [
      "with an htu that is equal once normalized",
      () => ({ session: { claims: { htu: "HTTPS://Shop.Example:443/poppy/./api/%6denu" } } }),
    ],
  ])("%s", async ([, options]) => {
    const visit = await visitShop(PUBLIC);
    expect((await visit.user.call("GET /menu?query=is-left-out", options(visit))).status).toBe(200);
  });

  test("with a new delegated key for each request (1.0/5.2-x)", async () => {
    const { user } = await visitShop();
    const before = await user.call("GET /whoami");
    user.key = await makeKey();
    expect(await user.call("GET /whoami")).toMatchObject({ status: 200, body: { session: before.body.session } });
  });

  test("for the configured origin, and never for the one in Host or X-Forwarded-Host", async () => {
    const { shop, user } = await visitShop({ ...PUBLIC, trustProxy: 1 });
    const headers = { "x-forwarded-host": "inner.example", "x-forwarded-proto": "http" };
    const inner = "http://inner.example/poppy/api/menu";
    const sendInner = async (line: string) =>
      replyOf(await shop.company.fetch(new Request(inner, (await user.prepare(line, { headers }))[1])));
    expect((await sendInner("GET /menu")).status).toBe(200);
    expectError(await sendInner(`GET ${inner}`), 400, "invalid_session", /htu/);
  });
});

describe("a replayed Session JWT", () => {
  const note = { json: { text: "Hello" } };

  test("runs the action once, however many copies race at two replicas", async () => {
    const { shop, user } = await visitShop();
    const replicas = [shop.company, shop.replica()];
    const request = await user.prepare("POST /notes", note);
    const replies = await times(10, async (n) => (await replicas[n % 2]?.fetch(new Request(...request)))?.status);
    expect(replies.toSorted()).toEqual([200, ...Array(9).fill(400)]);
    expect(shop.ledger).toHaveLength(1);
  });

  test("is refused after a sweep, in the last second that its iat passes", async () => {
    const { shop, agent, user } = await visitShop();
    const request = await user.prepare("POST /notes", { ...note, session: { claims: { iat: agent.now() + 30 } } });
    expect((await user.send(request)).status).toBe(200);
    shop.advance(120);
    await shop.company.maintain();
    expectError(await user.send(request), 400, "invalid_session", /jti was used before/);
  });

  test("is refused if its record is swept while its other checks are held up", async () => {
    const { shop, user } = await visitShop();
    const request = await user.prepare("POST /notes", note);
    expect((await user.send(request)).status).toBe(200);
    const other = shop.company;
    shop.company = shop.replica({
      async admit() {
        shop.advance(152);
        await other.maintain();
        return "accept";
      },
    });
    expectError(await user.send(request), 400, "invalid_session", /expired/);
    expect(shop.ledger).toHaveLength(1);
  });

  test("is not one whose jti a forgery or another Agent used first", async () => {
    const { shop, user } = await visitShop();
    const session = { claims: { jti: "the-same" } };
    expect((await user.call("GET /menu", { session: { ...session, key: await makeKey() } })).status).toBe(400);
    expect((await (await (await shop.agent()).visit(shop.origin)).call("GET /menu", { session })).status).toBe(200);
    expect((await user.call("GET /menu", { session })).status).toBe(200);
  });
});

test("a Session JWT whose payload is no object is refused", async () => {
  const { user } = await visitShop();
  const [head, , signature] = (await signJwt(user.key, { typ: "poppy-session+jwt" }, {})).split(".");
  for (const payload of ["null", "[]", "7", "{"]) {
    const headers = { "poppy-session": `${head}.${Buffer.from(payload).toString("base64url")}.${signature}` };
    expectError(await user.call("GET /menu", { headers }), 400, "invalid_session", /not one JWT/);
  }
});
