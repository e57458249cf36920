import { withoutEmphasis } from "../../protocol/emphasis.ts";
import { sha256 } from "../../protocol/ids.ts";
import { canonicalJson, isObject, type JsonObject, toJson } from "../../protocol/json.ts";
import { CONFIRMATION_REQUIRED, type WireApproval } from "../../protocol/operations.ts";
import { printable } from "../../protocol/text.ts";
import type { OperationRecord } from "../../storage/company/operations.ts";
import type { Definition } from "../actions/definition.ts";
import type { Answer } from "../actions/invocation.ts";
import { invoke } from "../actions/pipeline.ts";
import { isAdmitted } from "../clients/verification.ts";
import { ProtocolError, SignInLapsed, TryAgain } from "../http/errors.ts";
import { currentCaller, extensionsOf } from "../sessions/pass.ts";
import { editionOf } from "../settings/versions.ts";
import type { Reply, TurnCallResult } from "./api.ts";
import type { Notes } from "./family.ts";
import { findConversation } from "./log.ts";
import { channelOf, notPerformed, reportMissed, reportOutcome } from "./outcomes.ts";
import { type Entry, type Run, TurnOver } from "./task.ts";

/* The conversation channel: the pipeline's answers as events. */

/** The Agent and its sign-in are checked again for each action, since either may have lapsed while the request waited. */
async function invokeAs(run: Run, action: Definition, input: JsonObject, approval?: WireApproval): Promise<Answer> {
  const { company, trace, conversationId, task } = run;
  if (!(await isAdmitted(run, task.pass.caller.agent)))
    return {
      kind: "refused",
      status: 400,
      code: "invalid_session",
      message: "The Company does not accept this Agent.",
    };
  try {
    return await invoke({
      ...{ company, trace, action, waitUntil: undefined, confirmsUndeclared: true, grantId: task.pass.grantId },
      edition: editionOf(company.settings, task.pass.version),
      channel: channelOf(conversationId),
      signal: run.signal,
      caller: await currentCaller(company, task.pass),
      extensions: extensionsOf(task.pass),
      readInput: () => input,
      readApproval: () => approval,
    });
  } catch (error) {
    if (error instanceof SignInLapsed) return { kind: "needs_scopes", scopes: action.scopes };
    if (error instanceof TryAgain) {
      trace.fault(error);
      return { kind: "refused", status: 503, code: error.code, message: "Try again shortly." };
    }
    if (!(error instanceof ProtocolError)) throw error;
    return { kind: "refused", status: error.status, code: error.code ?? "invalid_request", message: error.message };
  }
}

/** A call by the Company Agent. Reads are simply made again after a crash, and anything else is journalled. */
export async function callAction(run: Run, name: string, given: unknown): Promise<TurnCallResult> {
  run.signal.throwIfAborted();
  const action = run.company.settings.actions.get(name);
  const input = toJson(given);
  if (!action)
    return { status: "refused", code: "unknown_action", message: `There is no action ${printable(String(name), 64)}.` };
  if (!isObject(input)) return { status: "refused", code: "invalid_request", message: "The input must be an object." };
  const call = `${name} ${await sha256(canonicalJson(input))}`;
  if (action.method === "GET" || action.propose) {
    // Terms that were sent are not sent again.
    const step = `propose ${call}`;
    return run.recall(step)?.result ?? tell(run, await invokeAs(run, action, input), step);
  }

  const entry: Entry = { step: `change ${call}` };
  const earlier = run.recall(entry.step);
  if (earlier) return earlier.result ?? { status: "unknown" };
  // Other input may be another change, or an earlier one in other words. Nobody can tell which.
  const mayBeTheSame = ({ step, result }: Entry): boolean =>
    step.startsWith(`change ${name} `) && result?.status !== "refused" && result?.status !== "needs_sign_in";
  if (run.unrecalled.some(mayBeTheSame)) return { status: "unknown" };
  await run.write(() => {}, entry);
  const answer = await invokeAs(run, action, input).catch((error: unknown) => void run.trace.fault(error));
  entry.result = answer ? await tell(run, answer, entry.step) : { status: "unknown" };
  // The action has run. An error here would invite another call, and the next write records the result too.
  await run.write(() => {}).catch((error: unknown) => error instanceof TurnOver || run.trace.fault(error));
  return entry.result;
}

/** Tells the caller what it must do next, if anything, and gives the Company Agent's view of the answer. */
async function tell(run: Run, answer: Answer, step: string): Promise<TurnCallResult> {
  const send = async (
    result: TurnCallResult,
    reply: Reply,
    operations?: object,
    notes?: Notes,
  ): Promise<TurnCallResult> => {
    const message = run.compose(reply, operations && { operations });
    await run.write((change, conversation) => change.append(conversation, { type: "message", message, notes }), {
      step,
      result,
    });
    return result;
  };
  switch (answer.kind) {
    case "done":
      return { status: "done", result: answer.result ?? null };
    case "refused":
      return { status: "refused", code: answer.code, message: answer.message };
    case "unsettled":
      return { status: "unknown" };
    case "needs_scopes":
      await run.askForScopes(answer.scopes);
      return { status: "needs_sign_in", scopes: answer.scopes };
    case "needs_extension":
      return {
        status: "refused",
        code: "extension_required",
        message: "This needs approval, which the caller's Agent cannot give.",
      };
    case "declined": {
      const {
        approval: { operation_id, revision },
        reason,
        alternative,
      } = answer;
      const message = `That was not done. ${reason ?? ""}`.trim();
      return send(
        { status: "refused", code: "approval_declined", message },
        { text: message },
        { declined: { operation_id, revision, reason, alternative } },
      );
    }
    case "tracked": {
      const { operation, isConfirmed, text } = answer;
      const { summary, terms } = operation;
      const result: TurnCallResult = isConfirmed ? { status: "unknown" } : { status: "needs_approval", summary, terms };
      return send(result, { text }, undefined, { operation });
    }
    case "needs_approval":
    case "needs_confirmation": {
      const { operation } = answer;
      const { summary, terms } = operation;
      const result = { status: "needs_approval", summary, terms } as const;
      const what = summary === undefined ? JSON.stringify(terms) : withoutEmphasis(summary);
      if (answer.kind === "needs_approval")
        return send(result, { text: `${what}\n\nI will do this once it is approved.` }, { operation });
      const text = `${what}\n\nTo go ahead, the customer confirms this at ${answer.url}`;
      return send(result, {
        text,
        data: { status: CONFIRMATION_REQUIRED, confirmation_url: answer.url, expires_at: operation.expires_at },
        links: [{ url: answer.url, title: "Confirm" }],
      });
    }
  }
}

/** An approval for anything but an operation of this conversation is none (Operations 6). */
async function findApproved({ company, conversationId, task }: Run): Promise<OperationRecord | undefined> {
  const record = task.approval && (await company.store.operations.findOperation(task.approval.operation_id));
  return record?.owner.channel === channelOf(conversationId) ? record : undefined;
}

/** If the operation that this message approves has been claimed, says how it stands, and gives true. */
export async function reportIfClaimed(run: Run): Promise<boolean> {
  const record = await findApproved(run);
  if (!record || record.state === "proposed") return false;
  await reportOutcome(run.company, record, record.outcome);
  return true;
}

/** Carries out a message's approval. Gives false if it has none. */
export async function carryOutApproval(run: Run): Promise<boolean> {
  const { company, conversationId, task } = run;
  const record = await findApproved(run);
  const action = record && company.settings.actions.get(record.action);
  if (!record || !action) return false;
  if (run.recall("approval")) return true;
  const found = await findConversation(company, conversationId);
  if (found) await reportMissed(company, found.conversation);

  const answer = await invokeAs(run, action, record.revision.input, task.approval);
  if (["done", "refused", "unsettled"].includes(answer.kind) && (await reportIfClaimed(run))) return true;
  if (answer.kind === "refused") {
    const message = run.compose(notPerformed(record.id, answer));
    await run.write((change, conversation) => change.append(conversation, { type: "message", message }), {
      step: "approval",
    });
  } else await tell(run, answer, "approval");
  return true;
}
