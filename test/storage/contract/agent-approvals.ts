import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../../src/protocol/time.ts";
import type { ApprovalRow, Claim } from "../../../src/storage/agent/approvals.ts";
import { AgentStore } from "../../../src/storage/agent/index.ts";
import { AWKWARD, NOW, type Replicas, subjectOf, winners } from "./subject.ts";

const UNTIL = NOW + MINUTE;
const PENDING = {
  tool: "order",
  state: "pending",
  sealed: "terms",
  lease: null,
  lease_until: 0,
  created_at: NOW,
  decided_at: null,
  forget_at: NOW + DAY,
} as const;

const claim = ({ approvals }: AgentStore, row: ApprovalRow, lease = "lease", more: Partial<Claim> = {}) =>
  approvals.claimApproval(row, {
    sealed: "request",
    lease,
    lease_until: UNTIL,
    decided_at: NOW,
    byAgent: false,
    ...more,
  });

export function approvalContract(replicas: Replicas) {
  async function pending() {
    const subject = subjectOf(replicas, AgentStore);
    const { approvals, links } = subject.store;
    const user = await links.userIdAt("ann", "shop");
    async function add(id: string, changes: Partial<ApprovalRow> = {}) {
      const row = { ...PENDING, id, user_id: user, ...changes };
      await approvals.addApproval(row);
      return row;
    }
    const read = async () => (await approvals.findApproval(user, "first")) as ApprovalRow;
    return { ...subject, approvals, user, add, read, first: await add("first") };
  }

  test("a User's rows are listed by state and tool, oldest first", async () => {
    const { approvals, user, add, first } = await pending();
    const older = await add("older", { created_at: NOW - 1, tool: AWKWARD });
    await add("settled", { state: "settled" });
    await add("theirs", { user_id: "other" });
    expect(await approvals.listApprovals(user, "pending")).toEqual([older, first]);
    expect(await approvals.listApprovals(user, "pending", AWKWARD)).toEqual([older]);
    expect(await approvals.findApproval(user, "theirs")).toBeUndefined();
  });

  test("of twenty claims of one row, one wins", async () => {
    const { race, first, read } = await pending();
    const won = winners(await race((each, n) => claim(each, first, `l${n}`)));
    expect(won).toHaveLength(1);
    expect(await read()).toEqual({
      ...first,
      state: "sent",
      sealed: "request",
      lease: `l${won[0]}`,
      lease_until: UNTIL,
      decided_at: NOW,
      forget_at: null,
    });
  });

  test("of twenty claims of different rows of one tool, one wins", async () => {
    const { race, add, approvals, user, first } = await pending();
    await race((_, n) => add(`row${n}`));
    expect(winners(await race((each, n) => claim(each, { ...first, id: `row${n}` })))).toHaveLength(1);
    expect(await approvals.listApprovals(user, "sent")).toHaveLength(1);
  });

  test("of twenty writes and claims of one tool, one wins, and a write that loses leaves no row", async () => {
    const { race, approvals, user, first } = await pending();
    const write = (n: number): ApprovalRow => ({ ...first, id: `write${n}`, state: "sent", forget_at: null });
    const won = winners(await race((each, n) => (n === 9 ? claim(each, first) : each.approvals.addSent(write(n)))));
    expect(won).toHaveLength(1);
    expect(await approvals.listApprovals(user, "sent")).toMatchObject(
      won.map((n) => (n === 9 ? { id: "first" } : write(n))),
    );
    expect(await approvals.listApprovals(user, "pending")).toEqual(won[0] === 9 ? [] : [first]);
  });

  test("a sent row blocks only its own User's tool, and only until it is settled", async () => {
    const { store, approvals, add, first } = await pending();
    await claim(store, first);
    const second = await add("second");
    expect(await claim(store, second)).toBe(false);
    expect(await claim(store, await add("tool", { tool: "other" }))).toBe(true);
    expect(await claim(store, await add("user", { user_id: await store.links.userIdAt("bob", "shop") }))).toBe(true);
    await approvals.settleApproval(first, "settled", "done", NOW);
    expect([await claim(store, first), await claim(store, second)]).toEqual([false, true]);
  });

  test("a move needs the state and the lease that the caller saw", async () => {
    const { store, approvals, race, first, read } = await pending();
    expect(await approvals.moveApproval(first, { sealed: "revised" })).toBe(true);
    await claim(store, first);
    const sent = await read();
    expect(await approvals.moveApproval({ ...sent, state: "pending" }, { state: "settled" })).toBe(false);
    expect(winners(await race((each, n) => each.approvals.moveApproval(sent, { lease: `l${n}` })))).toHaveLength(1);
    expect((await read()).state).toBe("sent");
  });

  test("only a sent row is settled, and of twenty outcomes the first stays", async () => {
    const { store, approvals, race, first, read } = await pending();
    expect(await approvals.settleApproval(first, "settled", "early", NOW)).toBe(false);
    await claim(store, first);
    const won = winners(await race((each, n) => each.approvals.settleApproval(first, "settled", `${n}`, NOW)));
    expect(won).toHaveLength(1);
    expect(await read()).toMatchObject({ state: "settled", sealed: `${won[0]}`, forget_at: NOW });
  });

  test("a contest ends for one User and tool", async () => {
    const { store, approvals, user, add, first, read } = await pending();
    await claim(store, first);
    await approvals.settleApproval(first, "contested", "declined", NOW);
    await add("second");
    await approvals.endContest("other", "order");
    await approvals.endContest(user, "other");
    expect((await read()).state).toBe("contested");
    await approvals.endContest(user, "order");
    expect((await approvals.listApprovals(user, "settled")).map(({ id }) => id)).toEqual(["first"]);
  });

  test("while a tool is contested, only the User's claim wins", async () => {
    const { store, add, first } = await pending();
    await add("declined", { state: "contested" });
    expect([await claim(store, first, "one", { byAgent: true }), await claim(store, first)]).toEqual([false, true]);
  });

  test("decided rows are listed newest first, in pages that lose none of one moment", async () => {
    const { approvals, user, add } = await pending();
    const a = await add("a", { decided_at: NOW });
    const b = await add("b", { decided_at: NOW });
    const old = await add("c", { decided_at: NOW - 1 });
    await add("theirs", { decided_at: NOW, user_id: "other" });
    expect([await approvals.listDecided(user, 1), await approvals.listDecided(user, 9, b)]).toEqual([[b], [a, old]]);
  });

  async function instructed() {
    const subject = await pending();
    const { instructions } = subject.approvals;
    const seen = { id: "rule", user_id: subject.user, tool: AWKWARD, sealed: "unused", version: 0, created_at: NOW };
    await instructions.addInstruction(seen);
    const charging = (store: AgentStore, row: ApprovalRow, sealed: string) =>
      claim(store, row, sealed, { byAgent: true, charge: { seen, sealed } });
    return { ...subject, instructions, seen, charging, rule: () => instructions.findInstruction(subject.user, "rule") };
  }

  test("an instruction is listed, changed and withdrawn only by its Agent and User", async () => {
    const { instructions, stranger, user, seen, rule } = await instructed();
    const theirs = stranger.approvals.instructions;
    expect([
      await theirs.listInstructions(user),
      await instructions.listInstructions("other"),
      await instructions.listInstructions(user, "order"),
    ]).toEqual([[], [], []]);
    expect([
      await theirs.reviseInstruction(seen, "x"),
      await theirs.withdrawInstruction(user, "rule"),
      await instructions.withdrawInstruction("other", "rule"),
    ]).toEqual([false, false, false]);
    expect(await instructions.listInstructions(user, AWKWARD)).toEqual([seen]);
    expect([await instructions.withdrawInstruction(user, "rule"), await rule()]).toEqual([true, undefined]);
  });

  test("of twenty claims and changes that saw one version of an instruction, one wins", async () => {
    const { race, add, approvals, user, seen, charging, rule } = await instructed();
    const rows = await race((_, n) => add(`row${n}`, { tool: `tool${n}` }));
    const isClaim = (n: number) => n % 3 !== 2;
    const won = winners(
      await race((each, n) =>
        isClaim(n)
          ? charging(each, rows[n] as ApprovalRow, `${n}`)
          : each.approvals.instructions.reviseInstruction(seen, `${n}`),
      ),
    );
    expect(won).toHaveLength(1);
    expect(await rule()).toMatchObject({ sealed: `${won[0]}`, version: 1 });
    expect((await approvals.listApprovals(user, "sent")).map(({ id }) => id)).toEqual(
      won.filter(isClaim).map((n) => `row${n}`),
    );
  });

  test("a claim that loses charges nothing, and one on a withdrawn instruction loses", async () => {
    const { store, add, first, instructions, user, seen, charging, rule } = await instructed();
    await claim(store, first);
    expect([await charging(store, first, "again"), await rule()]).toEqual([false, seen]);
    await instructions.withdrawInstruction(user, "rule");
    expect(await charging(store, await add("second", { tool: "other" }), "late")).toBe(false);
  });

  test("a row is swept when its time has passed, but never while it is sent", async () => {
    const { store, add, first, rows, read } = await pending();
    await add("second");
    await claim(store, first);
    await store.sweep(NOW + DAY);
    expect(await rows("papaver_agent_approvals")).toBe(2);
    await store.sweep(NOW + 9999 * DAY);
    expect([await rows("papaver_agent_approvals"), (await read()).state]).toEqual([1, "sent"]);
  });

  test("another Agent can neither see, change nor sweep a row", async () => {
    const { stranger, user, first, read } = await pending();
    expect(await stranger.approvals.findApproval(user, "first")).toBeUndefined();
    expect([await claim(stranger, first), await stranger.approvals.moveApproval(first, { sealed: "x" })]).toEqual([
      false,
      false,
    ]);
    await stranger.sweep(NOW + 2 * DAY);
    expect(await read()).toEqual(first);
  });
}
