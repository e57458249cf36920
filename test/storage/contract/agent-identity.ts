import { expect, test } from "vitest";
import { AgentStore } from "../../../src/storage/agent/index.ts";
import { AWKWARD, NOW, noise, type Replicas, subjectOf, winners } from "./subject.ts";

const keyOf = (generation: number, sealed = "sealed") => ({ generation, public_key: "{}", sealed, created_at: NOW });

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
