import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { sqlite } from "papaver/sqlite";
import { afterAll, expect, test } from "vitest";
import { CHANGE, gate, openDesk } from "../conversations/support.ts";
import { approvalOf } from "../support/raw-agent.ts";
import { blockOf } from "./manual.ts";

const folder = mkdtempSync(join(tmpdir(), "papaver-restore-"));
const opened: { close(): unknown }[] = [];
afterAll(async () => {
  for (const storage of opened) await storage.close();
  rmSync(folder, { recursive: true });
});

function open(name: string) {
  const storage = sqlite(join(folder, name));
  opened.push(storage);
  return storage;
}

function execute(name: string, sql: string) {
  const database = new DatabaseSync(join(folder, name));
  database.exec(sql);
  database.close();
}

test("a restore brings back a revoked sign-in, a spent approval and a turn, and the manual's SQL ends them", async () => {
  const held = gate();
  const { shop, user, chat, turns, asAccount } = await openDesk(held.pass, { storage: open("live.db") });
  const customer = await asAccount("alice");
  const json = { guests: 2 };
  const { operation } = (await user.call("POST /tables", { json })).body;
  await chat.send({ data: CHANGE });
  await held.reached;
  for (const name of ["bare.db", "mended.db"]) execute("live.db", `vacuum into '${join(folder, name)}'`);
  execute("mended.db", blockOf("sql"));

  held.open();
  await chat.settled();
  const approve = () => user.call("POST /tables", { json, headers: approvalOf(operation) });
  await approve();
  await customer.revoke();
  shop.advance(360);

  async function restore(name: string) {
    shop.company = shop.replica({ storage: open(name) });
    await shop.company.maintain();
    await approve();
    return { token: (await customer.call("GET /orders")).status, effects: shop.ledger.length, turns: turns.length };
  }
  expect(await restore("mended.db")).toEqual({ token: 401, effects: 1, turns: 1 });
  expect((await approve()).body.error).toBe("approval_required");
  expect(await restore("bare.db")).toEqual({ token: 200, effects: 2, turns: 2 });
});
