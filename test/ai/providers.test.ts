import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { companyAgent } from "papaver/ai";
import { expect, onTestFinished, test } from "vitest";
import { openAppAndShop } from "../support/app.ts";
import { KEY, startProviders } from "../support/providers.ts";

test.each([
  ["OpenAI", (baseURL: string) => createOpenAI({ apiKey: KEY, baseURL })("gpt-6-luna")],
  ["Anthropic", (baseURL: string) => createAnthropic({ apiKey: KEY, baseURL })("claude-sonnet-5")],
])("a Company Agent on %s's SDK runs a tool only if the stream has ended well", async (_name, modelAt) => {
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
});
