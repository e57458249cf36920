import type { OperationRecord } from "../../../storage/company/operations.ts";
import type { Caller } from "../../caller.ts";
import type { Exchange } from "../../http/exchange.ts";
import { type Requester, requesterOf } from "../../operations/confirmation.ts";
import { scopesNeeded } from "../../tokens/challenges.ts";
import { findTracked, notFound } from "./records.ts";

/** 3.2, which 0.2 changed without a new version of the extension. */
export interface Ownership {
  /** Whether an account's operation stays with the Session that it was proposed in when that signs out. */
  sessionKeepsOperations: boolean;
}

export interface Proposer extends Requester {
  /** The ID of the Session that first asked. */
  proposedIn?: string | undefined;
}

/** 3.2. An unknown operation and another's get the very same answer. */
export async function findOwn(
  exchange: Exchange,
  caller: Caller,
  id: string,
  { sessionKeepsOperations }: Ownership,
): Promise<OperationRecord> {
  const record = await findTracked(exchange, id);
  const { clientId, userId, sessionId, account } = record.owner;
  if (clientId !== caller.agent?.clientId || userId !== caller.session?.userId) throw notFound();
  if (account === undefined ? sessionId === caller.session.id : account === caller.account) return record;
  if (account === undefined || caller.account !== undefined) throw notFound();
  if (!sessionKeepsOperations) checkSignedIn(exchange, caller, record);
  const { proposedIn }: Proposer = requesterOf(record);
  if (proposedIn !== caller.session.id) throw notFound();
  return record;
}

/** Whoever else may see an account's operation, only a caller that is signed in to it can have it performed. */
export function checkSignedIn(exchange: Exchange, caller: Caller, { owner, action }: OperationRecord): void {
  if (owner.account === undefined || owner.account === caller.account) return;
  throw scopesNeeded(exchange, caller, exchange.company.settings.actions.get(action)?.scopes ?? []);
}
