/* An Agent that reads the description that it is sent, from a Company in this process. It opens no connection. */
import { once } from "node:events";
import { createAgent } from "papaver/agent";
import { action, createCompany } from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { collect, peakResident } from "./collect.js";

const ORIGIN = "https://shop.example";
const RELISTINGS = 20;
const common = { name: "Benchmark", secret: "a secret that only this benchmark uses; long enough" };
const company = createCompany({
  ...common,
  origin: ORIGIN,
  storage: sqlite(":memory:"),
  actions: [action({ name: "menu", description: "List the dishes.", http: "GET /menu", run: () => ({}) })],
});
const { apis } = await (await company.fetch(new Request(`${ORIGIN}/.well-known/poppy.json`))).json();

/** Gives a function that connects, and lists the tools as they would be given to a model. */
function agentReading(text) {
  const headers = { "cache-control": "max-age=300" };
  const dangerouslyFetch = async (url, init) =>
    url === apis[0].url ? new Response(text, { headers }) : company.fetch(new Request(url, init));
  const options = { origin: "https://agent.example", storage: sqlite(":memory:"), network: { dangerouslyFetch } };
  const user = createAgent({ ...common, ...options }).user("u1");
  return async () => JSON.parse(JSON.stringify((await user.connect(ORIGIN)).tools)).length;
}

async function cpuOf(rounds, work) {
  const before = process.cpuUsage();
  for (let round = 0; round < rounds; round++) await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / rounds;
}

function heapInUse() {
  collect();
  return process.memoryUsage().heapUsed;
}

const [{ warming, text }] = await once(process, "message");
for (let round = 0; round < 3; round++) await agentReading(warming)();
const listTools = agentReading(text);
const before = heapInUse();
const first = await cpuOf(1, listTools);
const kept = heapInUse() - before;
const again = await cpuOf(RELISTINGS, listTools);
process.on("disconnect", () => process.exit());
process.send({ tools: await listTools(), first, again, kept, peakRss: peakResident() });
