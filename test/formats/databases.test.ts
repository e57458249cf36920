import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { postgres } from "papaver/postgres";
import { sqlite } from "papaver/sqlite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { temporaryFolder } from "../cli/process.ts";
import { describeWithPostgres, type Postgres, queryOnce, startPostgres } from "../support/postgres.ts";
import { asJson, rowsOf, sampleAt } from "./samples.ts";
import { FORMATS, pinnedIn, tablesIn } from "./schemas.ts";
import { askIssuer, clickOn, openWorld, publishedKeys, SECRET, SHOP } from "./world.ts";

const byUser = { approver: "user" } as const;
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

  test("every table has a row, and every sealed value opens and moves to a new secret", async () => {
    const { storage, world } = await open(["n".repeat(32), SECRET]);
    const tables = tablesIn(pinnedIn(folder, `library.${dialect}.sql`).sql);
    const rows = await rowsOf(storage, tables);
    expect(tables.filter((table) => rows[table].length === 0)).toEqual([]);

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
    expect(await company.admin.feedback()).toMatchObject([{ task: "Gift wrap", clientId: world.agent.clientId }]);
    expect(await company.providerToken("alice")).toBe("first-token");
    const cookie = held.joinedCookies.map((pair) => pair.join("=")).join("; ");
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
    const form = new URLSearchParams({ grant_type: "refresh_token", ...held.mcpClient });
    expect(await askIssuer(world, "token", form)).toMatchObject({ scope: "orders:read" });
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

    expect(await ada.approve(calls.settled, byUser)).toEqual(paid(2));
    expect(await ada.resume(calls.unheard)).toEqual(paid(3));
    expect(await ada.resume(calls.unknown)).toEqual({ status: "done", result: { found: 4 } });
    expect(world.runs).toEqual([]);
    for (const _ of [1, 2]) expect(await ada.approve(calls.pending, byUser)).toEqual(paid(1));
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

    for (const _ of [1, 2]) expect(await ada.approve(held.offerId, byUser)).toMatchObject({ status: "done" });
    expect(world.runs).toEqual(["pay_pending"]);
  });
}
