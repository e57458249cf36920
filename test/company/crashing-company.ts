/* A bank that can be killed inside `run`. */
import { appendFileSync, readFileSync } from "node:fs";
import { action } from "papaver/company";
import { ledger, reach, serveBank } from "../support/bank.ts";

const pay = action({
  name: "pay",
  description: "Pay.",
  http: "POST /payments",
  propose: () => ({ terms: { cents: 500 } }),
  async run({ operation }) {
    await reach("before");
    appendFileSync(ledger, `${operation.id}\n`);
    await reach("after");
    return { paid: true };
  },
  // The process that might still have written it is dead.
  recover: ({ operation }) =>
    readFileSync(ledger, "utf8").includes(operation.id)
      ? { outcome: "done", result: { paid: true } }
      : { outcome: "never" },
});

await serveBank({ actions: [pay], lifetimes: { run: 300 } });
