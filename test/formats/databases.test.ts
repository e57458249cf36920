import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { postgres } from "papaver/postgres";
import { sqlite } from "papaver/sqlite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { temporaryFolder } from "../cli/process.ts";
import { describeWithPostgres, type Postgres, queryOnce, startPostgres } from "../support/postgres.ts";
import { asJson, rowsOf, sampleAt } from "./samples.ts";
import { FORMATS, pinnedIn, tablesIn } from "./schemas.ts";
import {
  askIssuer,
  BY_USER,
  clickOn,
  cookieHeader,
  openWorld,
  payOnSite,
  publishedKeys,
  SECRET,
  SHOP,
} from "./world.ts";

/** These are set only while a process is at work on the row. */
const MAY_BE_EMPTY = ["papaver_agent_sessions.lease", "papaver_agent_grants.lease"];
const paid = (amount: number) => ({ status: "done", result: { account: "alice", paid: amount } });

describe.each(FORMATS)("format $number", ({ folder }) => {
  describe("SQLite", () =>
    opensWhole(folder, "sqlite", async () => {
      const path = join(temporaryFolder(), "copy.db");
      copyFileSync(join(folder, "sqlite.db"), path);
      return sqlite(path);
    }));

  describeWithPostgres("PostgreSQL", () => {
    let server: Postgres;
    beforeAll(async () => {
      server = await startPostgres();
    });
    afterAll(() => server?.stop());
    opensWhole(folder, "postgres", async () => {
      const url = await server.createDatabase();
      await queryOnce(url, readFileSync(join(folder, "postgres.sql"), "utf8"));
      return postgres(url);
    });
  });
});

function opensWhole(folder: string, dialect: string, copy) {
  async function open(secret?: string[]) {
    vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
    const held = sampleAt(folder, dialect);
    const storage = await copy();
    const world = openWorld(storage, secret);
    onTestFinished(async () => {
      await world.close();
      await storage.close();
      expect(world.faults).toEqual([]);
    });
    return { held, storage, world };
  }

  test("every column has a value, and every sealed value opens and moves to a new secret", async () => {
    const { storage, world } = await open(["n".repeat(32), SECRET]);
    const { sql } = pinnedIn(folder, `library.${dialect}.sql`);
    const tables = tablesIn(sql);
    const rows = await rowsOf(storage, tables);
    expect(tables.filter((table) => rows[table].length === 0)).toEqual([]);
    const emptyIn = (table: string) =>
      Object.keys(rows[table][0]).flatMap((column) =>
        rows[table].some((row) => row[column] !== null) ? [] : `${table}.${column}`,
      );
    // A later migration may add columns, which this sample cannot fill.
    const isOwn = (name: string) => new RegExp(`"${name.replace(".", '" .*"')}"`).test(sql);
    expect(tables.flatMap(emptyIn).filter(isOwn)).toEqual(MAY_BE_EMPTY);

    const sealedIn = (all) => Object.values(all).flatMap((some) => some.flatMap(({ sealed }) => sealed ?? []));
    const before = sealedIn(rows);
    await world.company.maintain();
    await world.agent.maintain();
    const after = sealedIn(await rowsOf(storage, tables));
    expect(after).toHaveLength(before.length);
    expect(after.filter((sealed) => before.includes(sealed))).toEqual([]);
  });

  test("everyone is who they were, and the old tokens and cookies work", async () => {
    const { held, world } = await open();
    const { company } = world;
    expect(await publishedKeys(world)).toEqual(held.keys);
    expect(asJson(await company.admin.grants())).toMatchObject(held.grants);
    expect(await company.admin.blocks()).toMatchObject([{ agent: "spam.example", reason: "Sends spam." }]);
    expect(await company.admin.feedback()).toMatchObject([
      { task: "Gift wrap", account: "alice" },
      { task: "Gift wrap", clientId: world.agent.clientId },
    ]);
    expect(await company.providerToken("alice")).toBe("first-token");
    const cookie = cookieHeader(held.joinedCookies);
    expect(await company.website.identify(new Request(SHOP, { headers: { cookie } }))).toMatchObject({
      visitor: { agent: { clientId: world.agent.clientId }, session: { id: expect.any(String) } },
    });

    const browser = world.browser();
    for (const [name, value] of held.loginCookies) browser.cookies.set(name, value);
    expect((await browser.open(`${SHOP}/poppy/agents`)).html).toContain("agent.example");
    await clickOn(browser, held.signIn.url);
    expect(await (await world.connect("bob")).checkSignIn(held.signIn.id)).toMatchObject({ status: "done" });

    async function expectSameCallers(refreshes: number) {
      world.refreshes = 0;
      for (const [index, [user, how]] of [["ada"], ["cleo", { version: "0.2" }], ["ada", { as: "travel" }]].entries()) {
        expect(await (await world.connect(user, how)).call("whoami")).toEqual(held.callers[index]);
      }
      expect(world.refreshes).toBe(refreshes);
    }
    await expectSameCallers(0);
    vi.setSystemTime(held.madeAt + 2 * 3600_000);
    await expectSameCallers(2);
    expect(await company.providerToken("alice")).toBe("by-refresh-token");
    const { replaced, ...client } = held.mcpClient;
    const refresh = (refresh_token: string) =>
      askIssuer(world, "token", new URLSearchParams({ ...client, grant_type: "refresh_token", refresh_token }));
    const renewed = await refresh(client.refresh_token);
    expect(renewed).toMatchObject({ scope: "orders:read" });
    // The replaced token is still known, so its use ends the sign-in.
    for (const token of [replaced, renewed.refresh_token])
      expect(await refresh(token)).toMatchObject({ error: "invalid_grant" });
  });

  test("each operation goes on from where it was, and none runs twice", async () => {
    const { held, world } = await open();
    const { calls } = held;
    const ada = await world.connect("ada");
    expect(asJson(await ada.ledger())).toMatchObject(held.ledger);
    expect(asJson(await ada.instructions())).toMatchObject(held.instructions);
    expect(asJson(await ada.pendingApprovals())).toMatchObject(held.pendingApprovals);
    expect((await ada.unknownCalls()).map(({ id }) => id).sort()).toEqual([calls.unheard, calls.unknown].sort());
    expect(await world.company.admin.unknownOperations()).toMatchObject([{ terms: { amount: 4 } }]);

    expect(await ada.approve(calls.settled, BY_USER)).toEqual(paid(2));
    expect(await ada.resume(calls.unheard)).toEqual(paid(3));
    expect(await ada.resume(calls.unknown)).toEqual({ status: "done", result: { found: 4 } });
    expect(world.runs).toEqual([]);
    for (const _ of [1, 2]) expect(await ada.approve(calls.pending, BY_USER)).toEqual(paid(1));
    // The instruction has 9 of its 15 left.
    expect(await ada.call("pay_standing", { amount: 10 })).toMatchObject({ status: "needs_approval" });
    expect(await ada.call("pay_standing", { amount: 9 })).toEqual(paid(9));
    expect(world.runs).toEqual(["pay_pending", "pay_standing"]);
  });

  test("a conversation reads and goes on, and so do the terms in another", async () => {
    const { held, world } = await open();
    const { id, first } = held.conversation;
    const history = async () => (await world.company.conversations.read(id))?.history.map(({ text }) => text);
    const ada = await world.connect("ada");
    expect(await ada.conversation().send(first, { requestId: "first" })).toMatchObject({ conversationId: id });
    expect(await history()).toEqual([first.text, `de-CH: ${first.text}`]);
    expect(await ada.conversation(id).read()).toMatchObject({ status: "ok", events: [] });
    expect(await ada.conversation(id).send("More.")).toMatchObject({
      events: [{ message: { text: `de-CH: ${first.text} More.` } }],
    });

    for (const _ of [1, 2]) expect(await ada.approve(held.offerId, BY_USER)).toMatchObject({ status: "done" });
    expect(world.runs).toEqual(["pay_pending"]);
  });

  test("what was used once or ended stays so, and what was under way goes on", async () => {
    const { held, world } = await open();
    const { company, agent } = world;
    const { midway } = held;
    expect(midway.usedRequests).toHaveLength(3);
    for (const { url, ...init } of midway.usedRequests) {
      vi.setSystemTime(held.madeAt + 50_000);
      expect(await (await world.fetch(url, init)).text()).toContain("jti was used before");
    }
    for (const user of ["eve", "finn"]) {
      expect(await (await world.connect(user)).call("whoami")).toMatchObject({ status: "needs_sign_in" });
    }
    const browser = world.browser();
    for (const [name, value] of held.loginCookies) browser.cookies.set(name, value);
    world.user = "gus";
    await clickOn(browser, midway.directSignIn.url);
    expect(await (await world.connect("gus")).call("whoami")).toMatchObject({ result: { account: "alice" } });

    const dora = await world.connect("dora");
    expect(await dora.resume(midway.refused)).toMatchObject({ status: "failed", code: "no_funds" });
    expect(await dora.approve(midway.declined, BY_USER)).toMatchObject({ status: "declined", reason: "Too much." });
    await clickOn(browser, midway.confirmationUrl);
    expect(await dora.call("pay_confirmed", { amount: 7 })).toEqual(paid(7));
    const hal = await world.connect("hal", { version: "0.2" });
    expect(await hal.approve(midway.inSession, BY_USER)).toMatchObject({ result: { paid: 8 } });
    expect(await payOnSite(world, midway.approvedCookies)).toMatchObject({ result: { paid: 11 } });
    expect(await (await world.connect("ida")).resume(midway.onSite)).toMatchObject({ status: "done" });

    expect(await company.conversations.waiting()).toMatchObject([{ id: midway.handedOffId }]);
    expect(await dora.directConversation(midway.directId).relay("Still me.")).toMatchObject({ status: "ok" });
    const inDraft = (await world.connect("cleo", { version: "0.2" })).conversation();
    expect(await inDraft.send("In a draft.", { requestId: "draft" })).toMatchObject({
      conversationId: midway.draftConversationId,
    });
    await company.maintain();
    const { history } = await company.conversations.read(midway.stalledId);
    expect(history.map(({ text }) => text)).toEqual([
      "Stall.",
      "One moment.",
      '{"status":"done","result":{"noted":true}}',
    ]);
    expect(world.runs).toEqual(["pay_confirmed", "pay_guest", "pay_guest"]);

    const isLive = async () => (await company.admin.grants()).some(({ id }) => id === midway.unrevokedGrantId);
    expect(await isLive()).toBe(true);
    vi.setSystemTime(held.madeAt + 2 * 3600_000);
    await agent.maintain();
    expect(await isLive()).toBe(false);
  });
}
