import { createHash, createPublicKey } from "node:crypto";
import { createVerifier, httpbis } from "http-message-signatures";
import { calculateJwkThumbprint } from "jose";
import { type Agent, type AgentOptions, createAgent } from "papaver/agent";
import { sqlite } from "papaver/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { RawBrowser } from "../support/raw-browser.ts";
import { openShop, SECRET } from "../support/shop.ts";

const ORIGIN = "https://agent.example";
const DIRECTORY = `${ORIGIN}/.well-known/http-message-signatures-directory`;

async function setUp(overrides: Partial<AgentOptions> = {}) {
  const sent: { method: string; url: string; headers: Record<string, string> }[] = [];
  const send = (url: string | URL, init?: RequestInit): Promise<Response> => {
    const headers = Object.fromEntries(new Headers(init?.headers));
    if (headers["poppy-session"]) sent.push({ method: init?.method ?? "GET", url: String(url), headers });
    return new URL(url).origin === ORIGIN ? agent.fetch(new Request(url, init)) : shop.fetch(url, init);
  };
  const network = { dangerouslyFetch: send };
  const shop = await openShop({ origin: "https://shop.example", operatorSignatures: true, network, clock: Date.now });
  const storage = sqlite(":memory:");
  const options = { origin: ORIGIN, name: "Helper", secret: SECRET, storage, network, currentUser: () => "u1" };
  const agent: Agent = createAgent({ ...options, operatorSignatures: true, ...overrides });
  onTestFinished(() => agent.close().then(() => storage.close()));
  const connection = await agent.user("u1").connect("shop.example");

  async function signIn() {
    const browser = new RawBrowser(send);
    let url = new URL((await connection.signIn({ scopes: ["orders:read"] })).url);
    if (url.origin === ORIGIN) url = await browser.clickThrough(url);
    await browser.open(await browser.clickThrough(url));
  }
  const keys = async () => (await (await send(DIRECTORY)).json()).keys;
  return { shop, agent, connection, sent, send, signIn, keys };
}

/** Verifies as an edge would, knowing only the directory. */
const trusting = (keys: { kid: string }[], requiredFields: string[]) => ({
  requiredFields,
  requiredParams: ["created", "expires", "keyid", "tag"],
  async keyLookup({ keyid }: { keyid?: string }) {
    const key = keys.find(({ kid }) => kid === keyid);
    return key ? { verify: createVerifier(createPublicKey({ key, format: "jwk" }), "ed25519") } : null;
  },
});

test("1.0/5.3-p, 1.0/5.3-q: http-message-signatures finds the Session JWT and the token covered", async () => {
  const { connection, sent, signIn, keys } = await setUp();
  await connection.call("menu");
  await signIn();
  expect(await connection.call("my_orders")).toMatchObject({ status: "done" });
  expect([sent.at(0)?.headers.authorization, sent.at(-1)?.headers.authorization]).toEqual([
    undefined,
    expect.any(String),
  ]);

  for (const request of sent) {
    const bound = ["poppy-session", "authorization"].filter((name) => name in request.headers);
    const edge = trusting(await keys(), ["@authority", "@method", "@path", ...bound]);
    expect(await httpbis.verifyMessage(edge, request)).toBe(true);
    expect(request.headers["signature-agent"]).toBe(`sig1="${ORIGIN}"`);
    expect(request.headers["signature-input"]).toMatch(/"signature-agent";key="sig1".*;tag="web-bot-auth"/);
    for (const name of bound) {
      expect(await httpbis.verifyMessage(edge, { ...request, headers: { ...request.headers, [name]: "x" } })).toBe(
        false,
      );
    }
  }
});

test("our Company recognises our Agent's operator", async () => {
  const { shop, connection } = await setUp();
  await connection.call("menu");
  expect(shop.events.find(({ step }) => step === "operator")).toMatchObject({
    ok: true,
    details: { operator: ORIGIN },
  });
});

test("the directory has one public key, named by its thumbprint, that signs the directory and is not at jwks_uri", async () => {
  const { agent, send } = await setUp();
  const response = await send(DIRECTORY);
  const [headers, body] = [Object.fromEntries(response.headers), await response.text()];
  const { keys } = JSON.parse(body);
  const kid = await calculateJwkThumbprint(keys[0]);
  expect(keys).toEqual([{ kty: "OKP", crv: "Ed25519", x: expect.any(String), kid, use: "sig" }]);
  expect(headers).toMatchObject({
    "content-type": "application/http-message-signatures-directory+json",
    "content-digest": `sha-256=:${createHash("sha256").update(body).digest("base64")}:`,
    "signature-input": expect.stringMatching(
      /\("@authority";req "content-digest"\).*;tag="http-message-signatures-directory"/,
    ),
  });
  const request = { method: "GET", url: DIRECTORY, headers: {} };
  expect(await httpbis.verifyMessage(trusting(keys, []), { status: 200, headers }, request)).toBe(true);

  const { jwks_uri } = await (await send(agent.clientId)).json();
  expect(await (await send(jwks_uri)).text()).not.toContain(keys[0].x);
});

test("replicas share the key, and another secret gives another", async () => {
  const keys = await (await setUp()).keys();
  expect(await (await setUp()).keys()).toEqual(keys);
  expect(await (await setUp({ secret: [`new ${SECRET}`, SECRET] })).keys()).not.toEqual(keys);
});

test("without the option nothing is signed, and the app keeps the directory's path", async () => {
  const { agent, connection, sent } = await setUp({ operatorSignatures: undefined });
  await connection.call("menu");
  expect(new Set(sent.map(({ headers }) => "signature" in headers))).toEqual(new Set([false]));
  expect(agent.handles(DIRECTORY)).toBe(false);
});
