import { expect, onTestFinished, test } from "vitest";
import { openDatabase } from "../../src/lab/database.ts";
import { openPractice } from "../../src/lab/practice/index.ts";
import { localFetch } from "../support/server.ts";
import { ask, sharedLab } from "./practice-support.ts";

const { origin, stores } = await sharedLab();

/** The practice ground alone, before the running stores, so that the playground's page need not be built. */
async function practiceAt(origin: string) {
  const database = openDatabase(":memory:");
  onTestFinished(database.close);
  const options = { origin, secret: "", database, trustProxy: 0, clock: Date.now, onError: console.error };
  const practice = await openPractice(options);
  const site = { fetch: (request: Request) => localFetch(request.url), close: async () => {} };
  const watched = Object.entries(stores).map(([name, origin]) =>
    practice.watch({ origin, name: `<${name}>`, blurb: `About ${name}`, samples: [`Ask ${name}`] }, site),
  );
  return { landing: await practice.landing(), home: practice.before(site), site, watched };
}

test("the landing section shows each store with its scopes, and every endpoint that it names answers", async () => {
  const { landing } = await practiceAt(origin);
  for (const [name, store] of Object.entries(stores)) {
    const { auth } = (await ask(`${store}/.well-known/poppy.json`)).body;
    const texts = [`&lt;${name}&gt;`, `About ${name}`, `Ask ${name}`, `${store}/for-agents`];
    for (const text of [...texts, ...Object.keys(auth.scopes)]) expect(landing).toContain(text);
  }
  const tables = [...landing.matchAll(/Version (\d\.\d)(.*?)<\/table>/gs)];
  expect(tables.map(([, version]) => version)).toEqual(
    Object.keys(stores).flatMap(() => ["1.0", "0.4", "0.3", "0.2", "0.1"]),
  );
  for (const [, version, table = ""] of tables) {
    const endpoints = [...table.matchAll(/<code>(GET|POST) (.*?)<\/code>/g)];
    expect(endpoints.length).toBeGreaterThan(10);
    expect((await ask(endpoints[0]?.[2] ?? "")).body.protocol_version).toBe(version);
    for (const [line, method, url = ""] of endpoints) {
      expect([200, 303, 400, 401, 403, 415], line).toContain((await ask(url, { method, redirect: "manual" })).status);
    }
  }
  expect((await ask(`${origin}/practice.css`)).headers.get("content-type")).toContain("text/css");
});

test("a public lab has no identities and no traces, and says why", async () => {
  const { landing, home, site, watched } = await practiceAt("https://lab.example");
  expect(landing).not.toMatch(/\/identities|\/traces/);
  expect(watched[0]).toBe(site);
  for (const line of ["POST /identities", "GET /identities", "GET /identities/a/jwks.json", "GET /traces.json"]) {
    const [method, path] = line.split(" ");
    for (const accept of ["text/html", "*/*"]) {
      const response = await home.fetch(new Request(`https://lab.example${path}`, { method, headers: { accept } }), {});
      expect([response.status, await response.text()]).toEqual([404, expect.stringContaining("A public lab")]);
    }
  }
});
