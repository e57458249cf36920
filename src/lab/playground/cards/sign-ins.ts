import type { Connection, ScopeInfo } from "papaver/agent";
import { askModel } from "../model-chat.ts";
import { Refusal } from "../options.ts";
import { offerScopes, sortScopes } from "../scopes.ts";
import { pursue } from "../script.ts";
import type { Turn } from "../turn.ts";
import type { Card } from "../visit.ts";
import { showSignIn, signInCardOf } from "./results.ts";

/** Gives the URL to which the browser must go, unless the sign-in is by a device code. */
export async function signIn(turn: Turn, domain: string, allowChanges: boolean): Promise<string | undefined> {
  const store = await turn.connect(domain);
  const { name, signInTypes } = store.company;
  const asked = await scopesToAsk(store, signInCardOf(turn, domain), allowChanges);
  if (asked.length === 0) {
    throw new Refusal(`${name} names no scope${allowChanges ? "" : " that only reads"}, so I did not ask for any.`);
  }
  const scopes = [...new Set(asked.map((scope) => scope.name))];
  // A device code needs no way back from the hosted identity's domain to this machine.
  const prefersDevice = turn.stage.agents.usesHosted(domain) && signInTypes.includes("device");
  const returnTo = `/?${new URLSearchParams({ company: domain })}`;
  const pending = await store.signIn(prefersDevice ? { scopes, type: "device" as const } : { scopes, returnTo });
  turn.visit.signingIn = { domain, id: pending.id };
  if (pending.type !== "device") return pending.url;
  turn.update(await showSignIn(turn, store, {}), { device: { url: pending.url, userCode: pending.userCode } });
  return undefined;
}

/** What the card shows, or without a card what the visitor chose. The Agent adds those that it already has. */
async function scopesToAsk(
  store: Connection,
  card: Card<"sign_in"> | undefined,
  allowChanges: boolean,
): Promise<ScopeInfo[]> {
  const granted = await store.grantedScopes();
  const { read, change } = offerScopes(store, granted, card?.held?.scopes ?? []);
  const addsOnlyChanges = allowChanges && !card && granted.length > 0;
  const offered = [...(addsOnlyChanges ? [] : read), ...(allowChanges ? change : [])];
  return offered.length > 0 ? offered : sortScopes(store).read;
}

/** The address bar only says that it is time to look. The Agent knows what happened. */
export async function cameBack(turn: Turn, domain: string): Promise<void> {
  const { signingIn } = turn.visit;
  if (signingIn?.domain !== domain) return;
  const store = await turn.connect(domain);
  const result = await store.checkSignIn(signingIn.id);
  if (result.status === "pending") return turn.warn("The sign-in has not finished yet.");
  turn.visit.signingIn = null;
  const card = signInCardOf(turn, domain);
  if (result.status === "failed" || result.status === "expired") {
    if (card) turn.update(card, { device: undefined });
    const reason = result.status === "failed" ? result.message : "It took too long.";
    return turn.warn(`The sign-in did not finish. You can try it again. ${reason}`);
  }

  if (card) turn.update(card, { state: result.status === "done" ? "done" : "closed", device: undefined });
  if (result.status === "declined") {
    await turn.say("You declined on the store's page, so I got no new access and nothing was changed.");
  } else turn.add({ kind: "notice", text: `Signed in to ${store.company.name} with ${result.scopes.join(", ")}.` });

  const { sentence, scopes } = card?.held ?? {};
  if (sentence === undefined && scopes) await askModel(turn, { type: "sign_in", domain, outcome: result.status });
  else if (sentence !== undefined && result.status === "done") await pursue(turn, domain, sentence);
}
