import { MINUTE } from "../../../protocol/time.ts";
import { askModel } from "../model-chat.ts";
import { Refusal } from "../options.ts";
import type { Turn } from "../turn.ts";
import type { Entry } from "../view.ts";
import { type Card, openCards } from "../visit.ts";
import { tellOutcome } from "./approvals.ts";
import { conclude, showOutcome } from "./results.ts";

const NO_MODEL = "A model began this. Choose a model again to go on with it.";

export async function checkAgain(turn: Turn, id: number): Promise<void> {
  const [confirmation, unknown] = [find(turn, "confirmation", id), find(turn, "unknown", id)];
  if (confirmation) await checkConfirmation(turn, confirmation);
  if (unknown) await checkUnknown(turn, unknown);
}

/** Operations 8.1: the same call made again gives the outcome. */
async function checkConfirmation(turn: Turn, card: Card<"confirmation">): Promise<void> {
  const { call, pending } = card.held ?? {};
  const { domain } = card.company;
  if (!call) {
    if (!turn.model) throw new Refusal(NO_MODEL);
    // If nothing is confirmed yet, the model's call brings a new card.
    turn.update(card, { state: "closed" });
    return askModel(turn, { type: "confirmation", domain });
  }
  const store = await turn.connect(domain);
  const result = await store.call(call.tool, call.input);
  if (result.status === "needs_confirmation" && result.url === card.url) return;
  if (result.status === "failed" && isRefusal(result.httpStatus)) {
    turn.update(card, { state: "closed" });
    return turn.warn(`${card.company.name} answered: ${result.message}`);
  }
  if (result.status === "failed" || result.status === "needs_sign_in") {
    // This is about the second call. The store's page may have made the change all the same.
    const reason = result.status === "failed" ? result.message : "I am no longer signed in there.";
    return turn.warn(`I could not learn whether you confirmed. The store's website will show it. ${reason}`);
  }
  turn.update(card, { state: result.status === "done" ? "done" : "closed" });
  if (result.status === "needs_confirmation") {
    turn.warn("The store has closed that page and made a new one. Look at its website before you confirm again.");
  }
  await conclude(turn, store, result, { call, pending });
  if (pending) await tellOutcome(turn, pending, result);
}

/** Unlike an outage or a rate limit, it would be the same if we asked again. */
function isRefusal(status = 0): boolean {
  return status >= 400 && status < 500 && status !== 408 && status !== 429;
}

/** The call may be an earlier change than the one last asked for, so this never just says "Done". */
async function checkUnknown(turn: Turn, card: Card<"unknown">): Promise<void> {
  const { unknown, pending } = card.held ?? {};
  if (!unknown) return;
  const store = await turn.connect(card.company.domain);
  const result = await store.resume(unknown.id);
  if (result.status === "unknown") {
    turn.update(card, { canSettle: true });
    return turn.warn("I still do not know whether the change happened. Look at the website, and tell me what you see.");
  }
  turn.update(card, { state: result.status === "done" ? "done" : "closed" });
  if (result.status === "done") {
    await turn.say("The change that was in doubt did happen.");
    showOutcome(turn, store, result, { pending });
  } else await conclude(turn, store, result, { pending });
  if (pending) await tellOutcome(turn, pending, result);
}

/** Until the call is settled it blocks its tool. To count a change that never happened is the safer mistake. */
export async function settle(turn: Turn, id: number, outcome: "done" | "never"): Promise<void> {
  const card = find(turn, "unknown", id);
  const unknown = card?.held?.unknown;
  if (!card?.canSettle || !unknown) return;
  const minutes = Math.ceil((unknown.settlesAt - turn.stage.clock()) / MINUTE);
  if (outcome === "never" && minutes > 0) {
    throw new Refusal(`That change could still arrive. Look again in ${minutes} min, when it no longer can.`);
  }
  const result = await (await turn.connect(card.company.domain)).settle(unknown.id, outcome);
  if (result.status === "unknown") throw new Refusal("That request is still on its way. Try again in a minute.");
  const didHappen = result.status === "done";
  turn.update(card, { state: didHappen ? "done" : "closed" });
  turn.add({ kind: "notice", text: `That change now counts as ${didHappen ? "made" : "not made"}.` });
}

export async function answerMessage(turn: Turn, id: number, isApproved: boolean): Promise<void> {
  const card = find(turn, "message", id);
  const message = card?.held?.message;
  if (!card || !message) return;
  if (isApproved && !turn.model) throw new Refusal(NO_MODEL);
  turn.update(card, { decision: isApproved ? "approved" : "declined" });
  await askModel(turn, { type: "message", message, isApproved });
}

export async function dismiss(turn: Turn, id: number): Promise<void> {
  const [signIn, confirmation] = [find(turn, "sign_in", id), find(turn, "confirmation", id)];
  if (signIn) {
    turn.update(signIn, { state: "closed" });
    await turn.say("I got no new access, and have left that request.");
  } else if (confirmation) {
    turn.update(confirmation, { state: "closed" });
    await turn.say("I will not ask about that again. It happens only if you confirm it on the store's page.");
  } else await answerMessage(turn, id, false);
}

function find<Kind extends Entry["kind"]>({ visit }: Turn, kind: Kind, id: number): Card<Kind> | undefined {
  return openCards(visit, kind).find((card) => card.id === id);
}
