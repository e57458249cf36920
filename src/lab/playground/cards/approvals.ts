import type { CallResult, PendingApproval } from "papaver/agent";
import { askModel } from "../model-chat.ts";
import type { Turn } from "../turn.ts";
import { type Card, openCards } from "../visit.ts";
import { conclude } from "./results.ts";

/** The one place where the playground approves. `id` comes from the visitor's click. */
export async function approve(turn: Turn, id: string): Promise<void> {
  const card = cardOf(turn, id);
  if (!card) return;
  const { pending } = card;
  const store = await turn.connect(pending.company.domain);
  const result = await store.approve(id, { approver: "user", inputType: "tap" });
  const isBlocked = result.status === "failed" && result.blockedBy !== undefined;
  if (isBlocked) await store.reject(id);
  const isVoid = isBlocked || result.status === "needs_approval" || result.status === "needs_sign_in";
  turn.update(card, { decision: isVoid ? "withdrawn" : "approved" });
  await conclude(turn, store, result, { pending, call: { tool: pending.tool, input: pending.input } });
  await tellOutcome(turn, pending, result);
}

export async function decline(turn: Turn, id: string): Promise<void> {
  const card = cardOf(turn, id);
  if (!card || !(await reject(turn, card, "declined"))) return;
  await turn.say("I sent no approval, so nothing was changed.");
  if (!turn.model) return;
  const store = await turn.connect(card.pending.company.domain);
  await tellOutcome(turn, card.pending, await store.resume(id));
}

/** Closes the cards that wait for a yes, at one Company or at all. Those of changes that may have happened stay. */
export async function withdrawCards(turn: Turn, domain?: string): Promise<void> {
  const isThere = ({ company }: { company: { domain: string } }): boolean => !domain || company.domain === domain;
  for (const card of openCards(turn.visit, "sign_in").filter(isThere)) turn.update(card, { state: "closed" });
  for (const card of openCards(turn.visit, "message").filter(isThere)) turn.update(card, { decision: "withdrawn" });
  for (const card of openCards(turn.visit, "approval").filter(({ pending }) => isThere(pending))) {
    // Only an open card can be approved, so a Company that is out of reach need not hold up the visitor.
    await reject(turn, card, "withdrawn").catch(() => turn.update(card, { decision: "withdrawn" }));
  }
}

/** A result that leads to another card is told once that card has ended. */
export async function tellOutcome(turn: Turn, pending: PendingApproval, result: CallResult): Promise<void> {
  if (!result.status.startsWith("needs_")) await askModel(turn, { type: "outcome", pending, result });
}

/** Gives false if the approval had left already, from another replica, and then tells what came of it. */
async function reject(turn: Turn, card: Card<"approval">, decision: "declined" | "withdrawn"): Promise<boolean> {
  const { pending } = card;
  const store = await turn.connect(pending.company.domain);
  const wasInTime = await store.reject(pending.id);
  turn.update(card, { decision: wasInTime ? decision : "approved" });
  if (wasInTime) return true;
  await turn.say("Those terms had been approved already.");
  await conclude(turn, store, await store.resume(pending.id), { pending });
  return false;
}

function cardOf({ visit }: Turn, id: string): Card<"approval"> | undefined {
  return openCards(visit, "approval").find(({ pending }) => pending.id === id);
}
