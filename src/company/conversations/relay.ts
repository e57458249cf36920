import type { Keyring } from "../../protocol/keyring.ts";
import { within } from "../../protocol/time.ts";
import type { Delta } from "./watch.ts";

/** A UTF-16 unit takes up to 6 bytes in JSON, and 8 once sealed. A notice must stay under 8,000 with its address. */
const MAX_UNITS = 800;
/** In milliseconds. Pieces that come faster travel together, so that a model's every token is not a statement. */
const SPACING = 50;

type Sent = [conversationId: string, messageId: string, offset: number, text: string];
/** The rest of one message. */
interface Unsent {
  text: string;
  /** Resolved when no more will come. */
  ended: PromiseWithResolvers<void>;
  sending?: Promise<void>;
}
type Announce = (conversationId: string, sealed: string) => Promise<void>;

/** Carries pieces between replicas, in order. They are sealed, since any role of the database may listen. */
export class Relay {
  readonly #keyring: Keyring;
  readonly #announce: Announce;
  /** What is still to be sent, by message. */
  readonly #unsent = new Map<string, Unsent>();
  #opening: Promise<void> = Promise.resolve();

  constructor(keyring: Keyring, announce: Announce) {
    this.#keyring = keyring;
    this.#announce = announce;
  }

  send(conversationId: string, { message_id, text }: Delta, offset: number): void {
    const unsent = this.#unsent.get(message_id) ?? { text: "", ended: Promise.withResolvers() };
    this.#unsent.set(message_id, unsent);
    unsent.text += text;
    unsent.sending ??= this.#drain(conversationId, message_id, offset, unsent);
  }

  async flush(messageId: string): Promise<void> {
    const unsent = this.#unsent.get(messageId);
    unsent?.ended.resolve();
    await unsent?.sending;
  }

  /** What cannot be opened was not sent by this Company, or not with a secret that this replica has. */
  receive(conversationId: string, sealed: string, take: (delta: Delta, offset: number) => void): void {
    this.#opening = this.#opening
      .then(async () => {
        const [id, message_id, offset, text] = await this.#keyring.open<Sent>("pieces", sealed);
        if (id === conversationId) take({ message_id, text }, offset);
      })
      .catch(() => {});
  }

  async #drain(conversationId: string, messageId: string, start: number, unsent: Unsent): Promise<void> {
    try {
      for (let offset = start; unsent.text !== ""; ) {
        const text = headOf(unsent.text);
        unsent.text = unsent.text.slice(text.length);
        const sent: Sent = [conversationId, messageId, offset, text];
        await this.#announce(conversationId, await this.#keyring.seal("pieces", sent));
        offset += text.length;
        if (unsent.text.length < MAX_UNITS) await within(SPACING, unsent.ended.promise);
      }
    } catch {
      // Streams elsewhere see the gap, and wait for the whole message.
    } finally {
      this.#unsent.delete(messageId);
    }
  }
}

/** As much as one notice takes, without splitting a character. */
function headOf(text: string): string {
  return text.slice(0, (text.codePointAt(MAX_UNITS - 1) ?? 0) > 0xffff ? MAX_UNITS - 1 : MAX_UNITS);
}
