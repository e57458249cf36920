import { expect, onTestFinished, test, vi } from "vitest";
import { databaseOf } from "../../src/storage/database.ts";
import { openDesk } from "../conversations/support.ts";

/** Half of what D1 allows one request, since a stream may also have to resume a turn. */
const QUERIES = 500;

async function openStream() {
  const { shop, user, chat, staff } = await openDesk();
  await user.signIn();
  await chat.ask("Hello");
  const headers = { accept: "text/event-stream" };
  const request = new Request(...(await user.prepare(`GET ${chat.endpoint}/${chat.id}/events`, { headers })));
  const queries = vi.spyOn(databaseOf(shop.options.storage), "all").mock;
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const host = { isInHandler: true, work: [] as Promise<unknown>[] };
  const waitUntil = (work: Promise<unknown>) => {
    if (!host.isInHandler) throw new Error("waitUntil was called outside the request.");
    host.work.push(work);
  };
  const response = await shop.company.fetch(request, { waitUntil });
  host.isInHandler = false;
  return { shop, host, response, queries, say: () => staff.say(chat.id, "More.") };
}

test("on a serverless host a quiet stream ends before it has used up its request's queries", async () => {
  const { response, queries } = await openStream();
  const text = response.text();
  await vi.advanceTimersByTimeAsync(301_000);
  expect(await text).toContain("Re: Hello");
  expect(queries.calls.length).toBeGreaterThan(100);
  expect(queries.calls.length).toBeLessThan(QUERIES);
});

test("and so does a busy one", async () => {
  const { response, queries, say } = await openStream();
  let [chunks, byWriter] = [0, 0];
  for await (const _ of response.body ?? []) {
    expect(++chunks).toBeLessThan(QUERIES);
    const before = queries.calls.length;
    await say();
    byWriter += queries.calls.length - before;
  }
  expect(chunks).toBeGreaterThan(50);
  expect(queries.calls.length - byWriter).toBeLessThan(QUERIES);
});

test("a host that takes work only within the handler is held until the stream has ended", async () => {
  const { shop, host, response } = await openStream();
  const isDone = vi.fn();
  void Promise.all(host.work).then(isDone);
  const text = response.text();
  await vi.advanceTimersByTimeAsync(59_000);
  expect(isDone).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(2000);
  await text;
  expect(isDone).toHaveBeenCalled();
  expect(shop.takeFaults()).toEqual([]);
});
