import type { Json } from "../../protocol/json.ts";
import type { Extensions } from "../../protocol/versions.ts";
import type { Settings } from "../settings.ts";
import type { LoggedBody, Notes, State } from "./family.ts";
import type { RequestKind } from "./requests.ts";

/** What a format may need beside an event's body. */
export interface Reading extends Notes {
  settings: Settings;
  /** What the reader declares. */
  extensions: Extensions;
}

/** How one version writes a conversation's requests, events and state. All versions share the log. */
export interface ConversationFormat {
  /** The POSTs that it has, each with the status that accepts it. */
  statuses: Partial<Record<RequestKind, number>>;
  /** The core's body, still unchecked, for one that was sent. */
  fromBody(kind: RequestKind, body: Json): Json;
  /** Whether a handoff is pending as soon as it is accepted, and not only once its turn comes. */
  handsOffAtOnce: boolean;
  /** Whether the answer to a POST tells the state. */
  acknowledgesWithState: boolean;
  /** Whether a retried message gets the first response again, which must then be kept. */
  repeatsResponses: boolean;
  /** Whether changes of `working` are events with cursors. If not, a stream announces them on their own. */
  showsWorking: boolean;
  /** Whether a reader is told that more is coming. */
  isWorking(state: State): boolean;
  /** Without `id` and `created_at`. Nothing, for an entry that is no event in this version. */
  toEvent(body: LoggedBody, reading: Reading): object | undefined;
  toState(state: State): object;
}

/** 8. */
export const CORE_FORMAT: ConversationFormat = {
  statuses: { start: 201, messages: 202, handoff: 202, "handoff/cancel": 202, close: 202 },
  fromBody: (_, body) => body,
  handsOffAtOnce: false,
  acknowledgesWithState: false,
  repeatsResponses: false,
  showsWorking: false,
  isWorking: ({ working }) => working,
  toEvent(body) {
    if (body.type === "working") return undefined;
    return body.type === "state" ? { ...body, working: undefined, performing: undefined } : body;
  },
  toState: ({ performing: _, ...state }) => state,
};
