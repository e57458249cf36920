/* A Company in a process of its own, which stops at a named point and says so, for its parent to kill it there. */
import { join } from "node:path";
import { type CompanyOptions, createCompany } from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { serve } from "./server.ts";

const { folder, port, stopAt, secondsAhead } = JSON.parse(process.argv[2] ?? "");

/** A file with one line for each effect. */
export const ledger = join(folder, "ledger");

export async function reach(point: string) {
  if (point !== stopAt) return;
  process.send?.({ stopped: point });
  await new Promise(() => {});
}

export async function serveBank(options: Partial<CompanyOptions>) {
  const server = await serve("bank", undefined, port);
  server.handler = createCompany({
    origin: server.origin,
    name: "Bank",
    secret: "a secret that only this test uses; long enough",
    storage: sqlite(join(folder, "poppy.db")),
    clock: () => Date.now() + secondsAhead * 1000,
    ...options,
  }).fetch;
  process.on("disconnect", () => process.exit());
  process.send?.({ origin: server.origin, port: server.port });
}
