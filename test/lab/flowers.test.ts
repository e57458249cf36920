import { expect, test, vi } from "vitest";
import { flowers } from "../../src/lab/flowers/index.ts";
import { operationsOf } from "../drafts/company-v01-talk.ts";
import { startDraftSession } from "../drafts/session-token-agent.ts";
import { approvalOf, type RawUser, random } from "../support/raw-agent.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { AgentBrowser } from "../website/support.ts";
import { testStore } from "./store-support.ts";

const now = Date.parse("2030-03-04T10:00:00Z");
const SAMPLE = "Change Friday’s bouquet to the peonies and add a card.";
const LINE = "PATCH /deliveries/LW-2042";
const PEONIES = { product_id: "peonies", card: {} };
const CHANGES = [
  [LINE, PEONIES],
  ["POST /deliveries", { product_id: "fern", date: "2030-03-11", recipient: "Ana", address: "1 Mill Lane" }],
  ["POST /deliveries/LW-2042/cancel", {}],
] as const;

const deliveries = async (user: Pick<RawUser, "call"> | Awaited<ReturnType<typeof startDraftSession>>) =>
  (await user.call("GET /deliveries")).body.deliveries;

test("the sample is performed once, on the store's page, and then shows on the website", async () => {
  const store = await testStore(flowers, { now });
  const user = await store.customer();
  const { line, json } = Object(await store.plan(user, SAMPLE));
  const asked = await user.call(line, { json });
  const page = await user.browser.open(asked.body.confirmation_url);
  expect(page.html).toMatch(/\$25\.50 more.*Friday 8 March.*peonies.*default message, “Thinking of you\.”/s);
  expect((await deliveries(user))[0].product.id).toBe("tulips");

  for (const _ of [1, 2]) await user.browser.submit(page);
  expect((await deliveries(user))[0]).toMatchObject({
    product: { id: "peonies" },
    card_message: "Thinking of you.",
    total: { amount: 7350, currency: "USD" },
  });
  expect((await user.call("GET /catalogue")).body.products[0]).toMatchObject({ id: "peonies", in_stock: 3 });
  expect((await user.browser.open(store.origin)).html).toMatch(/<article.*Blush Hour.*Thinking of you\..*<\/article>/s);
  expect(Object(await store.plan(user, SAMPLE)).text).toContain("booked already");
  expect((await deliveries(await store.customer()))[0].product.id).toBe("tulips");
});

test("in 1.0 an Agent alone performs no change, by an approval or with its own browser", async () => {
  const store = await testStore(flowers, { now });
  const user = await store.customer();
  const before = await deliveries(user);
  const joined = new AgentBrowser(user);
  await joined.join();
  const stranger = await store.customer();
  for (const [line, json] of CHANGES) {
    const asked = await user.call(line, { json });
    const { confirmation_url } = asked.body;
    const approval = approvalOf({ operation_id: confirmation_url.split("/").at(-1), revision: "1" });
    const approved = await user.call(line, { json, headers: approval });
    expect(approved).toMatchObject({ status: 403, body: { error: "confirmation_required", confirmation_url } });
    const page = await user.browser.open(confirmation_url);
    expect(page.html).toContain("<form");
    for (const other of [joined, stranger.browser]) {
      expect((await other.open(confirmation_url)).html).not.toContain("<form");
      expect((await other.submit(page)).status).toBeGreaterThanOrEqual(403);
    }
  }
  expect((await joined.post("/deliveries/LW-2042", { product_id: "peonies" })).status).toBe(403);
  expect(await deliveries(user)).toEqual(before);
});

test("in 0.1 an Agent's confirmation is refused, and the customer's own succeeds", async () => {
  const store = await testStore(flowers, { now });
  store.agent.metadata.extensions = { operations: { version: "1" } };
  const user = await startDraftSession(store.agent, store.origin, "0.1");
  await user.signIn();
  const before = await deliveries(user);
  const operations = operationsOf(user);
  for (const [line, json] of CHANGES) {
    const operation = await operations.propose(line, json);
    expect(operation.user_approval_required).toBe(true);
    for (const by of ["user", "standing_permission"]) {
      expect(await operations.confirm(operation, by)).toMatchObject({
        status: 403,
        body: { error: "user_approval_required" },
      });
    }
  }
  expect(await deliveries(user)).toEqual(before);

  const operation = await operations.propose(LINE, PEONIES);
  await user.browser.submit(await user.browser.open(operation.url));
  expect((await operations.read(operation)).body).toMatchObject({
    state: "succeeded",
    result: { data: { product: { id: "peonies" } } },
  });
});

test("of two pages for the last roses one is performed, and none after the cut-off", async () => {
  const store = await testStore(flowers, { now: Date.parse("2030-03-06T13:55:00Z") });
  const user = await store.customer();
  const pageFor = async (id: string, json: object) =>
    user.browser.open((await user.call(`PATCH /deliveries/${id}`, { json })).body.confirmation_url);
  const [first, second] = [
    await pageFor("LW-2042", { product_id: "roses" }),
    await pageFor("LW-2043", { product_id: "roses" }),
  ];
  const late = await pageFor("LW-2043", { date: "2030-03-07" });
  await user.browser.submit(first);
  expect((await user.browser.submit(second)).html).toContain("sold out");
  store.time.now += 5 * 60_000;
  expect((await user.browser.submit(late)).html).toContain("became final");
  expect((await deliveries(user)).slice(0, 2)).toMatchObject([
    { product: { id: "roses" } },
    { product: { id: "fern" }, day: { date: "2030-03-12" } },
  ]);
});

test("a person changes, books and cancels with the forms, and their words stay text", async () => {
  const { origin } = await testStore(flowers, { now });
  const browser = new RawBrowser();
  const post = (path: string, fields: Record<string, string>) =>
    browser.open(origin + path, { method: "POST", headers: { origin }, body: new URLSearchParams(fields) });
  await browser.submit(await post("/deliveries/LW-2042", {}));

  const confirm = await post("/deliveries/LW-2042", {
    product_id: "tulips",
    date: "2030-03-09",
    message: "<b>Hi</b> **you**",
  });
  expect(confirm.html.replace(/<details.*/s, "")).toContain("&lt;b&gt;Hi&lt;/b&gt; **you**");
  await browser.submit(confirm);
  await browser.submit(await post("/deliveries", CHANGES[1][1]));
  await browser.submit(await post("/deliveries/LW-2043/cancel", {}));
  const { html } = await browser.open(origin);
  expect(html).toMatch(
    /<h3>Saturday 9 March.*&lt;b&gt;Hi.*<h3>Monday 11 March.*Ana.*Tuesday 12 March: Quiet.*Cancelled/s,
  );
  expect(html).not.toContain("<b>");

  expect((await post("/deliveries/LW-2042", { message: "" })).html).toContain("Remove the card");
  for (const [fields, words] of [
    [{ message: "x".repeat(161) }, "160 characters"],
    [{ product_id: "dahlias" }, "sold out"],
    [{ date: "2030-02-31" }, "date"],
    [{}, "booked already"],
  ] as const) {
    expect(await post("/deliveries/LW-2042", fields)).toMatchObject({
      status: 400,
      html: expect.stringContaining(words),
    });
  }
});

test("the Company Agent answers a question, sends a change to the store's page, and says how that went", async () => {
  const store = await testStore(flowers, { now });
  const user = await store.customer();
  const { endpoint } = user.company.poppy.agent.protocols[0];
  async function start(text: string) {
    const started = await user.call(`POST ${endpoint}`, {
      json: { id: random(), message: { author: { type: "agent" }, text } },
    });
    const lastMessage = () =>
      vi.waitFor(async () => {
        const { body } = await user.call(`GET ${endpoint}/${started.body.conversation_id}/events`);
        expect(body.working).toBeFalsy();
        return body.events.at(-1).message;
      }, 10_000);
    return { reply: await lastMessage(), lastMessage };
  }
  expect((await start("How much are the peonies?")).reply.text).toContain("$64.00");

  const declined = await start("Change Friday’s bouquet to the peonies.");
  await user.browser.submit(await user.browser.open(declined.reply.data.confirmation_url), { decision: "decline" });
  expect((await declined.lastMessage()).data).toMatchObject({ status: "not_performed", error: "user_declined" });
  expect((await deliveries(user))[0].product.id).toBe("tulips");

  // Asked for twice, it is one operation, and the later conversation hears of it.
  const [first, second] = [await start(SAMPLE), await start(SAMPLE)];
  expect(second.reply.data).toEqual(first.reply.data);
  await user.browser.submit(await user.browser.open(second.reply.data.confirmation_url));
  expect((await deliveries(user))[0].product.id).toBe("peonies");
  expect((await second.lastMessage()).data).toMatchObject({ status: "performed" });
});
