import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { streamText } from "ai";
import { companyAgent, companyTools } from "papaver/ai";
import { action, type CompanyOptions } from "papaver/company";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { portable } from "../../src/ai/schemas.ts";
import { openAppAndShop } from "../support/app.ts";
import { openWorld } from "../support/mock-company.ts";
import { KEY, startProviders } from "../support/providers.ts";

const MODELS = [
  ["OpenAI", (baseURL: string) => createOpenAI({ apiKey: KEY, baseURL })("gpt-6-luna")],
  ["Anthropic", (baseURL: string) => createAnthropic({ apiKey: KEY, baseURL })("claude-sonnet-5")],
] as const;

test.each(MODELS)(
  "a Company Agent on %s's SDK runs a tool only if the stream has ended well",
  async (_name, modelAt) => {
    const providers = await startProviders();
    onTestFinished(providers.close);
    const agent = companyAgent({ model: modelAt(`${providers.origin}/v1`), instructions: "Help." });
    const { connection, shop } = await openAppAndShop({}, { conversations: { description: "Orders.", agent } });
    const calls: [string, object][] = [["leave_note", { text: "Hi" }]];
    providers.script({ text: "One moment.", calls, cut: "end" }, { calls });

    await connection.conversation().send({ text: "Leave a note.", author: "agent" });
    expect(shop.ledger).toEqual([]);
    expect(shop.takeFaults()).toHaveLength(1);
    await connection.conversation().send({ text: "Leave a note.", author: "agent" });
    expect(shop.ledger).toMatchObject([{ action: "leave_note" }]);
  },
);

describe.each(MODELS)("a Company Agent on %s's SDK", (_name, modelAt) => {
  async function open(options: Partial<CompanyOptions> = {}) {
    const providers = await startProviders();
    onTestFinished(providers.close);
    const agent = companyAgent({ model: modelAt(`${providers.origin}/v1`), instructions: "Help." });
    const app = await openAppAndShop({}, { conversations: { description: "Orders.", agent }, ...options });
    const ask = async () => JSON.stringify(await app.connection.conversation().send({ text: "Hi", author: "agent" }));
    return { ...app, providers, ask };
  }

  test("sends back no blank text", async () => {
    const { providers, ask } = await open();
    providers.script({ text: "\n\n", calls: [["menu"]] });
    expect(await ask()).toContain("Finished.");
  });

  test("sends a schema that the provider takes", async () => {
    const input = z.object({ list: z.unknown().meta({ type: "array" }) });
    const { ask } = await open({
      actions: [action({ name: "a", description: "A.", input, http: "POST /a", run: () => ({}) })],
    });
    expect(await ask()).toContain("Hello.");
  });

  test("does not invite the caller to repeat what the provider's filter refused", async () => {
    const { providers, ask, shop } = await open();
    providers.script({ calls: [["leave_note", { text: "Hi" }]], isFiltered: true });
    expect(await ask()).toContain("cannot help with that");
    expect(shop.ledger).toEqual([]);
  });

  test("tries again for a signed-in caller, when Retry-After says", async () => {
    const { providers, ask, signIn, connection } = await open();
    await signIn(connection);
    const headers = { "retry-after": "0" };
    providers.script({ status: 429, headers }, { status: 529, headers });
    expect(await ask()).toContain("Finished.");
  });
});

test.each(MODELS)(
  "%s's SDK takes the tools of Companies with odd schemas and too many tools",
  async (_name, modelAt) => {
    const providers = await startProviders();
    onTestFinished(providers.close);
    const world = openWorld();
    const companies = ["a.example", "b.example", "c.example"];
    const schemas = [{ type: "array" }, { type: "object", propertyNames: false }, { type: "object", anyOf: {} }];
    const reading = (_: unknown, index: number) => {
      const parameters = [{ name: index === 3 ? "ids[]" : "q", in: "query", schema: schemas[index] ?? {} }];
      return [`/${index}`, { get: { operationId: `read${index}`, parameters } }];
    };
    for (const domain of companies) {
      world.addCompany(domain).description.paths = Object.fromEntries(Array.from({ length: 50 }, reading));
    }
    const { tools, warnings } = await companyTools(world.agent.user("ada"), { companies });
    expect(await streamText({ model: modelAt(`${providers.origin}/v1`), tools, prompt: "Hi" }).text).toBe("Hello.");
    expect(providers.requests[0]?.tools).toHaveLength(128);
    expect(warnings.filter(({ domain }) => domain === "c.example")).toMatchObject([
      { message: expect.stringContaining("read3 was left out") },
      { message: "Only 30 of its 49 tools fit in limits.tools." },
    ]);
  },
);

test("alternatives at the top of a schema become its properties, and none of them is lost", () => {
  const [a, b] = [{ type: "string", default: { type: "array" } }, { type: "number" }];
  const $defs = { B: { properties: { kind: { const: "b" }, b }, allOf: [{ $ref: "#/$defs/B" }] } };
  const oneOf = [{ properties: { kind: { const: "a" }, a } }, { $ref: "#/$defs/B" }];
  const kind = { anyOf: [{ const: "a" }, { const: "b" }] };
  const schema = { type: "object", oneOf, $defs, not: { required: ["c"] } };
  expect(portable(schema)).toEqual({ type: "object", properties: { kind, a, b }, $defs });
  expect(portable({ type: "object" })).toEqual({ type: "object", properties: {} });
  expect(portable({ properties: { default: { type: "array" } } }).properties).toEqual({
    default: { type: "array", items: {} },
  });
});
