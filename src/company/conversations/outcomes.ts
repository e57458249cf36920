import type { OperationRecord, Outcome } from "../../storage/company/operations.ts";
import type { Context } from "../context.ts";
import type { Reply } from "./api.ts";
import { update } from "./log.ts";
import { composeMessage } from "./messages.ts";

const CHANNEL = "conversation ";

/** Operations 6: an operation belongs to the conversation that returned it. */
export function channelOf(conversationId: string): string {
  return CHANNEL + conversationId;
}

/**
 * Says in its conversation how an operation went, or without an outcome that it is under way (8.7). Each is said once,
 * whoever comes to it first: the turn, a late `run`, or a recovery.
 */
export async function reportOutcome(
  company: Context,
  record: OperationRecord,
  outcome: Outcome | undefined,
  asOf?: string,
): Promise<void> {
  if (!record.owner.channel.startsWith(CHANNEL)) return;
  const stage = outcome ? "settled" : "performing";
  const message = composeMessage(company, describe(record, outcome), { asOf });
  await update(company, record.owner.channel.slice(CHANNEL.length), (change, conversation) => {
    if (conversation.closed || [stage, "settled"].includes(conversation.reported[record.id] ?? "")) return;
    conversation.reported[record.id] = stage;
    change.append(conversation, { type: "message", message });
  });
}

/** The text leaves the form open. `data` is ours, so that an Agent need not read the words. */
function describe({ id: operation_id, revision }: OperationRecord, outcome: Outcome | undefined): Reply {
  if (!outcome) {
    return {
      text: "This is under way. I will write again when it is known how it went.",
      data: { operation_id, status: "performing" },
    };
  }
  if (outcome.kind === "refused") {
    const data = { operation_id, status: "not_performed", error: outcome.code, error_description: outcome.message };
    return { text: `That was not done. ${outcome.message}`, data };
  }
  return {
    text: `Done.\n\n${revision.summary ?? ""}`.trim(),
    data: { operation_id, status: "performed", result: outcome.result ?? null },
  };
}
