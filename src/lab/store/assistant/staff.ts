import type { ConversationInfo, Conversations, Message, StaffHooks, StaffMember } from "papaver/company";

const ARRIVAL_MILLISECONDS = 2000;
const COLLEAGUE: StaffMember = { id: "odile", name: "Odile (simulated)" };
const FAREWELL = /\b(thanks|thank you|bye|goodbye|that's all|that is all|assistant)\b/i;

/** Stands in for a help desk. A real one would show `conversations.waiting()` to people, and call the same functions. */
export class SimulatedStaff implements StaffHooks {
  readonly #conversations: () => Conversations;
  readonly #onError: (error: unknown) => void;
  readonly #onTheirWay = new Map<string, NodeJS.Timeout>();
  readonly #arriving = new Map<string, Promise<void>>();

  constructor(conversations: () => Conversations, onError: (error: unknown) => void) {
    this.#conversations = conversations;
    this.#onError = onError;
  }

  /** Takes on whoever was still waiting when the lab last stopped. */
  async open(): Promise<void> {
    for (const conversation of await this.#conversations().waiting()) this.find(conversation);
  }

  find({ id }: ConversationInfo): boolean {
    const arrive = (): void => {
      this.#onTheirWay.delete(id);
      const arrival = this.#greet(id).catch(this.#onError);
      this.#arriving.set(
        id,
        arrival.finally(() => this.#arriving.delete(id)),
      );
    };
    if (!this.#onTheirWay.has(id)) this.#onTheirWay.set(id, setTimeout(arrive, ARRIVAL_MILLISECONDS));
    return true;
  }

  cancel({ id }: ConversationInfo): boolean {
    clearTimeout(this.#onTheirWay.get(id));
    this.#onTheirWay.delete(id);
    return !this.#arriving.has(id);
  }

  async onMessage({ id }: ConversationInfo, { text = "", data }: Message): Promise<void> {
    if (!text && !data) return;
    const isFarewell = FAREWELL.test(text);
    const words = isFarewell
      ? "You are welcome. I will hand you back to our assistant."
      : 'I am only simulated, so I cannot act on that. Say "thanks", and our assistant will take over again.';
    await this.#conversations().say(id, words, COLLEAGUE);
    if (isFarewell) await this.#conversations().leave(id);
  }

  async close(): Promise<void> {
    for (const timer of this.#onTheirWay.values()) clearTimeout(timer);
    await Promise.all(this.#arriving.values());
  }

  async #greet(id: string): Promise<void> {
    const conversations = this.#conversations();
    // The request may have been cancelled through another replica.
    if ((await conversations.read(id))?.handoff !== "pending" || !(await conversations.join(id))) return;
    await conversations.say(
      id,
      "Hello, this is Odile. I am simulated: no real person is here. How can I help?",
      COLLEAGUE,
    );
  }
}
