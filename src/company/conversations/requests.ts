import { z } from "zod";
import type { WireMessage } from "../../protocol/conversations.ts";
import { sha256 } from "../../protocol/ids.ts";
import { canonicalJson, type Json, type JsonObject } from "../../protocol/json.ts";
import { OPERATIONS, OPERATIONS_VERSION, type WireApproval } from "../../protocol/operations.ts";
import { conform, jsonObject, wireId } from "../../protocol/schema.ts";
import { isLongerThan } from "../../protocol/text.ts";
import { invalidRequest } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { approvalInJson } from "../operations/sent.ts";
import type { Limits } from "../options.ts";
import { extensionsOf, type Pass } from "../sessions/pass.ts";

export type RequestKind = "start" | "messages" | "handoff" | "handoff/cancel" | "close";

/** A POST of 8.2, checked. */
export interface Posted {
  kind: RequestKind;
  id: string;
  /** Its ID is unique among all of one User's requests. */
  key: string;
  digest: string;
  pass: Pass;
  message?: WireMessage | undefined;
  approval?: WireApproval | undefined;
  parentId?: string | undefined;
  invitationId?: string | undefined;
}

const sentMessage = z.object({
  author: z.object({ type: z.string() }),
  text: z.string().optional(),
  data: jsonObject.optional(),
  context: jsonObject.optional(),
  extensions: z.record(z.string(), jsonObject).optional(),
  as_of_cursor: wireId.optional().catch(undefined),
});
const BODIES = {
  plain: z.object({ id: wireId }),
  messages: z.object({ id: wireId, message: sentMessage }),
  start: z.object({
    id: wireId,
    message: sentMessage.optional(),
    parent_conversation_id: wireId.optional(),
    user_requested_event_id: wireId.optional(),
  }),
};

export async function readPosted(
  { company, edition }: Exchange,
  kind: RequestKind,
  conversationId: string,
  body: Json,
  pass: Pass,
): Promise<Posted> {
  const schema = kind === "start" || kind === "messages" ? BODIES[kind] : BODIES.plain;
  const sent = conform<z.infer<typeof BODIES.start>>(schema, body, (problem) =>
    invalidRequest("message", `${problem}.`),
  );
  const { parent_conversation_id: parentId, user_requested_event_id: invitationId } = sent;
  if (invitationId && !parentId)
    throw invalidRequest("direct", "user_requested_event_id needs parent_conversation_id.");
  if (kind === "start" && !sent.message && !invitationId) throw invalidRequest("message", "message is missing.");

  const { agent, session } = pass.caller;
  const message = sent.message && readMessage(sent.id, sent.message, company.settings.limits);
  const isApproving = extensionsOf(pass).get(OPERATIONS) === OPERATIONS_VERSION;
  return {
    ...{ kind, id: sent.id, pass, message, parentId, invitationId },
    key: await sha256(JSON.stringify([agent.clientId, session.userId, sent.id])),
    digest: await sha256(canonicalJson([kind, conversationId, body])),
    approval: isApproving ? approvalInJson(edition, message?.extensions?.[OPERATIONS]?.approval) : undefined,
  };
}

/** 8.4. */
function readMessage(id: string, sent: z.infer<typeof sentMessage>, limits: Limits): WireMessage {
  const { text, data, context, extensions } = sent;
  if (!text && !data && !context && !extensions)
    throw invalidRequest("message", "A message needs text, data, context or extensions.");
  if (text && isLongerThan(text, limits.messageCharacters)) {
    throw invalidRequest(
      "message",
      `text is longer than ${limits.messageCharacters} characters (limit messageCharacters).`,
    );
  }
  checkBytes("data and extensions are", [data, extensions], limits, "messageDataBytes");
  checkBytes("context is", context, limits, "contextBytes");
  const type = sent.author.type === "human" ? "human" : "agent";
  return {
    id,
    role: "user",
    author: { type },
    text,
    data,
    context,
    extensions,
    as_of_cursor: type === "agent" ? sent.as_of_cursor : undefined,
  };
}

function checkBytes(what: string, value: unknown, limits: Limits, limit: "contextBytes" | "messageDataBytes"): void {
  const bytes = [value]
    .flat()
    .reduce<number>((sum, part) => sum + new TextEncoder().encode(JSON.stringify(part) ?? "").length, 0);
  if (bytes > limits[limit])
    throw invalidRequest("message", `${what} larger than ${limits[limit]} bytes (limit ${limit}).`);
}

/** 8.4: what is left out stays, and null clears. */
export function mergeContext(known: JsonObject, sent: JsonObject, limits: Limits): JsonObject {
  const merged = Object.fromEntries(Object.entries({ ...known, ...sent }).filter(([, value]) => value !== null));
  checkBytes("context, with what was sent before, is", merged, limits, "contextBytes");
  return merged;
}
