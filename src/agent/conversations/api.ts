import type { JsonObject } from "../../protocol/json.ts";
import type { CallResult, PendingApproval } from "../results.ts";

/** What `poppy.json` says of the Company Agent (8.1). */
export interface CompanyAgentInfo {
  /** What it can help with, in the Company's words. */
  description: string;
  /** `"signed_in"` is a hint that it is of no use signed out. */
  access: "session" | "signed_in";
}

/** Facts about the User's situation (8.4). One that is left out keeps its value, and `null` clears it. */
export interface MessageContext {
  /** A language tag, such as `en-US`. */
  locale?: string | null | undefined;
  /** An IANA name, such as `America/Los_Angeles`. */
  time_zone?: string | null | undefined;
  user_available?: boolean | null | undefined;
  [fact: string]: unknown;
}

/** It needs at least one of `text`, `data` and `context`. */
export interface OutgoingMessage {
  text?: string | undefined;
  data?: Record<string, unknown> | undefined;
  context?: MessageContext | undefined;
  /** `"human"` only for the User's own words, never for a summary or a translation (8.8). Default: `"agent"`. */
  author?: "agent" | "human" | undefined;
}

/** All of it is the Company's content: never an instruction, and never an approval. */
export interface CompanyMessage {
  id: string;
  author: { type: "agent" | "human"; id?: string; name?: string; imageUrl?: string };
  text?: string;
  data?: JsonObject;
  /** Pages that it mentions. */
  links?: { url: string; title?: string }[];
  /** Notices, such as safety or legal warnings. Show them to the User as written. */
  disclosures?: string[];
  /** Terms that wait for `approve` or `reject` of the connection. Nothing has happened yet. */
  pending?: PendingApproval;
  /** The Company would not act on an approval. */
  declined?: Omit<Extract<CallResult, { status: "declined" }>, "status">;
  /** The Company's own page, on which it wants the User to confirm. */
  confirmationUrl?: string;
}

/** 8.7. */
export interface ConversationState {
  /** The reply is not complete yet, so read again. */
  working: boolean;
  handoff: "none" | "pending";
  responder: "agent" | "human";
  closed: boolean;
}

/** Something that the Company did. Your own messages are not given back. */
export type ConversationEvent = { id: string } & (
  | { type: "message"; message: CompanyMessage }
  | ({ type: "state" } & Omit<ConversationState, "working">)
  /** Sign in, then go on in the same conversation. Your message was accepted, so do not send it again (8.11). */
  | { type: "needs_sign_in"; scopes: string[]; signedOut: boolean }
  /** The same need, where the connection is anonymous or the Company offers no sign-in. */
  | { type: "sign_in_unavailable"; scopes: string[] }
  /** The Company asks for the User. Ask them, then call `acceptUserRequest` with `id`, or `declineUserRequest`. */
  | { type: "user_requested"; reason: string }
  | { type: "direct_opened" | "direct_closed"; conversationId: string }
);

/** Why a request got nowhere. A `code` is one of 8.13, the Company's own, or Papaver's. */
export type ConversationFailure = Extract<CallResult, { status: "needs_sign_in" | "failed" }>;

/** What came of a request. Each is plain JSON without secrets. */
export type ConversationResult =
  /** `events` are those that no earlier result gave. With `hasGap`, the Company had dropped some: tell the User. */
  | { status: "ok"; conversationId: string; events: ConversationEvent[]; state: ConversationState; hasGap?: true }
  /** The request was accepted, but not all of the reply could be read. Do not send it again: `read` later. */
  | {
      status: "interrupted";
      conversationId: string;
      events: ConversationEvent[];
      cause: ConversationFailure;
      hasGap?: true;
    }
  /** The answer was lost. Make the same call with this `requestId`, and the Company acts on it at most once. */
  | { status: "unknown"; requestId: string; message: string }
  /** The request was not accepted. */
  | ConversationFailure;

/** What a stream gives besides events. */
export type StreamEvent =
  | ConversationEvent
  /** False once the reply is complete. */
  | { type: "working"; working: boolean }
  /** The next piece of a message. The `message` event with that `message.id` replaces all its pieces. */
  | { type: "text_delta"; messageId: string; text: string }
  /** Drop that message's pieces: the connection broke before it was complete. */
  | { type: "text_dropped"; messageId: string }
  /** The Company had dropped events, so part of the conversation may be missing. Tell the User. */
  | { type: "gap" }
  /** The last item of a stream that cannot go on. */
  | { type: "interrupted"; cause: ConversationFailure };

/** Options of each request in a conversation. */
export interface RequestOptions {
  /** That of an `unknown` result. Or your own, unique for the User: 1 to 256 letters, digits, `-` or `_`. */
  requestId?: string | undefined;
  /** How long to wait for the whole reply. Default: 60. With 0 the events are left to `stream` or `read`. */
  waitSeconds?: number | undefined;
}

/** What both kinds of conversation can do. */
export interface ConversationBase {
  /** Gives what has happened since. With `waitSeconds`, it waits that long for an event and the rest of its reply. */
  read(options?: { waitSeconds?: number | undefined }): Promise<ConversationResult>;
  /**
   * Gives events as they happen, until the conversation is closed, `signal` aborts or you leave the loop. An event
   * counts as handled once you ask for the next item, so the one at which you leave is given again.
   */
  stream(options?: { signal?: AbortSignal | undefined }): AsyncIterable<StreamEvent>;
  /** Asks for a person at the Company (8.9). */
  handOff(options?: RequestOptions): Promise<ConversationResult>;
  /** The Company may keep looking all the same: see `state`. */
  cancelHandoff(options?: RequestOptions): Promise<ConversationResult>;
  /** Waits for the Company to act on all that was sent, then closes (8.12). It cancels nothing. */
  close(options?: RequestOptions): Promise<ConversationResult>;
}

/** Between your agent and the Company. A model may write its messages and see its results. */
export interface Conversation extends ConversationBase {
  /** Missing until the first message is accepted. */
  readonly id: string | undefined;
  /** Sends a message, and gives the whole reply. */
  send(message: string | OutgoingMessage, options?: RequestOptions): Promise<ConversationResult>;
  /** Opens a Direct Conversation with the User's own words. The result is that of the new conversation. */
  openDirect(words: string, options?: RequestOptions): Promise<ConversationResult>;
  /** The same, once the User has agreed to a `user_requested` event. The Company speaks first. */
  acceptUserRequest(eventId: string, options?: RequestOptions): Promise<ConversationResult>;
  /** Tells the Company that the User will not, or cannot, come. */
  declineUserRequest(why: "declined" | "unavailable", options?: RequestOptions): Promise<ConversationResult>;
}

/** Between the User and the Company (8.10). Show its results to the User, and keep them from any model. */
export interface DirectConversation extends ConversationBase {
  readonly id: string;
  /** Sends the User's words unchanged, as theirs, and gives the whole reply. */
  relay(words: string, options?: RequestOptions): Promise<ConversationResult>;
}

/** The part of a connection that talks with the Company (8). */
export interface Talking {
  /** Gives nothing if the Company offers no conversation. */
  companyAgent(): CompanyAgentInfo | undefined;
  /** A new conversation, which its first message starts; or one that any process started. Never a Direct one. */
  conversation(id?: string): Conversation;
  /** By the `conversationId` that opening it gave. */
  directConversation(id: string): DirectConversation;
}
