import { withoutEmphasis } from "../../protocol/emphasis.ts";
import type { OperationRecord, Outcome } from "../../storage/company/operations.ts";
import type { Context } from "../context.ts";
import type { Requester } from "../operations/confirmation.ts";
import type { Reply } from "./api.ts";
import type { Conversation } from "./family.ts";
import { findConversation, update } from "./log.ts";
import { composeMessage } from "./messages.ts";
import type { Task } from "./task.ts";

const CHANNEL = "conversation ";

export const TERMS_CHANGED = {
  kind: "refused",
  status: 409,
  code: "terms_changed",
  message: "Its terms changed meanwhile. It can be asked for again.",
} as const;

/** Operations 6: an operation belongs to the conversation that returned it. */
export function channelOf(conversationId: string): string {
  return CHANNEL + conversationId;
}

export function conversationOf(channel: string): string | undefined {
  return channel.startsWith(CHANNEL) ? channel.slice(CHANNEL.length) : undefined;
}

function conversationToTell({ owner, requester }: OperationRecord): string | undefined {
  return conversationOf(owner.channel) ?? (requester as Partial<Requester> | undefined)?.conversationId;
}

/** Whether a conversation has the message that says how this operation ended. */
export async function wasReported(company: Context, record: OperationRecord): Promise<boolean> {
  const id = conversationToTell(record);
  return id !== undefined && (await findConversation(company, id))?.conversation.reported[record.id] === "settled";
}

/**
 * Says in its conversation how an operation went, or without an outcome that it is under way (8.7). Each is said once,
 * whoever comes to it first: the turn, a late `run`, or a recovery.
 */
export async function reportOutcome(
  company: Context,
  record: OperationRecord,
  outcome: Outcome | undefined,
): Promise<void> {
  const id = conversationToTell(record);
  if (id === undefined) return;
  const stage = outcome ? "settled" : "performing";
  const message = composeMessage(company, describe(record, outcome), {
    asOf: await approvalInHand(company, id, record),
  });
  await update(company, id, (change, conversation) => {
    if (conversation.closed || [stage, "settled"].includes(conversation.reported[record.id] ?? "")) return;
    conversation.reported[record.id] = stage;
    change.append(conversation, { type: "message", message });
  });
}

/** The ID of the request that is being acted on, if that approves this operation. */
async function approvalInHand(company: Context, id: string, record: OperationRecord): Promise<string | undefined> {
  const key = (await findConversation(company, id))?.conversation.queue[0];
  const task = key ? (await company.store.conversations.findRequest<Task>(key))?.task : undefined;
  return task?.approval?.operation_id === record.id ? task.id : undefined;
}

/**
 * Reports the end of announced operations that nobody did: a process died just after it settled one, or a late `run`
 * found that its terms had changed. Gives whether there were any.
 */
export async function reportMissed(company: Context, { id, reported, closed }: Conversation): Promise<boolean> {
  let hasReported = false;
  for (const operationId of closed ? [] : Object.keys(reported).filter((each) => reported[each] === "performing")) {
    const record = await company.store.operations.findOperation(operationId);
    if (record?.outcome) await reportOutcome(company, record, record.outcome);
    else if (record?.state === "proposed") await reportRelease(company, id, operationId);
    else continue;
    hasReported = true;
  }
  return hasReported;
}

/** The operation can be approved again, on new terms, so what was said of it is forgotten. */
async function reportRelease(company: Context, id: string, operationId: string): Promise<void> {
  const message = composeMessage(company, notPerformed(operationId, TERMS_CHANGED));
  await update(company, id, (change, conversation) => {
    if (conversation.closed || conversation.reported[operationId] !== "performing") return;
    delete conversation.reported[operationId];
    change.append(conversation, { type: "message", message });
  });
}

export function notPerformed(operation_id: string, { code, message }: { code: string; message: string }): Reply {
  const data = { operation_id, status: "not_performed", error: code, error_description: message };
  return { text: `That was not done. ${message}`, data };
}

/** The text leaves the form open. `data` is ours, so that an Agent need not read the words. */
function describe({ id: operation_id, revision }: OperationRecord, outcome: Outcome | undefined): Reply {
  if (!outcome) {
    return {
      text: "This is under way. I will write again when it is known how it went.",
      data: { operation_id, status: "performing" },
    };
  }
  if (outcome.kind === "refused") return notPerformed(operation_id, outcome);
  return {
    text: `Done.\n\n${withoutEmphasis(revision.summary ?? "")}`.trim(),
    data: { operation_id, status: "performed", result: outcome.result ?? null },
  };
}
