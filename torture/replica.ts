/* One replica's process. It tells its parent its port, and ends with it. */
import { once } from "node:events";
import { createServer } from "node:http";
import { flushCompileCache } from "node:module";
import type { AddressInfo } from "node:net";
import { handler } from "papaver/node";
import { type BankSettings, openBank } from "./bank.ts";

const MAINTAIN_EVERY = 2000;

process.on("disconnect", () => process.exit());
const settings: BankSettings = JSON.parse(process.env.TORTURE_BANK ?? "");
let ahead = 0;
process.on("message", (milliseconds: number) => {
  ahead = milliseconds;
  process.send?.("moved");
});

const bank = openBank(settings, () => Date.now() + ahead);
const server = createServer(handler(bank)).listen(0, "127.0.0.1");
await once(server, "listening");
// No replica lives long enough for the Company's own timer. It fails while the database is down.
server.once("request", () => setInterval(() => bank.maintain().catch(() => {}), MAINTAIN_EVERY));
// Node would write it at exit, which SIGKILL skips.
flushCompileCache();
process.send?.((server.address() as AddressInfo).port);
