import { random } from "./agent.ts";
import type { Customer } from "./customer.ts";
import type { Dice } from "./dice.ts";
import { type Attempt, bodyOf } from "./network.ts";

const BURSTS = 8;
/** Each is held for up to a second. */
const LAST_READS = 30;

export interface ChatEvent {
  id: string;
  message?: { id: string; role: "user" | "company"; text: string; as_of_request?: string };
}

interface Page {
  events: ChatEvent[];
  cursor: string;
  has_more: boolean;
  working: boolean;
}

export interface ChatRecord {
  name: string;
  /** The texts that were accepted. Those of one burst were sent at once, after the burst before was accepted. */
  bursts: string[][];
  /** What a reader got that followed its cursor through the faults. */
  followed: ChatEvent[];
  /** The whole log, read afresh at the end. */
  log: ChatEvent[];
}

/** One conversation (8). */
export class Chat {
  readonly record: ChatRecord;
  readonly #customer: Customer;
  readonly #dice: Dice;
  #id: string | undefined;
  #cursor = "";

  constructor(customer: Customer, name: string) {
    this.record = { name, bursts: [], followed: [], log: [] };
    this.#customer = customer;
    this.#dice = customer.world.dice.of(name);
  }

  async play(): Promise<void> {
    const { name, bursts } = this.record;
    for (let burst = 0; burst < BURSTS; burst++) {
      const size = this.#id ? Number(this.#dice.weighted({ 1: 4, 2: 1 })) : 1;
      const texts = Array.from({ length: size }, (_, index) => `${name}/${burst}.${index}`);
      bursts.push((await Promise.all(texts.map((text) => this.#send(text)))).flat());
      if (this.#id && this.#dice.percent(25)) await this.#follow(0);
    }
  }

  /** Once the faults are over: waits for the last reply, and reads everything again. */
  async conclude(): Promise<void> {
    if (!this.#id) return;
    for (let reads = 0; reads < LAST_READS; reads++) {
      const { working, has_more } = await this.#follow(reads === 0 ? 0 : 1);
      if (!working && !has_more) break;
    }
    for (let page: Partial<Page> = { has_more: true }; page.has_more; ) {
      page = await this.#read(page.cursor ?? "", 0);
      this.record.log.push(...(page.events ?? []));
    }
  }

  /** Gives the text if it was accepted. */
  async #send(text: string): Promise<string[]> {
    const { network, endpoints, findings } = this.#customer.world;
    const url = this.#id ? `${endpoints.conversations}/${this.#id}/messages` : endpoints.conversations;
    const body = JSON.stringify({ id: random(), message: { author: { type: "agent" }, text } });
    const attempt: Attempt = (via) => this.#customer.call({ method: "POST", url, body }, via);
    const replies = await network.insistOnAll(this.#dice.of(text), text, attempt, {
      kind: "messages",
      mayHangUp: true,
    });
    findings.count("messages");
    const accepted = replies.filter((reply) => network.expect(text, reply, [201, 202].includes(reply.status)));
    for (const reply of accepted) {
      const { conversation_id } = bodyOf<{ conversation_id: string }>(reply);
      this.#id ??= conversation_id;
      findings.check("messageRepeated", `${text} is in two conversations`, conversation_id === this.#id);
    }
    return accepted.length > 0 ? [text] : [];
  }

  async #follow(wait: number): Promise<Partial<Page>> {
    const page = await this.#read(this.#cursor, wait);
    this.record.followed.push(...(page.events ?? []));
    this.#cursor = page.cursor ?? this.#cursor;
    return page;
  }

  async #read(cursor: string, wait: number): Promise<Partial<Page>> {
    const { network, endpoints } = this.#customer.world;
    const { name } = this.record;
    const query = new URLSearchParams({ ...(cursor && { cursor }), wait: String(wait) });
    const url = `${endpoints.conversations}/${this.#id}/events?${query}`;
    const reply = await network.insist(this.#dice.of(query.toString()), name, (via) =>
      this.#customer.call({ method: "GET", url }, via),
    );
    return network.expect(name, reply, reply.status === 200) ? bodyOf<Page>(reply) : {};
  }
}
