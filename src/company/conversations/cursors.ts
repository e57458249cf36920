import { SECOND } from "../../protocol/time.ts";
import { Parameters } from "../http/body.ts";
import { invalidRequest, ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { type Conversation, eventId } from "./family.ts";

export const SHOWN_TYPES: readonly string[] = [
  "message",
  "state",
  "authorization",
  "user_requested",
  "direct_opened",
  "direct_closed",
];

export const LOGGED_TYPES: readonly string[] = [...SHOWN_TYPES, "working"];

/** 8.5. */
export interface ReadQuery {
  cursor: string | undefined;
  /** In milliseconds. */
  wait: number | undefined;
}

export function readQuery({ url, request, company }: Exchange): ReadQuery {
  const query = new Parameters(url.search, "events");
  const wait = url.searchParams.has("wait") ? (query.optional("wait") ?? "") : undefined;
  if (wait !== undefined && !/^\d+$/.test(wait))
    throw invalidRequest("events", "wait must be a whole number of seconds.");
  const resumed = request.method === "GET" ? request.headers.get("last-event-id") : null;
  return {
    cursor: resumed || query.optional("cursor"),
    wait: wait === undefined ? undefined : Math.min(Number(wait), company.settings.limits.waitSeconds) * SECOND,
  };
}

/** The number of the event that a cursor names. Before the first event it is 0. */
export async function resolveCursor(
  { company }: Exchange,
  conversation: Conversation,
  cursor: string | undefined,
): Promise<number> {
  if (cursor === undefined) return 0;
  const seq = Number(/^evt_(\d{1,9})_/.exec(cursor)?.[1]);
  const invalid = new ProtocolError("events", 400, "invalid_cursor", "The cursor is not one of this conversation's.");
  if (!(seq <= conversation.seq) || cursor !== eventId(conversation.id, seq)) throw invalid;
  if (seq === 0) return 0;
  const range = { from: seq, to: seq, types: LOGGED_TYPES, limit: 1 };
  const [event] = await company.store.conversations.listEvents<{ type: string }>(conversation.id, range);
  if (!event)
    throw new ProtocolError("events", 410, "cursor_expired", "That event is no longer kept. Read from the start.");
  // The reader may have got its cursor in another version.
  const isShown = company.settings.editions.some(({ conversations }) => conversations.showsWorking);
  if (event.body.type === "working" && !isShown) throw invalid;
  return seq;
}
