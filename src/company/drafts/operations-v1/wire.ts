import { withoutEmphasis } from "../../../protocol/emphasis.ts";
import { isObject, type JsonObject } from "../../../protocol/json.ts";
import type { OperationRecord, Outcome } from "../../../storage/company/operations.ts";
import type { Edition } from "../../settings/versions.ts";
import type { Settings } from "../../settings.ts";

export const STATES = ["proposed", "in_progress", "succeeded", "failed", "cancelled", "expired"] as const;

export const EXPIRED = {
  kind: "refused",
  status: 409,
  code: "expired",
  message: "It was not confirmed in time.",
} as const;

/** 3. */
export interface OperationV1 {
  operation_id: string;
  revision: number;
  state: (typeof STATES)[number];
  summary: string;
  terms: JsonObject;
  expires_at: string | undefined;
  user_approval_required: boolean;
  url: string | undefined;
  confirmation: { revision: number; approved_by: string; confirmed_at: string } | null;
  result: { summary: string; data: JsonObject | undefined } | null;
}

/** 4.4 and 8. */
export function hasPage({ website, actions }: Settings, { isJoinable }: Edition, { action }: OperationRecord): boolean {
  return !!actions.get(action)?.confirm || (isJoinable && !!website?.operations);
}

export function toWire(settings: Settings, edition: Edition, record: OperationRecord): OperationV1 {
  const { id, approval, outcome } = record;
  const { number: revision = 1, terms, expiresAt } = record.revision;
  // 3: plain language. Markdown came with version 2, so an Agent of this version would show its marks.
  const summary = withoutEmphasis(record.revision.summary ?? "");
  return {
    operation_id: id,
    revision,
    state: stateOf(record),
    summary,
    terms,
    expires_at: record.state === "proposed" ? new Date(expiresAt).toISOString() : undefined,
    user_approval_required: !!settings.actions.get(record.action)?.confirm,
    url: hasPage(settings, edition, record) ? `${settings.origin}${edition.paths.operations}/${id}/page` : undefined,
    confirmation: approval?.receipt
      ? {
          revision,
          approved_by: approval.approver === "user" ? "user" : "standing_permission",
          confirmed_at: new Date(approval.receipt.at).toISOString(),
        }
      : null,
    result: outcome ? toResult(outcome, summary) : null,
  };
}

/** The Company chooses a refusal's code, so only the lack of a confirmation tells the last two states from `failed`. */
function stateOf({ state, approval, outcome }: OperationRecord): OperationV1["state"] {
  if (!outcome) return state === "proposed" ? "proposed" : "in_progress";
  if (outcome.kind === "done") return "succeeded";
  return approval ? "failed" : outcome.code === EXPIRED.code ? "expired" : "cancelled";
}

/** 6: it names every change. An action does all that its terms say or, if it refuses, nothing. */
function toResult(outcome: Outcome, summary: string): OperationV1["result"] {
  if (outcome.kind === "refused")
    return { summary: `Nothing was changed. ${outcome.message}`, data: { error: outcome.code } };
  const { result } = outcome;
  const data = result === undefined || isObject(result) ? result : { value: result };
  return { summary: `Done, as confirmed:\n\n${summary}`, data };
}
