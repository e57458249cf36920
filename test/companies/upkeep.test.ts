import { expect, onTestFinished, test, vi } from "vitest";
import { faultyStorage } from "../company/faulty-storage.ts";
import { Chat, gate } from "../conversations/support.ts";
import { approvalOf, type RawUser } from "../support/raw-agent.ts";
import { A, B, openMall } from "./support.ts";

const DAY = 24 * 60 * 60;
type Mall = Awaited<ReturnType<typeof openMall>>;

function fakeTimers() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
}

async function leaveUnknown({ shop }: Mall, user: RawUser, slot_id: string) {
  await user.signIn();
  const { operation } = (await user.call("PATCH /orders/o1", { json: { slot_id } })).body;
  shop.hooks.afterEffect = () => Promise.reject(new Error("The line was cut."));
  expect((await user.call("PATCH /orders/o1", { json: { slot_id }, headers: approvalOf(operation) })).status).toBe(503);
  shop.takeFaults();
}

test("with no request after a restart, the timer recovers an operation, resumes a turn and sweeps", async () => {
  fakeTimers();
  const { storage, dump } = faultyStorage();
  const mall = await openMall({ storage });
  await leaveUnknown(mall, await mall.visit(A), "monday");
  const stuck = gate();
  mall.add("shop1.example", { conversations: { description: "Stuck.", agent: stuck.pass } });
  await new Chat(await mall.visit(B)).send("Hello");
  await stuck.reached;
  onTestFinished(() => stuck.open());
  // The process dies: none of its timers runs again.
  vi.clearAllTimers();

  mall.add("shop1.example");
  mall.asked.length = 0;
  const restarted = mall.start();
  mall.shop.advance(60);
  await vi.advanceTimersByTimeAsync(60_000);
  await vi.waitFor(async () => expect(JSON.stringify((await dump()).papaver_events)).toContain("Re: Hello"));
  expect((await dump()).papaver_operations).toMatchObject([{ state: "settled" }]);
  expect(mall.asked.toSorted()).toEqual(["shop0.example", "shop1.example"]);

  mall.shop.advance(800 * DAY);
  await vi.advanceTimersByTimeAsync(60_000);
  await vi.waitFor(async () => expect(Object.keys(await dump())).toEqual([]));
  mall.asked.length = 0;
  await restarted.maintain();
  expect(mall.asked).toEqual([]);
});

test("upkeep evicts no Company, and broken or slow ones hold up no other's", async () => {
  const { storage, dump } = faultyStorage();
  const mall = await openMall({ storage, maxCompanies: 1 });
  for (let index = 0; index < 7; index++) await (await mall.visit(`https://shop${index}.example`)).call("GET /menu");
  mall.shop.advance(30 * DAY);
  const inUse = await mall.companies.get("shop9.example");
  mall.add("shop0.example", { secret: "short" });
  const slow = gate();
  mall.beforeAnswer = (host) => /[1-4]/.test(host) && slow.pass();
  fakeTimers();
  const maintained = mall.companies.maintain();
  await slow.reached;
  await vi.advanceTimersByTimeAsync(2100);
  // Commits take turns of the real event loop.
  await vi.waitFor(async () => expect((await dump()).papaver_sessions).toHaveLength(5), { timeout: 10_000 });
  slow.open();
  await maintained;
  expect((await dump()).papaver_sessions).toMatchObject([{ company: A }]);
  expect(mall.shop.takeFaults()).toMatchObject([{ code: "invalid_configuration" }]);
  expect(await mall.companies.get("shop9.example")).toBe(inUse);
});
