import { expect, test } from "vitest";
import { AgentStore } from "../../../src/storage/agent/index.ts";
import { AWKWARD, NOW, noise, type Replicas, subjectOf, winners } from "./subject.ts";

const keyOf = (generation: number, sealed = "sealed") => ({ generation, public_key: "{}", sealed, signs_from: NOW });

export function keyContract(replicas: Replicas) {
  test("of twenty keys of one generation, one is kept", async () => {
    const { store, race } = subjectOf(replicas, AgentStore);
    const won = winners(await race(({ keys }, n) => keys.addKey(keyOf(1, `${n}`))));
    expect(won).toHaveLength(1);
    expect(await store.keys.listKeys()).toEqual([keyOf(1, `${won[0]}`)]);
  });

  test("keys are listed oldest first, and only their own Agent sees or removes them", async () => {
    const { store, stranger } = subjectOf(replicas, AgentStore);
    for (const generation of [10, 1, 2]) await store.keys.addKey(keyOf(generation));
    expect(await stranger.keys.listKeys()).toEqual([]);
    await stranger.keys.removeKeysBefore(99);
    await store.keys.removeKeysBefore(2);
    expect(await store.keys.listKeys()).toEqual([keyOf(2), keyOf(10)]);
  });

  test("one key of one Agent is resealed", async () => {
    const { store, stranger } = subjectOf(replicas, AgentStore);
    for (const generation of [1, 2]) await store.keys.addKey(keyOf(generation));
    await stranger.keys.resealKey(1, "theirs");
    await store.keys.resealKey(2, "again");
    expect(await store.keys.listKeys()).toEqual([keyOf(1), keyOf(2, "again")]);
  });
}

export function linkContract(replicas: Replicas) {
  const setUp = () => subjectOf(replicas, AgentStore);

  test("twenty first uses agree on one User ID, which stays", async () => {
    const { store, race } = setUp();
    const ids = await race(({ links }) => links.userIdAt("ann", "shop"));
    expect([...new Set(ids)]).toEqual([await store.links.userIdAt("ann", "shop")]);
  });

  test("another user, Company or Agent has another User ID", async () => {
    const { store, stranger } = setUp();
    const ids = [await store.links.userIdAt("ann", "other"), await stranger.links.userIdAt("ann", "shop")];
    for (const user of ["ann", "Ann", "ann\0", "ann\ud800", "ann\ud801"])
      ids.push(await store.links.userIdAt(user, "shop"));
    expect(new Set(ids).size).toBe(ids.length);
  });

  test("twenty first uses agree on one Agent ID, and any other name, User ID or Agent has another", async () => {
    const { store, stranger, race } = setUp();
    const [id, ...others] = new Set(await race(({ links }) => links.agentIdOf("u", "travel")));
    expect([await store.links.agentIdOf("u", "travel"), others]).toEqual([id, []]);
    expect([
      await store.links.agentIdOf("u", "food"),
      await store.links.agentIdOf("v", "travel"),
      await stranger.links.agentIdOf("u", "travel"),
    ]).not.toContain(id);
  });

  test("a domain is news once for each User ID, and is listed with the latest", async () => {
    const { store, stranger, race } = setUp();
    const { links, grants } = store;
    const [before, after] = [await links.userIdAt(AWKWARD, "old"), await links.userIdAt(AWKWARD, "new")];
    expect(await race((each) => each.links.noteDomain(AWKWARD, "b.example", before))).toContain(true);
    expect(await links.noteDomain(AWKWARD, "b.example", before)).toBe(false);
    expect(await links.noteDomain(AWKWARD, "b.example", after)).toBe(true);
    await links.noteDomain(AWKWARD, "a.example", before);
    await grants.adoptGrant(after, { id: "grant", sealed: "tokens" });
    expect(await links.listDomains(AWKWARD)).toEqual([
      { domain: "a.example", user_id: before, grant_id: null },
      { domain: "b.example", user_id: after, grant_id: "grant" },
    ]);
    expect([await links.listDomains("other"), await stranger.links.listDomains(AWKWARD)]).toEqual([[], []]);
  });

  test("a Company's identifier and a declaration may be of any length", async () => {
    const { links } = setUp().store;
    const [user, long] = [noise(256, 0x10000, 0xf0000), noise(8000, 0x10000, 0xf0000) + AWKWARD];
    const [id, sid] = [await links.userIdAt(user, long), await links.currentSession("u", long)];
    expect([await links.userIdAt(user, long), await links.currentSession("u", long)]).toEqual([id, sid]);
    expect(await links.userIdAt(user, `${long}2`)).not.toBe(id);
    expect(await links.currentSession("u", `${long}2`)).not.toBe(sid);
  });

  test("twenty tasks that find one Session ended move to one new Session", async () => {
    const { store, race } = setUp();
    const ended = await store.links.currentSession("u", "1.0");
    const sids = await race(async ({ links }) => {
      await links.dropSessions("u", ended);
      return links.currentSession("u", "1.0");
    });
    expect(sids).not.toContain(ended);
    expect([...new Set(sids)]).toEqual([await store.links.currentSession("u", "1.0")]);
  });

  test("each User and declaration has a Session, and dropping a User's leaves all others", async () => {
    const { store, stranger } = setUp();
    const { links } = store;
    const current = () =>
      Promise.all([
        links.currentSession("u", "1.0"),
        links.currentSession("u", "0.3"),
        links.currentSession("v", "1.0"),
        stranger.links.currentSession("u", "1.0"),
      ]);
    const before = await current();
    expect(new Set(before).size).toBe(4);
    await links.dropSessions("u");
    expect((await current()).map((sid) => before.includes(sid))).toEqual([false, false, true, true]);
  });
}
