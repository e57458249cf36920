import { z } from "zod";
import { APPROVAL_HEADER, serializeApprovalHeader, type WireApproval } from "../../protocol/operations.ts";
import type { Link } from "../link.ts";
import type { Attempt } from "../operations/attempt.ts";
import type { ToolCall } from "../operations/entries.ts";
import { judge, type Verdict } from "../operations/verdicts.ts";
import { type DeliveryOptions, deliver } from "../sessions/delivery.ts";

const progress = z.object({ operation_id: z.string(), status: z.enum(["approved", "performing", "performed"]) });

/** Operations 6: the state of an operation whose approval is recorded. */
export type Progress = z.infer<typeof progress>;

/** An answer of the `endpoint`. A verdict of `done` means only that it answered with success: it performs nothing. */
export interface Answer extends Attempt {
  progress: Progress | undefined;
}

/** Sends a reference to the Company's `endpoint`, which is safe to repeat with or without an approval. */
export async function askEndpoint(
  link: Link,
  call: ToolCall,
  account: DeliveryOptions["account"],
  approval?: WireApproval,
): Promise<Answer> {
  const headers = {
    ...call.request.headers,
    ...(approval && { [APPROVAL_HEADER]: serializeApprovalHeader(approval) }),
  };
  const request = { ...call.request, headers };
  const delivery = await deliver(link, request, { repeatable: true, account });
  return {
    verdict: await judge(link, request, call.scopes, delivery),
    inDoubt: !!approval && delivery.inDoubt,
    signedIn: delivery.signedIn,
    progress: delivery.reply?.status === 200 ? progress.safeParse(delivery.reply.members).data : undefined,
  };
}

/** Operations 4: the reference is unknown, has expired, or is not for this Session. */
export function isStale(verdict: Verdict): boolean {
  return verdict.kind === "final" && verdict.result.status === "failed" && verdict.result.code === "invalid_request";
}

/** Why an answer that has no operation is of no use. */
export function refusalIn(verdict: Verdict): Extract<Verdict, { kind: "turned_away" }>["result"] {
  if (isStale(verdict)) {
    const message = "The Company does not know this operation any more. A new request by the browser gets a new one.";
    return { status: "failed", code: "stale_reference", message };
  }
  const result = verdict.kind === "operation" ? undefined : verdict.result;
  if (result?.status === "failed" || result?.status === "needs_sign_in") return result;
  return { status: "failed", code: "invalid_response", message: "The Company's endpoint did not give the operation." };
}
