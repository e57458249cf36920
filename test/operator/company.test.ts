import { constants, generateKeyPairSync, type KeyObject, sign } from "node:crypto";
import { createSigner, httpbis, type SignatureParameters } from "http-message-signatures";
import { calculateJwkThumbprint, type JWK } from "jose";
import type { CompanyOptions } from "papaver/company";
import { describe, expect, test } from "vitest";
import { type CallOptions, makeKey } from "../support/raw-agent.ts";
import { visitShop } from "../support/shop.ts";

const DIRECTORY = "/.well-known/http-message-signatures-directory";
const OPERATOR = "https://operator.example";
const AGENT = '"signature-agent";key="sig"';
const FIELDS = ["@authority", "@method", "@path", AGENT, "poppy-session"];

const PAIRS = {
  ed25519: () => generateKeyPairSync("ed25519"),
  "ecdsa-p256-sha256": () => generateKeyPairSync("ec", { namedCurve: "P-256" }),
  "ecdsa-p384-sha384": () => generateKeyPairSync("ec", { namedCurve: "P-384" }),
  "rsa-pss-sha512": () => generateKeyPairSync("rsa", { modulusLength: 2048 }),
};

/** RFC 9421 §3.3.1 has a salt of 64 bytes, which the library leaves to Node's default. */
const signPss = (key: KeyObject) => async (data: Buffer) =>
  sign("sha512", data, { key, padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: 64 });

async function operatorKey(alg: keyof typeof PAIRS = "ed25519") {
  const { publicKey, privateKey } = PAIRS[alg]();
  const jwk = publicKey.export({ format: "jwk" }) as JWK;
  const signer = createSigner(privateKey, alg, await calculateJwkThumbprint(jwk));
  return { jwk, signer: alg === "rsa-pss-sha512" ? { ...signer, sign: signPss(privateKey) } : signer };
}

/** What to change in a valid signed request. */
interface Spoil extends CallOptions {
  key?: Awaited<ReturnType<typeof operatorKey>>;
  agent?: string;
  fields?: string[];
  /** `created` and `expires` in seconds from now. */
  times?: [number, number];
  parameters?: SignatureParameters;
  signedUrl?: string;
  /** Laid over the headers once they are signed. */
  after?: Record<string, string>;
}

async function setUp(overrides: Partial<CompanyOptions> = {}) {
  const visit = await visitShop({ origin: "https://shop.example", operatorSignatures: true, ...overrides });
  const { shop, user } = visit;
  const key = await operatorKey();
  const directory = { keys: [key.jwk as object] };
  const host = await shop.agent({ name: "operator" });
  host.routes.set(DIRECTORY, () => Response.json(directory));

  async function signed(spoil: Spoil = {}) {
    const [url, init] = await user.prepare("GET /menu?day=a+b%2Fc", spoil);
    const [created, expires] = (spoil.times ?? [0, 60]).map((seconds) => new Date(shop.clock() + seconds * 1000));
    const headers = Object.fromEntries(new Headers(init.headers));
    const message = await httpbis.signMessage(
      {
        key: (spoil.key ?? key).signer,
        name: "sig",
        fields: spoil.fields ?? FIELDS,
        params: ["created", "expires", "keyid", "alg", "tag"],
        paramValues: { created, expires, tag: "web-bot-auth", ...spoil.parameters },
      },
      {
        method: "GET",
        url: spoil.signedUrl ?? url,
        headers: { ...headers, "signature-agent": spoil.agent ?? `sig="${OPERATOR}"` },
      },
    );
    return new Request(url, { headers: { ...message.headers, ...spoil.after } });
  }

  /** The request must be valid, whatever its signature. */
  async function callerOf(request: Request | Promise<Request>) {
    const verified = await shop.company.verify(await request);
    if (!verified.ok) throw new Error(`Refused: ${await verified.response.text()}`);
    return verified.caller;
  }
  const operatorOf = async (spoil?: Spoil) => (await callerOf(signed(spoil))).operator;
  const reason = () => shop.events.findLast((event) => event.step === "operator" && !event.ok)?.message;
  return { ...visit, directory, host, signed, callerOf, operatorOf, reason };
}

describe("a signature by http-message-signatures names the operator", () => {
  test.each(Object.keys(PAIRS) as (keyof typeof PAIRS)[])("with %s", async (alg) => {
    const { directory, operatorOf } = await setUp();
    const key = await operatorKey(alg);
    directory.keys.push({ kty: "OKP", crv: "Ed25519", x: 7 }, key.jwk);
    expect(await operatorOf({ key })).toBe(OPERATOR);
  });

  test.each<[string, Spoil]>([
    ["over the whole URL", { fields: ["@target-uri", AGENT, "poppy-session"] }],
    [
      "over other components",
      { fields: [...FIELDS, "@scheme", "@query", "@request-target", '"@query-param";name="day"'] },
    ],
    ["with an earlier draft's bare string", { agent: `"${OPERATOR}"`, fields: FIELDS.with(3, "signature-agent") }],
    [
      "with a member that is not its label",
      { agent: `a="${OPERATOR}/";type=directory`, fields: FIELDS.with(3, '"signature-agent";key="a"') },
    ],
    ["with a clock that is a little ahead", { times: [20, 80] }],
  ])("%s", async (_name, spoil) => {
    expect(await (await setUp()).operatorOf(spoil)).toBe(OPERATOR);
  });

  test("after another's that fails", async () => {
    const { signed, callerOf } = await setUp();
    const request = await signed();
    request.headers.set(
      "signature-input",
      `x=("@authority");tag="web-bot-auth", ${request.headers.get("signature-input")}`,
    );
    request.headers.append("signature", "x=:AAAA:");
    expect((await callerOf(request)).operator).toBe(OPERATOR);
  });

  test("for the configured origin, whatever host the request came in on", async () => {
    const { signed, callerOf, user } = await setUp();
    const inside = `${user.company.api}/menu`.replace("https://shop.example", "http://backend.example:8080");
    const forwarded = async (spoil?: Spoil) => new Request(inside, { headers: (await signed(spoil)).headers });
    expect((await callerOf(forwarded())).operator).toBe(OPERATOR);
    expect((await callerOf(forwarded({ signedUrl: inside }))).operator).toBeUndefined();
  });
});

describe("a signature is ignored, and the request served, if it", () => {
  test.each<[string, Spoil, string]>([
    ["leaves out poppy-session", { fields: FIELDS.slice(0, -1) }, "must cover poppy-session"],
    ["leaves out the authority", { fields: FIELDS.slice(1) }, "must cover @authority"],
    ["leaves out signature-agent", { fields: FIELDS.toSpliced(3, 1) }, "a member of signature-agent"],
    ["covers a component twice", { fields: [...FIELDS, "@path"] }, "twice"],
    ["has expired", { times: [-120, -31] }, "expired"],
    ["is from the future", { times: [31, 90] }, "future"],
    ["lasts over a day", { times: [0, 86_401] }, "24 hours"],
    ["has another tag", { parameters: { tag: "other" } }, "tag web-bot-auth"],
    ["names another algorithm than its key's", { parameters: { alg: "hmac-sha256" } }, "alg must be ed25519"],
    ["is for another path", { signedUrl: "https://shop.example/other" }, "does not match"],
    ["names a path, which speaks for no origin", { agent: `sig="${OPERATOR}/users/eve"` }, "is an origin"],
    ["names another type of discovery", { agent: `sig="${OPERATOR}";type=jwks_uri` }, "is an origin"],
    ["names a host with no directory", { agent: 'sig="https://agent.example"' }, "status 404"],
    ["names a directory over plain HTTP", { agent: 'sig="http://operator.example"' }, "not an HTTPS URL"],
    ["is too short", { after: { signature: "sig=:AAAA:" } }, "does not match"],
    ["is no dictionary", { after: { "signature-input": "((" } }, "not a structured dictionary"],
    [
      "takes a component from a request that it answers",
      { after: { "signature-input": 'sig=("@authority" "@method";req "poppy-session");tag="web-bot-auth"' } },
      "with req",
    ],
    [
      "has no times",
      { after: { "signature-input": 'sig=("@authority" "poppy-session");tag="web-bot-auth"' } },
      "needs created",
    ],
  ])("%s", async (_name, spoil, why) => {
    const { operatorOf, reason } = await setUp();
    expect(await operatorOf(spoil)).toBeUndefined();
    expect(reason()).toContain(why);
  });

  test("leaves out the access token that came with it", async () => {
    const { user, operatorOf, reason } = await setUp();
    await user.signIn();
    expect(await operatorOf()).toBeUndefined();
    expect(reason()).toContain("must cover authorization");
    expect(await operatorOf({ fields: [...FIELDS, "authorization"] })).toBe(OPERATOR);
  });

  test("was lifted onto another Session JWT", async () => {
    const { user, operatorOf } = await setUp();
    const other = await user.sessionJwt("GET", `${user.company.api}/menu`);
    expect(await operatorOf({ after: { "poppy-session": other } })).toBeUndefined();
  });

  test("is by a key that has expired, or that only another origin lists", async () => {
    const { shop, directory, operatorOf } = await setUp();
    const key = await operatorKey();
    directory.keys.push({ ...key.jwk, exp: shop.clock() / 1000 });
    (await shop.agent({ name: "other" })).routes.set(DIRECTORY, () => Response.json({ keys: [] }));
    expect(await operatorOf()).toBe(OPERATOR);
    expect(await operatorOf({ key })).toBeUndefined();
    expect(await operatorOf({ agent: 'sig="https://other.example"' })).toBeUndefined();
  });
});

describe("a directory", () => {
  test("is fetched once, and for an unknown key again only after 30 seconds", async () => {
    const { shop, host, directory, operatorOf } = await setUp();
    expect(await Promise.all([operatorOf(), operatorOf()])).toEqual([OPERATOR, OPERATOR]);
    const [key, stranger] = [await operatorKey(), await operatorKey()];
    directory.keys = [key.jwk];
    expect(await operatorOf({ key })).toBeUndefined();
    expect(host.served).toHaveLength(1);
    shop.advance(30);
    expect([await operatorOf({ key }), await operatorOf({ key: stranger }), await operatorOf()]).toEqual([
      OPERATOR,
      undefined,
      undefined,
    ]);
    expect(host.served).toHaveLength(2);
  });

  test("stays in use while its host is down", async () => {
    const { shop, host, operatorOf } = await setUp();
    await operatorOf();
    host.routes.set(DIRECTORY, () => new Response(null, { status: 503 }));
    shop.advance(30);
    expect([await operatorOf({ key: await operatorKey() }), await operatorOf()]).toEqual([undefined, OPERATOR]);
  });

  test("is paid for by the caller's address, and a request that cannot pay is still served", async () => {
    const { shop, operatorOf, reason } = await setUp({ limits: { unverifiedRequests: 3 } });
    for (const name of "abcde") await operatorOf({ agent: `sig="https://${name}.example"` });
    expect(shop.fetched.filter((url) => url.endsWith(DIRECTORY))).toHaveLength(3);
    expect(reason()).toContain("limit unverifiedRequests");
  });

  test("is not fetched without the option", async () => {
    const { host, operatorOf } = await setUp({ operatorSignatures: undefined });
    expect([await operatorOf(), host.served]).toEqual([undefined, []]);
  });
});

test("1.0/5.3-r: a good operator signature does not save a Session JWT that is forged", async () => {
  const { shop, signed } = await setUp();
  expect((await shop.company.fetch(await signed())).status).toBe(200);
  const response = await shop.company.fetch(await signed({ session: { key: await makeKey() } }));
  expect([response.status, await response.json()]).toMatchObject([400, { error: "invalid_session" }]);
});

test("1.0/5.3-s: a request without an operator signature is served", async () => {
  const { shop, user } = await setUp();
  expect((await user.call("GET /menu")).status).toBe(200);
  expect(shop.events.filter((event) => event.step === "operator")).toEqual([]);
});

test("1.0/5.3-t: two clients of one origin and one operator share no Session and no token", async () => {
  const { shop, agent, user, signed, callerOf } = await setUp();
  const iss = `${agent.origin}/second.json`;
  agent.routes.set("/second.json", () => Response.json({ ...agent.metadata, client_id: iss }));
  const second = { session: { claims: { iss } }, delegation: { claims: { iss } } };
  const callers = [await callerOf(signed()), await callerOf(signed(second))];
  expect(callers.map((caller) => [caller.operator, caller.agent.clientId])).toEqual([
    [OPERATOR, agent.clientId],
    [OPERATOR, iss],
  ]);
  expect(callers[0]?.session.id).not.toBe(callers[1]?.session.id);

  await user.signIn();
  const response = await shop.company.fetch(await signed({ ...second, fields: [...FIELDS, "authorization"] }));
  expect([response.status, await response.json()]).toMatchObject([400, { error: "invalid_session" }]);
});
