import { setTimeout as sleep } from "node:timers/promises";
import type { Dice } from "./dice.ts";
import type { Findings } from "./findings.ts";
import type { Answer, Answers, Question, Terms } from "./ledger-line.ts";
import { type KillPoint, RUN_SECONDS } from "./plan.ts";

type Order = Extract<Question, { ask: "pay" }>;

export interface Effect {
  operationId: string;
  account: string;
  terms: Terms;
  /** On the driver's clock, `performance.now()`. */
  at: number;
}

/** What becomes of an order to pay, in percent. */
const FATES = { paid: 86, refused: 4, repriced: 2, busy: 2, "broken before": 2, "broken after": 2, slow: 2 };

/** The world outside the product. It pays as often as it is told to: to deduplicate would hide a double run. */
export class Ledger {
  readonly effects: Effect[] = [];
  /** Told where a replica is waiting. Gives whether it was killed there. */
  reach: (point: KillPoint, pid: number) => boolean = () => false;
  readonly #dice: Dice;
  readonly #findings: Findings;
  readonly #prices = new Map<string, number>();
  readonly #orders = new Map<string, number>();
  readonly #paid = new Set<string>();
  readonly #fenced = new Set<string>();
  readonly #slow: Promise<unknown>[] = [];
  readonly #hurry = Promise.withResolvers<void>();
  #isCalm = false;

  constructor(dice: Dice, findings: Findings) {
    this.#dice = dice;
    this.#findings = findings;
  }

  async answer(question: Question, pid: number): Promise<Answer> {
    switch (question.ask) {
      case "price":
        return this.#priceOf(question.invoice);
      case "pay":
        return this.#pay(question, pid);
      case "recover":
        return this.#recover(question.operationId);
      case "reach":
        this.reach(question.point, pid);
        return "go on";
    }
  }

  raisePrice(invoice: string): void {
    this.#prices.set(invoice, this.#priceOf(invoice) + 1);
  }

  /** From now on it neither fails nor dawdles. */
  calm(): void {
    this.#isCalm = true;
  }

  /** Lets every slow order arrive, so that no effect can follow the verdict. */
  async drain(): Promise<void> {
    this.#hurry.resolve();
    await Promise.all(this.#slow);
  }

  #priceOf(invoice: string): number {
    return this.#prices.get(invoice) ?? 100 + this.#dice.of(invoice).below(9900);
  }

  async #pay(order: Order, pid: number): Promise<Answers["pay"]> {
    const { invoice } = order.terms;
    const attempt = (this.#orders.get(invoice) ?? 0) + 1;
    this.#orders.set(invoice, attempt);
    const dice = this.#dice.of(`${invoice} ${attempt}`);
    if (this.reach("between claim and effect", pid)) {
      // An order may outlive the process that sent it.
      return dice.percent(50) ? this.#paySlowly(order, dice) : "broken";
    }
    const fate = this.#isCalm ? "paid" : dice.weighted(FATES);
    if (fate !== "paid") this.#findings.count(`ledger: ${fate}`);
    if (fate === "slow") return this.#paySlowly(order, dice);
    if (fate === "repriced") this.raisePrice(invoice);
    if (fate === "broken before") return "broken";
    if (fate !== "paid" && fate !== "broken after") return fate;
    const answer = this.#book(order);
    if (answer === "paid") this.reach("between effect and record", pid);
    return fate === "paid" ? answer : "broken";
  }

  /** About half of these arrive after their claim has lapsed, and race `recover`. */
  #paySlowly(order: Order, dice: Dice): Promise<Answers["pay"]> {
    const delay = sleep(dice.below(2 * RUN_SECONDS * 1000), undefined, { ref: false });
    const booked = Promise.race([delay, this.#hurry.promise]).then(() => this.#book(order));
    this.#slow.push(booked);
    return booked;
  }

  #book({ operationId, account, terms }: Order): "paid" | "fenced" {
    if (this.#fenced.has(operationId)) {
      this.#findings.count("ledger: late orders fenced off");
      return "fenced";
    }
    this.#paid.add(operationId);
    this.effects.push({ operationId, account, terms, at: performance.now() });
    return "paid";
  }

  #recover(operationId: string): Answers["recover"] {
    const isUnsure = !this.#isCalm && this.#dice.percent(20);
    const outcome = isUnsure ? "unknown" : this.#paid.has(operationId) ? "done" : "never";
    if (outcome === "never") this.#fenced.add(operationId);
    this.#findings.count(`recover: ${outcome}`);
    return outcome;
  }
}
