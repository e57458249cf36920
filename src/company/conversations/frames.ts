import { stateOf } from "./family.ts";
import type { ConversationFormat } from "./format.ts";
import type { Stretch } from "./reading.ts";
import type { Delta } from "./watch.ts";

/** Turns what one stream reads into server-sent events (8.6). */
export class Framer {
  /** How things stood when the stream opened. Changes of `working` up to there are history, and are not sent. */
  #opening: { seq: number; working: boolean } | undefined;
  #working: boolean | undefined;
  /** A piece that comes after its whole message would look like a new one. */
  readonly #finished = new Set<string>();
  readonly #format: ConversationFormat;

  constructor(format: ConversationFormat) {
    this.#format = format;
  }

  frame({ conversation, entries, hasMore }: Stretch, deltas: Delta[]): string {
    const working = this.#format.isWorking(stateOf(conversation));
    this.#opening ??= { seq: conversation.seq, working };
    const opening = this.#opening;
    // `false` waits for the events so far, since it tells the reader that it has the whole reply.
    const open = (): string => (this.#working === undefined ? this.#state(opening.working) : "");
    let text = opening.working ? open() : "";
    for (const { seq, body, event } of entries) {
      if (seq > opening.seq) text += open();
      if (body.type === "working" && seq > opening.seq) text += this.#state(this.#format.isWorking(body));
      if (body.type === "message" && body.message.role === "company") {
        text += this.pieces(deltas.filter(({ message_id }) => message_id === body.message.id));
        this.#finished.add(body.message.id);
      }
      if (event) text += frameOf(`id: ${event.id}`, event);
    }
    // The end of an operation has no entry but its message.
    return hasMore ? text : text + open() + this.#state(working) + this.pieces(deltas);
  }

  pieces(deltas: Delta[]): string {
    const live = this.#working ? deltas.filter(({ message_id }) => !this.#finished.has(message_id)) : [];
    return live.map((delta) => frameOf("event: text-delta", delta)).join("");
  }

  #state(working: boolean): string {
    if (working === this.#working) return "";
    this.#working = working;
    return this.#format.showsWorking ? "" : frameOf("event: working", { working });
  }
}

function frameOf(field: string, data: object): string {
  return `${field}\ndata: ${JSON.stringify(data)}\n\n`;
}
