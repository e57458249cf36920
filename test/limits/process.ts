/* A Company with the default limits, in a process of its own, behind both of our servers. Its parent commands it. */
import "./time.ts";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createAgent } from "papaver/agent";
import { action, type Company, createCompany } from "papaver/company";
import { handler } from "papaver/node";
import { sqlite } from "papaver/sqlite";
import { z } from "zod";
import { peakResident } from "../../bench/extras/collect.js";
import { type Allowance, keyOf } from "../../src/company/rate-limits.ts";
import { listen } from "../../src/local/listener.ts";
import { createStorage } from "../../src/storage/database.ts";
import { sqliteDriver } from "../../src/storage/sqlite-driver.ts";
import { holdTime, jump, stillClock } from "./time.ts";

const secret = "a secret that only these tests use; long enough";
const faults: string[] = [];
const onError = (error: unknown) => void faults.push(String(error));
const driver = sqliteDriver(":memory:");
const read = (sql: string) => driver.query({ sql, parameters: [] });

const listener = await listen({
  ports: [0],
  host: "127.0.0.1",
  tls: undefined,
  fetch: (request, info) => company.fetch(request, info),
  onError,
});
const origin = `http://shop.localhost:${listener.port}`;
const company: Company = createCompany({
  origin,
  name: "Shop",
  secret,
  storage: createStorage(driver),
  scopes: { "orders:read": { description: "See your orders", changes: "none", personalData: true } },
  signIn: { account: () => "alice", loginUrl: () => "/login" },
  auth: { device: true },
  actions: [
    action({ name: "menu", description: "List the dishes.", http: "GET /menu", run: () => ({ items: [] }) }),
    action({ name: "all", description: "Export.", http: "GET /all", run: () => ({ text: "a".repeat(16_000_000) }) }),
    action({
      name: "note",
      description: "Leave a note.",
      http: "POST /notes",
      input: z.object({ text: z.string(), extra: z.unknown().optional() }),
      run: () => ({}),
    }),
    action({
      name: "reserve",
      description: "Reserve a table.",
      http: "POST /tables",
      propose: () => ({ terms: { deposit: 5 } }),
      run: () => ({}),
    }),
  ],
  conversations: { description: "Orders.", agent: async () => {} },
  trustProxy: 1,
  clock: stillClock,
  onError,
});
const node = createServer({ maxHeaderSize: 64 * 1024 }, handler(company)).listen(0, "127.0.0.1");
await once(node, "listening");

export const commands = {
  jump,
  holdTime,
  maintain: () => company.maintain(),
  takeFaults: () => faults.splice(0),
  /** In MiB: what is alive now, and the most that the process has ever had. */
  memory() {
    globalThis.gc?.();
    // This kind also gives free pages back to the system.
    globalThis.gc?.({ type: "major", execution: "sync", flavor: "last-resort" });
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return { alive: (heapUsed + arrayBuffers) / 2 ** 20, peak: peakResident() / 2 ** 20 };
  },
  /** How many each table has, if any, apart from those that traffic cannot grow. */
  async rows() {
    const counts: Record<string, number> = {};
    for (const { name } of (await read("select name from sqlite_master where type = 'table'")) as { name: string }[]) {
      const [{ n }] = (await read(`select count(*) as n from ${name}`)) as [{ n: number }];
      if (n > 0 && !/migration|companies/.test(name)) counts[name.replace("papaver_", "")] = n;
    }
    return counts;
  },
  /** Uses up part of an allowance, as another replica would. */
  spend: (allowance: Allowance, count: number) =>
    driver.query({
      sql: 'update papaver_counters set "count" = "count" + ? where "key" = ?',
      parameters: [count, keyOf(allowance)],
    }),
  async say(id: string, count: number, text: string) {
    for (let n = 0; n < count; n++) await company.conversations.say(id, text);
  },
  /** As a new Agent with the default limits. */
  async connect(domain: string) {
    const storage = sqlite(":memory:");
    const agent = createAgent({ origin: `http://agent.localhost:${listener.port}`, name: "Helper", secret, storage });
    try {
      const { tools, warnings } = await agent.user("ada").connect(domain);
      return { tools: tools.map(({ name }) => name), problem: warnings.join("\n") };
    } catch (error) {
      return { tools: [], problem: String(error) };
    } finally {
      await agent.close();
      await storage.close();
    }
  },
};

process.on("message", async ({ id, name, values }: { id: number; name: keyof typeof commands; values: unknown[] }) => {
  process.send?.({ id, result: await Reflect.apply(commands[name], undefined, values) });
});
process.on("disconnect", () => process.exit());
const ports = { listener: listener.port, node: (node.address() as AddressInfo).port };
process.send?.({ origin, ports, now: stillClock() });
