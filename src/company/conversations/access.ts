import type { SessionCaller } from "../caller.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { scopesNeeded } from "../tokens/challenges.ts";
import type { Family } from "./family.ts";
import { type Found, findConversation, update } from "./log.ts";

/** 8.2. An unknown conversation and another's get the very same answer. */
export async function findOwn(exchange: Exchange, caller: SessionCaller, id: string): Promise<Found> {
  const found = await findConversation(exchange.company, id);
  if (found && isOwn(caller, found.family)) return found;
  throw refusalOf(exchange, caller, found?.family);
}

export function isOwn(caller: SessionCaller, family: Family): boolean {
  return isOfUser(caller, family) && (!family.account || family.account.id === caller.account);
}

function isOfUser({ agent, session }: SessionCaller, { clientId, userId }: Family): boolean {
  return clientId === agent.clientId && userId === session.userId;
}

/** For a conversation that is not the caller's own. Only its User, while signed out, learns that it exists. */
export function refusalOf(exchange: Exchange, caller: SessionCaller, family: Family | undefined): ProtocolError {
  return family?.account && isOfUser(caller, family) && caller.account === undefined
    ? scopesNeeded(exchange, caller, family.account.scopes)
    : noSuchConversation();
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
