import { expect, onTestFinished, test, vi } from "vitest";
import { createStorage } from "../../src/storage/database.ts";
import { sqliteDriver } from "../../src/storage/sqlite-driver.ts";
import { CHANGE, operationIn, SATURDAY } from "../company/proposals.ts";
import { echo, gate, openDesk } from "../conversations/support.ts";
import { openApp } from "../support/app.ts";
import { approvalOf } from "../support/raw-agent.ts";
import { openShop, signInAtShop } from "../support/shop.ts";

const PUBLIC = { origin: "https://shop.example" };

test("readiness follows the database, at one query a second however many ask", async () => {
  const driver = sqliteDriver(":memory:");
  const storage = createStorage(driver);
  onTestFinished(() => storage.close());
  const { company, replica } = await openShop({ ...PUBLIC, storage });
  const now = vi.spyOn(performance, "now").mockReturnValue(0);
  onTestFinished(() => now.mockRestore());
  expect(await company.ready()).toBe(true);

  const query = vi.spyOn(driver, "query").mockRejectedValue(new Error("It is down."));
  now.mockReturnValue(1000);
  const answers = await Promise.all(Array.from({ length: 100 }, (_, n) => (n % 20 ? company : replica()).ready()));
  expect([new Set([...answers, await company.ready()]), query.mock.calls.length]).toEqual([new Set([false]), 1]);
  query.mockRestore();
  now.mockReturnValue(2000);
  expect(await company.ready()).toBe(true);
  await company.close();
  expect(await company.ready()).toBe(false);
});

test("an Agent is ready too", async () => {
  expect(await openApp({ origin: "https://agent.example" }).agent.ready()).toBe(true);
});

test("close waits for a run that has outlasted its request", async () => {
  const { shop, user } = await signInAtShop({ ...PUBLIC, lifetimes: { run: 0.02 } });
  const kitchen = gate();
  shop.hooks.beforeEffect = kitchen.pass;
  const headers = approvalOf(operationIn(await user.call(CHANGE, { json: SATURDAY })));
  expect((await user.call(CHANGE, { json: SATURDAY, headers })).status).toBe(503);
  const closed = shop.company.close().then(() => shop.events.at(-1)?.message);
  setTimeout(kitchen.open, 20);
  expect(await closed).toBe("change_order was performed");
});

test("close gives up after its time", async () => {
  const desk = gate();
  const { shop, chat } = await openDesk(desk.pass);
  await chat.send("Hello");
  await desk.reached;
  await shop.company.close({ seconds: 0.01 });
  expect((await chat.read()).body.working).toBe(true);
});

test("the turn in hand is finished, and another replica takes the rest of the queue at once", async () => {
  const desk = gate();
  const { shop, chat, turns } = await openDesk((turn) => desk.pass().then(() => echo(turn)));
  await chat.send("One");
  await chat.send("Two");
  await desk.reached;
  const closed = shop.company.close();
  desk.open();
  await closed;
  expect(turns).toHaveLength(1);
  // The clock stands still, so no lease lapses.
  shop.company = shop.replica();
  await chat.settled();
  expect(turns.map(({ message }) => message?.text)).toEqual(["One", "Two"]);
  expect(await chat.said()).toHaveLength(2);
});
