import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { action, createCompany } from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { isWindows, temporaryFolder } from "../cli/process.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { localFetch, serve } from "../support/server.ts";
import {
  command,
  describeAtTerminal,
  enterCode,
  firstOrder,
  openAgent,
  sharedLab,
  signedIn,
  signInAt,
} from "./support.ts";

const lab = sharedLab();
const GYOZA = 'add={"item_id":"gyoza","quantity":1}';
const LINK = /http:\/\/127\.0\.0\.1:\S+/;

function person() {
  const home = temporaryFolder();
  const env = { PAPAVER_LAB: lab.host };
  const start = (...args: string[]) => command(args, { home, env });
  async function json(...args: string[]) {
    const { status, stdout } = await start(...args, "--json").ended;
    return { exit: status, ...JSON.parse(stdout) };
  }
  /** The first order, read in this process. */
  const order = async () => firstOrder(await openAgent(home).connect(lab.noodles, { typed: true }));
  return { home, start, json, order, atTerminal: (...args: string[]) => command(args, { home, env, terminal: true }) };
}

/** A Company with one action that needs approval and no sign-in. */
async function openBank(total: () => number) {
  const server = await serve("bank");
  const storage = sqlite(":memory:");
  const run = vi.fn(() => ({ paid: true }));
  const propose = () => ({ summary: "Pay", terms: { total: total() } });
  const pay = action({
    name: "pay",
    description: "Pay.",
    http: "POST /pay",
    scopes: [],
    input: z.object({}),
    propose,
    run,
  });
  const company = createCompany({
    origin: server.origin,
    name: "Bank",
    secret: "s".repeat(32),
    storage,
    actions: [pay],
  });
  onTestFinished(() =>
    server
      .close()
      .then(company.close)
      .then(() => storage.close()),
  );
  server.handler = (request) => company.fetch(request);
  return { server, company, run };
}

test("a script signs in by loopback, approves a change once, and disconnects", async () => {
  const { home, start, json, order } = person();
  const identity = await json("identity", "--local", "--lab", lab.host);
  expect(identity).toMatchObject({ exit: 0, clientId: expect.stringContaining(`http://${lab.host}/identities/`) });

  const connecting = start("connect", lab.noodles, "--sign-in", "--json");
  expect(await signInAt((await connecting.shown(LINK))[0])).toContain("You are signed in");
  const connected = await connecting.ended;
  expect([connected.status, JSON.parse(connected.stdout)]).toMatchObject([
    0,
    { company: { domain: lab.noodles }, scopes: expect.arrayContaining(["orders:write"]) },
  ]);

  expect((await start("connect", lab.noodles).ended).stdout).toContain("You signed in earlier, and allowed:");

  const before = await order();
  const asking = start("call", lab.noodles, "change_order", "--input-file", "-", `order_id=${before.id}`, "--json");
  asking.child.stdin.end('\uFEFF{"add": [{"item_id": "gyoza", "quantity": 1}]}\r\n');
  const asked = await asking.ended;
  const { status, pending } = JSON.parse(asked.stdout);
  expect([asked.status, status, await order()]).toEqual([1, "needs_approval", before]);

  const [unsigned, waiting, tools] = await Promise.all([
    json("call", lab.noodles, "--approve", pending.id),
    json("call", lab.noodles, "--waiting"),
    start("tools", lab.noodles).ended,
  ]);
  expect(unsigned).toMatchObject({ exit: 2, error: expect.stringContaining("--approver") });
  expect(waiting).toEqual({ exit: 0, ok: true, approvals: [pending], unknown: [] });
  expect(tools.stdout).toMatch(/^change_order \(may change things\)$.*order_id=<string>/ms);

  const approve = () => json("call", lab.noodles, "--approve", pending.id, "--approver", "agent");
  expect(await Promise.all([approve(), approve()])).toMatchObject([{ exit: 0 }, { exit: 0 }]);
  expect((await order()).gyoza).toBe(before.gyoza + 1);
  const agent = openAgent(home);
  const { connection } = await agent.connect(lab.noodles, { typed: true });
  expect(await connection.ledger()).toMatchObject([{ id: pending.id, by: "agent" }]);

  const key = (await agent.identities())[0]?.key.d as string;
  for (const file of ["secret", ...readdirSync(join(home, "agent")).map((name) => `agent/${name}`)]) {
    if (!isWindows) expect([file, statSync(join(home, file)).mode & 0o077]).toEqual([file, 0]);
  }
  for (const file of readdirSync(join(home, "agent")).filter((name) => name.endsWith(".sealed"))) {
    expect(readFileSync(join(home, "agent", file), "utf8")).not.toContain(key);
  }

  expect(await json("disconnect", lab.noodles)).toMatchObject({ exit: 0 });
  const { requests } = await (await localFetch(`http://${lab.host}/traces.json?client=${identity.clientId}`)).json();
  expect(requests).toContainEqual(expect.objectContaining({ path: expect.stringContaining("revoke"), status: 200 }));
  const [listed, refused] = await Promise.all([json("connect"), start("call", lab.noodles, "my_orders").ended]);
  expect(listed.connections).toEqual([{ domain: lab.noodles, signedIn: false }]);
  expect(refused).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("--scope orders:read") });
}, 90_000);

describeAtTerminal(() => {
  test("1.0/4.3-g: a call offers Device Sign-In, with the Company's name and domain", async () => {
    const run = person().atTerminal("call", lab.noodles, "my_orders", "--device");
    await run.shown(/Sign in now\? \[y\/N\]/);
    run.type("y\r");
    const [, link = "", code = ""] = await run.shown(/open:\s+(\S+)[^│]*│ (\S+).*Waiting for you/s);
    expect(run.output.stdout).toMatch(new RegExp(`Sign in at ${lab.noodles}.*\\s+│ Heron & Ladle`));
    expect(run.output.stdout).toContain("█▀▀▀▀▀█");
    await enterCode(link, code);
    expect(await run.ended).toMatchObject({ status: 0, stdout: expect.stringContaining('"orders"') });
  });

  test("Enter and what was typed ahead are a no, and y approves", async () => {
    const { home, atTerminal, order } = person();
    const { connection } = await signedIn(openAgent(home), lab.noodles);
    const before = await order();
    const question = new RegExp(`Approve change_order at ${lab.noodles}\\? \\[y/N\\]`);

    const first = atTerminal("call", lab.noodles, "change_order", `order_id=${before.id}`, GYOZA);
    first.type("y\r");
    await first.shown(question);
    await pause(50);
    first.type("\r");
    expect(await first.ended).toMatchObject({ status: 1, stdout: expect.stringContaining("Rejected") });
    expect([await order(), await connection.pendingApprovals()]).toEqual([before, []]);

    const second = atTerminal("call", lab.noodles, "change_order", `order_id=${before.id}`, GYOZA);
    await second.shown(question);
    second.type("y\r");
    expect((await second.ended).status).toBe(0);
    expect((await order()).gyoza).toBe(before.gyoza + 1);
    expect(await connection.ledger()).toMatchObject([{ decision: "approved", by: "user" }, { decision: "rejected" }]);
  });

  test("a sign-in opens in BROWSER, and the florist's page is confirmed between two calls", async () => {
    const { home, json } = person();
    const program = join(home, "browser");
    writeFileSync(program, '#!/bin/sh\nprintf %s "$1" > "$0.part" && mv "$0.part" "$0.url"\n', { mode: 0o700 });
    const flowers = `flowers.${lab.host}`;
    const run = command(["connect", flowers, "--sign-in"], { home, terminal: true, env: { BROWSER: program } });
    await run.shown(/Waiting for you/);
    const browser = new RawBrowser();
    await signInAt(await vi.waitFor(() => readFileSync(`${program}.url`, "utf8"), 10_000), browser);
    expect((await run.ended).status).toBe(0);

    const [{ id }] = (await json("call", flowers, "my_deliveries")).result.deliveries;
    const cancel = () => json("call", flowers, "cancel_delivery", `delivery_id=${id}`);
    const asked = await cancel();
    expect(asked).toMatchObject({ exit: 1, status: "needs_confirmation" });
    await browser.submit(await browser.open(asked.url));
    expect(await cancel()).toMatchObject({ exit: 0, status: "done" });
  });

  test("terms that changed are shown beside the old ones, and need a yes of their own", async () => {
    let total = 5;
    const { server, run } = await openBank(() => total);
    const paying = person().atTerminal("call", server.origin, "pay");
    await paying.shown(/"total": 5.*\[y\/N\]/s);
    total = 9;
    paying.type("y\r");
    await paying.shown(/have changed.*"total": 5.*new terms.*"total": 9/s);
    paying.type("y\r");
    await paying.shown(/"total": 9.*\[y\/N\]/s);
    paying.type("n\r");
    expect(await paying.ended).toMatchObject({ status: 1, stdout: expect.stringContaining("Rejected") });
    expect(run).not.toHaveBeenCalled();
  });
});

test.skipIf(isWindows)("Ctrl+C cancels a sign-in, so that its link is worthless", async () => {
  const { home, start } = person();
  const run = start("connect", lab.noodles, "--scope", "orders:read", "--json");
  await run.shown(/Waiting for you/);
  run.child.kill("SIGINT");
  const { status, stdout } = await run.ended;
  expect([status, JSON.parse(stdout)]).toMatchObject([1, { signedIn: false, signIn: { status: "declined" } }]);
  const { connection } = await openAgent(home).connect(lab.noodles, { typed: true });
  expect(await connection.pendingSignIns()).toEqual([]);
});

test("an unknown outcome is resumed without a second run, and can be settled", async () => {
  const { server, company, run } = await openBank(() => 5);
  let isLosing = true;
  server.handler = async (request) => {
    const answer = await company.fetch(request);
    return isLosing && request.method === "POST" && answer.status === 200
      ? new Response(null, { status: 202 })
      : answer;
  };

  const { home, json } = person();
  vi.stubEnv("PAPAVER_LAB", lab.host);
  const { connection } = await openAgent(home).connect(server.origin, { typed: true }).finally(vi.unstubAllEnvs);
  async function lose() {
    await connection.call("pay");
    const [{ id = "" } = {}] = await connection.pendingApprovals();
    expect(await connection.approve(id, { approver: "user" })).toMatchObject({ status: "unknown" });
    return id;
  }
  const settled = await json("call", server.origin, "--settle", await lose(), "--outcome", "done");
  expect(settled).toMatchObject({ exit: 0, status: "settled" });
  const id = await lose();
  isLosing = false;
  expect(await json("call", server.origin, "--resume", id)).toMatchObject({ exit: 0, result: { paid: true } });
  expect(run).toHaveBeenCalledTimes(2);
});
