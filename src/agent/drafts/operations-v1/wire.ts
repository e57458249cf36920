import { z } from "zod";
import { isObject, type Json, type JsonObject } from "../../../protocol/json.ts";
import { wireOperation } from "../../../protocol/operations.ts";
import { isStorable, printable } from "../../../protocol/text.ts";
import type { Link } from "../../link.ts";
import { CANCELLED, EXPIRED, type Operation } from "../../operations/format.ts";
import { codeIn, judgeRefusal, type Result, type Verdict } from "../../operations/verdicts.ts";

/** 3: it may be the ID of any record of the Company's. A URL cannot escape "." or "..", which would leave the endpoint. */
const id = z
  .string()
  .min(1)
  .max(256)
  .refine((text) => isStorable(text) && text !== "." && text !== "..");

/** 3: all that the User decides on is read strictly. */
const proposed = z.object({
  operation_id: id,
  state: z.literal("proposed"),
  revision: z.int().min(0),
  summary: z.string().refine((text) => text.trim() !== ""),
  terms: wireOperation.shape.terms.nullish(),
  expires_at: wireOperation.shape.expires_at,
  user_approval_required: z.boolean().nullish().catch(true),
});

/** What has happened is so, however it is worded. */
const past = z.object({
  operation_id: id,
  state: z.enum(["in_progress", "succeeded", "failed", "cancelled", "expired"]),
  confirmation: z.unknown().optional(),
  result: z
    .object({ summary: z.string().optional().catch(undefined), data: z.custom<Json>().optional() })
    .catch({ summary: undefined }),
});

const ENDINGS = {
  failed: { code: "operation_failed", message: "The Company could not complete it." },
  cancelled: { code: CANCELLED, message: "The operation was cancelled." },
  expired: { code: EXPIRED, message: "The terms expired before they were confirmed. Ask for new ones." },
};

export function readProposal(given: Json | undefined): Operation | undefined {
  const { data } = proposed.safeParse(given);
  if (!data) return undefined;
  const { operation_id, revision, summary, terms, expires_at, user_approval_required } = data;
  const needsUser = !!user_approval_required;
  return {
    operation_id,
    revision: `${revision}`,
    summary,
    terms: terms ?? {},
    expires_at,
    needsUser,
    sequence: revision,
  };
}

/** 3: the state is that of the operation, and so speaks for every copy of a confirmation. */
export function judgeOperation(link: Link, given: Json | undefined): Verdict | undefined {
  const operation = readProposal(given);
  if (operation) return { kind: "operation", operation };
  const { data } = past.safeParse(given);
  if (!data) return undefined;
  const { operation_id: operationId, state, confirmation, result } = data;
  if (state === "in_progress")
    return { ...untold("The Company is still performing it. Resume this later.", state), watch: { operationId } };

  const { summary, data: details } = result;
  const ending = { summary, mayBePartial: state === "failed" || (state === "cancelled" && isObject(confirmation)) };
  if (state === "succeeded")
    return { kind: "final", result: { status: "done", result: details ?? summary ?? null }, ending };
  const members: JsonObject = isObject(details) ? details : {};
  const failure: Result<"failed"> = {
    status: "failed",
    code: (state === "failed" && codeIn(members)) || ENDINGS[state].code,
    message: (state !== "expired" && printable(summary ?? "", 1000)) || ENDINGS[state].message,
    ...(ending.mayBePartial && { mayBePartial: true }),
    ...(details !== undefined && { body: details }),
  };
  const refusal = judgeRefusal(link, members, failure);
  const isDecline = refusal?.kind === "final" && refusal.result.status === "declined";
  return { kind: "final", result: isDecline ? refusal.result : failure, ending };
}

/** An answer that does not say how it went. */
export function untold(message: string, code = "invalid_response"): Extract<Verdict, { kind: "silence" }> {
  return { kind: "silence", result: { status: "failed", code, message } };
}
