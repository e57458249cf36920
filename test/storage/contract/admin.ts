import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../../src/protocol/time.ts";
import { CompanyStore, KEEP_FEEDBACK } from "../../../src/storage/company/index.ts";
import { AWKWARD, NOW, noise, type Replicas, subjectOf } from "./subject.ts";

const REVISION = { id: "r", input: {}, summary: "", terms: {}, basis: 7, expiresAt: NOW + MINUTE };
const NOTHING = { grants: 0, sessions: 0, operations: 0, conversations: 0, feedback: 0 };

/** Gives a function that claims the proposal. */
async function propose({ operations }: CompanyStore, id: string, account: string, userId = account) {
  const owner = { clientId: "c", userId, account, channel: "api" };
  await operations.proposeOperation(id, owner, "act", REVISION);
  const seen = { id, owner, action: "act", revision: REVISION, state: "proposed" } as const;
  const approval = { operation_id: id, revision: "r", approver: "user" } as const;
  return { seen, claim: () => operations.claimOperation(seen, approval, NOW, NOW + MINUTE) };
}

export function adminContract(replicas: Replicas) {
  test("a block of any length keeps its time and reason, and is one Company's", async () => {
    const { store, replica, stranger } = subjectOf(replicas, CompanyStore);
    const block = { agent: noise(4000), reason: AWKWARD, created_at: NOW };
    await store.admin.block(block);
    expect(await replica.admin.block({ ...block, reason: null, created_at: NOW + 1 })).toEqual(block);
    expect([await stranger.admin.listBlocks(), await stranger.admin.unblock(block.agent)]).toEqual([[], false]);
    expect(await replica.admin.listBlocks()).toEqual([block]);
    expect([await store.admin.unblock(block.agent), await store.admin.unblock(block.agent)]).toEqual([true, false]);
  });

  test("the oldest feedback makes room, though never another Company's, and the rest is swept", async () => {
    const { store, stranger } = subjectOf(replicas, CompanyStore);
    const report = (age: number) => ({
      client_id: "c",
      user_id: "u",
      account: null,
      report: "{}",
      created_at: NOW - age,
    });
    await stranger.admin.keepReport(report(9), 2);
    for (const age of [2, 1, 0]) await store.admin.keepReport(report(age), 2);
    expect(await store.admin.listReports(9)).toEqual([report(0), report(1)]);
    await store.sweep(NOW + KEEP_FEEDBACK);
    expect(await store.admin.listReports(9)).toEqual([report(0)]);
    expect(await stranger.admin.listReports(9)).toEqual([report(9)]);
  });

  test("of an erasure and a claim that race, exactly one wins", async () => {
    const { store, replica } = subjectOf(replicas, CompanyStore);
    for (const delay of [0, 1, 3]) {
      const name = `n${delay}`;
      const { claim } = await propose(store, name, name);
      const erasing = replica.erasure.erase(name, ["counter"], NOW);
      // Each moves the claim further into the erasure's statements.
      for (let step = 0; step < delay; step++) await store.operations.findOperation(name);
      const [isClaimed, erased] = await Promise.all([claim(), erasing]);
      expect(erased).toMatchObject(isClaimed ? { unsettled: [name] } : { counts: { operations: 1 } });
      expect((await store.operations.findOperation(name))?.state).toBe(isClaimed ? "running" : undefined);
    }
  });

  test("an erasure takes a provider's tokens and counters, and counts nobody who was erased before", async () => {
    const { store, stranger, rows } = subjectOf(replicas, CompanyStore);
    for (const account of ["a", "b"]) {
      // Both came through one ordinary MCP client, which has no User IDs.
      const { seen, claim } = await propose(store, account, account, "");
      await claim();
      await store.operations.settleOperation(seen, { kind: "done", result: account }, NOW);
      await store.providerTokens.saveTokens(account, `of ${account}`, NOW + HOUR);
    }
    await store.traffic.count(["a", "b", "c"], NOW, MINUTE);
    expect(await stranger.erasure.erase("a", ["a"], NOW)).toEqual({ counts: NOTHING });
    for (const account of ["a", "b"]) {
      expect(await store.erasure.erase(account, [account], NOW)).toMatchObject({
        counts: { ...NOTHING, operations: 1 },
        providerTokens: { account, sealed: `of ${account}` },
      });
    }
    expect((await store.operations.findOperation("a"))?.outcome).toEqual({ kind: "done" });
    expect([await rows("papaver_provider_tokens"), await rows("papaver_counters")]).toEqual([0, 1]);
  });
}
