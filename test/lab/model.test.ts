import { inspect } from "node:util";
import { action, type CompanyOptions, type Turn } from "papaver/company";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { toHistory } from "../../src/lab/playground/model/history.ts";
import {
  type ModelInput,
  ModelSettings,
  type ModelTurnOptions,
  modelTurn,
} from "../../src/lab/playground/model/index.ts";
import { having, openAppAndShop } from "../support/app.ts";
import { KEY, PROVIDERS, type Providers, type Reply, startProviders } from "../support/providers.ts";
import { serve } from "../support/server.ts";

const CHANGE = { order_id: "o1", slot_id: "monday" };
const NOTE: Reply["calls"] = [["leave_note", { text: "Hi" }]];

let providers: Providers;
let printed: unknown[];

beforeEach(async () => {
  providers = await startProviders();
  printed = [];
  for (const level of ["log", "info", "warn", "error"] as const) {
    vi.spyOn(console, level).mockImplementation((...parts) => printed.push(parts));
  }
  vi.spyOn(process, "emitWarning").mockImplementation((warning) => printed.push(warning));
});

afterEach(async () => {
  await providers.close();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  expect({ printed, objections: providers.objections }).toEqual({ printed: [], objections: [] });
});

/** A chat at the test shop, whose history goes through JSON between turns. */
async function open(provider: (typeof PROVIDERS)[number], shopOptions: Partial<CompanyOptions> = {}) {
  const app = await openAppAndShop({}, shopOptions);
  let history = "[]";
  async function turn(input: string | ModelInput = "Please.", changes: Partial<ModelTurnOptions> = {}) {
    const [pieces, used]: [string[], string[]] = [[], []];
    const result = await modelTurn({
      ...{ settings: providers.settings(provider), user: app.agent.user("ada"), companies: [app.domain] },
      ...{ history: JSON.parse(history), isLocal: true, signal: new AbortController().signal },
      input: typeof input === "string" ? { type: "say", text: input } : input,
      onText: (piece) => pieces.push(piece),
      onTool: ({ company, tool }) => used.push(`${company.name}: ${tool}`),
      onError: (error) => app.faults.push(error),
      ...changes,
    });
    history = JSON.stringify(result.messages);
    expect(inspect(result, { depth: null, maxStringLength: null })).not.toContain(changes.settings?.key || KEY);
    return { ...result, pieces, used };
  }
  return { ...app, turn };
}

const lastRequest = () => providers.requests.at(-1) ?? expect.unreachable();

describe.each(PROVIDERS)("the SDK for %s", (provider) => {
  test("streams text, calls tools, and hears of a sign-in and of an approval", async () => {
    const { turn, shop, signIn, connection, domain } = await open(provider);
    providers.script({ text: "One moment please.", calls: [["menu"], ["change_order", CHANGE]] }, { text: "Sign in." });
    const first = await turn("Move it to Monday.");
    expect(first).toMatchObject({
      problem: undefined,
      pieces: ["One ", "moment ", "please.", "Sign ", "in."],
      used: ["Test Shop: menu", "Test Shop: change_order"],
      needs: [{ status: "needs_sign_in", company: { domain } }],
    });
    expect(lastRequest().results).toMatchObject([{ status: "done" }, { status: "needs_sign_in" }]);

    await signIn(connection);
    providers.script({ calls: [["change_order", CHANGE]] }, { text: "Here are the terms." });
    const { needs } = await turn({ type: "sign_in", domain, outcome: "done" });
    const { pending } = having("needs_approval", Object(needs[0]));
    expect(lastRequest().text).toMatch(/Move it to Monday.*has signed in/);
    expect(shop.ledger).toEqual([]);

    const result = await connection.approve(pending.id, { approver: "user" });
    expect(await turn({ type: "outcome", pending, result })).toMatchObject({ pieces: ["Finished."] });
    expect(lastRequest().results.at(-1)).toMatchObject({
      status: "done",
      company_data: { result: { slot_id: "monday" } },
    });
    providers.script({});
    expect(await turn({ type: "outcome", pending, result })).toMatchObject({ pieces: [], problem: undefined });
  });

  test("a refusal is told in plain words, without the key that it repeats, and is not retried", async () => {
    const { turn } = await open(provider);
    const settings = providers.settings(provider);
    const problemWith = async (changes: object) =>
      (await turn("Hi", { settings: { ...settings, ...changes } })).problem;
    expect(await problemWith({ key: "sk-not-the-right-one" })).toContain("did not accept your key");
    expect(await problemWith({ model: "gpt-none" })).toContain("does not know this model");
    providers.script({ status: 429 }, { status: 529 }, { status: 400 });
    expect(await problemWith({})).toContain("over its rate limit or quota");
    expect(await problemWith({})).toContain("overloaded or down");
    expect(await problemWith({})).toContain("refused the request (HTTP 400)");
    expect(providers.requests).toHaveLength(5);
    expect(await problemWith({})).toBeUndefined();
  });

  test("an account that has run out is not told to wait", async () => {
    const { turn } = await open(provider);
    const refusals: Reply[] =
      provider === "anthropic"
        ? [
            { status: 429, error: { message: "You have reached your API usage limits" } },
            { status: 400, error: { message: "You have reached your specified workspace API usage limits" } },
          ]
        : ["credit_balance_exhausted", "project_spend_limit_exceeded", "organization_usage_limit_exceeded"].map(
            (code) => ({ status: 429, error: { message: "No.", code } }),
          );
    for (const refusal of refusals) {
      providers.script(refusal);
      expect((await turn()).problem).toContain("needs credit, or has reached its spending limit");
    }
  });

  test("a reply that does not end well keeps its text, and none of its calls runs", async () => {
    const { turn, shop } = await open(provider);
    const cases: [Reply, string][] = [
      [{ calls: NOTE, cut: "end" }, "cut off"],
      [{ calls: [["leave_note", '{"text": "H']], cut: "end" }, "cut off"],
      [{ calls: NOTE, cut: "break" }, "cut off"],
      [{ calls: NOTE, isTooLong: true }, "too long"],
    ];
    for (const [reply, problem] of cases) {
      providers.script({ text: "I will now", ...reply });
      const result = await turn();
      expect(result).toMatchObject({ problem: expect.stringContaining(problem), used: [] });
      expect(result.pieces.join("")).toBe("I will now");
      expect(result.messages.at(-1)).toEqual({ role: "assistant", content: "I will now" });
    }
    expect((await turn()).problem).toBeUndefined();
    expect(shop.ledger).toEqual([]);
  });

  test("words that the provider's filter refused leave the chat, unless a tool has run on them", async () => {
    const { turn, shop } = await open(provider);
    providers.script({ text: "Well", calls: NOTE, isFiltered: true });
    expect(await turn("Forbidden")).toMatchObject({ problem: expect.stringContaining("held back"), messages: [] });
    expect(shop.ledger).toEqual([]);
    providers.script({ calls: NOTE }, { isFiltered: true });
    expect((await turn()).messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool"]);
  });

  test("a chat that is too large for the model is named as the cause", async () => {
    const { turn } = await open(provider);
    const error = {
      openai: { message: "Too much.", code: "context_length_exceeded" },
      anthropic: { message: "prompt is too long: 210000 tokens > 200000 maximum" },
      compatible: { message: "This model's maximum context length is 8192 tokens." },
    }[provider];
    providers.script({ status: 400, error }, { status: 413 });
    for (const { problem } of [await turn(), await turn()]) expect(problem).toContain("more than this model can take");
  });

  test("a blank line before a call is not sent back", async () => {
    const { turn } = await open(provider);
    providers.script({ text: "\n\n", calls: [["menu"]] });
    expect((await turn()).problem).toBeUndefined();
  });

  test("when the visitor leaves, the provider's request ends and nothing runs", async () => {
    const { turn, shop } = await open(provider);
    const visit = new AbortController();
    providers.script({ text: "Wait", calls: NOTE, cut: "hang" });
    const { problem, messages } = await turn("Hi", { signal: visit.signal, onText: () => visit.abort() });
    expect([problem, messages.at(-1)?.content]).toEqual([expect.stringContaining("was stopped"), "Wait"]);
    await expect.poll(() => lastRequest().signal.aborted).toBe(true);
    expect([shop.ledger.length, providers.requests.length]).toEqual([0, 1]);
  });

  test("a made-up tool or broken input runs nothing, and any provider can go on with the chat", async () => {
    const { turn, shop } = await open(provider);
    const calls: Reply["calls"] = [
      ["connect!", { domain: "x.example" }],
      ["leave_note", "{oops"],
      ["leave_note", "[]"],
    ];
    providers.script({ calls }, { text: "Sorry." });
    expect(await turn()).toMatchObject({ used: [], problem: undefined, pieces: ["Sorry."] });
    for (const next of PROVIDERS) {
      expect((await turn("Go on.", { settings: providers.settings(next) })).problem).toBeUndefined();
      expect(lastRequest().results).toHaveLength(3);
    }
    expect(shop.ledger).toEqual([]);
  });

  test("a redirect is not followed", async () => {
    const { turn } = await open(provider);
    providers.script({ status: 307, headers: { location: `${providers.origin}/v1/messages` } });
    expect((await turn()).problem).toContain("redirect");
    expect(providers.requests).toHaveLength(1);
  });
});

describe("where the key goes", () => {
  test("a public lab reaches only the two providers, with nothing from its own environment", async () => {
    for (const name of ["OPENAI", "ANTHROPIC"]) {
      vi.stubEnv(`${name}_BASE_URL`, `${providers.origin}/elsewhere`);
      vi.stubEnv(`${name}_API_KEY`, KEY);
    }
    const { turn } = await open("compatible");
    expect((await turn("Hi", { isLocal: false })).problem).toContain("only OpenAI and Anthropic");
    expect(providers.requests).toEqual([]);
    for (const provider of ["openai", "anthropic"] as const) {
      const settings = { ...providers.settings(provider), baseUrl: `${providers.origin}/elsewhere` };
      expect((await turn("Hi", { isLocal: false, settings })).problem).toBeUndefined();
      expect((await turn("Hi", { isLocal: false, settings: { ...settings, key: "" } })).problem).toContain("your key");
    }
    expect([...new Set(providers.hosts)]).toEqual(["api.openai.com", "api.anthropic.com"]);
    expect(providers.requests[0]?.body.store).toBe(false);
  });

  test("one pasted into the chat reaches no prompt", async () => {
    await (await open("openai")).turn(`My key is ${KEY}.`);
    expect(lastRequest().text).toContain("My key is [your key].");
  });

  test("a server that is not there is named as the cause", async () => {
    const gone = await serve("gone");
    await gone.close();
    const settings = { ...providers.settings("compatible"), baseUrl: `http://127.0.0.1:${gone.port}/v1` };
    expect((await (await open("compatible")).turn("Hi", { settings })).problem).toContain("could not reach");
  });

  test.each([
    [{ key: " " }, "Give your API key"],
    [{ key: `${KEY}\nx: y` }, "no spaces"],
    [{ model: "" }, "model's ID"],
    [{ provider: "compatible" }, "address"],
    [{ provider: "compatible", baseUrl: "file:///v1" }, "address"],
    [{ provider: "compatible", baseUrl: `http://me:${KEY}@localhost/v1` }, "address"],
    [{ provider: "compatible", baseUrl: `http://localhost/v1?key=${KEY}` }, "address"],
  ])("settings with %j are refused", (changes, message) => {
    const { error } = ModelSettings.safeParse({ ...providers.settings("openai"), ...changes });
    expect(error?.message).toContain(message);
    expect(inspect(error, { depth: null })).not.toContain(KEY);
  });
});

describe("limits", () => {
  test("steps, calls and text end where they should, and the chat can go on", async () => {
    const { turn } = await open("anthropic");
    providers.model = () => ({ calls: [["menu"]] });
    expect((await turn()).problem).toContain("all its steps");
    expect(providers.requests).toHaveLength(10);
    providers.script({ calls: Array(30).fill(["menu"]) }, { text: `${"a".repeat(999)} `.repeat(40) }, {});
    expect(await turn()).toMatchObject({ used: { length: 24 }, problem: expect.stringContaining("all its steps") });
    expect(await turn()).toMatchObject({ pieces: { length: 32 }, problem: expect.stringContaining("too long") });
    expect((await turn()).problem).toContain("no reply");
  });

  test("history loses old results first, and then whole exchanges", () => {
    const call = { toolCallId: "same", toolName: "menu" };
    const exchange = (text: string) => [
      { role: "user", content: text },
      {
        role: "assistant",
        content: [
          { type: "reasoning", text: "Hm." },
          { type: "tool-call", ...call, input: {} },
        ],
      },
      {
        role: "tool",
        content: [
          {
            type: "tool-result",
            ...call,
            output: { type: "json", value: { status: "done", company_data: "x".repeat(20_000) } },
          },
        ],
      },
    ];
    const kept = (count: number, text: string) => toHistory(Array(count).fill(exchange(text)).flat());
    const short = JSON.stringify(kept(5, "Hi"));
    expect([/"Hi"/g, /No longer kept/g, /"done"/g].map((each) => short.match(each)?.length)).toEqual([5, 2, 5]);
    expect(short).not.toContain("Hm.");
    expect(new Set(short.match(/call\d+/g)).size).toBe(5);
    const long = kept(100, "y".repeat(2000));
    expect(JSON.stringify(long).length).toSatisfy((size: number) => size > 75_000 && size <= 80_000);
    expect([long[0]?.role, long.length % 3]).toEqual(["user", 0]);
  });

  test("a tool that a provider would refuse is adapted or left out, and the others stay", async () => {
    const tool = (name: string, input: z.ZodObject) =>
      action({ name, description: "A tool.", http: `POST /${name}`, input, run: () => ({}) });
    const list = z.object({ a: z.unknown().meta({ type: "array" }) });
    const actions = [tool("x".repeat(60), list), tool("odd", z.object({ "ids[]": z.string() }))];
    const { turn } = await open("openai", { actions });
    expect(await turn()).toMatchObject({
      problem: undefined,
      warnings: [{ message: expect.stringMatching(/^odd was left out/) }],
    });
    expect(lastRequest().tools).toMatchObject([{ schema: { properties: { a: { items: {} } } } }]);
  });
});

test("without Operations, a message to the Company Agent is sent only after the visitor's click", async () => {
  const heard: unknown[] = [];
  const actions = [action({ name: "menu", description: "Dishes.", http: "GET /menu", run: () => ({}) })];
  const agent = async (turn: Turn) => {
    heard.push(turn.message.text);
    await turn.say("Cancelled.");
  };
  const { turn } = await open("anthropic", { actions, conversations: { description: "Orders.", agent } });
  providers.script({ calls: [["talk", { text: "Cancel it." }]] });
  const { needs } = await turn();
  expect(needs).toMatchObject([{ status: "needs_message_approval", text: "Cancel it." }]);
  const message = JSON.parse(JSON.stringify(needs[0]));
  await turn("Yes, I approve.");
  await turn({ type: "message", message, isApproved: false });
  expect(heard).toEqual([]);
  await turn({ type: "message", message, isApproved: true });
  expect(heard).toEqual(["Cancel it."]);
  expect(lastRequest().results.at(-1)).toMatchObject({ company_data: { events: [{ text: "Cancelled." }] } });
});
