import { OPERATIONS, OPERATIONS_VERSION } from "../../protocol/operations.ts";
import { coversScopes } from "../../protocol/scopes.ts";
import { operate } from "../operations/approval.ts";
import { askOnPage } from "../operations/confirmation.ts";
import { type Answer, type Invocation, outcomeOfRefusal } from "./invocation.ts";
import { validateInput, validateOutput } from "./validation.ts";

/** The one way to an action, whichever channel the request came through. */
export async function invoke(invocation: Invocation): Promise<Answer> {
  const { action, edition, trace } = invocation;
  const answer = edition.operations.toAnswer(
    await decide(invocation).catch(outcomeOfRefusal),
    invocation.action.description,
  );
  if (answer.kind === "done") trace.ok("call", `Answered ${action.name}`, { action: action.name });
  if (answer.kind === "refused") {
    trace.refused("call", `Refused ${action.name}: ${answer.message}`, { action: action.name, error: answer.code });
  }
  return answer;
}

async function decide(invocation: Invocation): Promise<Answer> {
  const { action, caller, edition, extensions } = invocation;
  if (!coversScopes(caller.scopes, action.scopes)) return { kind: "needs_scopes", scopes: action.scopes };
  if (action.propose) {
    const isDeclared = extensions.get(OPERATIONS) === OPERATIONS_VERSION;
    const { proposeTracked } = edition.operations;
    if (isDeclared && proposeTracked) return proposeTracked(invocation);
    if (isDeclared && !action.confirm) return operate(invocation);
    const canConfirm = action.confirm || (invocation.confirmsUndeclared && invocation.company.login);
    return canConfirm ? askOnPage(invocation) : { kind: "needs_extension", extension: OPERATIONS };
  }
  const input = await validateInput(action, invocation.readInput());
  return { kind: "done", result: await validateOutput(action, await action.run({ ...caller, input })) };
}
