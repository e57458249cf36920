import { expect, test, vi } from "vitest";
import { type CacheOptions, DocumentCache } from "../../src/net/cache.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/protocol/time.ts";

function setUp(options: Partial<CacheOptions> = {}) {
  const time = { now: 0 };
  return {
    time,
    cache: new DocumentCache<string>({ clock: () => time.now, maxEntries: 4, maxBytes: 400, ...options }),
  };
}

const replyOf = (text: string, headers = {}) => ({
  url: new URL("https://a.example"),
  status: 200,
  headers: new Headers(headers),
  text,
});
const loading = (value: string, headers = {}) => vi.fn(async () => ({ value, replies: [replyOf(value, headers)] }));
const failing = () => vi.fn(() => Promise.reject(new Error("down")));

test("callers at the same time share one load", async () => {
  const { cache } = setUp();
  const load = loading("a");
  const values = Promise.all(
    Array.from({ length: 20 }, (_, n) => (n % 2 ? cache.reload("key", load) : cache.get("key", load))),
  );
  expect(cache.has("key")).toBe(true);
  expect(new Set(await values)).toEqual(new Set(["a"]));
  expect(load).toHaveBeenCalledOnce();
});

const date = new Date(0).toUTCString();
test.each([
  [{}, 5 * MINUTE],
  [{ "cache-control": "public, Max-Age=3600" }, HOUR],
  [{ "cache-control": "s-maxage=9999, max-age=3600", age: "600" }, 50 * MINUTE],
  [{ "cache-control": "max-age=3600", age: "-9999" }, HOUR],
  [{ "cache-control": "max-age=3600", age: "9999" }, MINUTE],
  [{ "cache-control": "max-age=0" }, MINUTE],
  [{ "cache-control": "max-age=3600, no-store" }, MINUTE],
  [{ "cache-control": `max-age=${"9".repeat(400)}` }, DAY],
  [{ date, expires: new Date(HOUR).toUTCString() }, HOUR],
  [{ expires: new Date(HOUR).toUTCString() }, HOUR],
  [{ date, expires: "0" }, MINUTE],
  [{ date, expires: "never" }, MINUTE],
  [{ age: "120" }, 3 * MINUTE],
])("%j stays fresh for %i ms", async (headers, freshness) => {
  const { cache, time } = setUp();
  await cache.get("key", loading("old", headers));
  time.now = freshness - 1;
  expect(await cache.get("key", loading("new"))).toBe("old");
  time.now = freshness;
  expect(await cache.get("key", loading("new"))).toBe("new");
});

test("a value made from several replies goes stale with the first", async () => {
  const { cache, time } = setUp();
  await cache.get("key", async () => ({
    value: "a",
    replies: [replyOf(""), replyOf("", { "cache-control": "no-cache" })],
  }));
  time.now = MINUTE;
  expect(cache.has("key")).toBe(false);
});

test.each([
  [1, ["c", "d", "e", "f"]],
  [200, ["e", "f"]],
  [401, []],
])("of documents of %i bytes it keeps %j", async (size, kept) => {
  const { cache } = setUp();
  const keys = [..."abcdef"];
  for (const key of keys) expect(await cache.get(key, loading("x".repeat(size)))).toHaveLength(size);
  expect(keys.filter((key) => cache.has(key))).toEqual(kept);
});

test("a failure is remembered for five seconds, if it is of a kind to remember", async () => {
  const { cache, time } = setUp({ remembers: () => true });
  await expect(cache.get("key", failing())).rejects.toThrow("down");
  time.now = 5 * SECOND - 1;
  await expect(cache.get("key", loading("up"))).rejects.toThrow("down");
  time.now = 5 * SECOND;
  expect(await cache.get("key", loading("up"))).toBe("up");

  const forgetful = setUp({ remembers: () => false }).cache;
  await expect(forgetful.get("key", failing())).rejects.toThrow("down");
  expect(await forgetful.get("key", loading("up"))).toBe("up");
});

test("a fresh value stays in use during a reload and after one that failed, but a stale one does not", async () => {
  const { cache, time } = setUp({ remembers: () => true });
  await cache.get("key", loading("old"));
  await expect(cache.reload("key", failing())).rejects.toThrow("down");
  const reloaded = cache.reload("key", loading("new"));
  expect(await Promise.all([cache.get("key", failing()), reloaded])).toEqual(["old", "new"]);
  expect(await cache.get("key", failing())).toBe("new");
  time.now = DAY;
  await expect(cache.get("key", failing())).rejects.toThrow("down");
});
