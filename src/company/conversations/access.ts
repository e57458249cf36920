import type { SessionCaller } from "../caller.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { scopesNeeded } from "../tokens/challenges.ts";
import type { Family } from "./family.ts";
import { type Found, findConversation, update } from "./log.ts";

/** 8.2. An unknown conversation and another's get the very same answer. */
export async function findOwn(exchange: Exchange, caller: SessionCaller, id: string): Promise<Found> {
  return checkOwn(exchange, caller, await findConversation(exchange.company, id));
}

export function checkOwn(exchange: Exchange, caller: SessionCaller, found: Found | undefined): Found {
  const family = found?.family;
  if (found && family?.clientId === caller.agent.clientId && family.userId === caller.session.userId) {
    if (!family.account || family.account.id === caller.account) return found;
    if (caller.account === undefined) throw scopesNeeded(exchange, caller, family.account.scopes);
  }
  throw noSuchConversation();
}

export function noSuchConversation(): ProtocolError {
  return new ProtocolError("message", 404, "conversation_not_found", "There is no such conversation.");
}

/** For a request that commits nothing else. It may lose to one for another account, and is then refused. */
export async function findAndBind(exchange: Exchange, caller: SessionCaller, id: string): Promise<Found> {
  const found = await findOwn(exchange, caller, id);
  if (!bindAccount(found.family, caller)) return found;
  await update(exchange.company, id, (change) => bindAccount(change.family, caller));
  return findOwn(exchange, caller, id);
}

/** Gives whether this is the first signed-in request, from which on the conversation is that account's. */
export function bindAccount(family: Family, { account, scopes }: SessionCaller): boolean {
  if (family.account || account === undefined) return false;
  family.account = { id: account, scopes };
  return true;
}
