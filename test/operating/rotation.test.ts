import { createPublicKey } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createVerifier, httpbis } from "http-message-signatures";
import { createLocalJWKSet, jwtVerify } from "jose";
import type { Turn } from "papaver/company";
import { expect, onTestFinished, test } from "vitest";
import { SignedCookie } from "../../src/lab/web/cookie.ts";
import { localSecrets } from "../../src/local/secret.ts";
import { databaseOf } from "../../src/storage/database.ts";
import { ok } from "../agent/conversation-mock.ts";
import { temporaryFolder } from "../cli/process.ts";
import { connect, freePort, json, openGateway, startUpstream } from "../gateway/running.ts";
import { CLIENT_SECRET, startProvider } from "../integration/provider.ts";
import { allow, registerShop } from "../integration/token-provider.ts";
import { keylessClient, toolCall } from "../mcp/support.ts";
import { having, openApp, openAppAndShop } from "../support/app.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { localFetch } from "../support/server.ts";
import { openShop, signInAtShop } from "../support/shop.ts";

const OLD = "the secret that everything was made with";
const NEW = "the secret that takes the place of the old one";
const STAGES = [[OLD], [OLD, NEW], [NEW, OLD], [NEW]];
/** The replicas that serve side by side during each deploy, either way round. */
const NEIGHBOURS = STAGES.slice(1).flatMap((stage, index) => [
  [STAGES[index], stage],
  [stage, STAGES[index]],
]) as [string[], string[]][];
const PUBLIC = { origin: "https://shop.example", secret: OLD };

test("a consent page, a code and a refresh whose answer was lost all pass between replicas", async () => {
  const { shop, user } = await signInAtShop(PUBLIC);
  for (const [one, other] of NEIGHBOURS) {
    const lost = user.refreshToken;
    shop.company = shop.replica({ secret: one });
    expect((await user.refresh()).status).toBe(200);
    const page = await user.browser.open(user.authorization().url);

    shop.company = shop.replica({ secret: other });
    expect((await user.refresh({ refresh_token: lost })).status).toBe(200);
    expect((await user.call("GET /orders")).status).toBe(200);
    expect(String((await user.browser.submit(page)).leftFor)).toContain("code=");
  }
});

test("an MCP client that registered under the old secret stays signed in, and one that never signed in is forgotten", async () => {
  const shop = await openShop(PUBLIC);
  const [client, idle] = [await keylessClient(shop), await keylessClient(shop)];
  const { refresh_token } = (await client.signIn()).tokens;
  shop.company = shop.replica({ secret: NEW });
  client.tokens = (await client.post("token", { grant_type: "refresh_token", refresh_token })).body;
  expect((await client.send(toolCall("my_orders"))).status).toBe(200);
  expect((await idle.post("token", { grant_type: "refresh_token", refresh_token })).body.error).toBe("invalid_client");
});

test("a provider's tokens are resealed, and the trace says when the old secret is not needed", async () => {
  const provider = await startProvider();
  const oidc = { issuer: provider.issuer, clientId: "shop", clientSecret: CLIENT_SECRET, keepTokens: true };
  const { shop, connection, follow, comeBack } = await openAppAndShop({}, { signIn: { oidc }, secret: OLD });
  registerShop(provider, shop.origin);
  const url = await follow((await connection.signIn({ scopes: ["orders:read"] })).url);
  await comeBack((await allow(new RawBrowser(), url)).leftFor ?? "");
  const token = await shop.company.providerToken("carol");
  await expect(shop.replica({ secret: NEW }).providerToken("carol")).rejects.toThrow("another secret");

  const both = shop.replica({ secret: [NEW, OLD] });
  await both.maintain();
  await both.maintain();
  expect(shop.events.filter(({ step }) => step === "secret").map(({ details }) => details?.found)).toEqual([1, 0]);
  for (const secret of [[OLD, NEW], [NEW]]) expect(await shop.replica({ secret }).providerToken("carol")).toBe(token);
});

test.each(["1.0", "0.1"] as const)("an Agent keeps all that it has stored, with a Company of %s", async (version) => {
  const conversations = { description: "Orders", agent: (turn: Turn) => turn.say("Hello") };
  const world = await openAppAndShop({ secret: OLD }, { versions: [version], conversations });
  const { connection, domain, replica } = world;
  const scopes = version === "0.1" ? ["poppy:read", "poppy:write"] : ["orders:read", "orders:write"];
  await world.signIn(connection, { scopes });
  const { pending } = having(
    "needs_approval",
    await connection.call("change_order", { order_id: "o1", slot_id: "monday" }),
  );
  await connection.instruct({
    tool: "reserve_table",
    words: "Any cheap table.",
    conditions: [{ path: "/deposit", atMost: 1 }],
  });
  const chat = connection.conversation();
  ok(await chat.send("Hi"));
  const signIn = await connection.signIn({ scopes });
  const before = having("done", await connection.call("whoami")).result;

  for (const secret of STAGES) {
    const agent = replica({ secret });
    await agent.maintain();
    expect(having("done", await (await agent.user("ada").connect(domain)).call("whoami")).result).toEqual(before);
  }
  const last = await replica({ secret: NEW }).user("ada").connect(domain);
  expect(await last.instructions()).toHaveLength(1);
  expect((await last.checkSignIn(signIn.id)).status).toBe("pending");
  ok(await last.conversation(chat.id).send("Again"));
  having("done", await last.approve(pending.id, { approver: "user" }));

  // Whichever table has sealed values, now or in future, none is left to the old secret.
  const db = databaseOf(world.options.storage);
  const tables = await db.all(db.build.selectFrom("sqlite_master" as never).selectAll());
  const endings = new Set();
  for (const { name, sql } of tables as unknown as { name: never; sql: string | null }[]) {
    if (!sql?.includes('"sealed"')) continue;
    const rows = (await db.all(db.build.selectFrom(name).selectAll())) as unknown as { sealed: string | null }[];
    for (const { sealed } of rows) if (sealed) endings.add(sealed.split(".")[2]);
  }
  expect(endings.size).toBe(1);
});

test("an operator's directory lists the key of each secret, and each key signs it", async () => {
  const { replica } = openApp({ origin: "https://agent.example", operatorSignatures: true });
  const url = "https://agent.example/.well-known/http-message-signatures-directory";
  const directory = (secret: string[]) => replica({ secret }).fetch(new Request(url));
  const keysOf = async (secret: string[]) => (await (await directory(secret)).json()).keys;
  const keys = [...(await keysOf([NEW])), ...(await keysOf([OLD]))];
  expect(await keysOf([NEW, OLD])).toEqual(keys);
  const response = { status: 200, headers: Object.fromEntries((await directory([NEW, OLD])).headers) };
  for (const key of keys) {
    const verify = createVerifier(createPublicKey({ key, format: "jwk" }), "ed25519");
    const keyLookup = async ({ keyid }: { keyid?: string }) => (keyid === key.kid ? { verify } : null);
    const only = (header: string) => response.headers[header]?.split(", ")[keys.indexOf(key)] ?? "";
    const headers = { ...response.headers, signature: only("signature"), "signature-input": only("signature-input") };
    expect(
      await httpbis.verifyMessage({ keyLookup }, { ...response, headers }, { method: "GET", url, headers: {} }),
    ).toBe(true);
  }
});

test("an upstream can verify any gateway's header with the keys of its neighbour", async () => {
  const upstream = await startUpstream((_, response) => json(response, {}));
  const [home, port] = [temporaryFolder(), await freePort()];
  const seen = new Map<string[], { jwt: string; jwks: never }>();
  for (const secrets of STAGES) {
    writeFileSync(join(home, "secret"), secrets.join("\r\n"));
    const config = { upstream: { url: upstream.url }, operations: { list: { scopes: [] } } };
    const gateway = await openGateway({ "/books": { get: { operationId: "list" } } }, config, home, port);
    having("done", await (await connect(gateway.origin)).call("list"));
    const jwks = (await (await localFetch(gateway.info.jwks ?? "")).json()) as never;
    seen.set(secrets, { jwt: String(upstream.seen.at(-1)?.headers["papaver-identity"]), jwks });
    await gateway.close();
  }
  const verify = (signer?: string[], publisher?: string[]) =>
    jwtVerify(seen.get(signer ?? [])?.jwt ?? "", createLocalJWKSet(seen.get(publisher ?? [])?.jwks as never));
  for (const [signer, publisher] of NEIGHBOURS) await verify(signer, publisher);
  await expect(verify(STAGES[0], STAGES[3])).rejects.toThrow("no applicable key");
});

test("the lab's cookies pass between replicas", async () => {
  const cookieOf = (secret: string[]) => new SignedCookie("login", { ...PUBLIC, secret } as never);
  async function read(one: string[], other: string[]) {
    const cookie = (await cookieOf(one).set("alice", 60)).split(";")[0] ?? "";
    return cookieOf(other).read(new Request(PUBLIC.origin, { headers: { cookie } }));
  }
  for (const [one, other] of NEIGHBOURS) expect(await read(one, other)).toBe("alice");
  expect(await read([OLD], [NEW])).toBeUndefined();
});

test("PAPAVER_SECRET takes a list, and refuses a short member without quoting it", async () => {
  const before = process.env.PAPAVER_SECRET ?? "";
  onTestFinished(() => void Object.assign(process.env, { PAPAVER_SECRET: before }));
  process.env.PAPAVER_SECRET = `${NEW}, ${OLD},`;
  expect(await localSecrets(temporaryFolder())).toEqual([NEW, OLD]);
  process.env.PAPAVER_SECRET = `${NEW},tiny`;
  await expect(localSecrets(temporaryFolder())).rejects.toThrow(/^PAPAVER_SECRET must hold at least 32(?!.*tiny)/);
});
