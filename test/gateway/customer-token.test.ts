import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readPlan } from "../../src/gateway/config/read.ts";
import { startGateway } from "../../src/gateway/gateway.ts";
import { CLIENT_SECRET, startProvider } from "../integration/provider.ts";
import { allow, registerShop } from "../integration/token-provider.ts";
import { having, openApp } from "../support/app.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { serve } from "../support/server.ts";

const USER = { approver: "user" } as const;
const HOUR = 3600;
const RESOURCE = "https://api.fern.example/";
const CAROL = { status: "done", result: { customer: "carol" } };
const responses = { 200: { description: "Fine" } };
const API = {
  openapi: "3.1.0",
  info: { title: "Fern", version: "1" },
  paths: { "/orders": { get: { operationId: "list", responses }, post: { operationId: "order", responses } } },
};

async function openGateway() {
  const provider = await startProvider();
  const seen = { orders: 0, refused: new Set<string>(), refusesAll: false };
  const upstream = await serve("api", async ({ method, headers }) => {
    const token = headers.get("authorization")?.replace("Bearer ", "") ?? "";
    const { sub, aud } = await provider.introspect(token);
    if (aud !== RESOURCE || seen.refusesAll || seen.refused.has(token)) return new Response(null, { status: 401 });
    if (method === "POST") seen.orders++;
    return Response.json({ customer: sub });
  });
  const [free, helper] = [await serve("fern"), await serve("helper")];
  await free.close();
  const home = await mkdtemp(join(tmpdir(), "papaver-"));
  const login = { issuer: provider.issuer, clientId: "shop", clientSecret: CLIENT_SECRET, device: true };
  const config = {
    ...{ name: "Fern", origin: free.origin, openapi: "api.json", lifetimes: { operation: 3 * HOUR } },
    upstream: { url: `http://127.0.0.1:${upstream.port}`, identity: "customer-token" },
    login: { ...login, scopes: ["orders"], parameters: { resource: RESOURCE } },
    scopes: { orders: { description: "Your orders", changes: "reversible", personalData: true } },
    operations: { list: { scopes: ["orders"] }, order: { scopes: ["orders"] } },
  };
  await writeFile(join(home, "api.json"), JSON.stringify(API));
  await writeFile(join(home, "gateway.json"), JSON.stringify(config));
  let now = Date.now();
  const clock = () => now;
  function advance(seconds: number) {
    now += seconds * 1000;
  }
  const faults: unknown[] = [];
  const plan = await readPlan(join(home, "gateway.json"), {});
  const gateway = await startGateway(plan, { home, clock, onError: (error) => faults.push(error) });
  onTestFinished(async () => {
    await Promise.all([gateway.close(), upstream.close(), helper.close()]);
    await rm(home, { recursive: true });
    expect(faults).toEqual([]);
  });
  registerShop(provider, free.origin);

  const app = openApp({ origin: helper.origin, clock, limits: { waitSeconds: 0.001 } });
  helper.handler = app.agent.fetch;
  const fern = await app.agent.user("ada").connect(new URL(free.origin).host);
  const browser = new RawBrowser();
  async function signIn() {
    const url = await app.follow((await fern.signIn({ scopes: ["orders"] })).url);
    await app.comeBack((await allow(browser, url)).leftFor ?? "");
  }
  const propose = async () => having("needs_approval", await fern.call("order")).pending.id;
  return { provider, seen, fern, browser, signIn, propose, advance, faults };
}

test("after Device Sign-In the upstream gets the customer's own token, renewed in time", async () => {
  const { provider, fern, browser, advance } = await openGateway();
  const started = await fern.signIn({ scopes: ["orders"], type: "device" });
  expect((await allow(browser, started.url)).html).toContain("is connected");
  advance(5);
  expect(await fern.checkSignIn(started.id)).toMatchObject({ status: "done" });
  expect(await fern.call("list")).toMatchObject(CAROL);
  advance(HOUR - 30);
  expect(await fern.call("list")).toMatchObject(CAROL);
  expect(provider.issued.map(({ by }) => by)).toEqual(["authorization_code", "refresh_token"]);
});

test("an upstream's 401 forces one refresh, and no more", async () => {
  const { provider, seen, fern, signIn, propose, advance, faults } = await openGateway();
  await signIn();
  seen.refused.add(provider.issued[0]?.access_token ?? "");
  expect(await fern.approve(await propose(), USER)).toMatchObject(CAROL);
  advance(10);
  seen.refusesAll = true;
  for (const _ of [1, 2]) expect(await fern.call("list")).toMatchObject({ code: "upstream_refused" });
  expect([seen.orders, provider.issued.length, faults.splice(0).length]).toEqual([1, 3, 2]);
});

test("an approval outlasts an outage of the provider, in which nothing is sent", async () => {
  const { provider, seen, fern, signIn, propose, advance, faults } = await openGateway();
  await signIn();
  const id = await propose();
  advance(HOUR);
  provider.isDown = true;
  expect(await fern.call("list")).toMatchObject({ status: "failed", httpStatus: 503 });
  await fern.approve(id, USER);
  expect([seen.orders, faults.splice(0).length]).toEqual([0, 2]);
  provider.isDown = false;
  advance(5);
  expect([await fern.approve(id, USER), seen.orders]).toMatchObject([CAROL, 1]);
});

test("once the customer withdraws at the provider, the Agent signs in again", async () => {
  const { provider, seen, fern, signIn, propose } = await openGateway();
  await signIn();
  const id = await propose();
  await provider.revoke(provider.issued[0]?.refresh_token);
  expect([await fern.approve(id, USER), seen.orders]).toMatchObject([{ status: "needs_sign_in" }, 0]);
  await signIn();
  expect(await fern.call("list")).toMatchObject(CAROL);
});
