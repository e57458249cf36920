/* A bank that can be killed inside a turn. */
import { appendFileSync, readFileSync } from "node:fs";
import { action, type Turn } from "papaver/company";
import { ledger, reach, serveBank } from "../support/bank.ts";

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

await serveBank({ actions: [note, pay], conversations: { description: "Payments.", agent } });
