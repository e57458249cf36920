import type { CallResult, Connection, PendingApproval } from "papaver/agent";
import { escapeEmphasis } from "../../../protocol/emphasis.ts";
import { MINUTE } from "../../../protocol/time.ts";
import { offerScopes } from "../scopes.ts";
import { nameOf, type Turn } from "../turn.ts";
import { type Card, type Held, openCards } from "../visit.ts";

/** For a copy of a request that is still on its way, and for clocks that differ. */
const SETTLING_MARGIN = 5 * MINUTE;
/** Where the terms are not at hand. The lab's stores keep theirs for less. */
const ASSUMED_LIFETIME = 30 * MINUTE;
const MAX_RESULT = 8000;
const MAX_TERMS = 32_000;
const PLAIN_VERSIONS = ["0.1", "0.2"];

/** What led to a result. */
export type Cause = Pick<Held, "sentence" | "call" | "pending">;

/** Says what came of a change, or shows the card that it needs. */
export async function conclude(turn: Turn, store: Connection, result: CallResult, cause: Cause): Promise<void> {
  const { name, domain } = store.company;
  switch (result.status) {
    case "done":
      await turn.say(`Done. ${name} made the change${cause.pending ? " on the terms that you approved" : ""}.`);
      return showOutcome(turn, store, result, cause);
    case "needs_sign_in":
      return askToSignIn(turn, store, result.scopes, cause.sentence);
    case "needs_approval":
      if (result.previous) await turn.say("Those terms had expired or changed, so nothing happened. These are new.");
      else if (!turn.model) await turn.say(`${name} has quoted its terms. Nothing changes unless you approve them.`);
      return askToApprove(turn, store, result.pending);
    case "needs_confirmation": {
      const { url, expiresAt } = result;
      if (openCards(turn.visit, "confirmation").some((card) => card.url === url)) return;
      if (!turn.model) await turn.say(`${name} wants you to confirm this on its own page. Nothing has changed yet.`);
      return void turn.add({ kind: "confirmation", company: { name, domain }, url, expiresAt, state: "open" }, cause);
    }
    case "unknown":
      return showUnknown(turn, store, result.id, `${result.message} Check before you ask for it again.`, cause);
    case "declined":
      return turn.warn(`${name} declined, and nothing was changed. ${result.reason ?? ""}`);
    case "failed":
      if (result.mayBePartial) return turn.warn(`The change stopped partway. ${name} says: ${result.message}`);
      if (!result.blockedBy) return turn.warn(`That did not work, and nothing was changed. ${result.message}`);
      turn.warn("I did not send that, because an earlier change may have happened. Check that one, and ask me again.");
      return showUnknown(turn, store, result.blockedBy, "I do not know yet whether an earlier change happened.", {});
  }
}

export function showOutcome(
  turn: Turn,
  store: Connection,
  { result }: Extract<CallResult, { status: "done" }>,
  { pending }: Cause,
): void {
  turn.add({
    kind: "outcome",
    company: nameOf(store),
    summary: pending && markdownOf(store, pending),
    result: JSON.stringify(result).length > MAX_RESULT ? null : result,
    website: turn.stage.domains.originOf(store.company.domain),
  });
}

async function askToSignIn(turn: Turn, store: Connection, scopes: string[], sentence?: string): Promise<void> {
  const { name, signInTypes } = store.company;
  if (signInTypes.every((type) => type === "mediated")) {
    return turn.warn(`That needs your account, and ${name} offers no sign-in on its own page.`);
  }
  const isStepUp = (await store.grantedScopes()).length > 0;
  if (!turn.model) {
    await turn.say(
      isStepUp
        ? `What you have allowed at ${name} is not enough for this. You can allow more on its own page.`
        : `To reach your account I need your permission, which you give on ${name}'s own page.`,
    );
  }
  await showSignIn(turn, store, { scopes, sentence });
}

/** There is one open at a Company, which asks for what all of its calls lacked. */
export async function showSignIn(turn: Turn, store: Connection, held: Held): Promise<Card<"sign_in">> {
  const earlier = signInCardOf(turn, store.company.domain);
  const scopes = [...new Set([...(earlier?.held?.scopes ?? []), ...(held.scopes ?? [])])];
  const granted = await store.grantedScopes();
  const offer = { ...offerScopes(store, granted, scopes), isStepUp: granted.length > 0 };
  if (!earlier) return turn.add({ kind: "sign_in", company: nameOf(store), ...offer, state: "open" }, held);
  turn.update(earlier, { ...offer, held: { ...earlier.held, ...held, scopes } });
  return earlier;
}

export function signInCardOf({ visit }: Turn, domain: string): Card<"sign_in"> | undefined {
  return openCards(visit, "sign_in").find(({ company }) => company.domain === domain);
}

async function askToApprove(turn: Turn, store: Connection, pending: PendingApproval): Promise<void> {
  if (openCards(turn.visit, "approval").some((card) => card.pending.id === pending.id)) return;
  if (JSON.stringify(pending).length <= MAX_TERMS) {
    return void turn.add({ kind: "approval", pending, summary: markdownOf(store, pending), decision: "open" });
  }
  await store.reject(pending.id);
  turn.warn(`The terms of ${store.company.name} are too long to show in full, so they cannot be approved here.`);
}

/** Operations v1 has no Markdown, so there an asterisk is part of the terms. */
function markdownOf({ company }: Connection, { summary }: PendingApproval): string | undefined {
  return summary && PLAIN_VERSIONS.includes(company.version) ? escapeEmphasis(summary) : summary;
}

function showUnknown(turn: Turn, store: Connection, id: string, text: string, { pending }: Cause): void {
  const { clock, domains } = turn.stage;
  const lapsesAt = Math.max(clock(), Date.parse(pending?.expiresAt ?? "") || clock() + ASSUMED_LIFETIME);
  // The card moves to the end of the chat, and keeps what was known.
  const earlier = openCards(turn.visit, "unknown").find(({ held }) => held?.unknown?.id === id);
  turn.visit.entries = turn.visit.entries.filter((entry) => entry !== earlier);
  const website = domains.originOf(store.company.domain);
  turn.add(
    { kind: "unknown", company: nameOf(store), text, website, canSettle: earlier?.canSettle ?? false, state: "open" },
    earlier?.held ?? { pending, unknown: { id, settlesAt: lapsesAt + SETTLING_MARGIN } },
  );
}
