/*
 * Measures idle Companies: `node --expose-gc --conditions=papaver-source test/companies/idle.ts [count]`.
 * Each answers one call, for which it fetches an Agent's documents over a connection of its own.
 */
import { createHook } from "node:async_hooks";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { action, createCompanies } from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { makeKey, RawAgent } from "../support/raw-agent.ts";

const count = Number(process.argv[2] ?? 1000);

// Unlike `process.getActiveResourcesInfo`, this sees timers that are unref'd.
const timers = new Set<number>();
createHook({
  init: (id, type) => void (type === "Timeout" && timers.add(id)),
  destroy: (id) => void timers.delete(id),
}).enable();

// It asks its clients to keep their connections for ten minutes.
const server = createServer({ keepAliveTimeout: 600_000 }, async (req, res) => {
  const answer = await agent.answer(new Request(agent.origin + req.url));
  res.setHeader("content-type", "application/json").end(await answer.text());
}).listen(0, "127.0.0.1");
const sockets = { opened: 0, open: 0 };
server.on("connection", (socket) => {
  socket.setTimeout = () => socket;
  sockets.opened++;
  sockets.open++;
  socket.on("close", () => sockets.open--);
});
await once(server, "listening");
const { port } = server.address() as AddressInfo;

async function measure() {
  await sleep(50);
  globalThis.gc?.();
  await sleep(50);
  return { timers: timers.size, bytes: process.memoryUsage().heapUsed };
}

const before = await measure();
const companies = createCompanies({
  storage: sqlite(":memory:"),
  refreshSeconds: 3600,
  find: (host) => ({
    origin: `http://${host}`,
    name: host,
    secret: "a secret that only these tests use; long enough",
    scopes: { orders: { description: "See your orders", changes: "none", personalData: true } },
    signIn: { account: () => undefined, loginUrl: () => "/login" },
    conversations: { description: "Orders.", agent: (turn) => turn.say("Hello") },
    actions: ["menu", "hours", "stores"].map((name) =>
      action({ name, description: name, http: `GET /${name}`, run: () => ({}) }),
    ),
  }),
});
const agent: RawAgent = new RawAgent(`http://agent.localhost:${port}`, await makeKey(), {
  fetch: (url, init) => companies.fetch(new Request(url, init)),
});
let answered = 0;
for (let index = 0; index < count; index++) {
  const user = await agent.visit(`http://shop${index}.localhost:${port}`);
  if ((await user.call("GET /menu")).status === 200) answered++;
}
for (const end = Date.now() + 15_000; (sockets.open > 0 || timers.size > before.timers + 2) && Date.now() < end; )
  await sleep(250);
await sleep(600);
const idle = await measure();
await companies.close();
const closed = await measure();
console.log(
  JSON.stringify({
    answered,
    sockets,
    timersWhenIdle: idle.timers - before.timers,
    timersWhenClosed: closed.timers - before.timers,
    heapKiBEach: Math.round((idle.bytes - before.bytes) / count / 1024),
  }),
);
server.close().closeAllConnections();
