import type { JsonObject } from "./json.ts";

export const LINKS = "links";
export const DISCLOSURES = "disclosures";
/** The version of both of these extensions. */
export const CONTENT_VERSION = "1";

/** What the `tool` of terms begins with if they were offered in a conversation. No tool's name has a colon. */
export const CONVERSATION_TOOL = "conversation:";

/** 8.4. */
export interface WireMessage {
  id: string;
  role: "user" | "company";
  author: { type: "agent" | "human"; id?: string | undefined; name?: string | undefined; image?: string | undefined };
  text?: string | undefined;
  data?: JsonObject | undefined;
  context?: JsonObject | undefined;
  extensions?: Record<string, JsonObject> | undefined;
  as_of_request?: string | undefined;
  as_of_cursor?: string | undefined;
}

/** 8.7, but for `working`, which is no event. */
export interface WireState {
  handoff: "none" | "pending";
  responder: "agent" | "human";
  closed: boolean;
}

/** 8.5, without `id` and `created_at`. */
export type EventBody =
  | { type: "message"; message: WireMessage }
  | ({ type: "state" } & WireState)
  | { type: "authorization"; error: "insufficient_scope"; scope: string }
  | { type: "user_requested"; reason: string }
  | { type: "direct_opened" | "direct_closed"; conversation_id: string };
