import { expect, test } from "vitest";
import { AgentStore } from "../../../src/storage/agent/index.ts";
import { NOW, type Replicas, subjectOf, winners } from "./subject.ts";

export function heldSessionTokenContract(replicas: Replicas) {
  test("of twenty callers one gets the lease, and stores nothing once it is taken over", async () => {
    const { store, stranger, race } = subjectOf(replicas, AgentStore);
    const { sessionTokens: held, links } = store;
    const sid = await links.currentSession("u", "0.1");
    const leases = await race(({ sessionTokens }, n) => sessionTokens.leaseTokens("u", sid, `${n}`, NOW, NOW + 10));
    const won = winners(leases.map((lease) => lease !== "busy"));
    expect(won).toHaveLength(1);
    expect(await held.leaseTokens("u", sid, "next", NOW + 10, NOW + 20)).toEqual({ sealed: null });
    expect(await held.releaseTokens("u", sid, `${won[0]}`, "late")).toBe(false);
    expect(await held.releaseTokens("u", sid, "next", "sealed")).toBe(true);
    expect(await held.leaseTokens("u", sid, "idle", NOW, NOW + 10)).toEqual({ sealed: "sealed" });
    await held.releaseTokens("u", sid, "idle");
    expect(await held.findTokens("u", sid)).toBe("sealed");
    expect(await stranger.sessionTokens.findTokens("u", sid)).toBeUndefined();
  });

  test("dropping the other Sessions spares one, and other Users'", async () => {
    const { links, sessionTokens } = subjectOf(replicas, AgentStore).store;
    const lease = async (user: string, sid: string) => sessionTokens.leaseTokens(user, sid, "l", NOW, NOW + 10);
    const [kept, dropped, others] = [
      await links.currentSession("u", "a"),
      await links.currentSession("u", "b"),
      await links.currentSession("v", "a"),
    ];
    await links.dropOtherSessions("u", kept);
    expect([await lease("u", kept), await lease("u", dropped), await lease("v", others)]).toEqual([
      { sealed: null },
      "gone",
      { sealed: null },
    ]);
  });
}
