import { z } from "zod";

/** Shorter ones are placeholders for a local server, and would be found inside ordinary words. */
const SHORTEST_SECRET = 8;

/** They come with each request and are never kept. No message of this schema repeats a value. */
export const ModelSettings = z
  .object({
    provider: z.enum(["openai", "anthropic", "compatible"]),
    key: z
      .string()
      .trim()
      .max(512, "That is too long for a key.")
      .regex(/^[!-~]*$/, "A key has no spaces or special characters. Copy it again."),
    model: z
      .string()
      .trim()
      .regex(/^\w[\w.:/@+-]{0,127}$/, "Give the model's ID, such as claude-sonnet-5."),
    baseUrl: z.string().trim().max(512).optional(),
  })
  .refine(({ provider, key }) => provider === "compatible" || key !== "", {
    path: ["key"],
    error: "Give your API key.",
  })
  .refine(({ provider, baseUrl }) => provider !== "compatible" || isBaseUrl(baseUrl ?? ""), {
    path: ["baseUrl"],
    error: "Give the API's address with no password or query, such as http://localhost:11434/v1.",
  });
export type ModelSettings = z.infer<typeof ModelSettings>;

/** The visitor may type any other. */
export const SUGGESTED_MODELS: Record<ModelSettings["provider"], string[]> = {
  openai: ["gpt-6-luna", "gpt-6-sol"],
  anthropic: ["claude-sonnet-5", "claude-haiku-5-5"],
  compatible: [],
};

/** OpenAI's and Anthropic's keys, which are known by their form even while the script answers. */
const PROVIDERS_KEY = /\bsk-[\w-]{20,}/g;
const HIDDEN = "[your key]";

/** For what the visitor types, before it is kept: a key is easily pasted into the wrong box. */
export function withoutKey(text: string, settings: ModelSettings | undefined): string {
  const key = settings?.key ?? "";
  const rest = key.length < SHORTEST_SECRET ? text : text.replaceAll(key, HIDDEN);
  return rest.replace(PROVIDERS_KEY, HIDDEN);
}

function isBaseUrl(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname;
}
