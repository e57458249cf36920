import { expect, test } from "vitest";
import { openAdmin } from "#admin";
import { type Database, databaseOf } from "../../src/storage/database.ts";
import { LAYOUT } from "../../src/storage/migrations.ts";
import type { Tables } from "../../src/storage/tables.ts";
import { CHANGE, operationIn } from "../company/proposals.ts";
import { Chat, echo } from "../conversations/support.ts";
import { having, openAppAndShop } from "../support/app.ts";
import { describeEachDatabase } from "../support/databases.ts";
import { approvalOf, type RawUser } from "../support/raw-agent.ts";
import { AgentBrowser, approveWaiting, askEndpoint, joinSite, visitSite } from "../website/support.ts";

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

const MOVE = { order_id: "o1", slot_id: "monday" };

test.each(["1.0", "0.4", "0.3", "0.2", "0.1"] as const)(
  "in %s, no token or counter outlasts an erasure",
  async (version) => {
    const { shop, connection, signIn } = await openAppAndShop({}, { versions: [version] });
    const db = databaseOf(shop.options.storage);
    const { scopes } = having("needs_sign_in", await connection.call("change_order", MOVE));
    await signIn(connection, { scopes, account: "zelda" });
    having("needs_approval", await connection.call("change_order", MOVE));
    await shop.company.admin.erase("zelda");
    expect((await dump(db)).filter((row) => /zelda|^papaver_\w+_tokens/.test(row))).toEqual([]);
    having("needs_sign_in", await connection.call("change_order", MOVE));
  },
);

test("the count of an account's new Sessions is erased", async () => {
  const { shop, user } = await joinSite();
  const mentions = async () => (await dump(databaseOf(shop.options.storage))).filter((row) => row.includes("alice"));
  user.sid = crypto.randomUUID();
  await user.call("GET /orders");
  expect((await mentions()).join()).toContain("newSessions");
  await shop.company.admin.erase("alice");
  expect(await mentions()).toEqual([]);
});

test("the website's endpoint still says that an erased operation was performed", async () => {
  const { shop, user, browser } = await joinSite({ operations: true });
  const { ref, operation } = await approveWaiting(user, await browser.move());
  await browser.move();
  await shop.company.admin.erase("alice");
  Object.assign(user, { sid: crypto.randomUUID(), accessToken: undefined });
  expect((await askEndpoint(user, ref)).body).toEqual({ operation_id: ref, status: "performed" });
  expect((await askEndpoint(user, ref, { headers: approvalOf(operation) })).status).toBe(204);
  const other = await (await shop.agent({ name: "other" })).visit(shop.origin);
  expect((await askEndpoint(other, ref)).status).toBe(400);
});

test("an Agent erases a user whose approval has no outcome only by force", async () => {
  const { agent, shop, connection, signIn, options } = await openAppAndShop({ limits: { waitSeconds: 0.1 } });
  await signIn(connection);
  shop.hooks.beforeEffect = () => Promise.reject(new Error("no answer"));
  const { pending } = having("needs_approval", await connection.call("change_order", MOVE));
  having("unknown", await connection.approve(pending.id, { approver: "user" }));
  shop.takeFaults();
  await expect(agent.user("ada").erase()).rejects.toThrow(pending.id);
  expect(await shop.company.admin.grants()).toHaveLength(1);
  await agent.user("ada").erase({ force: true });
  expect(await shop.company.admin.grants()).toEqual([]);
  expect((await dump(databaseOf(options.storage))).filter((row) => !row.startsWith("papaver_agent_keys"))).toEqual([]);
});

test("an Agent erases a user whose Company confirms no revocation only by force", async () => {
  const { agent, shop, connection, signIn } = await openAppAndShop({ limits: { waitSeconds: 0.1 } });
  await signIn(connection);
  shop.company = { ...shop.company, fetch: async () => new Response("Down", { status: 500 }) };
  await expect(agent.user("ada").erase()).rejects.toThrow();
  expect(await agent.user("ada").companies()).toMatchObject([{ signedIn: false }]);
  await agent.user("ada").erase({ force: true });
  expect(await agent.user("ada").companies()).toEqual([]);
});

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
    const retried = await user.call(CHANGE, { json, headers: approvalOf(stuck) });
    expect(retried.body).toMatchObject({ error: "not_performed", operation_id: stuck.operation_id });
    expect(shop.ledger).toHaveLength(2);

    const rows = Array.from({ length: 25 }, (_, key) => ({ company: shop.origin, key, expires_at: 1 }));
    const backlog = Array.from({ length: 45 }, (_, part) => rows.map((row) => ({ ...row, key: `${part} ${row.key}` })));
    await db.batch(backlog.map((part) => db.build.insertInto("papaver_replays").values(part)));
    shop.advance(100 * 24 * 3600);
    const opened = await openAdmin({ storage: shop.options.storage, company: shop.origin, clock: shop.clock });
    expect(await opened.sweep()).toBeGreaterThan(1125);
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
