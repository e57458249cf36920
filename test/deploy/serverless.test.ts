import { expect, onTestFinished, test, vi } from "vitest";
import { databaseOf } from "../../src/storage/database.ts";
import { openDesk } from "../conversations/support.ts";

test("on a serverless host a stream ends well within the 1,000 queries that D1 allows one request", async () => {
  const { shop, user, chat } = await openDesk();
  await user.signIn();
  await chat.ask("Hello");
  const headers = { accept: "text/event-stream" };
  const request = new Request(...(await user.prepare(`GET ${chat.endpoint}/${chat.id}/events`, { headers })));
  const queries = vi.spyOn(databaseOf(shop.options.storage), "all");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
  onTestFinished(() => void vi.useRealTimers());

  const text = (await shop.company.fetch(request, { waitUntil() {} })).text();
  await vi.advanceTimersByTimeAsync(301_000);
  expect(await text).toContain("Re: Hello");
  expect(queries.mock.calls.length).toBeGreaterThan(100);
  expect(queries.mock.calls.length).toBeLessThan(500);
});
