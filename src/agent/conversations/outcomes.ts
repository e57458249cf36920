import { isObject, type JsonObject } from "../../protocol/json.ts";
import { CONFIRMATION_REQUIRED, OPERATIONS } from "../../protocol/operations.ts";
import { isScopeName, parseScopes } from "../../protocol/scopes.ts";
import { HOUR } from "../../protocol/time.ts";
import type { Link } from "../link.ts";
import { grantedScopes } from "../oauth/tokens.ts";
import { codeIn, type Ending, judgeRefusal, messageIn, type Result } from "../operations/verdicts.ts";
import type { CallResult } from "../results.ts";
import { failed } from "../results.ts";
import { contentOf } from "./terms.ts";
import type { ReadMessage } from "./wire.ts";

/* What an event says of an action, read only from its structure and never from its words. */

/** What a message says for certain of one operation. */
export interface Outcome<Status> {
  operationId: string;
  result: Result<Status>;
  ending?: Ending | undefined;
}

/** Operations 6 gives the outcome no form, so this one is Papaver's own. */
export function outcomeIn({ data = {} }: ReadMessage): Outcome<"done" | "failed"> | undefined {
  const { operation_id: operationId, status, result = null } = data;
  if (typeof operationId !== "string") return undefined;
  if (status === "performed") return { operationId, result: { status: "done", result } };
  if (status !== "not_performed") return undefined;
  return { operationId, result: failed(codeIn(data) ?? status, messageIn(data) ?? "The Company did not perform it.") };
}

/** Where operations have a state, a message may carry one that has succeeded. */
export function recordedOutcomeIn(link: Link, message: ReadMessage): Outcome<"done"> | undefined {
  const { operation } = contentOf(link, message, OPERATIONS);
  const verdict = link.company.dialect.operations.desk?.judge(link, operation);
  if (!isObject(operation) || verdict?.kind !== "final" || verdict.result.status !== "done") return undefined;
  return { operationId: String(operation.operation_id), result: verdict.result, ending: verdict.ending };
}

export function declineIn(link: Link, message: ReadMessage): (Outcome<"declined"> & { revision: unknown }) | undefined {
  const { declined } = contentOf(link, message, OPERATIONS);
  if (!isObject(declined)) return undefined;
  const result = readAsRefusal(link, { ...declined, error: "approval_declined" });
  if (result?.status !== "declined") return undefined;
  return { operationId: String(declined.operation_id), revision: declined.revision, result };
}

/**
 * The keys of `data` are the Company's own (8.4), so without the `status` a `confirmation_url` may well be a receipt.
 * A message need not say when its page expires. An hour is then a guess, and only for display.
 */
export function confirmationIn(link: Link, { data = {} }: ReadMessage): Result<"needs_confirmation"> | undefined {
  if (data.status !== CONFIRMATION_REQUIRED) return undefined;
  const expires_at = new Date(link.agent.clock() + HOUR).toISOString();
  const result = readAsRefusal(link, { expires_at, ...data, error: CONFIRMATION_REQUIRED });
  return result?.status === "needs_confirmation" ? result : undefined;
}

/** An API's refusal has the same members, and the same rules hold for the URLs in them. */
function readAsRefusal(link: Link, members: JsonObject): CallResult | undefined {
  const verdict = judgeRefusal(link, members, failed("invalid_response", ""));
  return verdict?.kind === "final" ? verdict.result : undefined;
}

/** 8.11, whatever the event's `error` is. It names all the scopes to ask for, the granted ones too (4.7). */
export async function signInFor(link: Link, scope: string): Promise<Result<"needs_sign_in"> & { isPossible: boolean }> {
  const { agent, company, userId, visit, trace } = link;
  const wanted = company.dialect.signIns.scopesFor(company, parseScopes(scope).filter(isScopeName), "write");
  const scopes = [...new Set([...(await grantedScopes(link)), ...wanted])];
  trace.refused("scope", `The conversation needs the User's account, with ${scopes.join(" ") || "any scope"}`, {
    scopes,
  });
  const { signedOut } = await agent.store.grants.accountState(userId);
  const isPossible = !visit && !!company.issuer && !company.document.auth.disabled;
  return { status: "needs_sign_in", scopes, signedOut, isPossible };
}
