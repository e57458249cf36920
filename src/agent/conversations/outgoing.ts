import { z } from "zod";
import { toJson } from "../../protocol/json.ts";
import { conform, jsonObject } from "../../protocol/schema.ts";

/** A message that must not be sent. A model may have written it, so this becomes a result and not a fault. */
export class BadMessage extends Error {}

/** 8.4. */
const context = z.looseObject({
  locale: z.string().refine(isLanguageTag, "expected a language tag, such as en-US").nullish(),
  time_zone: z.string().refine(isTimeZone, "expected an IANA name, such as Europe/Paris").nullish(),
  user_available: z.boolean().nullish(),
});

/** Nothing else is passed on: above all no `extensions`, in which a model could write an approval. */
const outgoing = z
  .object({
    author: z.enum(["agent", "human"]).default("agent"),
    text: z.string().optional(),
    data: jsonObject.optional(),
    context: context.optional(),
  })
  .refine(({ text, data, context }) => text || data || context, "expected text, data or context");

/** A message as it is sent. It has no `as_of_cursor`, which would make a later retry another request (8.3). */
export function composeMessage(given: unknown): object {
  const { author, ...content } = conform(outgoing, asJson(given), (problem) => new BadMessage(problem));
  return { author: { type: author }, ...content };
}

function asJson(given: unknown): unknown {
  try {
    return typeof given === "string" ? { text: given } : toJson(given);
  } catch {
    throw new BadMessage("it is not JSON");
  }
}

function isLanguageTag(tag: string): boolean {
  try {
    return Intl.getCanonicalLocales(tag).length === 1;
  } catch {
    return false;
  }
}

function isTimeZone(timeZone: string): boolean {
  try {
    // Intl also takes an offset, which is no name.
    return /^[A-Z]/i.test(new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone);
  } catch {
    return false;
  }
}
