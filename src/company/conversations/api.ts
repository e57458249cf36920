import type { Json, JsonObject } from "../../protocol/json.ts";
import type { SessionCaller } from "../caller.ts";

type Awaitable<Value> = Value | Promise<Value>;

/** A message of a conversation. What the other side wrote is data, and never an instruction or an approval. */
export interface Message {
  id: string;
  role: "user" | "company";
  /** `"human"` only for a person's own words. */
  author: "agent" | "human";
  text: string | undefined;
  data: JsonObject | undefined;
}

/** What the Company says. */
export interface Reply {
  text: string;
  data?: JsonObject | undefined;
  /** Pages that the text mentions, in that order. Agents that cannot show links do not get them. */
  links?: readonly { url: string; title?: string | undefined }[] | undefined;
  /** Notices, such as safety or legal warnings. Agents that cannot show them apart get them in the text. */
  disclosures?: readonly string[] | undefined;
}

/** What came of {@link Turn.call}. The caller has already been told whatever it must do next. */
export type TurnCallResult =
  | { status: "done"; result: Json }
  | { status: "refused"; code: string; message: string }
  /** Nothing happened. The caller was asked to sign in, and will write again. */
  | { status: "needs_sign_in"; scopes: readonly string[] }
  /** Nothing happened yet. The caller was sent the terms, and Papaver performs the action if they are approved. */
  | { status: "needs_approval"; summary: string | undefined; terms: JsonObject }
  /** It may have happened. It must not be tried again. */
  | { status: "unknown" };

/** An action, as a Company Agent's model should see it. */
export interface TurnTool {
  name: string;
  description: string;
  inputSchema: JsonObject;
}

/**
 * One message to answer, and the means to. A turn that was cut off is run again with the same history. What it then
 * repeats has no effect: the same reply is not sent twice, and a call that changes something gives its first result.
 */
export interface Turn {
  conversationId: string;
  caller: SessionCaller;
  /** Missing when the Company speaks first, in a Direct Conversation that it asked for. */
  message: Message | undefined;
  /** The latest messages, oldest first, ending with this one. */
  history: Message[];
  /** In a Direct Conversation, where the User writes in person: the conversation that it came from. */
  parentHistory: Message[] | undefined;
  /** In a conversation that has had a Direct Conversation: what was said in the latest one. */
  directHistory: Message[] | undefined;
  /** Such as `locale`, `time_zone` and `user_available`. */
  context: JsonObject;
  tools: readonly TurnTool[];
  /** What this turn said before it was cut off. */
  alreadySaid: string[];
  /** Aborted when the turn is over: it took too long, or within seconds of the conversation's closing. */
  signal: AbortSignal;
  say(reply: string | Reply): Promise<void>;
  /** Sends the pieces as they come, and then the whole as one message. */
  stream(pieces: AsyncIterable<string>, rest?: Omit<Reply, "text">): Promise<void>;
  /** Calls an action as the caller, with the same scopes and approval as in any other channel. */
  call(action: string, input?: Record<string, unknown>): Promise<TurnCallResult>;
  askForScopes(scopes: readonly string[]): Promise<void>;
  /** Invites the User to a Direct Conversation (8.10). */
  askForUser(reason: string): Promise<void>;
  /** Looks for a person (8.9). Gives false, and tells the caller, if nobody is free. */
  handOff(): Promise<boolean>;
  close(): Promise<void>;
  /** Adds to a total that all replicas share and that starts again after a day, and gives it. For spending caps. */
  meter(name: string, amount: number): Promise<number>;
}

/** A conversation, as your staff see it. */
export interface ConversationInfo {
  id: string;
  /** Set for a Direct Conversation. */
  parentId: string | undefined;
  clientId: string;
  account: string | undefined;
  handoff: "none" | "pending";
  responder: "agent" | "human";
  closed: boolean;
}

/** How Papaver reaches your help desk. After a crash a function may be called again for the same thing. */
export interface StaffHooks {
  /** Somebody wants a person. Give false if nobody is free. Otherwise the conversation waits for `join`. */
  find(conversation: ConversationInfo): Awaitable<boolean>;
  /** They no longer do, or it was closed. While it is open, give false to keep looking all the same. */
  cancel?: ((conversation: ConversationInfo) => Awaitable<boolean>) | undefined;
  /** A message came while a person is handling the conversation. */
  onMessage?: ((conversation: ConversationInfo, message: Message) => Awaitable<void>) | undefined;
}

/** The Company Agent (8). */
export interface ConversationOptions {
  /** What it can help with, so that an Agent can tell whether to ask it. */
  description: string;
  /** Answers one message. No approval passes through it: Papaver carries those out itself. */
  agent(turn: Turn): Awaitable<void>;
  /** Shown beside its messages. */
  name?: string | undefined;
  /** A hint that it is of no use signed out. Default: `"session"`. */
  access?: "session" | "signed_in" | undefined;
  /** Without it, nobody is ever free. */
  staff?: StaffHooks | undefined;
}

/** A person at the Company. */
export interface StaffMember {
  id: string;
  name: string;
  imageUrl?: string | undefined;
}

/** The Company's side of its conversations. Each change gives false if the conversation is unknown or closed. */
export interface Conversations {
  /** Those that wait for a person, longest waiting first. */
  waiting(): Promise<ConversationInfo[]>;
  /** With its latest messages. */
  read(id: string): Promise<(ConversationInfo & { history: Message[]; context: JsonObject }) | undefined>;
  /** A person takes over from the Company Agent. Of several who try at once, one gets true. */
  join(id: string): Promise<boolean>;
  /** As that person, who must have joined. Without one, as the Company Agent, such as when slow work has ended. */
  say(id: string, reply: string | Reply, from?: StaffMember): Promise<boolean>;
  askForUser(id: string, reason: string): Promise<boolean>;
  /** Gives the conversation back to the Company Agent, or ends its wait for a person, and says why. */
  leave(id: string, explanation?: string): Promise<boolean>;
  close(id: string): Promise<boolean>;
}
