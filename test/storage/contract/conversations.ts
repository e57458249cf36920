import { expect, test } from "vitest";
import type { Commit } from "../../../src/storage/company/conversations.ts";
import { CompanyStore } from "../../../src/storage/company/index.ts";
import { AWKWARD, NOW, type Replicas, subjectOf, winners } from "./subject.ts";

const ALL = { from: 1, to: 1000, types: ["message", "working"], limit: 1000 };

function commitOf(changes: Partial<Commit> = {}): Commit {
  const times = { dueAt: undefined, waitingSince: undefined, expiresAt: NOW + 1000 };
  return { id: "c", seen: undefined, family: {}, ...times, events: [], tasks: new Map(), ...changes };
}

const eventOf = (seq: number, body: object = {}, conversationId = "c", createdAt = NOW) => ({
  ...{ conversationId, seq, createdAt },
  body: { type: "message", ...body },
});
const requestOf = (key: string, task?: object, conversationId = "c") => ({ key, conversationId, digest: "d", task });

export function conversationContract(replicas: Replicas) {
  const setUp = () => subjectOf(replicas, CompanyStore);
  const versionOf = async ({ conversations }: CompanyStore, id = "c") =>
    (await conversations.findFamily(id, NOW))?.version;

  test("a commit is read back whole by another replica, and by no other Company", async () => {
    const { store, replica, stranger } = setUp();
    const [family, event] = [{ text: AWKWARD }, eventOf(1, { text: AWKWARD })];
    const commit = commitOf({ family, events: [event], request: requestOf("k", family), dueAt: NOW });
    expect(await store.conversations.commit(commit)).toBe(true);
    const read = async ({ conversations }: CompanyStore) => [
      (await conversations.findFamily("c", NOW))?.family,
      await conversations.listEvents("c", ALL),
      await conversations.findRequest("k"),
      await conversations.listFamilies("due_at", NOW, 10),
    ];
    expect(await read(replica)).toEqual([
      family,
      [event],
      { conversationId: "c", digest: "d", task: family },
      [family],
    ]);
    expect(await read(stranger)).toEqual([undefined, [], undefined, []]);
    expect(await stranger.conversations.commit(commitOf({ seen: await versionOf(store) }))).toBe(false);
    expect(await stranger.conversations.commit(commit)).toBe(true);
  });

  test("one look finds which of any number of conversations have changed, are overdue or are gone", async () => {
    const { store, replica, stranger } = setUp();
    const rows = { c: {}, working: { dueAt: NOW + 1 }, due: { dueAt: NOW }, gone: { expiresAt: NOW }, unasked: {} };
    for (const [id, times] of Object.entries(rows)) await store.conversations.commit(commitOf({ id, ...times }));
    const ids = ["c", ...Array.from({ length: 6000 }, (_, n) => `unknown${n}`), "working", "due", "gone"];
    const seen = [];
    for (const id of ids) seen.push([id, id in rows ? await versionOf(store, id) : "any"]);
    seen.push(["c", "earlier"], ["c", ""]);
    const outdated = await replica.conversations.listOutdated(seen, NOW);
    expect(seen.filter((_, index) => !outdated.has(index))).toEqual([
      ["c", await versionOf(store)],
      ["working", await versionOf(store, "working")],
    ]);
    expect(await stranger.conversations.listOutdated(seen, NOW)).toEqual(new Set(seen.keys()));
  });

  test("of twenty responses to one request, all get the one that is kept", async () => {
    const { store, stranger, race } = setUp();
    await store.conversations.commit(commitOf({ request: requestOf("k") }));
    const responseOf = (n: number) => ({ version: "0.1", body: { n, text: AWKWARD } });
    expect(await stranger.conversations.keepResponse("k", responseOf(-1))).toBeUndefined();
    const given = await race(({ conversations }, n) => conversations.keepResponse("k", responseOf(n)));
    const kept = (await store.conversations.findRequest("k"))?.response;
    expect(given.map((_, n) => responseOf(n))).toContainEqual(kept);
    expect(given).toEqual(given.map(() => kept));
  });

  test.for([true, false])("of twenty commits on one version, one leaves a trace (with a request: %s)", async (has) => {
    const { store, race, rows } = setUp();
    await store.conversations.commit(commitOf({ request: requestOf("first", { n: -1 }) }));
    const seen = await versionOf(store);
    const [n, ...others] = winners(
      await race(({ conversations }, n) =>
        conversations.commit(
          commitOf({
            ...{ seen, family: { n }, events: [eventOf(1, { n })], tasks: new Map([["first", { n }]]) },
            request: has ? requestOf(`key ${n}`) : undefined,
          }),
        ),
      ),
    );
    expect(others).toEqual([]);
    expect((await store.conversations.findFamily("c", NOW))?.family).toEqual({ n });
    expect(await store.conversations.listEvents("c", ALL)).toEqual([eventOf(1, { n })]);
    expect((await store.conversations.findRequest("first"))?.task).toEqual({ n });
    expect(await rows("papaver_requests")).toBe(has ? 2 : 1);
  });

  test("of twenty conversations that accept one request, new or old, one does", async () => {
    const { store, race, rows } = setUp();
    const versions = await race(async (each, n) => {
      if (n % 4 < 2) await each.conversations.commit(commitOf({ id: `c${n}` }));
      return versionOf(each, `c${n}`);
    });
    const [n = -1, ...others] = winners(
      await race(({ conversations }, n) => {
        const id = `c${n}`;
        const request = requestOf("k", undefined, id);
        return conversations.commit(
          commitOf({ id, seen: versions[n], request, events: [eventOf(1, {}, id)], dueAt: NOW, family: { n } }),
        );
      }),
    );
    expect(others).toEqual([]);
    expect((await store.conversations.findRequest("k"))?.conversationId).toBe(`c${n}`);
    expect(await store.conversations.listFamilies("due_at", NOW, 100)).toEqual([{ n }]);
    expect([await rows("papaver_events"), await rows("papaver_conversations")]).toEqual([1, versions[n] ? 10 : 11]);
  });

  test("writers that read again until they win leave a log without gaps", async () => {
    const { store, race } = setUp();
    await store.conversations.commit(commitOf({ family: { seq: 0 } }));
    await race(async ({ conversations }, n) => {
      for (let isDone = n >= 8; !isDone; ) {
        const found = await conversations.findFamily<{ seq: number }>("c", NOW);
        const seq = (found?.family.seq ?? 0) + 1;
        isDone = await conversations.commit(
          commitOf({ seen: found?.version, family: { seq }, events: [eventOf(seq)] }),
        );
      }
    });
    expect((await store.conversations.listEvents("c", ALL)).map(({ seq }) => seq)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  });

  test("one commit can drop a full queue, and its requests are still remembered", async () => {
    const { store } = setUp();
    const { conversations } = store;
    await conversations.commit(commitOf({ request: requestOf("k119", {}) }));
    const numbers = Array.from({ length: 120 }, (_, n) => n);
    const tasks = new Map(numbers.map((n) => [`k${n}`, undefined]));
    const events = numbers.map((n) => eventOf(n + 1));
    expect(await conversations.commit(commitOf({ seen: await versionOf(store), tasks, events }))).toBe(true);
    expect(await conversations.findRequest("k119")).toEqual({ conversationId: "c", digest: "d", task: undefined });
    expect(await conversations.listEvents("c", ALL)).toHaveLength(120);
  });

  test("events are listed by range and type, from either end, in the order of their numbers", async () => {
    const { conversations } = setUp().store;
    const events = [eventOf(10), eventOf(2), eventOf(9, { type: "working" }), eventOf(11), eventOf(3, {}, "child")];
    await conversations.commit(commitOf({ events }));
    const list = async (range: object) =>
      (await conversations.listEvents("c", { ...ALL, ...range })).map(({ seq }) => seq);
    expect(await list({ from: 9, to: 10 })).toEqual([9, 10]);
    expect(await list({ types: ["message"], limit: 2 })).toEqual([2, 10]);
    expect(await list({ limit: 2, latest: true })).toEqual([10, 11]);
  });

  test("those that are due or waiting are listed longest first, until they no longer are", async () => {
    const { store } = setUp();
    const { conversations } = store;
    for (const n of [2, 0, 1]) {
      await conversations.commit(commitOf({ id: `c${n}`, family: [n], dueAt: NOW + n, waitingSince: NOW - n }));
    }
    expect(await conversations.listFamilies("due_at", NOW + 1, 10)).toEqual([[0], [1]]);
    await conversations.commit(commitOf({ id: "c2", seen: await versionOf(store, "c2") }));
    expect(await conversations.listFamilies("waiting_since", Number.MAX_SAFE_INTEGER, 1)).toEqual([[1]]);
  });

  test("old events are swept alone, and requests only with their conversation", async () => {
    const { store, stranger, rows } = setUp();
    const events = [eventOf(1), eventOf(2, {}, "c", NOW + 500)];
    await store.conversations.commit(commitOf({ events, request: requestOf("k", undefined, "child") }));
    const counts = () =>
      Promise.all((["papaver_conversations", "papaver_requests", "papaver_events"] as const).map(rows));
    await stranger.conversations.sweep(NOW + 5000, 0);
    await store.conversations.sweep(NOW + 999, 600);
    expect(await counts()).toEqual([1, 1, 1]);
    expect(await store.conversations.findFamily("c", NOW + 1000)).toBeUndefined();
    await store.conversations.sweep(NOW + 1101, 600);
    expect(await counts()).toEqual([0, 0, 0]);
  });
}
