/* A Company in a process of its own, which stops inside a turn and says so, for its parent to kill it there. */
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { action, createCompany, type Turn } from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { serve } from "../support/server.ts";

const { folder, port, stopAt, secondsAhead } = JSON.parse(process.argv[2] ?? "");
const ledger = join(folder, "ledger");

async function reach(point: string) {
  if (point !== stopAt) return;
  process.send?.({ stopped: point });
  await new Promise(() => {});
}

const note = action({
  name: "note",
  description: "Leave a note.",
  http: "POST /notes",
  async run() {
    appendFileSync(ledger, "note\n");
    await reach("amid a write");
    return {};
  },
});

const pay = action({
  name: "pay",
  description: "Pay.",
  http: "POST /payments",
  propose: () => ({ summary: "Pay 5 dollars.", terms: { cents: 500 } }),
  async run() {
    await reach("before paying");
    appendFileSync(ledger, "payment\n");
    await reach("after paying");
    return {};
  },
  // The process that might still have written it is dead.
  recover: () =>
    readFileSync(ledger, "utf8").includes("payment") ? { outcome: "done", result: {} } : { outcome: "never" },
});

async function agent(turn: Turn) {
  if (turn.message?.text === "Thanks") return turn.say("You are welcome.");
  await turn.stream(ReadableStream.from(["One ", "moment."]));
  const noted = await turn.call("note");
  await turn.call("pay");
  await reach("after its proposal");
  await turn.say(`Note: ${noted.status}`);
}

const server = await serve("bank", undefined, port);
server.handler = createCompany({
  origin: server.origin,
  name: "Bank",
  secret: "a secret that only this test uses, long enough",
  storage: sqlite(join(folder, "poppy.db")),
  actions: [note, pay],
  conversations: { description: "Payments.", agent },
  clock: () => Date.now() + secondsAhead * 1000,
}).fetch;
process.on("disconnect", () => process.exit());
process.send?.({ origin: server.origin, port: server.port });
