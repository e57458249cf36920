import { exportJWK, generateKeyPair } from "jose";
import { request } from "undici";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { openDatabase } from "../../src/lab/database.ts";
import { noodles } from "../../src/lab/noodles/index.ts";
import type { Sockets } from "../../src/net/connector.node.ts";
import type { Send } from "../../src/net/transport.ts";
import { type Fetch, localFetch } from "../support/server.ts";
import { linesOf, openPage } from "./playground-support.ts";
import { labInProcess } from "./support.ts";

/** The real guards, over sockets that only note what would be dialled. `internet` stands in for public hosts. */
const world = vi.hoisted(() => ({
  lookedUp: [] as string[],
  dialled: [] as string[],
  internet: undefined as Fetch | undefined,
}));
vi.mock("../../src/net/transport.node.ts", async (original) => {
  const { createTransport } = await original<typeof import("../../src/net/transport.node.ts")>();
  const sockets: Sockets = {
    async resolve(hostname) {
      world.lookedUp.push(hostname);
      return [{ address: hostname.startsWith("inner.") ? "10.0.0.7" : "93.184.215.14", family: 4 }];
    },
    dialer:
      ({ lookup }) =>
      ({ hostname }, done) => {
        const note = (error: Error | null) => {
          if (!error) world.dialled.push(hostname);
          done(error ?? new Error("A test dials nothing."), null);
        };
        // Like a real socket, it looks up no address literal.
        if (/^[\d.]+$|:/.test(hostname)) note(null);
        else lookup(hostname, {}, note);
      },
  };
  return {
    createTransport(policy: never) {
      const guarded = createTransport(policy, sockets);
      return world.internet ? { close: guarded.close, send: world.internet as Send } : guarded;
    },
  };
});

beforeEach(() => void Object.assign(world, { lookedUp: [], dialled: [], internet: undefined }));

describe("in public mode", () => {
  async function publicPage() {
    const { port, playground } = await labInProcess({ domain: { hostname: "lab.test", port: undefined } });
    return openPage(playground, async (url, { method = "GET", headers, body } = {}) => {
      const { host, pathname } = new URL(url);
      const sent = { method, body, headers: { ...headers, host } };
      const reply = await request(`http://127.0.0.1:${port}${pathname}`, sent as never);
      return new Response(await reply.body.text(), { status: reply.statusCode, headers: reply.headers as never });
    });
  }

  test("neither connect nor the checker dials a private address", async () => {
    const page = await publicPage();
    for (const domain of [
      ...["localhost", "http://localhost:4400", "noodles.localhost:4400", "LOCALHOST.", "ⓛocalhost", "a.b@localhost"],
      ...["127.0.0.1", "2130706433", "0x7f.1", "[::1]", "[::ffff:10.0.0.7]", "192.168.0.7", "shop.example:8443"],
    ]) {
      expect((await page.send({ type: "connect", domain })).last.kind, domain).toBe("problem");
      expect((await page.check({ domain })).status, domain).toBe(400);
    }
    expect(world.lookedUp).toEqual([]);

    const domain = "inner.example";
    expect((await page.send({ type: "connect", domain })).last.text).toContain("resolves to a private address");
    expect(linesOf((await page.check({ domain })).html).at(-1).report.ok).toBe(false);
    expect((await page.send({ type: "sign_in", domain: "localhost", allowChanges: false })).last.kind).toBe("problem");
    expect(world.dialled).toEqual([]);

    await page.send({ type: "connect", domain: "shop.example" });
    await page.check({ domain: "other.example" });
    expect([...new Set(world.dialled)]).toEqual(["shop.example", "other.example"]);
  });

  test("a compatible URL is refused, and a provider's address cannot be changed", async () => {
    const fetched: string[] = [];
    vi.stubGlobal("fetch", async (url: string) => {
      fetched.push(new URL(url).host);
      return new Response(null, { status: 401 });
    });
    onTestFinished(() => void vi.unstubAllGlobals());
    const page = await publicPage();
    const model = { key: "sk-0123456789", model: "any", baseUrl: "http://10.0.0.7/v1" };
    const refused = await page.post({ type: "say", text: "Hi", model: { ...model, provider: "compatible" } });
    expect([refused.status, fetched]).toEqual([400, []]);
    await page.say("Hi", { ...model, provider: "openai" });
    expect(fetched).toEqual(["api.openai.com"]);
  });
});

describe("a local playground and a public Company", () => {
  const domain = "noodles.shop.example";

  test("without a hosted identity, it explains and sends nothing", async () => {
    const page = await openPage((await labInProcess()).playground);
    const view = await page.send({ type: "connect", domain });
    expect(view.last).toMatchObject({ kind: "problem", text: view.lab.whyNoPublicCompanies });
    expect([view.last.text.includes("--client-id"), world.lookedUp]).toEqual([true, []]);
  });

  test.each(["1.0", "0.1"])("with one, it connects in %s and signs in by a device code", async (version) => {
    const pair = await generateKeyPair("ES256", { extractable: true });
    const clientId = "https://me.example/client.json";
    const files: Record<string, object> = {
      [clientId]: {
        client_id: clientId,
        client_name: "My playground",
        jwks_uri: "https://me.example/jwks.json",
        redirect_uris: ["https://me.example/callback"],
        grant_types: ["authorization_code", "refresh_token", "urn:ietf:params:oauth:grant-type:device_code"],
        token_endpoint_auth_method: "private_key_jwt",
      },
      "https://me.example/jwks.json": { keys: [{ ...(await exportJWK(pair.publicKey)), kid: "one" }] },
    };
    let ahead = 0;
    const clock = () => Date.now() + ahead;
    const database = openDatabase(":memory:");
    const site = { origin: `https://${domain}`, secret: ["s".repeat(43)], trustProxy: 0, onError: console.error };
    const internet: Fetch = async (url, init) =>
      files[String(url)] ? Response.json(files[String(url)]) : store.fetch(new Request(url, init), {});
    world.internet = internet;
    const store = await noodles.open({ ...site, database, clock });
    onTestFinished(() => store.close().then(database.close));

    const key = { ...(await exportJWK(pair.privateKey)), kid: "one" };
    const lab = await labInProcess({ identity: { clientId, key } as never, clock });
    const page = await openPage(lab.playground, (url, init) =>
      (String(url).startsWith(lab.playground) ? localFetch : internet)(url, init),
    );
    const connected = await page.send({ type: "connect", domain, version });
    expect(connected.companies, connected.last.text).toMatchObject([{ domain, isStore: false, website: site.origin }]);

    const asked = await page.send({ type: "sign_in", domain, allowChanges: false });
    const { url } = asked.last.device ?? expect.unreachable(asked.last.text);
    let form = await page.at(url).open(url);
    for (let pages = 0; pages < 4 && form.html.includes("<form"); pages++) {
      form = await page.at(url).submit(form, { user_code: asked.last.device.userCode });
    }
    ahead = 6000;
    const view = await page.send({ type: "came_back", domain, outcome: "done" });
    expect(view.companies[0]?.granted, view.last.text).toEqual([expect.stringMatching(/:read$/)]);
    expect((await page.send({ type: "disconnect", domain })).companies).toEqual([]);
    await page.inspect();
    expect(page.received.join()).not.toContain(key.d);
  });
});
