import { expect, test } from "vitest";
import { type Database, databaseOf } from "../../src/storage/database.ts";
import { LAYOUT } from "../../src/storage/migrations.ts";
import type { Tables } from "../../src/storage/tables.ts";
import { CHANGE, operationIn } from "../company/proposals.ts";
import { Chat, echo } from "../conversations/support.ts";
import { having, openAppAndShop } from "../support/app.ts";
import { describeEachDatabase } from "../support/databases.ts";
import { approvalOf, type RawUser } from "../support/raw-agent.ts";
import { AgentBrowser, visitSite } from "../website/support.ts";

/** Every row of every table that the migrations make, as text. */
async function dump(db: Database) {
  const statements = LAYOUT.migrations.flatMap((migration) => migration(db.build.schema));
  const tables = statements.flatMap((each) => /^create table \S*"(papaver_\w+)"/.exec(each.compile().sql)?.[1] ?? []);
  const rows = await db.batch(tables.map((table) => db.build.selectFrom(table as keyof Tables).selectAll()));
  return rows.flatMap((each, index) => each.map((row) => `${tables[index]} ${JSON.stringify(row)}`));
}

/** Leaves the customer's name in each kind of row. Gives the approval that was performed. */
async function beCustomer(user: RawUser, name: string) {
  const report = () =>
    user.call("POST https://shop.example/poppy/feedback", { json: { task: name, description: name } });
  await report();
  await new Chat(user).ask(`Signed out, I am ${name}`);
  user.browser.cookies.set("customer", name);
  await user.signIn();
  await new AgentBrowser(user).join();
  const chat = new Chat(user);
  await chat.ask(`I am ${name}`);
  await (await chat.direct({ message: { author: { type: "human" }, text: name } })).settled();
  const json = { slot_id: `${name}'s day` };
  const headers = approvalOf(operationIn(await user.call(CHANGE, { json })));
  expect((await user.call(CHANGE, { json, headers })).status).toBe(200);
  return { json, headers };
}

describeEachDatabase((create) => {
  test("erasure leaves nothing of a customer, changes nobody else, and lets nothing run twice", async () => {
    const storage = (await create())();
    const db = databaseOf(storage);
    const options = {
      storage,
      tasks: { feedback: true },
      conversations: { description: "Talk", agent: echo },
    } as const;
    const { shop, agent, user } = await visitSite({}, options);
    const { admin } = shop.company;
    await beCustomer(await agent.visit(shop.origin), "bob_baker");
    const others = (await dump(db)).filter((row) => !row.startsWith("papaver_counters"));
    const performed = await beCustomer(user, "zelda_zorn");

    const json = { slot_id: "zelda_zorn's other day" };
    const stuck = operationIn(await user.call(CHANGE, { json }));
    await user.call(CHANGE, { json });
    shop.hooks.beforeEffect = () => Promise.reject(new Error("no answer"));
    await user.call(CHANGE, { json, headers: approvalOf(stuck) });
    shop.takeFaults();
    shop.hooks.beforeEffect = undefined;
    const whole = (await dump(db)).sort();
    await expect(admin.erase("zelda_zorn")).rejects.toThrow(stuck.operation_id);
    await shop.replica({ origin: "https://other.example" }).admin.erase("bob_baker");
    expect((await dump(db)).filter((row) => !row.includes("other.example")).sort()).toEqual(whole);

    await admin.settle(stuck.operation_id, { outcome: "never" });
    const counts = { grants: 1, sessions: 1, operations: 3, conversations: 2, feedback: 1 };
    expect(await admin.erase("zelda_zorn")).toEqual(counts);
    const left = await dump(db);
    expect(left.filter((row) => row.includes("zelda"))).toEqual([]);
    expect(left).toEqual(expect.arrayContaining(others));
    expect(await admin.feedback()).toMatchObject([{ task: "bob_baker" }]);
    expect((await user.call("GET /orders")).body.error).toBe("session_ended");

    Object.assign(user, { sid: crypto.randomUUID(), accessToken: undefined });
    user.browser.cookies.set("customer", "zelda_zorn");
    await user.signIn();
    expect((await user.call(CHANGE, performed)).status).toBeLessThan(300);
    expect(shop.ledger).toHaveLength(2);

    const rows = Array.from({ length: 25 }, (_, key) => ({ company: shop.origin, key, expires_at: 1 }));
    const backlog = Array.from({ length: 45 }, (_, part) => rows.map((row) => ({ ...row, key: `${part} ${row.key}` })));
    await db.batch(backlog.map((part) => db.build.insertInto("papaver_replays").values(part)));
    shop.advance(100 * 24 * 3600);
    expect(await admin.sweep()).toBeGreaterThan(1125);
    const kept = (await dump(db)).filter((row) => !row.includes("other.example"));
    expect(kept.map((row) => row.split(" ")[0])).toEqual(["papaver_companies"]);
  }, 90_000);

  test("an Agent revokes a user's tokens and keeps nothing of them", async () => {
    const storage = (await create())();
    const { agent, shop, connection, signIn, domain } = await openAppAndShop({ storage });
    const db = databaseOf(storage);
    await (await agent.user("bob").connect(domain)).call("menu");
    const rows = await dump(db);
    const userId = /"app_user":"ada".*"user_id":"([^"]+)"/.exec(rows.join("\n"))?.[1] ?? "";
    const before = rows.filter((row) => !row.includes(userId));
    await signIn(connection);
    having("needs_approval", await connection.call("change_order", { order_id: "o1", slot_id: "monday" }));
    await agent.user("ada").erase();
    expect((await dump(db)).sort()).toEqual(before.sort());
    expect(await shop.company.admin.grants()).toEqual([]);
  }, 90_000);
});
