import { expect, test } from "vitest";
import { DAY, HOUR } from "../../../src/protocol/time.ts";
import { CompanyStore } from "../../../src/storage/company/index.ts";
import type { SessionVisit } from "../../../src/storage/company/sessions.ts";
import { browserContract } from "./browsers.ts";
import { AWKWARD, NOW, noise, type Replicas, subjectOf } from "./subject.ts";

const VISIT = {
  clientId: "https://agent.example/client.json",
  userId: "u",
  sid: "s",
  agentId: undefined,
  account: undefined,
};

/** Each visit keeps the Session for an hour. */
async function enter({ sessions }: CompanyStore, changes: Partial<SessionVisit> = {}, now = NOW) {
  return { id: "", ...(await sessions.enterSession({ ...VISIT, ...changes }, now, now + HOUR)) };
}

export function sessionContract(replicas: Replicas) {
  const setUp = () => subjectOf(replicas, CompanyStore);

  browserContract(replicas);

  test("a Session is known, also once it has ended, by its whole name and only to its Company", async () => {
    const { store, stranger } = setUp();
    expect(await store.sessions.knowsSession(VISIT)).toBe(false);
    await store.sessions.endSession((await enter(store)).id, NOW, NOW);
    expect(await store.sessions.knowsSession(VISIT)).toBe(true);
    expect(await stranger.sessions.knowsSession(VISIT)).toBe(false);
    for (const part of ["clientId", "userId", "sid"]) {
      expect(await store.sessions.knowsSession({ ...VISIT, [part]: "another" })).toBe(false);
    }
  });

  test("a Session's end moves with each visit, and is told only to its Company while it is live", async () => {
    const { store, stranger, race } = setUp();
    const { id } = await enter(store);
    await enter(store, {}, NOW + 5);
    expect(await store.sessions.endOf(id, NOW + HOUR + 4)).toBe(NOW + HOUR + 5);
    expect([await store.sessions.endOf(id, NOW + HOUR + 5), await stranger.sessions.endOf(id, NOW)]).toEqual([
      undefined,
      undefined,
    ]);
    await race<unknown>((each, n) => (n === 9 ? each.sessions.endSession(id, NOW, NOW - 1) : enter(each)));
    expect(await store.sessions.endOf(id, NOW)).toBeUndefined();
  });

  test("a busy Session ends at most its slack early, never late, and is still bound, refused and ended at once", async () => {
    const { store, replica } = setUp();
    const visit = (after: number, changes: Partial<SessionVisit> = {}) =>
      store.sessions.enterSession({ ...VISIT, ...changes }, NOW + after, NOW + after + HOUR, 100);
    const { id } = await enter(store);
    const ends = [];
    for (const after of [0, 1, 100, 101, 102, 90, 1000]) {
      await visit(after);
      ends.push(Number(await store.sessions.endOf(id, NOW)) - NOW - HOUR);
    }
    expect(ends).toEqual([0, 0, 0, 101, 101, 90, 1000]);
    expect(await visit(1000, { account: "a" })).toEqual({ status: "continued", id });
    expect(await visit(1000, { account: "b" })).toEqual({ status: "other_account" });
    expect(await visit(1000, { agentId: "x" })).toEqual({ status: "other_agent" });
    await replica.sessions.endSession(id, NOW, NOW);
    expect(await visit(1000)).toEqual({ status: "ended" });
  });

  test("of twenty first visits, one starts the Session and the others continue it", async () => {
    const entries = await setUp().race((store) => enter(store));
    expect(entries.map(({ status }) => status).sort()).toEqual([...Array(19).fill("continued"), "started"]);
    expect(new Set(entries.map(({ id }) => id)).size).toBe(1);
  });

  test("another Company, client, User or sid is another Session", async () => {
    const { store, stranger } = setUp();
    await enter(store);
    expect((await enter(stranger)).status).toBe("started");
    for (const change of [{ clientId: "x" }, { userId: "x" }, { sid: "x" }]) {
      expect((await enter(store, change)).status).toBe("started");
    }
  });

  test("each visit extends it, and once it has lapsed no visit revives it", async () => {
    const { store } = setUp();
    await enter(store);
    expect((await enter(store, {}, NOW + HOUR - 1)).status).toBe("continued");
    expect((await enter(store, {}, NOW + 2 * HOUR - 2)).status).toBe("continued");
    for (const _ of [1, 2]) expect((await enter(store, {}, NOW + 3 * HOUR - 2)).status).toBe("ended");
  });

  test("of twenty accounts, one is bound to a signed-out Session, which may still be used signed out", async () => {
    const { store, race } = setUp();
    await enter(store);
    const statuses = (await race((each, n) => enter(each, { account: `a${n}` }))).map(({ status }) => status);
    expect(statuses.toSorted()).toEqual(["continued", ...Array(19).fill("other_account")]);
    expect((await enter(store)).status).toBe("continued");
    expect((await enter(store, { account: "another" })).status).toBe("other_account");
    expect((await enter(store, { account: `a${statuses.indexOf("continued")}` })).status).toBe("continued");
  });

  test.each([
    ["one", "two"],
    ["one", undefined],
    [undefined, "two"],
  ])("a change of agent from %s to %s is refused, and binds no account", async (agentId, other) => {
    const { store } = setUp();
    await enter(store, { agentId });
    expect((await enter(store, { agentId: other, account: "a" })).status).toBe("other_agent");
    expect((await enter(store, { agentId, account: "b" })).status).toBe("continued");
  });

  test.each([{ agentId: "other" }, { account: "other" }])(
    "a visit refused for %j does not extend it",
    async (change) => {
      const { store } = setUp();
      await enter(store, { account: "a" });
      await enter(store, change, NOW + HOUR - 1);
      expect((await enter(store, {}, NOW + HOUR)).status).toBe("ended");
    },
  );

  test("it is ended once, by its own Company, and stays ended while visits race that", async () => {
    const { store, stranger, race } = setUp();
    const { id } = await enter(store);
    expect(await stranger.sessions.endSession(id, NOW, NOW)).toBe(false);
    expect(await store.sessions.endSession(AWKWARD, NOW, NOW)).toBe(false);
    const results = await race<unknown>((each, n) =>
      n % 3 === 2 ? each.sessions.endSession(id, NOW, NOW) : enter(each),
    );
    expect(results.filter((result) => result === true)).toHaveLength(1);
    expect((await enter(store)).status).toBe("ended");
  });

  test("an ended Session is remembered for a week", async () => {
    const { store, rows } = setUp();
    await enter(store);
    await store.sweep(NOW + HOUR + 7 * DAY);
    expect((await enter(store, {}, NOW + HOUR + 7 * DAY)).status).toBe("ended");
    await store.sweep(NOW + HOUR + 7 * DAY + 1);
    expect(await rows("papaver_sessions")).toBe(0);
  });

  test.each([
    ["astral", noise(256, 0x10000, 0xf0000)],
    ["control", `\u001b${noise(255, 14, 18)}`],
  ])("the longest IDs that a Company admits fit, in %s characters", async (_, id) => {
    const { store } = setUp();
    const visit = { clientId: noise(512), userId: id, sid: noise(256), agentId: id, account: id };
    await enter(store, visit);
    expect((await enter(store, visit)).status).toBe("continued");
    expect(
      await store.traffic.count([JSON.stringify(["requestsPerUser", visit.clientId, id])], NOW, HOUR),
    ).toHaveLength(1);
  });
}
