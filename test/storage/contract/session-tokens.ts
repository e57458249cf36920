import { expect, test } from "vitest";
import { DAY, HOUR } from "../../../src/protocol/time.ts";
import { CompanyStore } from "../../../src/storage/company/index.ts";
import { AWKWARD, NOW, type Replicas, subjectOf, winners } from "./subject.ts";

const SESSION = { id: "ses", clientId: "https://agent.example/client.json", userId: AWKWARD };

async function grant({ grants }: CompanyStore, id: string, scopes = ["read", "write"]) {
  const consent = { clientId: SESSION.clientId, clientName: "Agent", account: "007", scopes };
  await grants.saveCode(id, consent, NOW + HOUR);
  await grants.redeemCode(id, { ...consent, id, createdAt: NOW, expiresAt: NOW + DAY }, { refreshHash: id }, NOW);
}

function issue({ sessionTokens }: CompanyStore, hash: string, grantId?: string, account = "007", now = NOW) {
  const signIn = { grant: grantId ? { id: grantId, account } : undefined, scopes: grantId ? ["read", "write"] : [] };
  return sessionTokens.issueToken(
    "ses",
    { hash, ...signIn, resource: undefined, jkt: "key", expiresAt: NOW + HOUR },
    now,
    now + DAY,
  );
}

export function sessionTokenContract(replicas: Replicas) {
  async function withSession() {
    const subject = subjectOf(replicas, CompanyStore);
    await subject.store.sessionTokens.startSession(SESSION, NOW + HOUR);
    return subject;
  }

  test("a token is found with its Session until it expires or is revoked, and then swept", async () => {
    const { store, replica, stranger, rows } = await withSession();
    expect([await issue(store, "a"), await issue(store, "b"), await issue(stranger, "c")]).toEqual([true, true, false]);
    const session = { ...SESSION, expiresAt: NOW + DAY };
    expect(await replica.sessionTokens.findToken("a", NOW + HOUR - 1)).toEqual({
      session,
      scopes: [],
      jkt: "key",
      expiresAt: NOW + HOUR,
    });
    await store.sessionTokens.revokeToken("b");
    expect(await store.sessionTokens.findToken("a", NOW + HOUR)).toBeUndefined();
    expect(await store.sessionTokens.findToken("b", NOW)).toBeUndefined();
    expect(await stranger.sessionTokens.findToken("a", NOW)).toBeUndefined();
    await store.sweep(NOW + HOUR + 1);
    expect(await rows("papaver_session_tokens")).toBe(0);
  });

  test("of twenty accounts that sign one Session in at once, one gets a token", async () => {
    const { race, rows } = await withSession();
    expect(winners(await race((store, n) => issue(store, `t${n}`, `g${n}`, `account ${n}`)))).toHaveLength(1);
    expect(await rows("papaver_session_tokens")).toBe(1);
  });

  test("a token is signed in only while its own sign-in and its Session's are, with the scopes of both", async () => {
    const { store, rows } = await withSession();
    const accessOf = async (hash: string) => {
      const token = await store.sessionTokens.findToken(hash, NOW);
      return [token?.account, token?.scopes];
    };
    await Promise.all([grant(store, "wide"), grant(store, "narrow", ["read"])]);
    expect(await rows("papaver_access_tokens")).toBe(0);
    await issue(store, "a", "wide");
    await issue(store, "b", "narrow");
    expect(await accessOf("a")).toEqual(["007", ["read"]]);
    await store.grants.revokeGrant("wide", NOW);
    expect([await accessOf("a"), await accessOf("b")]).toEqual([
      [undefined, []],
      ["007", ["read"]],
    ]);
    await store.sessionTokens.signOutSession("ses");
    expect(await accessOf("b")).toEqual([undefined, []]);
    expect(await issue(store, "c", "narrow", "008")).toBe(false);
  });

  test("a Session that has ended is neither prolonged nor given a token", async () => {
    const { store, rows } = await withSession();
    await store.sessionTokens.prolongSession("ses", NOW, NOW + DAY);
    expect(await store.sessionTokens.findSession("ses", NOW + DAY - 1)).toMatchObject(SESSION);
    await store.sessionTokens.prolongSession("ses", NOW + DAY, NOW + 2 * DAY);
    expect(await issue(store, "a", undefined, undefined, NOW + DAY)).toBe(false);
    expect([await store.sessionTokens.findSession("ses", NOW + DAY), await rows("papaver_session_tokens")]).toEqual([
      undefined,
      0,
    ]);
  });

  test("of twenty User IDs at once, a grant is tied to one", async () => {
    const { store, race } = await withSession();
    await grant(store, "g");
    const won = winners(await race(({ sessionTokens }, n) => sessionTokens.tieGrant("g", `user ${n}`)));
    expect(won).toHaveLength(1);
    expect((await store.grants.findRefreshToken("g", NOW))?.grant.userId).toBe(`user ${won[0]}`);
    expect(await store.sessionTokens.tieGrant("g", `user ${won[0]}`)).toBe(true);
  });

  test("of twenty accounts at once, a live Session is tied to one, and stays signed out", async () => {
    const { store, race } = await withSession();
    const won = winners(await race(({ sessionTokens }, n) => sessionTokens.tieSession("ses", `account ${n}`, NOW)));
    expect(won).toHaveLength(1);
    const account = `account ${won[0]}`;
    expect(await store.sessionTokens.findSession("ses", NOW)).toMatchObject({ account, grant: undefined });
    expect(await store.sessionTokens.tieSession("ses", account, NOW)).toBe(true);
    expect(await store.sessionTokens.tieSession("ses", account, NOW + HOUR)).toBe(false);
  });

  test("a sign-in that has failed cannot be redeemed", async () => {
    const { store } = await withSession();
    await store.grants.saveCode("code", { clientId: "c", clientName: "C", account: "007", scopes: [] }, NOW + HOUR);
    await store.signIns.failSignIn("code", NOW);
    expect(await store.grants.findCode("code", NOW)).toBeUndefined();
  });
}
