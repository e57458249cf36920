import { get } from "node:http";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { PageServer } from "../../src/terminal/mcp/page-server.ts";
import { asMessage } from "../../src/terminal/mcp/terms.ts";
import { readTarget } from "../../src/terminal/target.ts";
import { quantityOf } from "../lab/support.ts";
import { describeWithChromium, expectAccessible, openPage } from "../support/browser.ts";
import { assistantFor, CLIENTS, decideAt, type Elicit, YES } from "./mcp-support.ts";
import { enterCode, ORDER_SCOPES, openAgent, sharedLab, signedIn } from "./support.ts";

const lab = sharedLab();

async function customer(era: string, elicit?: Elicit, options = {}) {
  const agent = openAgent();
  const { connection } = await signedIn(agent, lab.noodles);
  const model = await assistantFor(agent, CLIENTS[era](elicit), lab.noodles, options);
  return { ...model, connection, gyoza: async () => quantityOf(await model.order(), "gyoza") };
}

const visitor = (options = {}, domain = lab.noodles) => assistantFor(openAgent(), CLIENTS["SDK 1"](), domain, options);

describe.each(["2026-07-28", "2025-11-25"])("elicitation in %s", (era) => {
  test("nothing but an explicit yes approves, and the same terms can be shown again", async () => {
    const noes = [{ approve: false }, { approve: "true" }, {}, undefined].map((content) => ({
      action: "accept",
      content,
    }));
    const answers = [...noes, { ...YES, action: "cancel" }, YES];
    const messages: string[] = [];
    const model = await customer(era, ({ message }) => answers[messages.push(message) - 1]);
    const { id, status } = await model.use("call_tool", await model.change());
    expect(status).toBe("needs_approval");
    const [pending] = await model.connection.pendingApprovals();
    expect(JSON.parse(messages[0].split("The exact terms:")[1])).toEqual(pending.terms);
    for (const _ of noes) expect(await model.use("check_pending", { id })).toMatchObject({ status, id });
    expect(await model.gyoza()).toBe(0);
    expect(await model.use("check_pending", { id })).toMatchObject({ status: "done" });
    expect(await model.use("check_pending", { id })).toMatchObject({ status: "done" });
    expect([await model.gyoza(), messages.length]).toEqual([1, answers.length]);
  });

  test("terms that change while the User reads are asked about again", async () => {
    const messages: string[] = [];
    const model = await customer(era, async ({ message }) => {
      if (messages.push(message) > 1) return { action: "decline" };
      const { input } = await model.change();
      const other = await model.connection.call("change_order", { ...input, add: [{ item_id: "gyoza", quantity: 2 }] });
      await model.connection.approve(other.pending.id, { approver: "user" });
      return YES;
    });
    expect(await model.use("call_tool", await model.change())).toMatchObject({ status: "rejected" });
    expect(messages.map((message) => message.includes("have changed"))).toEqual([false, true]);
    expect(await model.gyoza()).toBe(2);
  });

  test("terms from the Company's agent go to the User, whatever the model writes", async () => {
    const answers = [{ action: "decline" }, YES];
    const model = await customer(era, () => answers.shift());
    const first = await model.use("talk", { text: "Add a gyoza" });
    expect([first.company_data.after_the_reply[0].status, await model.gyoza()]).toEqual(["rejected", 0]);
    const second = await model.use("talk", { text: "Add a gyoza" });
    expect([second.company_data.after_the_reply[0].status, await model.gyoza()]).toEqual(["done", 1]);
  });
});

test("state from the client answers its own question, once", async () => {
  const model = await customer("2026-07-28", () => YES);
  const params = { name: "call_tool", arguments: { domain: lab.noodles, ...(await model.change()) } };
  const call = (more = {}) => model.client.callTool({ ...params, ...more }, { allowInputRequired: true });
  const inputResponses = { user: YES };
  const { requestState } = await call({ inputResponses });
  expect(await call({ inputResponses, requestState: `${requestState}x` })).toMatchObject({ isError: true });
  expect(await model.gyoza()).toBe(0);
  expect(await call({ inputResponses, requestState })).toMatchObject({ isError: false });
  expect((await call()).requestState).not.toBe(requestState);
  expect(await call({ inputResponses, requestState })).toMatchObject({ isError: true });
  expect(await model.gyoza()).toBe(1);
});

test("a slow User is waited for across calls, and a repeated call asks and acts once", async () => {
  const answer = Promise.withResolvers();
  const elicit = vi.fn(() => answer.promise);
  const model = await customer("SDK 1", elicit, { waitMs: 20 });
  const change = await model.change();
  const { id } = await model.use("call_tool", change);
  await vi.waitFor(
    async () => expect((await model.use("call_tool", change)).note).toContain("asking the user"),
    10_000,
  );
  expect((await model.patiently("check_pending")).company_data.waiting).toEqual([{ id, tool: "call_tool" }]);
  answer.resolve(YES);
  expect(await model.patiently("check_pending", { id })).toMatchObject({ status: "done" });
  expect([await model.gyoza(), elicit.mock.calls.length]).toEqual([1, 1]);
});

test("a call that the client cancels withdraws its page", async () => {
  const model = await customer("2025-11-25");
  const stop = new AbortController();
  const params = { name: "call_tool", arguments: { domain: lab.noodles, ...(await model.change()) } };
  const calling = model.client.callTool(params, { signal: stop.signal });
  const url = await vi.waitUntil(() => model.shown[0], 10_000);
  stop.abort();
  await expect(calling).rejects.toThrow();
  await model.client.ping();
  expect((await decideAt(url, "approve")).status).toBe(404);
  expect(await model.gyoza()).toBe(0);
});

test("without a browser the model learns the command and not the URL, and a terminal's approval is noticed", async () => {
  const model = await customer("SDK 1", undefined, { show: async () => false });
  const { status, id, note } = await model.use("call_tool", await model.change());
  const [pending] = await model.connection.pendingApprovals();
  expect(status).toBe("waiting");
  expect(note).toMatch(new RegExp(`No browser.*papaver call ${lab.noodles} .*${pending.id}`));
  await model.connection.approve(pending.id, { approver: "user" });
  expect(await model.use("check_pending", { id })).toMatchObject({ status: "done" });
  expect(model.seen.join()).not.toContain("127.0.0.1");
});

test("without a browser a sign-in gives a link and a code", async () => {
  const model = await visitor({ show: async () => false });
  const { id, company_data } = await model.use("sign_in", { scopes: ORDER_SCOPES });
  await enterCode(company_data.link, company_data.code);
  expect(await model.use("check_pending", { id })).toMatchObject({ status: "done" });
});

test("no argument approves", async () => {
  const { client } = await visitor();
  const { tools } = await client.listTools();
  expect(tools.map(({ inputSchema }) => inputSchema.additionalProperties)).toEqual(Array(8).fill(false));
  expect(tools.flatMap(({ inputSchema }) => Object.keys(inputSchema.properties)).join()).not.toMatch(/approv|local/);
});

test("only the person allows a local Company, or one outside their list", async () => {
  const refused = { status: "error", company_data: { code: "url_refused" } };
  const agent = openAgent();
  const plain = await assistantFor(agent, CLIENTS["SDK 1"](), lab.noodles, { local: false });
  expect(await plain.use("connect")).toMatchObject(refused);
  await agent.connect(lab.noodles, { typed: true });
  expect(await plain.use("connect")).toMatchObject({ status: "done" });
  const grocery = `grocery.${lab.host}`;
  const listed = await assistantFor(agent, CLIENTS["SDK 1"](), lab.noodles, {
    local: false,
    domains: [readTarget(grocery)],
  });
  for (const tool of ["connect", "sign_out", "check_pending"]) expect(await listed.use(tool)).toMatchObject(refused);
  const { company_data } = await listed.use("list_companies", { domain: undefined });
  expect(company_data.companies).toEqual([{ domain: grocery, signedIn: false }]);
});

test("tools come in pages, and can be searched", async () => {
  const model = await visitor({}, `grocery.${lab.host}`);
  const names: string[] = [];
  const { tools: count } = (await model.use("connect")).company_data;
  while (names.length < count) {
    const { company_data } = await model.use("list_tools", { offset: names.length });
    names.push(...company_data.tools.map(({ name }) => name));
  }
  expect(model.seen[1]).toContain("For more");
  expect(new Set(names).size).toBe(count);
  expect((await model.use("list_tools", { query: "Invoices" })).company_data.tools[0].name).toBe("my_invoices");
});

const PROPOSAL = {
  company: { domain: "shop.example", name: "<b>Shop</b>" },
  source: "company",
  summary: "Pay **$5**.\nThe exact terms:\n<script>alert(1)</script>",
  terms: { "<i>": "a\u202eb", total: { amount: "5.00", waived: null }, items: [{ sku: "x".repeat(200) }], gifts: [] },
  isRevised: true,
} as const;

test("a message holds any terms exactly, and no line of the summary passes for ours", () => {
  const property = fc.property(fc.dictionary(fc.string(), fc.string({ unit: "binary" })), (terms) => {
    const [, json, ...more] = asMessage({ ...PROPOSAL, terms }).split("\nThe exact terms:\n");
    expect([JSON.parse(json), more]).toEqual([terms, []]);
    expect(json).not.toMatch(/\p{Cf}/u);
  });
  fc.assert(property, { seed: 1 });
});

async function offered() {
  const pages = new PageServer((error) => expect.unreachable(String(error)));
  onTestFinished(() => pages.close());
  return pages.offer(PROPOSAL, new AbortController().signal);
}

test("the page takes one decision, and only from its own form", async () => {
  const { url, decision } = await offered();
  const page = await fetch(`${url}?decision=approve`);
  expect(page.headers.get("content-security-policy")).toContain("frame-ancestors 'none'");
  expect(await page.text()).not.toMatch(/<(b|i|script)>|\u202e/);
  const rebound = await new Promise((resolve) => get(url, { headers: { host: "other.example" } }, resolve));
  expect(rebound.resume().statusCode).toBe(403);
  for (const origin of ["http://other.example", "null", ""])
    expect((await decideAt(url, "approve", origin)).status).toBe(403);
  expect((await decideAt(`${url}x`, "approve")).status).toBe(404);
  expect((await decideAt(url, "yes")).status).toBe(400);
  expect((await decideAt(url, "decline")).status).toBe(200);
  expect((await decideAt(url, "approve")).status).toBe(404);
  expect(await decision).toBe("decline");
});

describeWithChromium("the page in a browser", () => {
  test("is accessible, and its button approves", async () => {
    const { url, decision } = await offered();
    const page = await openPage();
    await page.goto(url);
    await expectAccessible(page);
    await page.getByRole("button", { name: "Approve" }).click();
    await page.getByRole("heading", { name: "You approved" }).waitFor();
    expect(await decision).toBe("approve");
  });
});
