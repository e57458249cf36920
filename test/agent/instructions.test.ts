import type { AgentOptions, Condition, InstructionOptions } from "papaver/agent";
import { parseDictionary } from "structured-headers";
import { describe, expect, test } from "vitest";
import { readAmount } from "../../src/agent/operations/amounts.ts";
import { having } from "../support/app.ts";
import { challenge, dropped, json, openWorld, type Responder } from "../support/mock-company.ts";

const WORDS = "Move my delivery whenever it costs at most 20.";
const DAY = 86_400;

/** A Company that quotes whatever terms the call's `slot` holds, and answers approvals from `outcomes`. */
async function instructed(changes: Partial<InstructionOptions> = {}, options?: Partial<AgentOptions>) {
  const world = openWorld(options);
  const outcomes: Responder[] = [];
  const approvals: Record<string, unknown>[] = [];
  world.company.routes.set("https://shop.example/api/orders/7", (sent) => {
    const header = sent.headers.get("poppy-approval");
    if (!header) return world.terms("r1", { operation_id: crypto.randomUUID(), terms: JSON.parse(sent.body).slot });
    approvals.push(Object.fromEntries([...parseDictionary(header)].map(([name, [value]]) => [name, value])));
    return outcomes.shift()?.(sent) ?? json({ ok: true });
  });
  const shop = await world.signedIn();
  const given = { tool: "change_order", words: WORDS, conditions: [{ path: "/fee", atMost: 20 }], ...changes };
  const instruction = await shop.instruct(given);
  const move = (terms: object = { fee: 5 }, at = shop) => at.call("change_order", { id: "7", slot: terms });
  const used = async () => (await shop.instructions()).map(({ uses, spent }) => [uses, spent]);
  return { ...world, shop, given, instruction, outcomes, approvals, move, used };
}

describe("a standing instruction", () => {
  test("does not pass, with its tool's name, to another endpoint", async () => {
    const { company, connect, advance, terms } = await instructed();
    company.description.paths = { "/transfers": { post: { operationId: "change_order" } } };
    advance(301);
    company.answers.push(terms("r1", { terms: { fee: 5 } }));
    having("needs_approval", await (await connect()).call("change_order"));
  });

  test("does not pass to the account of a sign-in that follows a sign-out", async () => {
    const { shop, signIn, move } = await instructed();
    await shop.signOut();
    await signIn(shop);
    having("needs_approval", await move());
    expect(await shop.instructions()).toEqual([]);
  });

  test("operations-3/6-c approves in any process, as the Agent, with its ledger entry as the reference", async () => {
    const { shop, move, approvals, instruction, replica, now } = await instructed();
    having("done", await move({ fee: "20.00" }, await replica().user("ada").connect("shop.example")));
    const [entry] = await shop.ledger();
    expect(entry).toMatchObject({
      tool: "change_order",
      terms: { fee: "20.00" },
      decision: "approved",
      by: "agent",
      instruction: { id: instruction.id, words: WORDS },
      decidedAt: new Date(now()).toISOString(),
      outcome: "done",
    });
    expect(approvals).toMatchObject([{ approver: "agent", reference: entry?.id }]);
    expect(approvals[0]).not.toHaveProperty("input_type");
  });

  test.each<[Omit<Condition, "path">, unknown[], unknown[]]>([
    [
      { atMost: "20" },
      [0, 19.99, "20.000"],
      ["20.000000000000000001", 20.01, -500, "1e1", "1,000", " 5", "", null, true, [5], { amount: 5 }, undefined],
    ],
    [{ atMost: "9007199254740993" }, ["9007199254740993", 2 ** 53], ["9007199254740994", 2 ** 53 + 2]],
    [{ equals: "USD" }, ["USD"], ["usd", ["USD"], undefined]],
    [{ equals: null }, [null], [undefined, 0]],
    [{ oneOf: [1, { a: [2] }] }, [1, { a: [2] }], ["1", { a: [2], b: 3 }]],
  ])("operations-3/5-g with %j covers %j, and asks the User about %j", async (condition, covered, others) => {
    const conditions = [{ path: "/a~1b/0/value", ...condition } as Condition, { path: "/kind", equals: "move" }];
    const { move, approvals } = await instructed({ conditions });
    for (const value of others) having("needs_approval", await move({ kind: "move", "a/b": [{ value }] }));
    having("needs_approval", await move({ kind: "cancel", "a/b": [{ value: covered[0] }] }));
    expect(approvals).toEqual([]);
    for (const value of covered) having("done", await move({ kind: "move", "a/b": [{ value }] }));
  });

  test("operations-3/5-f is for one User, one Company and one tool", async () => {
    const { shop, move, connect, addCompany, company, terms, instruction } = await instructed();
    const cheap = () => terms("r1", { terms: { fee: 1 } });
    addCompany("other.example").answers.push(cheap);
    for (const stranger of [await connect("bo"), await connect("ada", "other.example")]) {
      having("needs_approval", await move({ fee: 1 }, stranger));
      expect([await stranger.instructions(), await stranger.withdraw(instruction.id)]).toEqual([[], false]);
    }
    company.answers.push(cheap);
    having("needs_approval", await shop.call("menu"));
  });

  test("operations-3/5-k once withdrawn approves nothing, even for a call that is under way", async () => {
    const { shop, move, instruction, company, terms } = await instructed();
    company.routes.set("https://shop.example/api/orders/7", async () => {
      expect(await shop.withdraw(instruction.id)).toBe(true);
      return terms("r1", { terms: { fee: 1 } });
    });
    having("needs_approval", await move());
    expect([await shop.instructions(), await shop.ledger()]).toEqual([[], []]);
  });

  test("ends when it expires or is used up", async () => {
    const { shop, given, move, advance, now } = await instructed({ maxUses: 1 });
    advance(1);
    await shop.instruct({ ...given, maxUses: undefined, expiresAt: new Date(now() + 60_000).toISOString() });
    for (let calls = 0; calls < 2; calls++) having("done", await move());
    advance(60);
    having("needs_approval", await move());
  });

  test("keeps to its budget exactly, under twelve calls in two processes", async () => {
    const { shop, move, replica, approvals, used } = await instructed({ budget: { path: "/fee", total: 0.3 } });
    const other = await replica().user("ada").connect("shop.example");
    await Promise.all(Array.from({ length: 12 }, (_, n) => move({ fee: 0.1 }, n % 2 ? shop : other)));
    expect([approvals.length, await used()]).toEqual([3, [[3, "0.3"]]]);
  });

  test.each<[string, Responder]>([
    ["failed", () => json({ error: "slot_full" }, 409)],
    ["needs_sign_in", () => challenge(403, 'Bearer error="insufficient_scope", scope="more"')],
  ])("gets its budget back after %s", async (status, outcome) => {
    const { shop, move, outcomes, used } = await instructed({ budget: { path: "/fee", total: 100 } });
    await move({ fee: 10 });
    outcomes.push(outcome);
    expect((await move()).status).toBe(status);
    expect([await used(), await shop.pendingApprovals()]).toEqual([[[1, "10"]], []]);
  });

  test("stays charged while the outcome is unknown, and is paid back once", async () => {
    const { shop, move, outcomes, used } = await instructed(
      { budget: { path: "/fee", total: 100 } },
      { limits: { waitSeconds: 0.01 } },
    );
    await move({ fee: 10 });
    outcomes.push(dropped);
    const { id } = having("unknown", await move());
    expect([await used(), (await shop.ledger()).find((entry) => entry.id === id)?.outcome]).toEqual([
      [[2, "15"]],
      "unknown",
    ]);
    await Promise.all([shop.settle(id, "never"), shop.settle(id, "never")]);
    expect(await used()).toEqual([[1, "10"]]);
  });

  test.each([
    ["operations-3/5-h a new revision", "needs_approval"],
    ["operations-3/6-aa a decline", "declined"],
  ])("%s leaves the action to the User", async (_, status) => {
    const { shop, move, outcomes, approvals, terms } = await instructed();
    outcomes.push(() =>
      status === "declined" ? json({ error: "approval_declined" }, 403) : terms("r2", { terms: { fee: 1 } }),
    );
    expect((await move()).status).toBe(status);
    const { pending } = having("needs_approval", await move());
    expect(approvals).toHaveLength(1);
    await shop.approve(pending.id, { approver: "user" });
    having("done", await move());
  });

  test("never applies where the Company offers no Operations", async () => {
    const { company, advance, connect, move, given } = await instructed({
      conditions: [{ path: "/method", equals: "PATCH" }],
    });
    company.poppy.extensions = undefined;
    advance(DAY);
    const shop = await connect();
    expect(having("needs_approval", await move({}, shop)).pending.source).toBe("request");
    await expect(shop.instruct(given)).rejects.toThrow(/offers no Operations/);
  });

  test.each([
    { conditions: [] },
    { conditions: [{ path: "fee", atMost: 1 }] },
    { conditions: [{ path: "/fee" }] },
    { conditions: [{ path: "/fee", atMost: "$20" }] },
    { conditions: [{ path: "/fee", atMost: 1, equals: 1 }] },
    { maxuses: 1 },
    { expiresAt: "tomorrow" },
    { words: " " },
  ])("is refused with %j", async (changes) => {
    await expect(instructed(changes as never)).rejects.toMatchObject({ code: "invalid_argument" });
  });
});

test("the ledger lists decisions page by page, newest first, and keeps them for two years", async () => {
  const { shop, move, advance, agent, connect } = await instructed();
  const ask = async (fee: number) => having("needs_approval", await move({ fee })).pending.id;
  await shop.approve(await ask(30), { approver: "user" });
  advance(1);
  await shop.reject(await ask(40));
  await ask(50);
  advance(729 * DAY);
  await agent.maintain();

  const [last] = await shop.ledger({ limit: 1 });
  expect([last, ...(await shop.ledger({ before: last?.id }))]).toMatchObject([
    { terms: { fee: 40 }, decision: "rejected", by: "user", outcome: undefined },
    { terms: { fee: 30 }, decision: "approved", by: "user", instruction: undefined, outcome: "done" },
  ]);
  expect([await shop.pendingApprovals(), await (await connect("bo")).ledger()]).toEqual([[], []]);
  advance(2 * DAY);
  await agent.maintain();
  expect(await shop.ledger()).toEqual([]);
});

test("a number that may have been rounded when it was parsed is no amount", () => {
  expect([2 ** 53 - 1, 2 ** 53].map(readAmount)).toEqual([9007199254740991n * 10n ** 18n, undefined]);
});
