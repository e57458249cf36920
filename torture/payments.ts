import type { Customer } from "./customer.ts";
import type { Dice } from "./dice.ts";
import { revoke } from "./grants.ts";
import type { Terms } from "./ledger-line.ts";
import { type Attempt, backOff, bodyOf, type Reply } from "./network.ts";

const MISCHIEF = { kind: "approvals", mayHangUp: true };
/** Enough volleys to outlast a dead replica's claim. */
const PATIENT = 16;
/** In percent. */
const STORIES = { approved: 85, "never approved": 4, stale: 6, "stale and left": 3, revoked: 2 };

interface Operation {
  operation_id: string;
  revision: string;
  terms: Terms;
}

/** What the driver did about one invoice, and what it was told. Times are those of `performance.now()`. */
export interface PaymentRecord {
  invoice: string;
  account: string;
  operationId: string;
  /** The approvals that may be acted on. One of terms that had already changed is not among them. */
  approvals: { terms: Terms; at: number }[];
  /** Each final answer. */
  told: ("done" | "failed")[];
  /** The times from which the driver held that nothing had happened, because it had been given new terms. */
  newTermsAt: number[];
  /** Whether an approval is still without a final answer. */
  isOpen: boolean;
}

/** One invoice, from its proposal to its outcome (Operations 4 to 7). */
export class Payment {
  readonly record: PaymentRecord;
  readonly #customer: Customer;
  readonly #dice: Dice;
  #operation: Operation | undefined;
  #stale: Operation | undefined;

  constructor(customer: Customer, invoice: string) {
    const { account, world } = customer;
    this.record = { invoice, account, operationId: "", approvals: [], told: [], newTermsAt: [], isOpen: false };
    this.#customer = customer;
    this.#dice = world.dice.of(invoice);
  }

  async play(): Promise<void> {
    const { network, findings, ledger } = this.#customer.world;
    const { record } = this;
    const dice = this.#dice;
    const story = dice.weighted(STORIES);
    // An impatient Agent leaves the outcome to the Company's own recovery, and asks again when the faults are over.
    const volleys = dice.percent(30) ? PATIENT : 3;
    if (!(await this.#getTerms())) return;
    if (story === "never approved") return findings.count("proposals never approved");
    if (story === "stale" || story === "stale and left") {
      ledger.raisePrice(record.invoice);
      this.#stale = this.#operation;
      findings.count("approvals of stale terms");
      if (!(await this.#getTerms()) || story === "stale and left") return;
    }
    findings.count("approvals");
    this.#approve();
    await Promise.all([
      this.#pursue(volleys),
      story === "revoked" && revoke(this.#customer, dice.of("revocation")),
      // The old approval races the new one. Whatever it is answered, it must have no effect.
      this.#stale && network.volley(dice.of("stale"), this.#attempt(this.#stale), MISCHIEF),
    ]);
  }

  /** Once the faults are over: asks for what is still open, and for one in ten of the rest again. */
  async conclude(): Promise<void> {
    const { record } = this;
    if (record.isOpen) this.#customer.world.findings.count("approvals: open when the faults stopped");
    else if (record.told.length === 0 || !this.#dice.of("again").percent(10)) return;
    record.isOpen = true;
    await this.#pursue(PATIENT);
  }

  #attempt(approved: Operation | undefined): Attempt {
    const url = `${this.#customer.world.endpoints.api}/payments`;
    const body = JSON.stringify({ invoice: this.record.invoice });
    const approval = `operation_id="${approved?.operation_id}", revision="${approved?.revision}", approver="user"`;
    const headers = approved && { "poppy-approval": approval };
    return (via) => this.#customer.call({ method: "POST", url, headers: { ...headers }, body }, via);
  }

  /** Asks with no approval, or with a stale one. Either must be answered with terms. */
  async #getTerms(): Promise<boolean> {
    const { network } = this.#customer.world;
    const { invoice } = this.record;
    const replies = await network.insistOnAll(this.#dice, invoice, this.#attempt(this.#stale), this.#stale && MISCHIEF);
    this.#operation = operationIn(replies[0]);
    this.record.operationId ||= this.#operation?.operation_id ?? "";
    return replies.every((reply) => network.expect(invoice, reply, this.#isNewTerms(reply)));
  }

  /** The ID stays. A new one would mean that the Company has forgotten the operation. */
  #isNewTerms(reply: Reply): boolean {
    return operationIn(reply)?.operation_id === this.record.operationId;
  }

  #approve(): void {
    if (this.#operation) this.record.approvals.push({ terms: this.#operation.terms, at: performance.now() });
    this.record.isOpen = true;
  }

  async #pursue(volleys: number): Promise<void> {
    const { network } = this.#customer.world;
    const { record } = this;
    for (let tries = 0; record.isOpen && tries < volleys; tries++) {
      if (tries > 0) await backOff(tries);
      const replies = await network.volley(this.#dice, this.#attempt(this.#operation), MISCHIEF);
      for (const reply of replies) this.#hear(reply);
      const renewed = replies.find((reply) => this.#isNewTerms(reply));
      if (!renewed) continue;
      record.newTermsAt.push(performance.now());
      if (!record.isOpen) return;
      this.#operation = operationIn(renewed);
      this.#approve();
    }
  }

  #hear(reply: Reply): void {
    const { record } = this;
    if (this.#isNewTerms(reply)) return;
    const { paid, error } = bodyOf<{ paid: string; error: string }>(reply);
    const isDone = reply.status === 200;
    const isExpected = isDone ? paid === record.operationId : error === "not_paid" || error === "not_performed";
    this.#customer.world.network.expect(record.invoice, reply, isExpected);
    record.told.push(isDone ? "done" : "failed");
    record.isOpen = false;
  }
}

function operationIn(reply: Reply): Operation | undefined {
  const { error, operation } = bodyOf<{ error: string; operation: Operation }>(reply);
  return reply.status === 403 && error === "approval_required" ? operation : undefined;
}
