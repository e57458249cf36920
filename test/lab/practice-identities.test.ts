import { spawn, spawnSync } from "node:child_process";
import { createPrivateKey, generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { openDatabase } from "../../src/lab/database.ts";
import { Identities, MAX_IDENTITIES } from "../../src/lab/practice/identities/records.ts";
import { startDraftSession } from "../drafts/session-token-agent.ts";
import { makeKey, RawAgent } from "../support/raw-agent.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { AS_BROWSER, ask, sharedLab } from "./practice-support.ts";

const { home, origin, store, apply, hostedAgent } = await sharedLab();
const { jwk } = await makeKey();

test("a hosted identity signs in and reads in 1.0", async () => {
  const user = await (await hostedAgent()).visit(store);
  await user.signIn();
  expect((await user.call("GET /orders")).body.orders[0].id).toBeTypeOf("string");
});

test("a hosted identity signs in and reads in 0.1, with a loopback redirect", async () => {
  const agent = await hostedAgent({ redirect_uris: ["http://127.0.0.1/back"] });
  const user = await startDraftSession(agent, store.replace("noodles.", "noodles-v01."));
  await user.signIn();
  expect((await user.call("GET /orders")).body.orders[0].id).toBeTypeOf("string");
});

test("the private key is handed over in both forms, and is neither served nor stored", async () => {
  const { status, headers, body } = await ask(`${origin}/identities`, { method: "POST" });
  expect([status, headers.get("cache-control")]).toEqual([201, "no-store"]);
  const { d, ...publicKey } = body.private_jwk;
  expect(createPrivateKey(body.private_pem).export({ format: "jwk" }).d).toBe(d);
  expect((await ask(body.jwks_uri)).body).toEqual({ keys: [{ ...publicKey, kid: body.kid }] });
  const files = readdirSync(home).filter((name) => name.startsWith("lab.db"));
  const stored = files.map((name) => readFileSync(join(home, name), "latin1")).join("");
  expect(stored).toContain(publicKey.x);
  expect(stored).not.toContain(d);
  expect(stored).not.toContain("PRIVATE KEY");
});

test.each(["ES256", "PS384"] as const)("an Agent brings its own %s key", async (alg) => {
  const key = await makeKey(alg);
  const extensions = { operations: { version: "2" } };
  const { body } = await apply({ name: "Mine", extensions, jwks: { keys: [key.jwk] } });
  expect(Object.keys(body)).toEqual(["client_id", "jwks_uri", "redirect_uris", "kid"]);
  expect(body.kid).toBe(key.kid);
  expect((await ask(body.client_id)).body).toMatchObject({ client_name: "Mine", extensions });
  const user = await Object.assign(new RawAgent(origin, key, {}), { clientId: body.client_id }).visit(store);
  expect((await user.call("GET /menu")).status).toBe(200);
});

const weakKey = generateKeyPairSync("rsa", { modulusLength: 1024 }).publicKey.export({ format: "jwk" });
test.each([
  [{ name: "x".repeat(81) }, "name: "],
  [{ name: "a\0b" }, "control characters"],
  [{ nmae: "x" }, "nmae"],
  [[], "expected object"],
  [{ redirect_uris: ["https://agent.example/back"] }, "redirect_uris[0]: Use a loopback URL"],
  [{ redirect_uris: ["http://127.0.0.1/back#x"] }, "no fragment"],
  [{ extensions: { operations: "1" } }, "extensions.operations"],
  [{ jwks: { keys: [] } }, "jwks.keys"],
  [{ jwks: { keys: [{ ...jwk, d: "AA" }] } }, "private key"],
  [{ jwks: { keys: [{ ...jwk, x: jwk.y }] } }, "P-256"],
  [{ jwks: { keys: [weakKey] } }, "2048 bits"],
  [{ jwks: { keys: [{ ...jwk, alg: "RS256" }] } }, "alg"],
  [{ jwks: { keys: [jwk, jwk].map((key) => ({ ...key, kid: "a" })) } }, "kid of its own"],
])("bad application %# is refused with its cause", async (json, cause) => {
  const { status, body } = await apply(json);
  expect([status, body.error_description]).toEqual([400, expect.stringContaining(cause)]);
});

test("broken JSON, a large body and an unknown identity are explained", async () => {
  const broken = await ask(`${origin}/identities`, { method: "POST", body: '{"name":' });
  expect(broken.body.error_description).toBe("The body is not valid JSON.");
  expect((await apply({ name: "x".repeat(40_000) })).status).toBe(413);
  const unknown = await ask(`${origin}/identities/${"0".repeat(16)}/client.json`);
  expect([unknown.status, unknown.text]).toEqual([404, expect.stringContaining("POST /identities")]);
});

test("another website can neither make nor read one", async () => {
  for (const headers of [{ origin: store }, { origin: "null" }, { "sec-fetch-site": "cross-site" }]) {
    expect((await apply({}, headers)).status).toBe(403);
  }
  const made = await apply({}, { origin });
  const read = await ask(made.body.client_id, { headers: { origin: store } });
  for (const { headers } of [made, read]) expect(headers.get("access-control-allow-origin")).toBeNull();
});

test("the form gives a key, and after a mistake keeps what was typed, as text", async () => {
  const send = (fields: Record<string, string>) =>
    ask(`${origin}/identities`, { method: "POST", headers: AS_BROWSER, body: new URLSearchParams(fields) });
  const made = await send({ name: "", redirect_uris: "http://127.0.0.1/a\r\nhttp://[::1]/b", operations: "none" });
  expect(made.text).toContain("BEGIN PRIVATE KEY");
  const { body } = await ask(made.headers.get("location") ?? "");
  expect([body.client_name, body.redirect_uris.length, body.extensions]).toEqual(["Practice Agent", 3, {}]);
  const refused = await send({ name: '"><i>', redirect_uris: "nowhere" });
  expect([refused.status, refused.text]).toEqual([400, expect.stringContaining('value="&quot;&gt;&lt;i&gt;"')]);
});

test("the callback shows code, state and iss as text", async () => {
  const { text } = await ask(`${(await apply({})).body.redirect_uris[0]}?code=abc&state=<i>&iss=${store}`);
  for (const shown of ['"code">abc<', '"state">&lt;i&gt;<', `"iss">${store}<`]) expect(text).toContain(shown);
});

test("the identity that has gone unread the longest makes room", async () => {
  const database = openDatabase(":memory:");
  onTestFinished(database.close);
  let now = 0;
  const identities = await Identities.open({ database, clock: () => ++now });
  const add = () => identities.add({ name: "A", redirect_uris: [], extensions: {}, keys: [] });
  const ids = [await add(), await add(), await add()];
  await identities.read(ids[0] as string);
  for (let count = ids.length; count <= MAX_IDENTITIES; count++) await add();
  expect(await Promise.all(ids.map(async (id) => !!(await identities.read(id))))).toEqual([true, false, true]);
});

const hasTools = spawnSync("python3", ["-V"]).status === 0 && spawnSync("openssl", ["version"]).status === 0;
test.runIf(hasTools)("the example Agent in Python signs in and reads the orders", async () => {
  const script = "examples/lab-agent.py";
  const env = { ...process.env, no_proxy: "*" };
  const python = spawn("python3", ["-u", script, new URL(origin).host], { env, stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void python.kill());
  const closed = once(python, "close");
  let output = "";
  for await (const line of createInterface(python.stdout)) {
    if (line.startsWith("Open ")) python.stdin.end(`${await new RawBrowser().clickThrough(line.slice(5))}\n`);
    else output += line;
  }
  expect(await closed).toEqual([0, null]);
  expect(JSON.parse(output.slice(output.indexOf("{"))).orders[0].id).toBeTypeOf("string");
});
