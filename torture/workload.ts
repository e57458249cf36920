import type { Postgres } from "../scripts/postgres.ts";
import { Chat } from "./chats.ts";
import { Customer } from "./customer.ts";
import { injectFaults } from "./faults.ts";
import { refresh, revoke, tryTokens } from "./grants.ts";
import { judgeChat, judgePayments } from "./judge.ts";
import { Payment } from "./payments.ts";
import type { World } from "./world.ts";

const KINDS = ["approvals", "messages", "refreshes"] as const;
/** Past the 15 seconds for which a dead worker holds a conversation, so that the run need not sit them out. */
const LEASES_LAPSE = 16_000;

/** Customers who pay, talk and refresh, first through the faults and then in calm. */
export class Workload {
  readonly #world: World;
  readonly #customers: Customer[];
  readonly #payments: Payment[] = [];
  readonly #chats: Chat[] = [];
  #refreshes = 0;
  #hasFaultsLeft = true;

  constructor(world: World) {
    this.#world = world;
    this.#customers = Array.from({ length: world.plan.customers }, (_, n) => new Customer(world, `customer-${n + 1}`));
  }

  /** The share of the plan that is done, of the kind of work that is furthest behind. */
  progress(): number {
    const { findings, plan } = this.#world;
    return Math.min(...KINDS.map((kind) => findings.countOf(kind) / plan[kind]));
  }

  /** If one part throws, it stops the others and waits for them, so that none starts a process after the run. */
  async endure(database: Postgres, abort: (reason: unknown) => void): Promise<void> {
    const faults = injectFaults(this.#world, database, () => this.progress()).then(() => {
      this.#hasFaultsLeft = false;
    });
    const parts = [faults, ...this.#customers.map((customer) => this.#work(customer))];
    await Promise.all(parts.map((part) => part.catch(abort)));
    this.#world.signal.throwIfAborted();
  }

  async conclude(): Promise<void> {
    const { network, ledger, fleet, dice, findings } = this.#world;
    network.isCalm = true;
    ledger.calm();
    await fleet.moveClocks(LEASES_LAPSE);
    await this.#each([...this.#payments, ...this.#chats], (work) => work.conclude());
    // No crash may have brought a revoked grant back, or taken a live one away.
    await this.#each(this.#customers, async (customer) => {
      for (const grant of customer.grants) await tryTokens(customer, grant, dice.of(grant.name));
    });
    await ledger.drain();
    const records = this.#payments.map(({ record }) => record);
    judgePayments(findings, records, ledger.effects);
    for (const { record } of this.#chats) judgeChat(findings, record);
  }

  async #work(customer: Customer): Promise<void> {
    const { dice } = this.#world;
    await customer.signIn(dice.of(customer.account));
    while (this.#hasFaultsLeft || this.progress() < 1) {
      const kind = this.#nextKind();
      if (kind === "approvals") await begin(this.#payments, (n) => new Payment(customer, `invoice-${n}`));
      else if (kind === "messages") await begin(this.#chats, (n) => new Chat(customer, `chat-${n}`));
      else {
        const own = dice.of(`refresh-${++this.#refreshes}`);
        await (this.#refreshes % 40 === 10 ? revoke(customer, own) : refresh(customer, own));
      }
    }
  }

  /** The kind of which least has been begun. Each factor is what one piece of work adds to its count, on average. */
  #nextKind(): (typeof KINDS)[number] {
    const { plan } = this.#world;
    const begun = {
      approvals: this.#payments.length * 0.93,
      messages: this.#chats.length * 9.4,
      refreshes: this.#refreshes * 0.975,
    };
    return KINDS.reduce((least, kind) => (begun[kind] / plan[kind] < begun[least] / plan[least] ? kind : least));
  }

  async #each<Item>(items: Item[], visit: (item: Item) => Promise<void>): Promise<void> {
    const queue = items.values();
    await Promise.all(
      this.#customers.map(async () => {
        for (const item of queue) await visit(item);
      }),
    );
  }
}

function begin<Work extends { play(): Promise<void> }>(list: Work[], make: (number: number) => Work): Promise<void> {
  const work = make(list.length + 1);
  list.push(work);
  return work.play();
}
