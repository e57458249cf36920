import { expect, test } from "vitest";
import { MINUTE } from "../../../src/protocol/time.ts";
import { AgentStore } from "../../../src/storage/agent/index.ts";
import { AWKWARD, NOW, type Replicas, subjectOf, winners } from "./subject.ts";

const SIGN_IN = {
  id: "state",
  app_user: AWKWARD,
  state: "pending",
  sealed: "sealed",
  due_at: 0,
  expires_at: NOW + MINUTE,
} as const;
const GRANT = { id: "grant", sealed: "tokens" };
const UNTIL = NOW + MINUTE;

export function signInContract(replicas: Replicas) {
  async function begun() {
    const subject = subjectOf(replicas, AgentStore);
    await subject.store.signIns.saveSignIn(SIGN_IN);
    return { ...subject, signIns: subject.store.signIns };
  }

  test("a user's sign-ins are found and listed until they expire, and then swept", async () => {
    const { store, signIns, rows } = await begun();
    const sooner = { ...SIGN_IN, id: "z", expires_at: NOW + 1 };
    await signIns.saveSignIn(sooner);
    await signIns.saveSignIn({ ...SIGN_IN, id: "other", app_user: "other" });
    expect(await signIns.listSignIns(AWKWARD, NOW)).toEqual([sooner, SIGN_IN]);
    expect(await signIns.listSignIns(AWKWARD, NOW + 1)).toEqual([SIGN_IN]);
    expect([await signIns.findSignIn("z", NOW), await signIns.findSignIn("z", NOW + 1)]).toEqual([sooner, undefined]);
    await store.sweep(NOW + 2);
    expect(await rows("papaver_agent_sign_ins")).toBe(2);
  });

  test("of twenty callbacks, one takes the sign-in, which then ends once", async () => {
    const { signIns, race } = await begun();
    await signIns.endSignIn("state", "early", UNTIL);
    expect(winners(await race((each) => each.signIns.takeSignIn("state", UNTIL)))).toHaveLength(1);
    expect([await signIns.listSignIns(AWKWARD, NOW), await signIns.leaseSignIn("state", NOW, UNTIL)]).toEqual([
      [],
      undefined,
    ]);
    for (const sealed of ["result", "late"]) await signIns.endSignIn("state", sealed, UNTIL + 1);
    expect(await signIns.findSignIn("state", UNTIL)).toMatchObject({ state: "ended", sealed: "result" });
  });

  test("of twenty pollers, one gets a sign-in that is due, and the next gets what that one stored", async () => {
    const { signIns, race } = await begun();
    expect(winners(await race((each, n) => each.signIns.leaseSignIn("state", NOW, NOW + 100 + n)))).toHaveLength(1);
    const lapse = (await signIns.findSignIn("state", NOW))?.due_at ?? 0;
    await signIns.releaseSignIn("state", lapse, { sealed: "next", due_at: NOW + 5, expires_at: UNTIL });
    expect(await signIns.leaseSignIn("state", NOW + 4, NOW + 10)).toBeUndefined();
    expect(await signIns.leaseSignIn("state", NOW + 5, NOW + 10)).toMatchObject({ sealed: "next" });
    expect(await signIns.leaseSignIn("state", UNTIL, UNTIL + 10)).toBeUndefined();
  });

  test("a poller whose lease was taken over, or whose sign-in has ended, can no longer write", async () => {
    const { signIns } = await begun();
    const late = { sealed: "late", due_at: 0, expires_at: UNTIL };
    await signIns.leaseSignIn("state", NOW, NOW + 10);
    await signIns.leaseSignIn("state", NOW + 10, NOW + 20);
    await signIns.releaseSignIn("state", NOW + 10, late);
    await signIns.takeSignIn("state", UNTIL);
    await signIns.releaseSignIn("state", NOW + 20, late);
    expect(await signIns.findSignIn("state", NOW)).toMatchObject({ sealed: "sealed" });
  });

  test("no other Agent can see, take or sweep it", async () => {
    const { signIns, stranger } = await begun();
    expect(await stranger.signIns.takeSignIn("state", UNTIL)).toBe(false);
    expect(await stranger.signIns.leaseSignIn("state", NOW, UNTIL)).toBeUndefined();
    expect(await stranger.signIns.findSignIn("state", NOW)).toBeUndefined();
    await stranger.sweep(NOW + 2 * MINUTE);
    expect(await signIns.findSignIn("state", NOW)).toEqual(SIGN_IN);
  });
}

export function heldGrantContract(replicas: Replicas) {
  async function signedIn() {
    const subject = subjectOf(replicas, AgentStore);
    const user = await subject.store.links.userIdAt("ann", "shop");
    await subject.store.grants.adoptGrant(user, GRANT);
    return { ...subject, user, grants: subject.store.grants };
  }

  test("a User who never signed in is not signed out, even after signing out", async () => {
    const { store, grants } = await signedIn();
    const other = await store.links.userIdAt("bob", "shop");
    await grants.retireGrant(other, NOW);
    for (const id of [other, "unknown"])
      expect(await grants.accountState(id)).toEqual({ grant: undefined, signedOut: false });
    expect(await grants.listRetired(other)).toEqual([]);
  });

  test("a grant is in use, then retired, then forgotten", async () => {
    const { grants, user } = await signedIn();
    expect([await grants.accountState(user), await grants.listRetired(user)]).toEqual([
      { grant: GRANT, signedOut: false },
      [],
    ]);
    await grants.retireGrant(user, NOW);
    expect([await grants.accountState(user), await grants.listRetired(user)]).toEqual([
      { grant: undefined, signedOut: true },
      ["grant"],
    ]);
    await grants.forgetGrant("grant");
    expect([await grants.listRetired(user), await grants.leaseGrant("grant", "l", NOW, UNTIL)]).toEqual([[], "gone"]);
    await grants.adoptGrant(user, { ...GRANT, id: "next" });
    expect((await grants.accountState(user)).signedOut).toBe(false);
  });

  test("of twenty sign-ins at once, one is in use and all others await revocation", async () => {
    const { grants, user, race } = await signedIn();
    await race((each, n) => each.grants.adoptGrant(user, { id: `g${n}`, sealed: "tokens" }));
    const retired = await grants.listRetired(user);
    expect(retired).toHaveLength(20);
    expect(new Set([...retired, (await grants.accountState(user)).grant?.id ?? "grant"]).size).toBe(21);
  });

  test("the end of an earlier grant leaves a newer sign-in alone", async () => {
    const { grants, user } = await signedIn();
    await grants.adoptGrant(user, { ...GRANT, id: "next" });
    await grants.retireGrant(user, NOW, "grant");
    expect((await grants.accountState(user)).grant?.id).toBe("next");
    await grants.retireGrant(user, NOW, "next");
    expect((await grants.accountState(user)).signedOut).toBe(true);
  });

  test("a sign-in that cannot be stored leaves the one before in use", async () => {
    const { grants, user } = await signedIn();
    await grants.adoptGrant(user, { ...GRANT, id: "next" });
    await expect(grants.adoptGrant(user, GRANT)).rejects.toMatchObject({ code: "storage_unavailable" });
    expect((await grants.accountState(user)).grant?.id).toBe("next");
  });

  test("of twenty refreshers, one gets the tokens, and the next gets what that one stored", async () => {
    const { grants, race } = await signedIn();
    const results = await race((each, n) => each.grants.leaseGrant("grant", `l${n}`, NOW, UNTIL));
    expect(results.filter((result) => result !== "busy")).toEqual([{ sealed: "tokens" }]);
    expect(await grants.releaseGrant("grant", `l${results.findIndex((result) => result !== "busy")}`, "new")).toBe(
      true,
    );
    for (const lease of ["second", "third"]) {
      expect(await grants.leaseGrant("grant", lease, NOW, UNTIL)).toEqual({ sealed: "new" });
      expect(await grants.releaseGrant("grant", lease)).toBe(true);
    }
  });

  test("a lapsed lease is taken over, and its holder can no longer write", async () => {
    const { grants, user } = await signedIn();
    await grants.leaseGrant("grant", "first", NOW, UNTIL);
    expect(await grants.leaseGrant("grant", "second", UNTIL - 1, UNTIL + MINUTE)).toBe("busy");
    expect(await grants.leaseGrant("grant", "second", UNTIL, UNTIL + MINUTE)).toEqual({ sealed: "tokens" });
    expect(await grants.releaseGrant("grant", "first", "late")).toBe(false);
    expect((await grants.accountState(user)).grant).toEqual(GRANT);
  });

  test("a refresh that ends after a sign-out does not sign in again", async () => {
    const { grants, user } = await signedIn();
    await grants.leaseGrant("grant", "lease", NOW, UNTIL);
    await grants.retireGrant(user, NOW);
    await grants.releaseGrant("grant", "lease", "new");
    expect(await grants.accountState(user)).toEqual({ grant: undefined, signedOut: true });
    expect(await grants.leaseGrant("grant", "revocation", NOW, UNTIL)).toEqual({ sealed: "new" });
  });

  test("of twenty upkeeps, one gets each retired grant, and none the one in use", async () => {
    const { grants, user, stranger, race } = await signedIn();
    await grants.adoptGrant(user, { ...GRANT, id: "next" });
    await grants.addRetired(user, { ...GRANT, id: "unwanted" });
    expect(await stranger.grants.claimRetired(NOW, UNTIL, 10)).toEqual([]);
    const claimed = (await race((each) => each.grants.claimRetired(NOW, UNTIL, 10))).flat();
    expect(claimed.map(({ id }) => id).sort()).toEqual(["grant", "unwanted"]);
    expect(claimed).toContainEqual({ ...GRANT, user_id: user, retries: 1 });

    await grants.retireGrant(user, NOW);
    expect(await grants.claimRetired(UNTIL - 1, UNTIL + MINUTE, 10)).toMatchObject([{ id: "next" }]);
    expect(await grants.claimRetired(UNTIL, UNTIL + MINUTE, 1)).toMatchObject([{ retries: 2 }]);
  });

  test("another Agent can neither see nor change a grant", async () => {
    const { grants, user, stranger } = await signedIn();
    expect([(await stranger.grants.accountState(user)).grant, await stranger.grants.listRetired(user)]).toEqual([
      undefined,
      [],
    ]);
    expect(await stranger.grants.leaseGrant("grant", "lease", NOW, UNTIL)).toBe("gone");
    await stranger.grants.retireGrant(user, NOW);
    await stranger.grants.forgetGrant("grant");
    expect((await grants.accountState(user)).grant).toEqual(GRANT);
  });
}
