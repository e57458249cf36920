import { z } from "zod";
import { ID_PATTERN } from "../../protocol/ids.ts";
import { isObject, type JsonObject } from "../../protocol/json.ts";

/* What a Company sends, read leniently: an odd member is dropped, and a value of a later version has a fallback. */

export const wireId = z.string().regex(ID_PATTERN);
const optionalText = z.string().optional().catch(undefined);
const optionalObject = z.custom<JsonObject>(isObject).optional().catch(undefined);

/** 8.4. */
const message = z.object({
  id: wireId.optional().catch(undefined),
  role: z.enum(["user", "company"]).catch("company"),
  author: z
    .object({
      type: z.enum(["agent", "human"]).catch("agent"),
      id: optionalText,
      name: optionalText,
      image: optionalText,
    })
    .catch({ type: "agent" }),
  as_of_request: optionalText,
  text: optionalText,
  data: optionalObject,
  extensions: optionalObject,
});
export type ReadMessage = z.infer<typeof message> & { id: string };

/** 8.7. */
const state = {
  handoff: z.enum(["none", "pending"]).catch("pending"),
  responder: z.enum(["agent", "human"]).catch("human"),
  closed: z.boolean(),
};

/** 8.5. An event of another type, or one that makes no sense, still has an ID to move the cursor to. */
export const wireEvent = z.union([
  // 8.4 does not list a message's `id` as required.
  z
    .object({ id: wireId, type: z.literal("message"), message })
    .transform((event) => ({ ...event, message: { ...event.message, id: event.message.id ?? event.id } })),
  z.discriminatedUnion("type", [
    z.object({ id: wireId, type: z.literal("state"), ...state }),
    z.object({ id: wireId, type: z.literal("authorization"), scope: z.string().catch("") }),
    z.object({ id: wireId, type: z.literal("user_requested"), reason: z.string().catch("") }),
    z.object({ id: wireId, type: z.enum(["direct_opened", "direct_closed"]), conversation_id: wireId }),
  ]),
  z.object({ id: wireId }).transform(({ id }) => ({ id, type: "skipped" as const })),
]);
/** A `state` event has `working` only in a version that records its changes as events too. */
export type ReadEvent = z.infer<typeof wireEvent> & { working?: boolean };

export const wirePage = z.object({
  events: z.array(z.unknown()).transform((events) => events.flatMap((each) => wireEvent.safeParse(each).data ?? [])),
  cursor: wireId.optional().catch(undefined),
  has_more: z.boolean(),
  working: z.boolean(),
  ...state,
});
export type ReadPage = Omit<z.infer<typeof wirePage>, "events"> & { events: ReadEvent[] };

/** The `items` of Links or Disclosures that make sense. */
export function itemsIn<Item>(content: unknown, item: z.ZodType<Item>): Item[] {
  const items = isObject(content) && Array.isArray(content.items) ? content.items : [];
  return items.flatMap((each) => item.safeParse(each).data ?? []);
}
