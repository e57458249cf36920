import { z } from "zod";
import type { WireMessage } from "../../../protocol/conversations.ts";
import { type Json, toJson } from "../../../protocol/json.ts";
import { OPERATIONS } from "../../../protocol/operations.ts";
import { conform, jsonObject, wireId } from "../../../protocol/schema.ts";
import { noSuchConversation } from "../../conversations/access.ts";
import { familyIdOf } from "../../conversations/family.ts";
import type { ConversationFormat, Reading } from "../../conversations/format.ts";
import { asReadBy } from "../../conversations/messages.ts";
import type { RequestKind } from "../../conversations/requests.ts";
import { invalidRequest } from "../../http/errors.ts";
import { statusFormat } from "../shared/conversations.ts";
import { nameNeeded } from "./scopes.ts";

const STATUS_FORMAT = statusFormat(toMessage);

/** 7. */
export const CONVERSATIONS: ConversationFormat = {
  ...STATUS_FORMAT,
  fromBody: (kind, body) =>
    STATUS_FORMAT.fromBody(kind, kind === "start" || kind === "messages" ? fromMessage(kind, body) : body),
  toEvent(body, reading) {
    if (body.type !== "authorization") return STATUS_FORMAT.toEvent(body, reading);
    // 7.11. A signed-out Agent is told the scopes too, so that it need not sign in twice.
    const scope = nameNeeded(reading.settings.scopes, body.scope.split(" ")).join(" ") || undefined;
    return { ...body, error: reading.wasSignedOut ? "sign_in_required" : body.error, scope };
  },
};

/** 7.4. Other members are dropped, so that none can be taken for a later version's approval. */
const sentBody = z.object({
  parent_conversation_id: wireId.optional(),
  message: z
    .object({
      id: wireId,
      sender: z.enum(["agent", "human"]),
      text: z.string().optional(),
      data: jsonObject.optional(),
      context: jsonObject.optional(),
    })
    .refine(({ text, data, context }) => text || data || context, "expected text, data or context"),
});

function fromMessage(kind: RequestKind, body: Json): Json {
  const sent = conform(sentBody, body, (problem) => invalidRequest("message", `${problem}.`));
  const parent = kind === "start" ? sent.parent_conversation_id : undefined;
  // 7.10 has only this error for a parent that is itself a Direct Conversation.
  if (parent !== undefined && parent !== familyIdOf(parent)) throw noSuchConversation();
  const { sender, ...message } = sent.message;
  return toJson({ parent_conversation_id: parent, message: { ...message, author: { type: sender } } });
}

/** 7.4 and Operations 4.3. The message may have been written in a later version, whose extensions these lack. */
function toMessage(message: WireMessage, { operation, extensions }: Reading): object {
  const { id, role, author, text, data, context } = asReadBy(new Map(), message);
  return {
    ...{ id, role, sender: author.type, text, context },
    // A message must still have some content.
    data: data ?? (text || context ? undefined : {}),
    operation: extensions.has(OPERATIONS) ? operation : undefined,
  };
}
