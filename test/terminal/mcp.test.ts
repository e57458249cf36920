import { get } from "node:http";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { askForApproval } from "../../src/terminal/mcp/asking.ts";
import { ANSWER_MS, forOneAnswer, Job } from "../../src/terminal/mcp/job.ts";
import { Jobs } from "../../src/terminal/mcp/jobs.ts";
import { PageServer } from "../../src/terminal/mcp/page-server.ts";
import { asMessage } from "../../src/terminal/mcp/terms.ts";
import { TOOLS } from "../../src/terminal/mcp/tools.ts";
import { readTarget } from "../../src/terminal/target.ts";
import { quantityOf } from "../lab/support.ts";
import { describeWithChromium, expectAccessible, openPage } from "../support/browser.ts";
import { localFetch } from "../support/server.ts";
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
    expect(messages[0]).toMatch(/asked for:\n{\s+"change_order"/);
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
    const model = await customer(era, ({ message }) => !message.includes("asked for") && answers.shift());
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
  expect((await call({ inputResponses, requestState })).content[0].text).toMatch(/"done".*not made again/);
  expect(await model.gyoza()).toBe(1);
});

test("a question is put again if its response is missing, and never to a request that cannot show it", async () => {
  const model = await customer("2026-07-28", () => YES);
  const params = { name: "call_tool", arguments: { domain: lab.noodles, ...(await model.change()) } };
  const call = (more = {}) => model.client.callTool({ ...params, ...more }, { allowInputRequired: true });
  const { requestState, inputRequests } = await call();
  expect(await call({ requestState, inputResponses: {} })).toMatchObject({ requestState, inputRequests });
  const outcome = call({ _meta: { "io.modelcontextprotocol/clientCapabilities": {} } });
  const url = await vi.waitUntil(() => model.shown.find((each) => each.includes("/approve_")));
  expect((await fetch(url, { method: "HEAD" })).status).toBe(200);
  expect((await fetch(url, { method: "PUT" })).headers.get("allow")).toBe("GET, HEAD, POST");
  await decideAt(url, "approve");
  expect(await outcome).toMatchObject({ isError: false });
  expect(await model.gyoza()).toBe(1);
});

test.each(["2026-07-28", "2025-11-25"])("parallel calls in %s act once, however the domain is written", async (era) => {
  const model = await customer(era, () => YES);
  const change = await model.change();
  const domains = [lab.noodles, `http://${lab.noodles.toUpperCase()}/`];
  const results = await Promise.all(domains.map((domain) => model.use("call_tool", { ...change, domain })));
  expect(results.map(({ status }) => status)).toEqual(["done", "done"]);
  expect(results.filter(({ note }) => note?.includes("not made again"))).toHaveLength(1);
  expect(await model.gyoza()).toBe(1);
});

test("an outcome that was never collected stands in only for a call that could act twice", async () => {
  const jobs = new Jobs(expect.unreachable);
  async function isKept(tool: string, status: string) {
    await jobs.start({ tool, call: tool + status }, {}, async () => ({ status })).ended;
    return !!jobs.findRepeated(tool + status);
  }
  for (const status of ["done", "failed", "unknown", "rejected"]) expect(await isKept("call_tool", status)).toBe(true);
  expect(await isKept("call_tool", "needs_sign_in")).toBe(false);
  for (const tool of ["sign_in", "sign_out", "list_tools"]) expect(await isKept(tool, "done")).toBe(false);
});

test("a call that is cancelled while it connects is not sent", async () => {
  const [job, call] = [new Job({}), vi.fn()];
  const companies = { connect: async () => ({ connection: { call } }) };
  const running = TOOLS.call_tool.run({ domain: "shop.example", tool: "pay" }, job, { companies });
  job.cancel();
  expect([(await running).status, call.mock.calls]).toEqual(["cancelled", []]);
});

test("a form that the client fails to show gives way to the page", async () => {
  const model = await customer("SDK 1", () => Promise.reject(new Error("No window")));
  const calling = model.use("call_tool", await model.change());
  const url = await vi.waitUntil(() => model.shown[0], 10_000);
  expect(await (await fetch(url)).text()).toMatch(/asked for.*change_order/);
  await decideAt(url, "approve");
  expect(await calling).toMatchObject({ status: "done" });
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

test("a lost answer is found out with the same approval, and the User is asked once", async () => {
  let isLossy = true;
  const approvals = new Set();
  async function dangerouslyFetch(url, init) {
    const response = await localFetch(url, init);
    const approval = new Headers(init.headers).get("poppy-approval");
    if (approval && approvals.add(approval) && isLossy) return new Response(null, { status: 502 });
    return response;
  }
  const agent = openAgent(undefined, { network: { dangerouslyFetch } });
  await signedIn(agent, lab.noodles);
  const elicit = vi.fn(() => YES);
  const model = await assistantFor(agent, CLIENTS["2026-07-28"](elicit), lab.noodles);
  const { status, id } = await model.patiently("call_tool", await model.change());
  expect(status).toBe("unknown");
  expect(await model.use("call_tool", await model.change())).toMatchObject({ id, company_data: { code: "blocked" } });
  isLossy = false;
  expect(await model.use("check_pending", { id })).toMatchObject({ status: "done" });
  expect([quantityOf(await model.order(), "gyoza"), approvals.size, elicit.mock.calls.length]).toEqual([1, 1, 1]);
});

test("without Operations, a message to the Company's agent is sent only once approved", async () => {
  const sent: string[] = [];
  async function dangerouslyFetch(url, init) {
    if (init.method === "POST" && url.includes("conversations")) sent.push(url);
    const response = await localFetch(url, init);
    if (!url.endsWith("/.well-known/poppy.json")) return response;
    return Response.json({ ...(await response.json()), extensions: {} });
  }
  const answers = [{ action: "cancel" }, YES];
  const client = CLIENTS["SDK 1"](({ message }) => message.includes("the menu?") && answers.shift());
  const model = await assistantFor(openAgent(undefined, { network: { dangerouslyFetch } }), client, lab.noodles);
  const ask = async () => [(await model.use("talk", { text: "What is on the menu?" })).status, sent.length];
  expect(await ask()).toEqual(["needs_approval", 0]);
  expect(await ask()).toEqual(["ok", 1]);
});

test("a Company's confirmation page goes to the browser, and not to the model", async () => {
  const [agent, flowers] = [openAgent(), `flowers.${lab.host}`];
  await signedIn(agent, flowers, ["deliveries:read", "deliveries:write"]);
  const model = await assistantFor(agent, CLIENTS["SDK 1"](), flowers);
  const result = await model.use("talk", { text: "Change Friday's bouquet to the peonies and add a card." });
  expect(result.note).toMatch(/needs_confirmation.*Do not send your message again/);
  expect(model.shown).toEqual([expect.stringContaining(flowers)]);
  expect(model.seen.join()).not.toContain(model.shown[0]);
});

test("a yes that comes after the User's time is up is no answer", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const job = new Job({ form: true, url: false });
  const decision = forOneAnswer(job, (until) => askForApproval({ job, until }, PLAIN, ""));
  const { question } = job;
  vi.advanceTimersByTime(ANSWER_MS);
  question.answer(YES);
  expect(await decision).toBeUndefined();
});

test.each([
  ["length", "x".repeat(5000)],
  ["HTML", "<!-- and a fee of 90"],
  ["image", "![](https://shop.example/seen)"],
])("terms that a form may not show whole, for their %s, go on the page", async (_kind, small_print) => {
  const pages = new PageServer((error) => expect.unreachable(String(error)));
  onTestFinished(() => pages.close());
  const terms = { small_print };
  async function show(_purpose, url) {
    const isWhole = (await (await fetch(url)).text()).includes(small_print.replace("<", "&lt;"));
    return (await decideAt(url, isWhole ? "approve" : "decline")).ok;
  }
  const job = new Job({ form: true, url: true });
  const asking = { job, reach: { pages, show }, until: job.signal };
  expect(await askForApproval(asking, { ...PLAIN, terms }, "")).toBe("approve");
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
  tool: "pay",
  input: { amount: 5 },
  source: "company",
  summary: "Pay **$5**.\nThe exact terms:\n<script>alert(1)</script>",
  terms: { "<i>": "a\u202eb", total: { amount: "5.00", waived: null }, items: [{ sku: "x".repeat(200) }], gifts: [] },
  isRevised: true,
} as const;
const PLAIN = { ...PROPOSAL, company: { domain: "shop.example", name: "Shop" }, summary: "Pay $5.", terms: {} };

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
