import { expect, test } from "vitest";
import { CompanyStore } from "../../../src/storage/company/index.ts";
import { AWKWARD, NOW, noise, type Replicas, subjectOf, winners } from "./subject.ts";

const TABLE = "papaver_provider_tokens";

export function rotationContract(replicas: Replicas) {
  test("sealed values are found by their ending, and replaced once with nothing else changed", async () => {
    const { store, stranger, race } = subjectOf(replicas, CompanyStore);
    for (const owner of [store, stranger]) await owner.providerTokens.saveTokens(AWKWARD, "a.b.12", NOW);
    await store.providerTokens.saveTokens("bob", "a.b.912", NOW);
    const before = await store.providerTokens.findTokens(AWKWARD);
    const rows = await store.sealed.listSealed(TABLE, [".12", ".34"], 10);
    expect(rows).toMatchObject([{ account: AWKWARD, sealed: "a.b.12" }]);

    const replaced = await race(({ sealed }) => sealed.replaceSealed(TABLE, rows[0] as never, "c.d.912"));
    expect(winners(replaced)).toHaveLength(1);
    expect(await store.providerTokens.findTokens(AWKWARD)).toEqual({ ...before, sealed: "c.d.912" });
    expect((await stranger.providerTokens.findTokens(AWKWARD))?.sealed).toBe("a.b.12");
    expect(await store.sealed.listSealed(TABLE, [".912"], 1)).toHaveLength(1);
  });

  test("a client has a grant only while that is live, and only at its Company", async () => {
    const { store, stranger } = subjectOf(replicas, CompanyStore);
    const consent = { clientId: noise(1500), clientName: "A", account: "alice", scopes: [] };
    await store.grants.saveCode("code", consent, NOW + 1);
    await store.grants.redeemCode(
      "code",
      { ...consent, id: "g", createdAt: NOW, expiresAt: NOW + 1 },
      { refreshHash: "r" },
      NOW,
    );
    expect(await store.grants.hasGrant(consent.clientId, NOW)).toBe(true);
    expect(await store.grants.hasGrant(consent.clientId, NOW + 1)).toBe(false);
    expect(await store.grants.hasGrant("another", NOW)).toBe(false);
    expect(await stranger.grants.hasGrant(consent.clientId, NOW)).toBe(false);
  });
}
