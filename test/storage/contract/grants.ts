import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../src/protocol/time.ts";
import { CompanyStore } from "../../../src/storage/company/index.ts";
import { AWKWARD, NOW, type Replicas, subjectOf, winners } from "./subject.ts";

const ALLOWED = {
  clientId: "https://agent.example/client.json",
  clientName: AWKWARD,
  account: "007",
  scopes: ["read", "write"],
};
const CONSENT = { ...ALLOWED, redirectUri: "https://agent.example/back", codeChallenge: "challenge" };
const GRANT = { ...ALLOWED, id: "grant", createdAt: NOW, expiresAt: NOW + DAY };
const TABLES = ["papaver_grants", "papaver_refresh_tokens", "papaver_access_tokens"] as const;

const tokens = (refreshHash: string, accessHash: string) => ({
  refreshHash,
  accessHash,
  accessScopes: ["read"],
  accessExpiresAt: NOW + HOUR,
});

/** Presents the refresh token of one generation, whose successor is always the same. */
async function rotate({ grants }: CompanyStore, generation: number, accessHash: string, now = NOW, retrySince = 0) {
  const issued = tokens(`refresh${generation + 1}`, accessHash);
  const { status } = await grants.rotateRefreshToken({ grant: GRANT, generation }, issued, now, {
    limit: 99,
    retrySince,
  });
  expect(status).not.toBe("limited");
  return status === "rotated";
}

export function grantContract(replicas: Replicas) {
  async function withCode() {
    const subject = subjectOf(replicas, CompanyStore);
    await subject.store.grants.saveCode("code", CONSENT, NOW + MINUTE);
    return { ...subject, grants: subject.store.grants, counts: () => Promise.all(TABLES.map(subject.rows)) };
  }

  async function withGrant() {
    const subject = await withCode();
    await subject.grants.redeemCode("code", GRANT, tokens("refresh0", "access0"), NOW);
    return subject;
  }

  test("one look finds which of a Company's grants are live", async () => {
    const { grants, replica, stranger } = await withGrant();
    const ids = ["unknown", GRANT.id];
    expect(await replica.grants.listLive(ids, NOW)).toEqual(new Set([GRANT.id]));
    expect(await stranger.grants.listLive(ids, NOW)).toEqual(new Set());
    expect(await grants.listLive(ids, GRANT.expiresAt)).toEqual(new Set());
    await grants.disconnect(GRANT.account, GRANT.clientId, NOW);
    expect(await replica.grants.listLive(ids, NOW)).toEqual(new Set());
  });

  test("a code can be found and redeemed until it expires", async () => {
    const { grants, counts } = await withCode();
    expect(await grants.findCode("code", NOW + MINUTE - 1)).toEqual({ consent: CONSENT, grantId: null });
    expect(await grants.findCode("code", NOW + MINUTE)).toBeUndefined();
    expect(await grants.redeemCode("code", GRANT, tokens("r", "a"), NOW + MINUTE)).toBe(false);
    expect(await counts()).toEqual([0, 0, 0]);
    expect(await grants.redeemCode("code", GRANT, tokens("r", "a"), NOW + MINUTE - 1)).toBe(true);
  });

  test("of twenty redemptions, one wins and the others leave nothing", async () => {
    const { grants, race, counts } = await withCode();
    const won = winners(
      await race((each, n) => each.grants.redeemCode("code", { ...GRANT, id: `g${n}` }, tokens(`r${n}`, `a${n}`), NOW)),
    );
    expect(won).toHaveLength(1);
    expect(await counts()).toEqual([1, 1, 1]);
    const grant = { ...GRANT, id: `g${won[0]}` };
    expect((await grants.findCode("code", NOW))?.grantId).toBe(grant.id);
    expect(await grants.findRefreshToken(`r${won[0]}`, NOW)).toEqual({ grant, generation: 0 });
    expect(await grants.findAccessToken(`a${won[0]}`, NOW)).toEqual({ grant, scopes: ["read"], expiresAt: NOW + HOUR });
  });

  test("a redemption or rotation that fails in its last statement spends nothing", async () => {
    const { store, grants, counts } = await withGrant();
    await grants.saveCode("second", CONSENT, NOW + MINUTE);
    const failure = { code: "storage_unavailable" };
    await expect(
      grants.redeemCode("second", { ...GRANT, id: "second" }, tokens("r", "access0"), NOW),
    ).rejects.toMatchObject(failure);
    expect((await grants.findCode("second", NOW))?.grantId).toBeNull();
    await expect(rotate(store, 0, "access0")).rejects.toMatchObject(failure);
    expect(await counts()).toEqual([1, 1, 1]);
    expect(await rotate(store, 0, "access1")).toBe(true);
  });

  test("twenty refreshes at once all succeed, with one successor", async () => {
    const { grants, race, counts } = await withGrant();
    expect(winners(await race((each, n) => rotate(each, 0, `a${n}`)))).toHaveLength(20);
    expect(await counts()).toEqual([1, 2, 21]);
    expect(await grants.findRefreshToken("refresh1", NOW)).toEqual({ grant: GRANT, generation: 1 });
  });

  test("once its successor was used, a refresh token is still known but issues nothing", async () => {
    const { store, grants, counts } = await withGrant();
    expect([await rotate(store, 0, "a"), await rotate(store, 1, "b"), await rotate(store, 0, "c")]).toEqual([
      true,
      true,
      false,
    ]);
    expect(await counts()).toEqual([1, 3, 3]);
    expect((await grants.findRefreshToken("refresh0", NOW))?.generation).toBe(0);
    expect(await rotate(store, 2, "d")).toBe(true);
  });

  test("a grant is revoked once, and no refresh that races that leaves a live token", async () => {
    const { store, grants, race } = await withGrant();
    const revokes = (n: number) => n % 5 === 4;
    const results = await race((each, n) =>
      revokes(n) ? each.grants.revokeGrant("grant", NOW) : rotate(each, 0, `a${n}`),
    );
    expect(winners(results).filter(revokes)).toHaveLength(1);
    expect(winners(await race((each, n) => each.grants.findAccessToken(n ? `a${n}` : "access0", NOW)))).toEqual([]);
    expect(await grants.findRefreshToken("refresh0", NOW)).toBeUndefined();
    expect(await rotate(store, 0, "late")).toBe(false);
  });

  test("tokens and grants expire on the millisecond", async () => {
    const { store, grants } = await withGrant();
    expect(await grants.findAccessToken("access0", NOW + HOUR - 1)).toBeDefined();
    expect(await grants.findAccessToken("access0", NOW + HOUR)).toBeUndefined();
    expect(await grants.findRefreshToken("refresh0", NOW + DAY - 1)).toBeDefined();
    expect(await grants.findRefreshToken("refresh0", NOW + DAY)).toBeUndefined();
    expect(await rotate(store, 0, "a", NOW + DAY)).toBe(false);
    expect(await grants.revokeGrant("grant", NOW + DAY)).toBe(false);
    expect(await rotate(store, 0, "a", NOW + DAY - 1)).toBe(true);
  });

  test("revoking an access token leaves the others, and revoking a grant leaves other sign-ins", async () => {
    const { store, grants } = await withGrant();
    await rotate(store, 0, "access1");
    await grants.revokeAccessToken("access0");
    expect(await grants.findAccessToken("access0", NOW)).toBeUndefined();
    expect(await grants.findAccessToken("access1", NOW)).toBeDefined();
    await grants.saveCode("second", CONSENT, NOW + MINUTE);
    await grants.redeemCode("second", { ...GRANT, id: "second" }, tokens("r", "a"), NOW);
    await grants.revokeGrant("grant", NOW);
    expect(await grants.findAccessToken("a", NOW)).toBeDefined();
  });

  test("a grant and an access token each keep their resources and key", async () => {
    const { grants } = await withCode();
    const grant = { ...GRANT, resources: ["https://shop.example/mcp", AWKWARD], jkt: "key" };
    await grants.redeemCode("code", grant, { ...tokens("r", "a"), accessResource: "resource", accessJkt: "own" }, NOW);
    const found = { grant, scopes: ["read"], resource: "resource", jkt: "own", expiresAt: NOW + HOUR };
    expect(await grants.findAccessToken("a", NOW)).toEqual(found);
  });

  test("a rotation is repeated only if it first happened at retrySince or later", async () => {
    const { store } = await withGrant();
    const repeat = (now: number) => rotate(store, 0, `a${now}`, now, now - MINUTE);
    const first = NOW + HOUR;
    expect([await repeat(first), await repeat(first + MINUTE), await repeat(first + MINUTE + 1)]).toEqual([
      true,
      true,
      false,
    ]);
  });

  test("of twenty rotations at once no more than the limit issue a token, and one over it changes nothing", async () => {
    const { store, race, rows } = await withGrant();
    const attempt = ({ grants }: CompanyStore, generation: number, name: string, now = NOW) =>
      grants.rotateRefreshToken({ grant: GRANT, generation }, tokens(`r${generation}`, name), now, { limit: 3 });
    const results = await race((each, n) => attempt(each, 0, `a${n}`));
    const limited = { status: "limited", until: NOW + MINUTE };
    expect(results.filter(({ status }) => status !== "rotated")).toEqual(Array(17).fill(limited));
    expect(await attempt(store, 1, "b", NOW + MINUTE - 1)).toEqual(limited);
    expect([await rows("papaver_access_tokens"), await rows("papaver_refresh_tokens")]).toEqual([4, 2]);

    // The first token can still be retried, so its successor was not used. A refused attempt counts too.
    const later = [];
    for (const generation of [0, 1, 0, 2])
      later.push(await attempt(store, generation, `c${later.length}`, NOW + MINUTE));
    expect(later.map(({ status }) => status)).toEqual(["rotated", "rotated", "refused", "limited"]);
  });

  test("an account's live grants are listed oldest first, and a disconnect ends those of one client", async () => {
    const { grants, stranger } = await withGrant();
    const more = [
      { ...GRANT, id: "older", createdAt: NOW - 1 },
      { ...GRANT, id: "other client", clientId: "other", createdAt: NOW + 1 },
      { ...GRANT, id: "other account", account: "7" },
    ];
    for (const grant of more) {
      await grants.saveCode(grant.id, grant, NOW + MINUTE);
      await grants.saveCode(`unused ${grant.id}`, grant, NOW + MINUTE);
      await grants.redeemCode(grant.id, grant, tokens(`r ${grant.id}`, `a ${grant.id}`), NOW);
    }
    expect(await grants.listGrants("007", NOW)).toEqual([more[0], GRANT, more[1]]);
    expect([await grants.listGrants("007", NOW + DAY), await stranger.grants.listGrants("007", NOW)]).toEqual([[], []]);
    expect(await stranger.grants.disconnect("007", GRANT.clientId, NOW)).toBe(0);
    expect(await grants.findCode("unused older", NOW)).toBeDefined();

    expect(await grants.disconnect("007", GRANT.clientId, NOW)).toBe(2);
    expect(await grants.listGrants("007", NOW)).toEqual([more[1]]);
    expect(winners(await Promise.all(more.map(({ id }) => grants.isLive(id, NOW))))).toEqual([1, 2]);
    expect(winners(await Promise.all(more.map(({ id }) => grants.findCode(`unused ${id}`, NOW))))).toEqual([1, 2]);
    expect(await grants.disconnect(AWKWARD, AWKWARD, NOW)).toBe(0);
  });

  test("no redemption that races a disconnect leaves a live grant", async () => {
    const { grants, race } = await withCode();
    await race((each, n) => each.grants.saveCode(`c${n}`, CONSENT, NOW + MINUTE));
    await race<unknown>((each, n) =>
      n === 9
        ? each.grants.disconnect("007", GRANT.clientId, NOW)
        : each.grants.redeemCode(`c${n}`, { ...GRANT, id: `g${n}` }, tokens(`r${n}`, `a${n}`), NOW),
    );
    expect(await grants.listGrants("007", NOW)).toEqual([]);
  });

  test("another Company can neither see nor change any of it", async () => {
    const { grants, stranger } = await withGrant();
    await grants.saveCode("second", CONSENT, NOW + MINUTE);
    const attempts = [
      await stranger.grants.findCode("second", NOW),
      await stranger.grants.redeemCode("second", GRANT, tokens("r", "a"), NOW),
      await stranger.grants.findRefreshToken("refresh0", NOW),
      await stranger.grants.findAccessToken("access0", NOW),
      await rotate(stranger, 0, "a"),
      await stranger.grants.revokeGrant("grant", NOW),
    ];
    expect(winners(attempts)).toEqual([]);
    await stranger.grants.saveCode("code", CONSENT, NOW + MINUTE);
    await stranger.grants.redeemCode("code", GRANT, tokens("r", "a"), NOW);
    expect([await grants.findRefreshToken("r", NOW), await grants.findAccessToken("a", NOW)]).toEqual([
      undefined,
      undefined,
    ]);
    await stranger.grants.revokeAccessToken("access0");
    await stranger.sweep(NOW + 2 * DAY);
    expect(await grants.findAccessToken("access0", NOW)).toBeDefined();
  });

  test("each row is swept after its own expiry, and a code an hour later", async () => {
    const { store, rows, counts } = await withGrant();
    await store.sweep(NOW + HOUR - 1);
    expect([await rows("papaver_codes"), await counts()]).toEqual([1, [1, 1, 1]]);
    await store.sweep(NOW + MINUTE + HOUR + 1);
    expect(await rows("papaver_codes")).toBe(0);
    await store.sweep(NOW + DAY - 1);
    expect(await counts()).toEqual([1, 1, 0]);
    await store.sweep(NOW + DAY + 1);
    expect(await counts()).toEqual([0, 0, 0]);
  });
}
