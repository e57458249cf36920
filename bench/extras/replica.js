/*
 * One process of a Company, served as the docs say, which reports its usage when asked. It is JavaScript because the
 * tool with which Node strips types would count towards its memory.
 */
import { once } from "node:events";
import { createServer } from "node:http";
import { action, createCompany } from "papaver/company";
import { handler } from "papaver/node";
import pg from "pg";
import { giveMemoryBack, peakResident } from "./collect.js";

const RAISED = 1_000_000_000;
const { DATABASE = "", ORIGIN } = process.env;

let statements = 0;
pg.Client.prototype.query = new Proxy(pg.Client.prototype.query, {
  apply(query, client, given) {
    statements++;
    return Reflect.apply(query, client, given);
  },
});

const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const { port } = server.address();
const origin = ORIGIN || `http://shop.localhost:${port}`;

const company = createCompany({
  origin,
  name: "Shop",
  secret: "a secret that only this benchmark uses; long enough",
  storage: DATABASE.startsWith("postgres:")
    ? (await import("papaver/postgres")).postgres(DATABASE)
    : (await import("papaver/sqlite")).sqlite(DATABASE),
  scopes: { "orders:read": { description: "See your orders", changes: "none", personalData: true } },
  signIn: { account: (req) => /customer=(\w+)/.exec(req.headers.cookie ?? "")?.[1], loginUrl: () => "/login" },
  actions: [
    action({
      name: "my_orders",
      description: "List your orders.",
      http: "GET /orders",
      scopes: ["orders:read"],
      run: ({ account }) => ({ account }),
    }),
    action({ name: "menu", description: "List the dishes.", http: "GET /menu", run: () => ({ items: ["gyoza"] }) }),
  ],
  conversations: { description: "Repeats what you say.", agent: (turn) => turn.say(`You said: ${turn.message?.text}`) },
  limits: {
    requestsPerUser: RAISED,
    requestsPerClient: RAISED,
    unverifiedRequests: RAISED,
    newSessions: RAISED,
    readsPerAddress: RAISED,
  },
});
server.on("request", handler(company));
await company.ready();

process.on("message", async (when) => {
  if (when === "collect") await giveMemoryBack();
  const { rss, heapUsed: heap } = process.memoryUsage();
  const { user, system } = process.cpuUsage();
  const peakRss = peakResident();
  process.send({ cpu: user + system, statements, heap, rss, peakRss });
});
process.on("disconnect", () => process.exit());
process.send({ origin, port });
