import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../../src/protocol/time.ts";
import { CompanyStore } from "../../../src/storage/company/index.ts";
import type { OperationRecord } from "../../../src/storage/company/operations.ts";
import { AWKWARD, NOW, noise, type Replicas, subjectOf, winners } from "./subject.ts";

const OWNER = { clientId: "https://agent.example/client.json", userId: "u", account: "a", channel: "api" };
const REVISION = {
  id: "r",
  input: { [AWKWARD]: [null, 1.5] },
  summary: AWKWARD,
  terms: { note: AWKWARD },
  basis: 7,
  expiresAt: NOW + MINUTE,
};
const SEEN: OperationRecord = { id: "op", owner: OWNER, action: "change_order", revision: REVISION, state: "proposed" };
const APPROVAL = { operation_id: "op", revision: "r", approver: "user" } as const;
const DONE = { kind: "done", result: AWKWARD } as const;
const LEASE = NOW + 20_000;

function claim({ operations }: CompanyStore, seen = SEEN, now = NOW) {
  return operations.claimOperation(seen, APPROVAL, now, LEASE);
}

export function operationContract(replicas: Replicas) {
  async function proposed() {
    const subject = subjectOf(replicas, CompanyStore);
    const { operations } = subject.store;
    await operations.proposeOperation("op", OWNER, SEEN.action, REVISION);
    const read = async () => (await subject.replica.operations.findOperation("op")) as OperationRecord;
    return { ...subject, operations, read };
  }

  async function claimed() {
    const subject = await proposed();
    await claim(subject.store);
    return subject;
  }

  test("a proposal is read back as it was made, however large or bare", async () => {
    const { operations, read } = await proposed();
    expect(await read()).toEqual(SEEN);
    const owner = { ...OWNER, account: undefined };
    const revision = { ...REVISION, input: { text: noise(1024).repeat(1024) }, summary: undefined, basis: undefined };
    await operations.proposeOperation("large", owner, SEEN.action, revision);
    expect(await operations.findOperation("large")).toEqual({ ...SEEN, id: "large", owner, revision });
    expect(await operations.findOperation(AWKWARD)).toBeUndefined();
  });

  test("of twenty claims, one wins, and its approval is the one recorded", async () => {
    const { race, read } = await proposed();
    const won = winners(
      await race((each, n) => each.operations.claimOperation(SEEN, { ...APPROVAL, reference: `${n}` }, NOW, LEASE)),
    );
    expect(won).toHaveLength(1);
    expect(await read()).toEqual({
      ...SEEN,
      claimedAt: NOW,
      state: "running",
      leaseUntil: LEASE,
      approval: { ...APPROVAL, reference: `${won[0]}` },
    });
  });

  test("of ten dismissals and ten claims, one wins, and only its approval is kept", async () => {
    const { race, read } = await proposed();
    const approval = (n: number) => ({ ...APPROVAL, receipt: { at: n, witnessed: false } });
    const won = winners(
      await race(({ operations }, n) =>
        n % 4 < 2
          ? operations.dismissOperation(SEEN, DONE, approval(n))
          : operations.claimOperation(SEEN, approval(n), NOW, LEASE),
      ),
    );
    expect(won).toHaveLength(1);
    const [n = -1] = won;
    expect(await read()).toMatchObject({ state: n % 4 < 2 ? "settled" : "running", approval: approval(n) });
  });

  test("a refused approval is kept as long as an outcome, with its revision's number", async () => {
    const { store, operations, read } = await proposed();
    await operations.reviseOperation(SEEN, { ...REVISION, id: "r2", number: 2 });
    await operations.dismissOperation(await read(), DONE, APPROVAL);
    await store.sweep(NOW + 29 * DAY);
    expect(await read()).toMatchObject({ state: "settled", approval: APPROVAL, revision: { number: 2 } });
  });

  test("a proposal's requester changes until it is claimed, and again once it is settled", async () => {
    const { store, operations, read } = await proposed();
    await operations.noteRequester(SEEN, AWKWARD);
    await claim(store);
    await operations.noteRequester(SEEN, "late");
    const running = await read();
    expect(running.requester).toBe(AWKWARD);
    await operations.settleOperation(running, DONE, NOW);
    await operations.noteRequester(running, "told");
    expect((await read()).requester).toBe("told");
  });

  test("of ten revisions and ten claims, one wins", async () => {
    const { race } = await proposed();
    const results = await race((each, n) =>
      n % 4 < 2 ? each.operations.reviseOperation(SEEN, { ...REVISION, id: `r${n}` }) : claim(each),
    );
    expect(winners(results)).toHaveLength(1);
  });

  test("only the latest revision can be claimed, up to its expiry", async () => {
    const { store, operations, read } = await proposed();
    const next = { ...REVISION, id: "next", terms: {}, expiresAt: NOW + 2 * MINUTE };
    await operations.reviseOperation(SEEN, next);
    const revised = await read();
    expect(revised.revision).toEqual(next);
    expect(await claim(store)).toBe(false);
    expect(await claim(store, revised, next.expiresAt + 1)).toBe(false);
    expect(await claim(store, revised, next.expiresAt)).toBe(true);
  });

  test("a row that nobody claimed cannot be settled, released or marked unknown", async () => {
    const { operations, read } = await proposed();
    const moves = [
      operations.settleOperation(SEEN, DONE, NOW),
      operations.releaseOperation(SEEN, NOW),
      operations.markUnknown(SEEN, NOW),
    ];
    expect(await Promise.all(moves)).toEqual([false, false, false]);
    expect(await read()).toEqual(SEEN);
  });

  test("of twenty outcomes the first stays, and nothing moves the row again", async () => {
    const { store, operations, race, read } = await claimed();
    const won = winners(
      await race((each, n) => each.operations.settleOperation(SEEN, { kind: "done", result: n }, NOW)),
    );
    expect(won).toHaveLength(1);
    const moves = [
      claim(store),
      operations.releaseOperation(SEEN, NOW),
      operations.markUnknown(SEEN, NOW),
      operations.reviseOperation(SEEN, REVISION),
    ];
    expect(winners(await Promise.all(moves))).toEqual([]);
    expect(await read()).toEqual({
      ...SEEN,
      claimedAt: NOW,
      state: "settled",
      approval: APPROVAL,
      outcome: { kind: "done", result: won[0] },
    });
  });

  test("an unknown row is never claimed or revised, but can be settled", async () => {
    const { store, operations, read } = await claimed();
    expect(await operations.markUnknown(SEEN, NOW)).toBe(true);
    expect([await claim(store), await operations.reviseOperation(SEEN, REVISION)]).toEqual([false, false]);
    expect(await operations.settleOperation(SEEN, DONE, NOW)).toBe(true);
    expect((await read()).outcome).toEqual(DONE);
  });

  test("a claim that is undone within its lease can be made again", async () => {
    const { store, operations, read } = await claimed();
    expect(await operations.unclaimOperation(SEEN, (await read()).leaseUntil ?? 0)).toBe(false);
    expect(await operations.unclaimOperation(SEEN, NOW)).toBe(true);
    expect(await read()).toMatchObject({ state: "proposed", approval: undefined, leaseUntil: undefined });
    expect([await claim(store), await claim(store)]).toEqual([true, false]);
  });

  test("a released row needs a new revision, which the old claim cannot touch", async () => {
    const { store, operations, read } = await claimed();
    expect(await operations.releaseOperation(SEEN, NOW)).toBe(true);
    expect(await read()).toMatchObject({ state: "proposed", approval: undefined, leaseUntil: undefined });
    expect([await claim(store), await claim(store, await read())]).toEqual([false, false]);
    await operations.reviseOperation(await read(), { ...REVISION, id: "next" });
    expect(await claim(store, await read())).toBe(true);
    expect([await operations.settleOperation(SEEN, DONE, NOW), await operations.releaseOperation(SEEN, NOW)]).toEqual([
      false,
      false,
    ]);
  });

  test("overdue rows are listed longest waiting first, until they are settled", async () => {
    const { operations } = await claimed();
    const second = { ...SEEN, id: "second" };
    for (const id of ["second", "unclaimed"]) await operations.proposeOperation(id, OWNER, SEEN.action, REVISION);
    await operations.claimOperation(second, APPROVAL, NOW, LEASE + 1);
    const overdue = async (now: number, limit = 9) => (await operations.listOverdue(now, limit)).map(({ id }) => id);
    expect([await overdue(LEASE - 1), await overdue(LEASE)]).toEqual([[], ["op"]]);
    await operations.markUnknown(SEEN, LEASE + 2);
    expect([await overdue(LEASE + 2), await overdue(LEASE + 2, 1)]).toEqual([["second", "op"], ["second"]]);
    await operations.settleOperation(second, DONE, NOW);
    expect(await overdue(NOW + DAY)).toEqual(["op"]);
  });

  test("an unsettled row is never swept, and a settled one after thirty days", async () => {
    const { store, operations, read } = await claimed();
    const later = NOW + 9999 * DAY;
    await store.sweep(later);
    expect(await operations.markUnknown(SEEN, NOW)).toBe(true);
    await store.sweep(later);
    expect(await operations.settleOperation(SEEN, DONE, later)).toBe(true);
    await store.sweep(later + 30 * DAY);
    expect(await read()).toBeDefined();
    await store.sweep(later + 30 * DAY + 1);
    expect(await read()).toBeUndefined();
  });

  test("a proposal is swept a day after it expired", async () => {
    const { store, read } = await proposed();
    await store.sweep(REVISION.expiresAt + DAY);
    expect(await read()).toBeDefined();
    await store.sweep(REVISION.expiresAt + DAY + 1);
    expect(await read()).toBeUndefined();
  });

  test("of twenty proposals for one request, one is kept, until it is settled and closed", async () => {
    const { operations, race, stranger } = await proposed();
    const request = { key: "key", requester: { name: AWKWARD } };
    await race((each, n) => each.operations.proposeOperation(`op${n}`, OWNER, SEEN.action, REVISION, request));
    const kept = (await operations.findRequested("key")) as OperationRecord;
    expect(kept).toEqual({ ...SEEN, id: kept.id, requester: request.requester });
    expect(winners(await race((each, n) => each.operations.findOperation(`op${n}`)))).toHaveLength(1);
    expect(await stranger.operations.findRequested("key")).toBeUndefined();

    expect(await operations.closeRequest(kept)).toBe(false);
    await operations.dismissOperation(kept, DONE);
    expect(await operations.closeRequest(kept)).toBe(true);
    await operations.proposeOperation("next", OWNER, SEEN.action, REVISION, request);
    expect((await operations.findRequested("key"))?.id).toBe("next");
    expect((await operations.findOperation(kept.id))?.outcome).toEqual(DONE);
  });

  test("of ten dismissals and ten claims, one wins", async () => {
    const { race, read } = await proposed();
    const won = winners(
      await race((each, n) => (n % 4 < 2 ? each.operations.dismissOperation(SEEN, DONE) : claim(each))),
    );
    expect(won).toHaveLength(1);
    expect((await read()).state).toBe(Number(won[0]) % 4 < 2 ? "settled" : "running");
  });

  test("a dismissal needs the latest revision", async () => {
    const { operations } = await proposed();
    await operations.reviseOperation(SEEN, { ...REVISION, id: "next" });
    expect(await operations.dismissOperation(SEEN, DONE)).toBe(false);
  });

  test("of twenty recorded approvals the first stays, and claims nothing", async () => {
    const { operations, race, read } = await proposed();
    const recorded = await race((each, n) =>
      each.operations.recordApproval(SEEN, { ...APPROVAL, reference: `${n}` }, NOW),
    );
    expect(winners(recorded)).toHaveLength(20);
    const first = await read();
    await operations.recordApproval(SEEN, APPROVAL, NOW);
    expect(first).toMatchObject({ state: "proposed", approval: { reference: expect.any(String) } });
    expect(await read()).toEqual(first);
  });

  test.for(["claim", "record"])("a decline that races with a %s is never followed by it", async (rival) => {
    const { race, read } = await proposed();
    const won = await race(({ operations }, n) => {
      if (n % 2 === 0) return operations.declineApproval(SEEN, { user: { reason: AWKWARD } });
      return rival === "claim"
        ? operations.claimOperation(SEEN, APPROVAL, NOW, LEASE)
        : operations.recordApproval(SEEN, APPROVAL, NOW);
    });
    const { revision, approval } = await read();
    expect(!!revision.declined).toBe(!approval);
    expect(won.filter((hasWon, n) => hasWon && n % 2 === (approval ? 0 : 1))).toEqual([]);
  });

  test("a recorded approval outlasts a claim that is undone", async () => {
    const { store, operations } = await proposed();
    await operations.recordApproval(SEEN, APPROVAL, NOW);
    expect([await claim(store), await operations.unclaimOperation(SEEN, NOW)]).toEqual([true, true]);
    expect(await operations.listRecorded(OWNER, SEEN.action, NOW)).toMatchObject([{ approval: APPROVAL }]);
  });

  test("an approval that races with a new revision is never recorded for it", async () => {
    const { operations, race, read } = await proposed();
    await race((each, n) =>
      n === 9
        ? each.operations.reviseOperation(SEEN, { ...REVISION, id: "next" })
        : each.operations.recordApproval(SEEN, APPROVAL, NOW),
    );
    expect([(await read()).approval, await operations.listRecorded(OWNER, SEEN.action, NOW)]).toEqual([undefined, []]);
  });

  test("recorded approvals are listed oldest first, until they are claimed or expire", async () => {
    const { store, operations } = await proposed();
    const list = async (now = NOW) => (await operations.listRecorded(OWNER, SEEN.action, now)).map(({ id }) => id);
    expect(await list()).toEqual([]);
    await operations.proposeOperation("z", OWNER, SEEN.action, REVISION);
    await operations.recordApproval({ ...SEEN, id: "z" }, APPROVAL, NOW);
    await operations.recordApproval(SEEN, APPROVAL, NOW + 1);
    await operations.recordApproval({ ...SEEN, id: "z" }, APPROVAL, NOW + 2);
    expect([await list(REVISION.expiresAt), await list(REVISION.expiresAt + 1)]).toEqual([["z", "op"], []]);
    await claim(store);
    expect([await list(), await operations.recordApproval(SEEN, APPROVAL, NOW)]).toEqual([["z"], false]);
  });

  test("a recorded approval is listed for its own Company, owner and action alone", async () => {
    const { operations, stranger } = await proposed();
    await operations.recordApproval(SEEN, APPROVAL, NOW);
    for (const change of [
      { clientId: "x" },
      { userId: "x" },
      { account: "x" },
      { account: undefined },
      { channel: "x" },
    ]) {
      expect(await operations.listRecorded({ ...OWNER, ...change }, SEEN.action, NOW)).toEqual([]);
    }
    expect(await operations.listRecorded(OWNER, "x", NOW)).toEqual([]);
    expect(await stranger.operations.listRecorded(OWNER, SEEN.action, NOW)).toEqual([]);
    const signedOut = { ...OWNER, account: undefined };
    await operations.proposeOperation("out", signedOut, SEEN.action, REVISION);
    await operations.recordApproval({ ...SEEN, id: "out" }, APPROVAL, NOW);
    expect(await operations.listRecorded(signedOut, SEEN.action, NOW)).toMatchObject([{ id: "out" }]);
  });

  test("another Company can neither see, claim nor sweep it", async () => {
    const { store, stranger } = await proposed();
    expect([await stranger.operations.findOperation("op"), await claim(stranger)]).toEqual([undefined, false]);
    await stranger.sweep(NOW + 99 * DAY);
    expect(await claim(store)).toBe(true);
    expect(await stranger.operations.listOverdue(NOW + DAY, 9)).toEqual([]);
  });
}
