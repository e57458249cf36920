import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createCompany } from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { expect, onTestFinished, test, vi } from "vitest";
import { main } from "../../src/cli/main.ts";
import { Network } from "../../src/net/network.ts";
import { publish, readClientId } from "../../src/terminal/identity/publish.ts";
import { verifyHosted } from "../../src/terminal/identity/verify.ts";
import { temporaryFolder } from "../cli/process.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { localFetch } from "../support/server.ts";
import { command, openAgent } from "./support.ts";

const clientId = "https://me.example/agent/client.json";
const read = (folder: string, name: string) => JSON.parse(readFileSync(join(folder, name), "utf8"));
/** Stands in for a static host. */
const hostOf = (folder: string) => async (url: string) => Response.json(read(folder, basename(url)));

test("the command writes two files without a secret, and shows the identity from then on", async () => {
  const [home, out] = [temporaryFolder(), temporaryFolder()];
  const made = await command(["identity", "me.example/agent", "--out", out], { home }).ended;
  expect(made).toMatchObject({ status: 0, stdout: expect.stringContaining("at https://me.example/agent/jwks.json") });
  expect(readdirSync(out)).toEqual(["client.json", "jwks.json"]);
  const [key] = read(out, "jwks.json").keys;
  expect(Object.keys(key).sort()).toEqual(["alg", "crv", "kid", "kty", "use", "x", "y"]);
  const shown = JSON.parse((await command(["identity", "--json"], { home }).ended).stdout);
  expect(shown).toMatchObject({ public: { clientId, kid: key.kid }, local: [] });
});

test("a key is kept unless --replace says otherwise, and so is someone else's file", async () => {
  const [agent, out, other] = [openAgent(), temporaryFolder(), temporaryFolder()];
  writeFileSync(join(other, "jwks.json"), '{"keys": []}');
  await expect(publish(agent, { clientId, out: other })).rejects.toThrow("is not of this identity");
  expect([await agent.identities(), read(other, "jwks.json")]).toEqual([[], { keys: [] }]);

  const { key } = (await publish(agent, { clientId, out })).identity;
  const again = await publish(agent, { clientId, out, name: "Mine", drafts: true });
  expect(again).toMatchObject({ isNewKey: false, identity: { key } });
  expect(read(out, "session-tokens.json")).toMatchObject({ client_name: "Mine", redirect_uris: [] });
  await expect(publish(agent, { clientId: "https://new.example/client.json", out })).rejects.toThrow("--replace");
  expect((await publish(agent, { clientId, out, replace: true })).isNewKey).toBe(true);
  expect(read(out, "jwks.json").keys[0].kid).not.toBe(key.kid);
});

test.each(["http://me.example/", "localhost:4400", "https://me.example/?a", "https://me.example/jwks.json", ""])(
  "%j cannot be an identity",
  (text) => expect(() => readClientId(text)).toThrow("Give a URL such as"),
);

type Hosted = { keys: object[]; redirect_uris: string[] };
const json = (change: (file: Hosted) => object) => (file: Hosted) => Response.json({ ...file, ...change(file) });
const withKey = (change: object) => json(({ keys }) => ({ keys: [{ ...keys[0], ...change }] }));

test.each<[string, (file: Hosted) => Response, string | undefined]>([
  ["client.json", json(() => ({ logo_uri: "https://me.example/logo.png" })), undefined],
  ["client.json", () => new Response("", { status: 404 }), "status 404"],
  ["client.json", () => new Response("", { status: 403 }), "status 403"],
  ["client.json", () => Response.redirect("https://www.me.example/", 301), "redirects to https://www.me.example/"],
  ["client.json", () => new Response("<!doctype html>"), "is HTML"],
  ["client.json", (file) => new Response(JSON.stringify(file)), "Content-Type is text/plain"],
  ["client.json", json(() => ({ padding: "x".repeat(100_000) })), "more than 100000 bytes"],
  ["client.json", json(() => ({ client_id: "https://me.example/" })), 'client_id is "https://me.example/"'],
  ["client.json", json(() => ({ jwks_uri: undefined })), "jwks_uri is missing"],
  ["client.json", json(() => ({ redirect_uris: [] })), "redirect_uris is []"],
  ["client.json", json((file) => ({ redirect_uris: [...file.redirect_uris, "https://x.example/"] })), "may not list"],
  ["jwks.json", withKey({ kid: "old" }), "does not have this Agent's key"],
  ["jwks.json", withKey({ x: "AA" }), "has another x"],
  ["jwks.json", withKey({ d: "AA" }), "holds a private key"],
])("verifying %s, case %#", async (name, answer, message) => {
  const out = temporaryFolder();
  const { identity } = await publish(openAgent(), { clientId, out });
  const dangerouslyFetch = async (url: string) => (basename(url) === name ? answer(read(out, name)) : hostOf(out)(url));
  const finding = { url: new URL(name, clientId).href, message: expect.stringContaining(message ?? "") };
  expect(await verifyHosted(identity, { dangerouslyFetch })).toMatchObject(message ? [finding] : []);
});

test("1.0/4.1-e: a public Company accepts the hosted files and the loopback redirect, and cannot lead to this machine", async () => {
  const out = temporaryFolder();
  const storage = sqlite(":memory:");
  const company = createCompany({
    origin: "https://shop.example",
    name: "Shop",
    secret: "s".repeat(32),
    storage,
    scopes: { "books:read": { description: "See your books", changes: "none", personalData: false } },
    signIn: { account: () => ({ id: "ada" }), loginUrl: () => "/login" },
    network: { dangerouslyFetch: hostOf(out) },
  });
  onTestFinished(() => company.close().then(() => storage.close()));
  const shop = async (url: string | URL, init?: RequestInit) =>
    new URL(url).host === "shop.example"
      ? company.fetch(new Request(url, init))
      : Response.redirect("https://shop.localhost/.well-known/poppy.json");
  const agent = openAgent(undefined, { network: { dangerouslyFetch: shop } });
  await expect(agent.connect("shop.example", { typed: false })).rejects.toThrow("papaver identity https://");
  await publish(agent, { clientId, out });

  const flow = await (await agent.connect("shop.example", { typed: false })).startSignIn({ scopes: ["books:read"] });
  const loopback = (url: string | URL) => localFetch(String(url).replace("127.0.0.1", "localhost"));
  const consent = (await loopback(flow.pending.url)).headers.get("location") ?? "";
  await loopback(await new RawBrowser(shop).clickThrough(consent));
  expect(await flow.result).toEqual({ status: "done", scopes: ["books:read"] });

  await expect(agent.connect("other.example", { typed: true })).rejects.toThrow("private address");
  const moving = publish(agent, { clientId: "https://new.example/client.json", out, replace: true });
  await expect(moving).rejects.toThrow("papaver disconnect shop.example");
});

test("--verify fails with a fix for each file that is not there yet", async () => {
  const home = temporaryFolder();
  await publish(openAgent(home), { clientId, out: temporaryFolder() });
  const missing = { status: 404, headers: new Headers(), text: "", bytes: new Uint8Array() };
  vi.spyOn(Network.prototype, "send").mockImplementation(async ({ url }) => ({ ...missing, url: new URL(url) }));
  const written = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  vi.stubEnv("PAPAVER_HOME", home);
  onTestFinished(() => {
    vi.restoreAllMocks().unstubAllEnvs();
    process.exitCode = undefined;
  });
  expect(await main(["identity", "--verify"])).toBe(1);
  expect(written.mock.calls.join()).toMatch(/404.*Fix: Upload client\.json.*404.*Fix: Upload jwks\.json.*not ready/s);
});
