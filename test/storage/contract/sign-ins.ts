import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../src/protocol/time.ts";
import { CompanyStore } from "../../../src/storage/company/index.ts";
import { AWKWARD, NOW, type Replicas, subjectOf, winners } from "./subject.ts";

const REQUEST = { query: AWKWARD };
const END = NOW + MINUTE;
const PENDING = {
  hash: "h",
  state: "pending",
  clientId: "client",
  content: REQUEST,
  isRedeemed: false,
  expiresAt: END,
};
const CONSENT = { clientId: "client", clientName: AWKWARD, account: "007", scopes: ["read"] };
const GRANT = { ...CONSENT, id: "grant", createdAt: NOW, expiresAt: NOW + DAY };
const TOKENS = { refreshHash: "r", accessHash: "a", accessScopes: ["read"], accessExpiresAt: NOW + HOUR };

export function pendingSignInContract(replicas: Replicas) {
  async function opened() {
    const subject = subjectOf(replicas, CompanyStore);
    await subject.store.signIns.openSignIn("h", "client", REQUEST, END, "code");
    const read = () => subject.replica.signIns.findSignIn("hash", "h");
    return { ...subject, signIns: subject.store.signIns, grants: subject.store.grants, read };
  }

  test("a sign-in is found by its hash and by its user code", async () => {
    const { signIns, read } = await opened();
    expect([await read(), await signIns.findSignIn("user_code", "code")]).toEqual([PENDING, PENDING]);
    expect(await signIns.findSignIn("hash", "code")).toBeUndefined();
  });

  test("of twenty sign-ins with one user code, one is kept, and any number may have none", async () => {
    const { race } = await opened();
    expect(winners(await race((each, n) => each.signIns.openSignIn(`a${n}`, "client", {}, END, "same")))).toHaveLength(
      1,
    );
    expect(winners(await race((each, n) => each.signIns.openSignIn(`b${n}`, "client", {}, END)))).toHaveLength(20);
  });

  test("of twenty decisions, one wins, and it is the one recorded", async () => {
    const { race, read } = await opened();
    const decision = (n: number) => (n % 3 === 2 ? undefined : { ...CONSENT, account: `a${n}` });
    const won = winners(await race((each, n) => each.signIns.decideSignIn("h", decision(n), NOW)));
    expect(won).toHaveLength(1);
    const content = decision(Number(won[0]));
    expect(await read()).toMatchObject(content ? { state: "approved", content } : { state: "denied" });
  });

  test("only an approved sign-in can be redeemed", async () => {
    const { signIns, grants, read } = await opened();
    await signIns.openSignIn("denied", "client", REQUEST, END);
    await signIns.decideSignIn("denied", undefined, NOW);
    for (const hash of ["h", "denied"]) {
      expect([await grants.findCode(hash, NOW), await grants.redeemCode(hash, GRANT, TOKENS, NOW)]).toEqual([
        undefined,
        false,
      ]);
    }
    await signIns.decideSignIn("h", CONSENT, NOW);
    expect(await grants.redeemCode("h", GRANT, TOKENS, NOW)).toBe(true);
    expect((await read())?.isRedeemed).toBe(true);
  });

  test("a sign-in is extended once", async () => {
    const { signIns, read } = await opened();
    await signIns.extendOnce("h", NOW, NOW + HOUR);
    await signIns.extendOnce("h", NOW, NOW + DAY);
    expect((await read())?.expiresAt).toBe(NOW + HOUR);
  });

  test("of twenty polls, one is in time, and an early one does not delay the next", async () => {
    const { signIns, race } = await opened();
    expect(winners(await race((each) => each.signIns.recordPoll("h", NOW, NOW - 5)))).toHaveLength(1);
    expect([await signIns.recordPoll("h", NOW + 4, NOW - 1), await signIns.recordPoll("h", NOW + 5, NOW)]).toEqual([
      false,
      true,
    ]);
  });

  test("twenty attempts at once each get their own number", async () => {
    const { race } = await opened();
    const numbers = await race((each) => each.signIns.countAttempt("h", NOW));
    expect(new Set(numbers)).toEqual(new Set(Array.from({ length: 20 }, (_, n) => n + 1)));
  });

  test("twenty guesses that are taken back leave no count, and none is taken from a later window", async () => {
    const { store, race } = await opened();
    const turns = await race((each) => each.traffic.count(["guesses"], NOW, MINUTE));
    await race((each, n) => Promise.all((turns[n] ?? []).map((turn) => each.traffic.uncount(turn))));
    expect(await store.traffic.count(["guesses"], NOW, MINUTE)).toMatchObject([{ count: 1 }]);
    await store.traffic.count(["guesses"], END, MINUTE);
    await store.traffic.uncount({ key: "guesses", count: 1, expires_at: END });
    expect(await store.traffic.count(["guesses"], END, MINUTE)).toMatchObject([{ count: 2 }]);
  });

  test("nothing changes it after its expiry, or for another Company", async () => {
    const { store, stranger, read } = await opened();
    for (const [{ signIns }, now] of [
      [store, END],
      [stranger, NOW],
    ] as const) {
      await signIns.extendOnce("h", now, NOW + DAY);
      const changes = [
        signIns.decideSignIn("h", CONSENT, now),
        signIns.recordPoll("h", now, now),
        signIns.countAttempt("h", now),
      ];
      expect(winners(await Promise.all(changes))).toEqual([]);
    }
    expect([await read(), await stranger.signIns.findSignIn("user_code", "code")]).toEqual([PENDING, undefined]);
    expect(await stranger.signIns.openSignIn("h", "client", REQUEST, END, "code")).toBe(true);
  });
}
