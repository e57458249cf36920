import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../src/protocol/time.ts";
import { CompanyStore } from "../../../src/storage/company/index.ts";
import { NOW, type Replicas, subjectOf, winners } from "./subject.ts";

const allowed = (account: string) => ({
  clientId: "https://agent.example",
  clientName: "A",
  account,
  scopes: ["read"],
});

async function signIn({ grants }: CompanyStore, account: string) {
  await grants.saveCode(account, allowed(account), NOW + MINUTE);
  const grant = { ...allowed(account), id: account, createdAt: NOW, expiresAt: NOW + DAY };
  await grants.redeemCode(account, grant, { refreshHash: account }, NOW);
}

export function providerTokenContract(replicas: Replicas) {
  async function withTokens() {
    const subject = subjectOf(replicas, CompanyStore);
    const tokens = subject.store.providerTokens;
    await tokens.saveTokens("ada", "first", NOW + HOUR);
    const seen = (await tokens.findTokens("ada")) ?? expect.unreachable();
    return { ...subject, tokens, seen };
  }

  test("of twenty refreshes one gets the lease, until it lapses or is given up", async () => {
    const { tokens, seen, race } = await withTokens();
    expect(winners(await race((each) => each.providerTokens.leaseRefresh(seen, NOW, NOW + 10)))).toHaveLength(1);
    expect(await tokens.leaseRefresh(seen, NOW + 9, NOW + 20)).toBe(false);
    expect(await tokens.leaseRefresh(seen, NOW + 10, NOW + 20)).toBe(true);
    await tokens.releaseRefresh(seen, NOW + 10);
    expect(await tokens.leaseRefresh(seen, NOW + 11, NOW + 30)).toBe(false);
    await tokens.releaseRefresh(seen, NOW + 20);
    expect(await tokens.leaseRefresh(seen, NOW + 11, NOW + 30)).toBe(true);
  });

  test.each(["refresh", "login"])("work on old tokens cannot touch those of a later %s", async (kind) => {
    const { store, tokens, seen } = await withTokens();
    await signIn(store, "ada");
    await store.grants.saveCode("waiting", allowed("ada"), NOW + MINUTE);
    await (kind === "login" ? tokens.saveTokens("ada", "second", NOW) : tokens.finishRefresh(seen, "second"));
    expect(await tokens.leaseRefresh(seen, NOW, NOW + 10)).toBe(false);
    expect(await tokens.finishRefresh(seen, "stale")).toBe(false);
    expect(await tokens.endSignIns("ada", seen, NOW)).toBe(false);
    expect(await tokens.endSignIns("ada", undefined, NOW)).toBe(false);
    await tokens.restoreTokens("ada", "stale", NOW);
    expect(await tokens.findTokens("ada")).toMatchObject({ sealed: "second" });
    expect(await store.grants.isLive("ada", NOW)).toBe(true);
    expect(await store.grants.findCode("waiting", NOW)).toBeDefined();
  });

  test("the end of an account's tokens ends its grants and codes, and nobody else's", async () => {
    const { store, stranger, tokens, seen } = await withTokens();
    await Promise.all([signIn(store, "ada"), signIn(store, "bo"), signIn(stranger, "ada")]);
    await store.grants.saveCode("waiting", allowed("ada"), NOW + MINUTE);
    expect(await stranger.providerTokens.findTokens("ada")).toBeUndefined();
    expect(await tokens.endSignIns("ada", seen, NOW)).toBe(true);
    expect([await tokens.findTokens("ada"), await store.grants.findCode("waiting", NOW)]).toEqual([
      undefined,
      undefined,
    ]);
    const live = [store.grants.isLive("ada", NOW), store.grants.isLive("bo", NOW), stranger.grants.isLive("ada", NOW)];
    expect(await Promise.all(live)).toEqual([false, true, true]);
  });

  test("tokens are taken once, when no login, grant or refresh needs them", async () => {
    const { store, stranger, tokens, seen, race } = await withTokens();
    expect([await tokens.takeUnneeded(NOW + HOUR - 1, 5), await tokens.hasAnyWithoutGrant(NOW)]).toEqual([[], true]);
    await signIn(store, "ada");
    expect([await tokens.takeUnneeded(NOW + DAY - 1, 5), await tokens.hasAnyWithoutGrant(NOW)]).toEqual([[], false]);
    await tokens.leaseRefresh(seen, NOW, NOW + DAY + 1);
    expect(await tokens.takeUnneeded(NOW + DAY, 5)).toEqual([]);
    expect(await stranger.providerTokens.takeUnneeded(NOW + DAY + 1, 5)).toEqual([]);
    expect((await race((each) => each.providerTokens.takeUnneeded(NOW + DAY + 1, 5))).flat()).toEqual([seen]);

    for (const account of ["ada", "bo"]) await tokens.restoreTokens(account, "again", NOW);
    await store.grants.revokeGrant("ada", NOW);
    for (const left of [1, 1, 0]) expect(await tokens.takeUnneeded(NOW, 1)).toHaveLength(left);
  });
}
