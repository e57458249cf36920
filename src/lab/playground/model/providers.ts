import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { defaultSettingsMiddleware, type LanguageModel, wrapLanguageModel } from "ai";
import type { ModelSettings } from "./settings.ts";

const MAX_RESPONSE_BYTES = 8_000_000;

/** The address and the key are always given, since an SDK would take a missing one from the server's environment. */
export function openModel({ provider, key: apiKey, model, baseUrl = "" }: ModelSettings): LanguageModel {
  if (provider === "compatible") return createOpenAICompatible({ name: provider, apiKey, ...at(baseUrl) })(model);
  if (provider === "anthropic") return createAnthropic({ apiKey, ...at("https://api.anthropic.com/v1") })(model);
  return wrapLanguageModel({
    model: createOpenAI({ apiKey, ...at("https://api.openai.com/v1") }).responses(model),
    // The chat is sent whole each time, so OpenAI need not keep it.
    middleware: defaultSettingsMiddleware({ settings: { providerOptions: { openai: { store: false } } } }),
  });
}

/** The key goes to this origin alone. A redirect is not followed, so the SDK takes it for an error. */
function at(baseURL: string): { baseURL: string; fetch: typeof fetch } {
  const { origin } = new URL(baseURL);
  return {
    baseURL,
    async fetch(url, init) {
      if (URL.parse(String(url))?.origin !== origin) throw new Error("The SDK asked for another host.");
      const response = await fetch(url, { ...init, redirect: "manual" });
      return response.body ? new Response(response.body.pipeThrough(atMost(MAX_RESPONSE_BYTES)), response) : response;
    },
  };
}

function atMost(limit: number): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, controller) {
      bytes += chunk.byteLength;
      if (bytes > limit) throw new Error("The answer is too large.");
      controller.enqueue(chunk);
    },
  });
}
