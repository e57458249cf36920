import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../../src/protocol/time.ts";
import { CompanyStore } from "../../../src/storage/company/index.ts";
import { AWKWARD, NOW, noise, type Replicas, subjectOf, winners } from "./subject.ts";

export function trafficContract(replicas: Replicas) {
  const setUp = () => subjectOf(replicas, CompanyStore);

  test("of twenty uses of a key, one succeeds", async () => {
    const { race, stranger } = setUp();
    expect(winners(await race(({ traffic }) => traffic.useOnce("key", NOW)))).toHaveLength(1);
    expect(await stranger.traffic.useOnce("key", NOW)).toBe(true);
  });

  test("of twenty uses of four keys, only the four that succeed are counted, each in its turn", async () => {
    const { race, stranger } = setUp();
    const use = ({ traffic }: CompanyStore, n: number) =>
      traffic.useAndCount({ key: `k${n % 4}`, expiresAt: NOW }, ["a"], NOW);
    const counts = (await race(use)).flatMap((each) => each ?? []);
    expect(counts.map(({ count }) => count).sort()).toEqual([1, 2, 3, 4]);
    expect(await use(stranger, 0)).toEqual([{ key: "a", count: 1, expires_at: NOW + MINUTE }]);
  });

  test("a replay counts nothing, alone or among new uses, which each count once", async () => {
    const { traffic } = setUp().store;
    const use = async (key: string) =>
      (await traffic.useAndCount({ key, expiresAt: NOW }, ["all", key], NOW))?.map(({ count }) => count).join();
    const together = async (...keys: string[]) => (await Promise.all(keys.map(use))).sort();
    await traffic.useOnce("old", NOW);
    expect(await together("a", AWKWARD)).toEqual(["1,1", "2,1"]);
    expect(await together(AWKWARD)).toEqual([undefined]);
    expect(await together("b", "old", "c")).toEqual(["3,1", "4,1", undefined]);
    expect(await together("d", "d")).toEqual(["5,1", undefined]);
    expect(await traffic.useOnce("d", NOW)).toBe(false);
    expect(await traffic.count(["all", "old"], NOW, MINUTE)).toMatchObject([{ count: 6 }, { count: 1 }]);
  });

  test("a replay record outlives its expiry by a minute, and only its Company sweeps it", async () => {
    const { store, stranger } = setUp();
    await store.traffic.useOnce("key", NOW);
    await store.sweep(NOW + MINUTE);
    await stranger.sweep(NOW + 2 * MINUTE);
    expect(await store.traffic.useOnce("key", NOW)).toBe(false);
    await store.sweep(NOW + MINUTE + 1);
    expect(await store.traffic.useOnce("key", NOW)).toBe(true);
  });

  test("keys that differ only in what a database cannot store stay apart", async () => {
    const { traffic } = setUp().store;
    const keys = ["a", "A", "a ", "a\0", "a\0b", "\ud800", "\ud801", "\ufffd", '\u001b"a\\u0000"', "\u001b", AWKWARD];
    for (const key of keys) expect(await traffic.useOnce(key, NOW), JSON.stringify(key)).toBe(true);
    expect((await traffic.count(keys, NOW, MINUTE)).map(({ key }) => key).sort()).toEqual(keys.sort());
  });

  test("twenty counts at once lose none, in whatever order they name their keys", async () => {
    const { race, stranger } = setUp();
    const counts = (
      await race(({ traffic }, n) => traffic.count(n % 4 < 2 ? ["a", "b"] : ["b", "a"], NOW, MINUTE))
    ).flat();
    const oneToTwenty = new Set(Array.from({ length: 20 }, (_, n) => n + 1));
    for (const name of ["a", "b"]) {
      expect(new Set(counts.filter(({ key }) => key === name).map(({ count }) => count))).toEqual(oneToTwenty);
    }
    expect(await stranger.traffic.count(["a"], NOW, MINUTE)).toMatchObject([{ count: 1 }]);
  });

  test("a window begins with its first request and ends on time", async () => {
    const { store, rows } = setUp();
    const countAt = (now: number) => store.traffic.count(["a"], now, MINUTE);
    await countAt(NOW);
    await store.sweep(NOW + MINUTE - 1);
    expect(await countAt(NOW + MINUTE - 1)).toEqual([{ key: "a", count: 2, expires_at: NOW + MINUTE }]);
    expect(await countAt(NOW + MINUTE)).toEqual([{ key: "a", count: 1, expires_at: NOW + 2 * MINUTE }]);
    await store.sweep(NOW + 2 * MINUTE + 1);
    expect(await rows("papaver_counters")).toBe(0);
  });

  test("amounts add up past 32 bits, can be taken back, and start again with the window", async () => {
    const { store, race } = setUp();
    await race(({ traffic }) => traffic.count(["a"], NOW, MINUTE, 2 ** 32));
    const add = async (amount: number, now = NOW) => (await store.traffic.count(["a"], now, MINUTE, amount))[0]?.count;
    expect([await add(0), await add(-(2 ** 32)), await add(7, NOW + MINUTE)]).toEqual([20 * 2 ** 32, 19 * 2 ** 32, 7]);
  });

  test("uses that arrive together each get their own answer and keep their own expiry", async () => {
    const { store } = setUp();
    const use = (key: string, expiresAt = NOW) => store.traffic.useOnce(key, expiresAt);
    await use("old");
    const keys = ["old", "__proto__", "10", "9", AWKWARD];
    const answers = await Promise.all([use("late", NOW + MINUTE), ...keys.map((key) => use(key))]);
    expect(answers).toEqual([true, false, true, true, true, true]);
    await store.sweep(NOW + MINUTE + 1);
    expect(await Promise.all([use("late"), use("9")])).toEqual([false, true]);
  });

  test("counts that arrive together keep their own windows and amounts, and an oversized key spoils none", async () => {
    const { traffic } = setUp().store;
    const [counts] = await Promise.all([
      Promise.all([
        traffic.count(["a"], NOW, MINUTE),
        traffic.count(["b"], NOW, HOUR),
        traffic.count(["c"], NOW, MINUTE, 5),
      ]),
      traffic.count([noise(5000)], NOW, MINUTE).catch(() => {}),
    ]);
    expect(counts.flat()).toEqual([
      { key: "a", count: 1, expires_at: NOW + MINUTE },
      { key: "b", count: 1, expires_at: NOW + HOUR },
      { key: "c", count: 5, expires_at: NOW + MINUTE },
    ]);
  });

  test("a key that is named twice counts once, and no key counts nothing", async () => {
    const { traffic } = setUp().store;
    expect(await traffic.count(["a", "a"], NOW, MINUTE)).toMatchObject([{ count: 1 }]);
    expect(await traffic.count([], NOW, MINUTE)).toEqual([]);
  });
}
