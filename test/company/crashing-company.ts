/* A Company in a process of its own, which stops inside `run` and says so, for its parent to kill it there. */
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { action, createCompany } from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { serve } from "../support/server.ts";

const { folder, port, stopAt, secondsAhead } = JSON.parse(process.argv[2] ?? "");
const ledger = join(folder, "ledger");

async function reach(point: string) {
  if (point !== stopAt) return;
  process.send?.({ stopped: point });
  await new Promise(() => {});
}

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

const server = await serve("bank", undefined, port);
server.handler = createCompany({
  origin: server.origin,
  name: "Bank",
  secret: "a secret that only this test uses, long enough",
  storage: sqlite(join(folder, "poppy.db")),
  actions: [pay],
  lifetimes: { run: 300 },
  clock: () => Date.now() + secondsAhead * 1000,
}).fetch;
process.on("disconnect", () => process.exit());
process.send?.({ origin: server.origin, port: server.port });
