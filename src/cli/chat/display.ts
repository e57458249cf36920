import type { ConversationEvent, ConversationResult, StreamEvent } from "papaver/agent";
import { quoted } from "../agent/screen.ts";
import type { Screen } from "./screen.ts";
import { openDirectIn, type Talk } from "./talk.ts";
import { describeEvent, describeSpeech, GAP } from "./transcript.ts";

/** Of a message that is still being written, only this much of the end is drawn. */
const DRAFT_LENGTH = 4000;

/** Puts on the screen what the Company does, and keeps the {@link Talk} in step with it. */
export class Display {
  readonly #talk: Talk;
  readonly #screen: Screen;
  readonly #domain: string;
  #draft: { id: string; text: string } | undefined;

  constructor(talk: Talk, screen: Screen, domain: string) {
    this.#talk = talk;
    this.#screen = screen;
    this.#domain = domain;
  }

  result(result: ConversationResult): void {
    if ("events" in result) {
      if (result.hasGap) this.#screen.show([GAP]);
      for (const event of result.events) this.#event(event);
    }
    // The rest of the state may be ahead of the events that were shown.
    if (result.status === "ok") this.#talk.state = { ...this.#talk.state, working: result.state.working };
    else if (result.status === "interrupted") this.#trouble("The reply could not be read:", result.cause);
    else if (result.status === "unknown") this.#trouble("It may or may not have been sent:", result);
    else this.#trouble("That did not work:", result);
    const direct = openDirectIn(result);
    if (direct) this.#enterDirect(direct);
  }

  /** The result of opening a Direct Conversation. */
  opened(result: ConversationResult): void {
    if ("conversationId" in result) this.#enterDirect(result.conversationId);
    this.result(result);
  }

  /** Shows all that has happened so far. */
  async catchUp(): Promise<void> {
    const talk = this.#talk;
    if (!talk.isReadable) return;
    const { current } = talk;
    const result = await current.read();
    if (result.status === "failed" && result.code === "conversation_not_found" && !talk.direct)
      throw new Error(`There is no conversation ${current.id} with this Company. Leave out --resume to start one.`);
    this.result(result);
    if (current !== talk.current) return this.catchUp();
    if (result.status === "ok") this.#event({ id: "", type: "state", ...result.state });
    else talk.stall();
  }

  /** Shows events as they come, until `signal` aborts or the User or the loop is needed. */
  async follow(signal: AbortSignal, interrupt: () => void): Promise<void> {
    if (!this.#talk.isReadable) return;
    this.#drawDraft();
    // Leaving the loop at an event would give it again, so the stream is only ever ended by its signal.
    for await (const item of this.#talk.current.stream({ signal })) {
      this.#item(item);
      this.#drawDraft();
      if (this.#talk.hasQuestion || this.#talk.state.closed) interrupt();
    }
    this.#draft = undefined;
    this.#screen.draft([]);
    // A stream ends by itself when it is interrupted, or finds the conversation closed.
    if (!signal.aborted && this.#talk.isReadable) {
      await this.catchUp();
      interrupt();
    }
  }

  #enterDirect(id: string): void {
    if (this.#talk.direct || !this.#talk.enterDirect(id)) return;
    this.#screen.show(["You are in a Direct Conversation. /close ends it, and takes you back."]);
  }

  #item(item: StreamEvent): void {
    const talk = this.#talk;
    if (item.type === "working") talk.state = { ...talk.state, working: item.working };
    else if (item.type === "gap") this.#screen.show([GAP]);
    else if (item.type === "text_dropped") this.#draft = undefined;
    else if (item.type === "text_delta") {
      const before = this.#draft?.id === item.messageId ? this.#draft.text : "";
      this.#draft = { id: item.messageId, text: (before + item.text).slice(-DRAFT_LENGTH) };
    } else if (item.type === "interrupted") {
      talk.stall();
      this.#trouble("Replies cannot be read just now. Press Enter to try again.", item.cause);
    } else this.#event(item);
  }

  #event(event: ConversationEvent): void {
    if (event.type === "message" && event.message.id === this.#draft?.id) {
      this.#draft = undefined;
      this.#screen.draft([]);
    }
    this.#screen.show(describeEvent(this.#domain, event, this.#talk.state));
    this.#talk.note(event);
  }

  /** Pieces name no author, so until the whole message replaces them they count as the responder's (8.6, 8.7). */
  #drawDraft(): void {
    const { responder, working } = this.#talk.state;
    const speech = this.#draft && describeSpeech(this.#domain, { type: responder }, this.#draft.text);
    this.#screen.draft(speech ?? (working ? ["…"] : []));
  }

  #trouble(what: string, cause: Exclude<ConversationResult, { status: "ok" | "interrupted" }>): void {
    if (cause.status === "needs_sign_in") {
      this.#talk.state = { ...this.#talk.state, working: false };
      this.#talk.signIn = { scopes: cause.scopes, wasAccepted: false };
      this.#screen.show(["This conversation goes on only if you are signed in. Nothing was sent or read."]);
      return;
    }
    if (cause.status === "failed" && cause.code === "conversation_closed")
      this.#talk.state = { ...this.#talk.state, closed: true };
    this.#screen.show([what, ...quoted(cause.message)]);
  }
}
