import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { noodles } from "../../src/lab/noodles/index.ts";
import { Copies, MAX_COPIES } from "../../src/lab/store/copies.ts";
import { mediatedSignIn } from "../../src/lab/store/mediated.ts";
import { fateOf, note } from "../../src/lab/store/record.ts";
import { DAY, HOUR } from "../../src/protocol/time.ts";
import { describeWithPostgres, type Postgres, startPostgres } from "../support/postgres.ts";
import type { RawUser } from "../support/raw-agent.ts";
import { testStore } from "./store-support.ts";
import { firstOrder, propose, quantityOf } from "./support.ts";

const MEDIATED = "https://personalagentprotocol.org/grant/mediated-sign-in";
const gyozaOf = async (user: RawUser) => quantityOf(await firstOrder(user), "gyoza");
const { update } = Copies.prototype;

/** Puts `instead` in the place of the write of the next `run`, which comes after the read that checks its terms. */
function interceptRun(instead: (write: () => Promise<unknown>) => Promise<unknown>) {
  vi.spyOn(Copies.prototype, "read").mockImplementation(function (this: Copies<unknown>, id) {
    return update.call(this, id as string, ({ state }) => state);
  });
  return vi.spyOn(Copies.prototype, "update").mockImplementationOnce(function (this: Copies<unknown>, ...args) {
    return instead(() => update.apply(this, args));
  });
}

afterEach(() => void vi.restoreAllMocks());

function copies(newDatabase: () => string | Promise<string>) {
  const open = async () => testStore(noodles, { db: await newDatabase() });

  test("a change shows in the browser that signed the Agent in, after a logout too, and in no other", async () => {
    const { origin, customer } = await open();
    const [user, other] = [await customer(), await customer()];
    await (await propose(user)).approve();
    await user.browser.submit(await user.browser.open(`${origin}/logout`));
    expect((await user.browser.submit(await user.browser.open(`${origin}/login`))).html).toContain("1 × Gyoza");
    expect((await other.browser.open(origin)).html).not.toContain("1 × Gyoza");
    expect([await gyozaOf(user), await gyozaOf(other)]).toEqual([1, 0]);
  });

  test("a copy lasts while it is used, and starts again after 24 idle hours", async () => {
    const { origin, customer, time } = await open();
    const user = await customer();
    await (await propose(user)).approve();
    const shownAfter = async (idle: number) => {
      time.now += idle;
      const { html } = await user.browser.open(origin);
      return [html.includes("ines-1001"), html.includes("1 × Gyoza")];
    };
    expect(await shownAfter(DAY - 1)).toEqual([true, true]);
    expect(await shownAfter(DAY - 1)).toEqual([true, true]);
    expect(await shownAfter(DAY)).toEqual([true, false]);
  });

  test("of two operations on one order that both reach the write, one is asked for again", async () => {
    const user = await (await open()).customer();
    const quotes = [await propose(user), await propose(user)];
    const second = Promise.withResolvers<void>();
    interceptRun((write) => second.promise.then(write)).mockImplementationOnce(function (
      this: Copies<unknown>,
      ...args
    ) {
      second.resolve();
      return update.apply(this, args);
    });
    const replies = await Promise.all(quotes.map(({ approve }) => approve()));
    expect(replies.map(({ body }) => body.error ?? "done").sort()).toEqual(["approval_required", "done"]);
    expect(await gyozaOf(user)).toBe(1);
  });

  test("a write whose answer was lost is recovered as done", async () => {
    const { customer, faults } = await open();
    const user = await customer();
    const { approve } = await propose(user);
    interceptRun((write) => write().then(() => Promise.reject("The connection dropped.")));
    expect((await approve()).status).toBe(503);
    expect(quantityOf((await approve()).body, "gyoza")).toBe(1);
    expect([await gyozaOf(user), faults.splice(0)]).toEqual([1, ["The connection dropped."]]);
  });

  test("a write that has not arrived is recovered as never, and can then no longer land", async () => {
    const { customer, faults } = await open();
    const user = await customer();
    const { approve } = await propose(user);
    let arriveLate = async (): Promise<unknown> => undefined;
    interceptRun((write) => {
      arriveLate = write;
      return Promise.reject("It timed out.");
    });
    expect((await approve()).status).toBe(503);
    expect((await approve()).body.error).toBe("not_performed");
    await expect(arriveLate()).rejects.toMatchObject({ code: "not_performed" });
    expect([await gyozaOf(user), faults.splice(0)]).toEqual([0, ["It timed out."]]);
  });

  test("racing writes all count, and copies are bounded in size and number", async () => {
    const { database, time } = await open();
    const db = await database.open();
    const counters = new Copies(db, { subdomain: "t", seed: () => ({ count: 0, text: "" }) }, () => time.now);
    await Promise.all(Array.from({ length: 20 }, () => counters.update("a", ({ state }) => state.count++)));
    const overfill = counters.update("a", ({ state }) => Object.assign(state, { text: "x".repeat(300_000) }));
    await expect(overfill).rejects.toMatchObject({ code: "copy_full" });
    expect(await counters.read("a")).toEqual({ count: 20, text: "" });

    const idsAfterMany = async (revision: string) => {
      const row = { store: "t", revision, state: "{}", record: "{}", used_at: ++time.now };
      const rows = Array.from({ length: MAX_COPIES }, (_, index) => ({ ...row, id: revision + index }));
      await db.all(db.build.insertInto("lab_copies").values(rows));
      time.now++;
      await counters.read(`after ${revision}`);
      const ids = (await db.all(db.build.selectFrom("lab_copies").select("id"))).map(({ id }) => id);
      return [ids.length, ids.includes("a")];
    };
    expect(await idsAfterMany("seed-")).toEqual([MAX_COPIES + 1, true]);
    expect(await idsAfterMany("changed-")).toEqual([2 * MAX_COPIES, false]);
  });

  test("/sessions shows a visitor their own Sessions, with the steps before the sign-in, for a day", async () => {
    const { origin, customer, visitor, time } = await open();
    const [user, other, stranger] = [await visitor(), await customer(), await visitor()];
    const page = async ({ browser }: RawUser) => (await browser.open(`${origin}/sessions`)).html;
    await stranger.call("GET /slots");
    await user.call("GET /menu");
    await page(user);
    await user.signIn();
    await (await propose(user)).approve();
    expect(await page(user)).toMatch(/§ 7<.*?\bmenu\b.*Operations 4.*change_order was performed/s);
    expect(await page(user)).not.toContain("delivery_slots");
    await propose(user, { add: [{ item_id: "pizza", quantity: 1 }] });
    expect(await page(user)).toContain("Refused:</strong> <bdi>change_order: ");
    for (const each of [other, stranger]) expect(await page(each)).toContain("No Session yet");

    for (let count = 0; count < 50; count++) await user.call("GET /menu");
    expect((await page(user)).split("Sign-ins")[0]?.match(/<time/g)).toHaveLength(100);
    time.now += 24 * HOUR;
    expect(await page(user)).toContain("No Session yet");
  });

  test("/sessions shows each sign-in, from consent to revocation, only to the visitor whose account it opened", async () => {
    const { origin, customer, visitor } = await open();
    const [user, other, stranger] = [await customer(), await visitor(), await visitor()];
    await other.signIn({ scope: "orders:read" });
    const steps = async ({ browser }: RawUser) =>
      [...(await browser.open(`${origin}/sessions`)).html.matchAll(/§ ([\d.]+)<.*?<bdi>([^<]+)/gs)].map(
        ([, section, message]) => `${section} ${message}`,
      );
    const signIn = (scopes: unknown) => [
      expect.stringContaining("4.2 Asked for consent"),
      scopes,
      "4.2 Ended the sign-in with tokens",
    ];
    await user.refresh();
    await user.revoke();
    expect(await steps(user)).toEqual([
      ...signIn(expect.stringContaining("orders:write")),
      "4.4 Refreshed an access token",
      "4.6 Revoked a sign-in and all its tokens",
    ]);
    expect(await steps(other)).toEqual(signIn("4.2 The customer allowed orders:read"));
    expect(await steps(stranger)).toEqual([]);
  });

  test("a tagged address opens that browser's copy, and only that browser sees the code", async () => {
    const { origin, customer, visitor } = await open();
    const [owner, other, user] = [await customer(), await customer(), await visitor()];
    await (await propose(owner)).approve();
    const find = async ({ browser }: RawUser, pattern: RegExp) =>
      pattern.exec((await browser.open(`${origin}/for-agents`)).html)?.[1];
    const email = await find(owner, /<code>(ines\+[^<]+)</);
    const start = await user.token({ grant_type: MEDIATED, email, password: "extra-nori", scope: "orders:read" });
    const CODE = /<code>(\d{6})</;
    expect([await find(other, CODE), await find(user, CODE)]).toEqual([undefined, undefined]);
    await user.token({
      grant_type: MEDIATED,
      sign_in_id: start.body.sign_in_id,
      one_time_code: await find(owner, CODE),
    });
    expect(await gyozaOf(user)).toBe(1);
  });
}

describe("visitors' copies on SQLite", () => copies(() => ":memory:"));

describeWithPostgres("visitors' copies on PostgreSQL", () => {
  let server: Postgres;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server?.stop());
  copies(() => server.createDatabase());
});

test("the record of operations is bounded, and knows when it has gaps", () => {
  const record = { entries: [], hasGaps: false };
  for (let id = 0; id < 200; id++) note(record, `${id}`, { outcome: "never" });
  expect(record.hasGaps).toBe(false);
  note(record, "200", { outcome: "never" });
  expect([record.hasGaps, fateOf(record, "0"), fateOf(record, "1")]).toEqual([true, undefined, { outcome: "never" }]);
});

test("in public mode the code for a plain address goes to its Agent alone", async () => {
  const deliver = vi.fn();
  const ines = { id: "ines", name: "Ines", email: "ines@noodles.example", password: "p" };
  const { check, sendCode } = mediatedSignIn([ines], { deliver } as never, false);
  const [first, second] = ["https://a.example/c", "https://b.example/c"].map((clientId) => ({ clientId }) as never);
  const { id } = (await check(ines, first as never)) as { id: string };
  expect(await check(ines, second as never)).not.toMatchObject({ id });
  expect(await sendCode?.(id, "123456", first as never)).toContain("123456");
  expect(deliver).not.toHaveBeenCalled();
});
