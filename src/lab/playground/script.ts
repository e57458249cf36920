import type { CallResult, Connection } from "papaver/agent";
import type { z } from "zod";
import { chooseSlot, list, readWish } from "../wishes.ts";
import { Menu, Orders, Slots } from "./answers.ts";
import type { Command } from "./command.ts";
import { findOutcome } from "./outcomes.ts";
import { addEntry, closeTerms, type Visit } from "./visit.ts";

/** Stands where a model would. It picks the calls; every answer comes from the store. */
export class Script {
  readonly #store: Connection;
  readonly #visit: Visit;
  readonly #clock: () => number;

  constructor(store: Connection, visit: Visit, clock: () => number) {
    this.#store = store;
    this.#visit = visit;
    this.#clock = clock;
  }

  /** Gives a URL if the browser must go there. A command that is out of turn, as from an old tab, does nothing. */
  async obey(command: Command): Promise<string | undefined> {
    const { waiting } = this.#visit;
    if (command.type === "say") await this.#hear(command.text);
    else if (command.type === "disconnect") await this.#disconnect();
    else if (waiting?.for === "sign_in") {
      if (command.type === "sign_in") return (await this.#store.signIn({ scopes: waiting.scopes, returnTo: "/" })).url;
      if (command.type === "came_back") await this.#cameBack(command.outcome);
    } else if (waiting?.for === "approval" && "id" in command && command.id === waiting.id) {
      await (command.type === "approve" ? this.#approve(waiting.id) : this.#decline(waiting.id));
    } else if (waiting?.for === "outcome" && command.type === "check_again") {
      await this.#checkAgain(waiting.id);
    }
    return undefined;
  }

  async #hear(sentence: string): Promise<void> {
    await this.#dropWish();
    const menu = await this.#read("menu", Menu);
    const slots = menu && (await this.#read("delivery_slots", Slots));
    if (!slots) return;
    const reading = readWish(sentence, menu.items, slots.slots, this.#clock());
    if (reading.kind === "reply") return this.#say(reading.text);

    if ((await this.#store.grantedScopes()).length === 0) {
      const { name, domain } = this.#store.company;
      this.#say(`I found ${name} at ${domain} and read its menu and delivery slots, signed out.`);
    }
    this.#visit.wish = reading;
    await this.#pursueWish();
  }

  async #pursueWish(): Promise<void> {
    const { wish } = this.#visit;
    const answer = await this.#read("my_orders", Orders);
    if (!wish || !answer) return;
    const order = answer.orders.find(({ changeable }) => changeable);
    if (!order) return this.#say("You have no order that can still be changed.");
    if (wish.kind === "show_order") return addEntry(this.#visit, { kind: "order", title: "Your next order", order });

    const slot = wish.slots && chooseSlot(wish.slots, order.slot);
    const isThere = slot?.id === order.slot.id;
    if (isThere) this.#say(`Your delivery is on ${order.slot.label} already.`);
    const change = {
      ...(slot && !isThere && { slot_id: slot.id }),
      ...(wish.add.length > 0 && { add: wish.add }),
      ...(wish.remove.length > 0 && { remove: wish.remove }),
    };
    if (Object.keys(change).length === 0) return;
    await this.#conclude(await this.#store.call("change_order", { order_id: order.id, ...change }));
  }

  /** The outcome comes from the address bar, so it only picks the words. The Agent knows what was granted. */
  async #cameBack(outcome: "done" | "declined" | "failed"): Promise<void> {
    if (outcome === "failed") return this.#warn("The sign-in did not finish. You can try it again.");
    this.#visit.waiting = null;
    if (outcome === "done") return this.#pursueWish();
    this.#say("You declined on the store's page, so I got no new access and nothing was changed.");
  }

  async #approve(id: string): Promise<void> {
    const result = await this.#store.approve(id, { approver: "user", inputType: "tap" });
    if (blockerOf(result)) await this.#store.reject(id);
    closeTerms(this.#visit, result.status === "needs_approval" || blockerOf(result) ? "withdrawn" : "approved");
    await this.#conclude(result);
  }

  /** The ID may be that of an earlier change than the one last asked for, so this never just says "Done". */
  async #checkAgain(id: string): Promise<void> {
    const result = await this.#store.resume(id);
    if (result.status === "unknown") return this.#lookUp(result);
    if (result.status !== "done") return this.#conclude(result);
    this.#visit.waiting = null;
    this.#say("The change that you approved earlier did happen.");
    await this.#showOrder();
  }

  /** The store will not say, and until the call is settled it blocks every other change. So the order must tell. */
  async #lookUp(call: Extract<CallResult, { status: "unknown" }>): Promise<void> {
    this.#visit.wish = { kind: "show_order" };
    const answer = await this.#read("my_orders", Orders);
    if (!answer) return;
    const approval = (await this.#store.ledger()).find(({ id }) => id === call.id);
    const finding = approval && findOutcome(approval, answer.orders, this.#clock());
    if (!finding) return this.#explain(call);
    await this.#store.settle(call.id, finding.outcome);
    this.#visit.waiting = null;
    this.#say(finding.text);
    await this.#showOrder();
  }

  async #decline(id: string): Promise<void> {
    // From another tab or replica, the approval may have left already.
    const wasInTime = await this.#store.reject(id);
    closeTerms(this.#visit, wasInTime ? "declined" : "approved");
    this.#visit.waiting = null;
    this.#say(wasInTime ? "I sent no approval, so nothing was changed." : "Those terms had been approved already.");
    await this.#showOrder();
  }

  async #disconnect(): Promise<void> {
    await this.#dropWish();
    await this.#store.signOut();
    this.#say(`Disconnected. ${this.#store.company.name} has revoked my access to your account.`);
  }

  async #dropWish(): Promise<void> {
    const { waiting } = this.#visit;
    if (waiting?.for === "approval") await this.#store.reject(waiting.id);
    closeTerms(this.#visit, "withdrawn");
    this.#visit.waiting = null;
    this.#visit.wish = null;
  }

  /** Says what came of a change. */
  async #conclude(result: CallResult): Promise<void> {
    this.#visit.waiting = null;
    if (result.status !== "done") return this.#explain(result);
    this.#say("Done. The store made the change on the terms that you approved.");
    await this.#showOrder();
  }

  async #showOrder(): Promise<void> {
    // The wish is over, and a sign-in that this read needs must not start it again.
    this.#visit.wish = { kind: "show_order" };
    const [order] = (await this.#read("my_orders", Orders))?.orders ?? [];
    if (order) addEntry(this.#visit, { kind: "order", title: "Your order, read again from the store", order });
  }

  /** Gives nothing if the store gave no answer, and then the visitor has been told why. */
  async #read<Answer>(tool: string, shape: z.ZodType<Answer>): Promise<Answer | undefined> {
    const result = await this.#store.call(tool);
    if (result.status === "done") return shape.parse(result.result);
    // This may be the read that follows a change, so it must not say that nothing was changed.
    if (result.status === "failed") this.#warn(`I could not read ${tool} from the store. ${result.message}`);
    else await this.#explain(result);
    return undefined;
  }

  async #explain(result: Exclude<CallResult, { status: "done" }>): Promise<void> {
    switch (result.status) {
      case "needs_sign_in":
        return this.#askToSignIn(result.scopes);
      case "needs_approval":
        this.#say(
          result.previous
            ? "Those terms had expired or changed, so nothing happened. These are the new ones."
            : "The store has quoted its terms. Nothing changes unless you approve them.",
        );
        addEntry(this.#visit, { kind: "terms", pending: result.pending, decision: "open" });
        this.#visit.waiting = { for: "approval", id: result.pending.id };
        return;
      case "unknown":
        this.#visit.waiting = { for: "outcome", id: result.id };
        return this.#warn(`I do not know yet whether the change happened. ${result.message}`);
      case "declined":
        return this.#warn(`The store declined, and nothing was changed. ${result.reason ?? ""}`);
      case "needs_confirmation":
        return this.#warn(`Nothing has changed yet. The store wants you to confirm this at ${result.url}`);
      case "failed": {
        const earlier = blockerOf(result);
        if (!earlier) return this.#warn(`That did not work, and nothing was changed. ${result.message}`);
        this.#visit.waiting = { for: "outcome", id: earlier };
        return this.#warn(
          "I did not send that, because I do not know yet whether an earlier change happened. Check that one first, and then ask me again.",
        );
      }
    }
  }

  /** Asks for all that the wish needs at once, so that the visitor signs in only once. */
  async #askToSignIn(needed: string[]): Promise<void> {
    const change = this.#store.tools.find(({ name }) => name === "change_order");
    const scopes = [...new Set([...needed, ...((this.#visit.wish?.kind === "change" && change?.scopes) || [])])];
    const granted = await this.#store.grantedScopes();
    const missing = scopes.filter((scope) => !granted.includes(scope));
    this.#say(
      granted.length > 0
        ? `You have allowed ${list(granted)}, but this also needs ${list(missing)}.`
        : "To reach your order I need your permission, which you give on the store's own page.",
    );
    this.#visit.waiting = { for: "sign_in", scopes };
  }

  #say(text: string): void {
    addEntry(this.#visit, { kind: "agent", text });
  }

  #warn(text: string): void {
    addEntry(this.#visit, { kind: "problem", text: text.trim() });
  }
}

/** The earlier call, of unknown outcome, that kept this one from being sent. */
function blockerOf(result: CallResult): string | undefined {
  return result.status === "failed" ? result.blockedBy : undefined;
}
