import type {
  Connection,
  Conversation,
  ConversationEvent,
  ConversationResult,
  ConversationState,
  DirectConversation,
  PendingApproval,
  RequestOptions,
} from "papaver/agent";
import { CONVERSATION_TOOL } from "../../protocol/conversations.ts";
import { isObject } from "../../protocol/json.ts";

export const OPENING_STATE: ConversationState = { working: false, handoff: "none", responder: "agent", closed: false };

/** A request whose answer was lost is made once more under the same ID, so the Company acts on it at most once (8.3). */
export async function request(
  make: (options: RequestOptions) => Promise<ConversationResult>,
  waitSeconds: number,
): Promise<ConversationResult> {
  const result = await make({ waitSeconds });
  return result.status === "unknown" ? make({ waitSeconds, requestId: result.requestId }) : result;
}

/** The terms of one conversation that wait for the User, whichever process read them. */
export async function termsIn(shop: Connection, id: string | undefined): Promise<PendingApproval[]> {
  const all = id === undefined ? [] : await shop.pendingApprovals();
  return all.filter((terms) => conversationOf(terms) === id);
}

export function conversationOf({ tool, input }: Pick<PendingApproval, "tool" | "input">): string | undefined {
  return tool.startsWith(CONVERSATION_TOOL) ? String(input.conversation_id) : undefined;
}

export interface SignInNeed {
  scopes: string[];
  /** Whether the Company has taken a message that waits for it. */
  wasAccepted: boolean;
}

/** Where a conversation at the terminal stands, and what the Company waits for. */
export class Talk {
  readonly parent: Conversation;
  direct: DirectConversation | undefined;
  state = OPENING_STATE;
  signIn: SignInNeed | undefined;
  /** The ID of a `user_requested` event. */
  invitation: string | undefined;
  /** Whether there may be terms that the User has not seen. */
  hasNewTerms = true;
  /** Whether reading has failed, and waits for the User before it is tried again. */
  isStalled = false;
  readonly #shop: Connection;
  readonly #endedDirect = new Set<string>();

  constructor(shop: Connection, id: string | undefined) {
    this.#shop = shop;
    this.parent = shop.conversation(id);
  }

  get current(): Conversation | DirectConversation {
    return this.direct ?? this.parent;
  }

  /** Questions wait for the end of the reply, so that the User has read all of it. */
  get hasQuestion(): boolean {
    return !this.state.working && !!(this.signIn || this.invitation || this.hasNewTerms);
  }

  get isReadable(): boolean {
    return this.current.id !== undefined && !this.isStalled;
  }

  stall(): void {
    this.isStalled = true;
    this.state = { ...this.state, working: false };
  }

  note(event: ConversationEvent): void {
    if (event.type === "message" && event.message.pending) this.hasNewTerms = true;
    if (event.type === "needs_sign_in") this.signIn = { scopes: event.scopes, wasAccepted: true };
    if (event.type === "user_requested" && !this.direct) this.invitation = event.id;
    if (event.type !== "state") return;
    const { handoff, responder, closed } = event;
    this.state = { working: this.state.working && !closed, handoff, responder, closed };
  }

  /** Gives whether it is one that may still be open. */
  enterDirect(id: string): boolean {
    if (this.#endedDirect.has(id)) return false;
    this.#switchTo(this.#shop.directConversation(id));
    return true;
  }

  leaveDirect(): void {
    if (this.direct) this.#endedDirect.add(this.direct.id);
    this.#switchTo(undefined);
  }

  #switchTo(direct: DirectConversation | undefined): void {
    this.direct = direct;
    this.state = OPENING_STATE;
    this.signIn = undefined;
    this.invitation = undefined;
    this.hasNewTerms = true;
  }
}

/** The Direct Conversation that a result shows to be open (8.10). */
export function openDirectIn(result: ConversationResult): string | undefined {
  if (result.status === "failed") {
    const id = result.code === "direct_conversation_open" && isObject(result.body) && result.body.conversation_id;
    return typeof id === "string" ? id : undefined;
  }
  const last = "events" in result ? result.events.findLast(({ type }) => type.startsWith("direct_")) : undefined;
  return last?.type === "direct_opened" ? last.conversationId : undefined;
}
