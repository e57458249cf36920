import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { SharedWork } from "../../src/protocol/shared-work.ts";
import { after, MINUTE, parseRetryAfter, readClock, within } from "../../src/protocol/time.ts";
import { Upkeep } from "../../src/protocol/upkeep.ts";

const never = () => new Promise<never>(() => {});

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

test.each([
  ["120", 120_000],
  ["0", 0],
  ["1.5", 1500],
  ["Sun, 06 Nov 1994 08:49:37 GMT", 37_000],
  ["Sunday, 06-Nov-94 08:49:37 GMT", 37_000],
  ["Sun Nov  6 08:49:37 1994", 37_000],
  ["Sun, 06 Nov 1994 08:00:00 GMT", 0],
  [null, undefined],
  ["", undefined],
  ["-5", undefined],
  ["soon", undefined],
  ["in 5", undefined],
  ["5, 5", undefined],
])("Retry-After %j asks for %s ms, in any time zone", (value, wait) => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  expect(parseRetryAfter(value, Date.UTC(1994, 10, 6, 8, 49))).toBe(wait);
});

test("times are whole milliseconds", () => {
  expect([readClock(() => 1.9)(), after(1, 0.0001)]).toEqual([1, 2]);
});

test("within gives the result, or undefined when time is up, and leaves no timer", async () => {
  expect(await within(100, Promise.resolve("done"))).toBe("done");
  expect(vi.getTimerCount()).toBe(0);
  const late = within(100, never());
  await vi.advanceTimersByTimeAsync(100);
  expect(await late).toBeUndefined();
});

describe("SharedWork", () => {
  test("callers at the same time share one run and its failure, and a later one runs again", async () => {
    const shared = new SharedWork<string>();
    const work = vi.fn().mockRejectedValueOnce(new Error("down")).mockResolvedValue("up");
    const results = await Promise.allSettled([shared.run("key", work), shared.run("key", work)]);
    expect(results.map(({ status }) => status)).toEqual(["rejected", "rejected"]);
    expect(await shared.run("key", work)).toBe("up");
    expect(work).toHaveBeenCalledTimes(2);
  });

  test("a run that never settles is replaced by one other", async () => {
    const shared = new SharedWork<string>();
    void shared.run("key", never);
    const work = vi.fn(() => new Promise<string>((resolve) => setTimeout(resolve, 10, "done")));
    const waiting = Promise.all([shared.run("key", work), shared.run("key", work)]);
    await vi.advanceTimersByTimeAsync(MINUTE);
    expect(await waiting).toEqual(["done", "done"]);
    expect(work).toHaveBeenCalledOnce();
  });
});

describe("Upkeep", () => {
  test("runs once a minute after activity, and holds no timer while idle", () => {
    const task = vi.fn(async () => {});
    const upkeep = new Upkeep(task);
    upkeep.schedule();
    vi.advanceTimersByTime(MINUTE - 1);
    upkeep.schedule();
    expect(task).not.toHaveBeenCalled();
    vi.advanceTimersByTime(1);
    expect([task.mock.calls.length, vi.getTimerCount()]).toEqual([1, 0]);
    upkeep.schedule();
    vi.advanceTimersByTime(MINUTE);
    expect(task).toHaveBeenCalledTimes(2);
  });

  test("never runs after it was stopped", () => {
    const upkeep = new Upkeep(async () => {});
    upkeep.schedule();
    upkeep.stop();
    upkeep.schedule();
    expect(vi.getTimerCount()).toBe(0);
  });

  test("does not keep the process alive", () => {
    const timers = vi.spyOn(globalThis, "setTimeout");
    new Upkeep(async () => {}).schedule();
    expect(timers.mock.results[0]?.value.hasRef()).toBe(false);
    timers.mockRestore();
  });
});
