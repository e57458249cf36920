import { existsSync } from "node:fs";
import { join } from "node:path";
import { createCompany } from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { startLab } from "../../src/lab/lab.ts";
import { temporaryFolder } from "../cli/process.ts";
import { localFetch, serve } from "../support/server.ts";
import { completeSignIn, firstOrder, openAgent, sharedLab, signedIn } from "./support.ts";

const lab = sharedLab();
const TYPED = { typed: true };

beforeEach(() => void vi.stubEnv("PAPAVER_LAB", lab.host));
afterEach(() => void vi.unstubAllEnvs());

/** A Company on a port of its own, as a gateway is. */
async function otherCompany() {
  const server = await serve("books");
  const storage = sqlite(":memory:");
  const company = createCompany({
    origin: server.origin,
    name: "Books",
    secret: "s".repeat(32),
    storage,
    scopes: { "books:read": { description: "See your books", changes: "none", personalData: false } },
    signIn: { account: () => ({ id: "ada" }), loginUrl: () => "/login" },
  });
  server.handler = (request) => company.fetch(request);
  onTestFinished(async () => {
    await server.close();
    await company.close();
    await storage.close();
  });
  return { ...server, host: new URL(server.origin).host };
}

test.for([
  ["0.4", "direct"],
  ["0.3", "direct"],
  ["0.2", "device"],
  ["0.1", "device"],
] as const)("in %s it signs in by %s, and a change is approved", async ([version, type]) => {
  const agent = openAgent();
  const visit = await agent.connect(lab.noodles, { typed: true, version });
  const { connection, startSignIn } = visit;
  const flow = await startSignIn({ scopes: connection.company.scopes.map(({ name }) => name) });
  expect(flow.pending.type).toBe(type);
  await completeSignIn(flow.pending);
  expect(await flow.result).toMatchObject({ status: "done" });
  const input = { order_id: (await firstOrder(visit)).id, add: [{ item_id: "gyoza", quantity: 1 }] };
  expect(await connection.call("change_order", input)).toMatchObject({ pending: { source: "company" } });
  const [{ id = "" } = {}] = await connection.pendingApprovals();
  expect(await connection.approve(id, { approver: "user" })).toMatchObject({ status: "done" });
  expect([await agent.disconnect(lab.noodles), await connection.grantedScopes()]).toEqual([true, []]);
});

test("0.1/4.1-c: the client for the oldest drafts lists no loopback redirect, and uses none", async () => {
  const agent = openAgent();
  const visit = await agent.connect(lab.noodles, { typed: true, version: "0.1" });
  await expect(visit.startSignIn({ scopes: ["poppy:read"], type: "direct" })).rejects.toThrow("only by Device");
  const [identity] = await agent.identities();
  const { redirect_uris } = await (await localFetch(identity?.clients.sessionTokens ?? "")).json();
  expect(redirect_uris).toEqual([expect.stringContaining(lab.host)]);
});

test("a local name that the User did not type is refused before anything is sent", async () => {
  const server = await serve("shop", vi.fn());
  onTestFinished(() => server.close());
  const home = temporaryFolder();
  await expect(openAgent(home).connect(server.origin, { typed: false })).rejects.toMatchObject({ code: "url_refused" });
  expect(server.handler).not.toHaveBeenCalled();
  expect(existsSync(join(home, "agent"))).toBe(false);
});

test("Agents that start together end up with one identity", async () => {
  const home = temporaryFolder();
  const agents = [openAgent(home), openAgent(home), openAgent(home)];
  await Promise.all(agents.map((agent) => agent.connect(lab.noodles, TYPED)));
  await signedIn(openAgent(home), lab.noodles);
  for (const agent of agents) {
    expect(await agent.identities()).toHaveLength(1);
    expect(await (await agent.connect(lab.noodles, TYPED)).connection.grantedScopes()).toContain("orders:read");
  }
});

test("a Company on another port knows the Agent by the lab's identity, and an outage keeps nobody signed in", async () => {
  const company = await otherCompany();
  const agent = openAgent();
  await signedIn(agent, company.host, ["books:read"]);
  expect(await agent.companies()).toEqual([{ domain: company.host, signedIn: true }]);
  await company.close();
  await expect(agent.disconnect(company.host)).rejects.toThrow();
  expect(await agent.companies()).toEqual([{ domain: company.host, signedIn: false }]);
  await expect(agent.connect(company.host, TYPED)).rejects.toThrow(/Nothing is listening.*papaver lab/s);
});

test("without a lab, it says what to run", async () => {
  const company = await otherCompany();
  vi.stubEnv("PAPAVER_LAB", `localhost:${company.port}`);
  await expect(openAgent().connect(company.host, TYPED)).rejects.toThrow(/No lab answers.*papaver lab/s);
});

test("a lab with HTTPS is found without a scheme, and one that has lost its database hosts the same key again", async () => {
  const home = temporaryFolder();
  vi.stubEnv("PAPAVER_HOME", home);
  const agent = openAgent(home);
  const identities = [];
  let port = 0;
  for (const db of ["first.db", "second.db"]) {
    const own = await startLab({ home, port, https: true, db: join(home, db), onError: () => {} });
    onTestFinished(() => own.close());
    port = own.info.port;
    const { connection } = await agent.connect(`noodles.localhost:${port}`, TYPED);
    expect(await connection.call("menu")).toMatchObject({ status: "done" });
    identities.push(...(await agent.identities()));
    await own.close();
  }
  const [first, second] = identities;
  expect(second?.clients.current).toMatch(`https://localhost:${port}/`);
  expect([second?.key, second?.clients.current === first?.clients.current]).toEqual([first?.key, false]);
});

test("another secret is named as the cause, and replaces no key", async () => {
  const home = temporaryFolder();
  await openAgent(home).connect(lab.noodles, TYPED);
  const before = await openAgent(home).identities();
  vi.stubEnv("PAPAVER_SECRET", "x".repeat(32));
  await expect(openAgent(home).connect(lab.noodles, TYPED)).rejects.toThrow("sealed with another secret");
  vi.stubEnv("PAPAVER_SECRET", "");
  expect(await openAgent(home).identities()).toEqual(before);
});

test("one connection under both secrets leaves nothing that needs the old one", async () => {
  const [home, old, next] = [temporaryFolder(), "o".repeat(32), "n".repeat(32)];
  const openWith = (secrets: string) => {
    vi.stubEnv("PAPAVER_SECRET", secrets);
    return openAgent(home);
  };
  const first = openWith(old);
  const order = await firstOrder(await signedIn(first, lab.noodles));
  const identities = await first.identities();
  await first.close();
  const both = openWith(`${next},${old}`);
  await both.companies();
  await both.close();
  const last = openWith(next);
  expect(await last.identities()).toEqual(identities);
  expect(await firstOrder(await last.connect(lab.noodles, TYPED))).toEqual(order);
});
