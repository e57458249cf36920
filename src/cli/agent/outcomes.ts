import type { CallResult, PendingApproval, UnknownCall } from "papaver/agent";
import { describeApproval, type Rejected } from "./approval.ts";
import type { Suggest } from "./run.ts";
import { inOnePiece, jsonLines, quoted, quotedJson, visible } from "./screen.ts";

export type Outcome = CallResult | Rejected | { status: "settled"; id: string; outcome: "done" | "never" };

/** What came of a call, and what to run next. */
export function describeOutcome(outcome: Outcome, domain: string, suggest: Suggest): string[] {
  switch (outcome.status) {
    case "done":
      return jsonLines(outcome.result);
    case "rejected":
      return ["Rejected. Nothing was done."];
    case "settled":
      return [outcome.outcome === "done" ? "Recorded as done." : "Recorded as never done."];
    case "needs_sign_in":
      return ["Nothing was done. This needs a sign-in:", `  ${signInCommand(outcome.scopes, suggest)}`];
    case "needs_approval":
      return [
        ...describeApproval(outcome.pending, outcome.previous),
        "Nothing was done yet.",
        ...howToDecide(outcome.pending.id, suggest),
      ];
    case "needs_confirmation":
      return [
        `Nothing was done yet. ${domain} wants you to confirm on its own page, by ${visible(outcome.expiresAt)}:`,
        `  ${inOnePiece(outcome.url)}`,
        "Then make the same call again to see what came of it.",
      ];
    case "declined":
      return [
        `${domain} declined. Nothing was done.`,
        ...(outcome.reason ? quoted(outcome.reason) : []),
        ...(outcome.alternative ? ["It suggests:", ...quotedJson(outcome.alternative)] : []),
      ];
    case "unknown":
      return ["It may or may not have happened.", ...quoted(outcome.message), ...howToSettle(outcome.id, suggest)];
    case "failed":
      return [
        outcome.mayBePartial ? "It failed, and part of it may have happened." : "It failed.",
        ...quoted(`${outcome.code}: ${outcome.message}`),
        ...(outcome.retryAfterSeconds ? [`Try again in ${outcome.retryAfterSeconds} seconds.`] : []),
        ...(outcome.blockedBy ? howToSettle(outcome.blockedBy, suggest) : []),
      ];
  }
}

export function describeWaiting(
  { approvals, unknown }: { approvals: PendingApproval[]; unknown: UnknownCall[] },
  domain: string,
  suggest: Suggest,
): string[] {
  const blocks = [
    ...approvals.map((pending) => [...describeApproval(pending), ...howToDecide(pending.id, suggest)]),
    ...unknown.map(({ id, tool, input, sentAt }) => [
      `${visible(tool)} was sent at ${sentAt}, and may or may not have happened. You asked for:`,
      ...quotedJson(input),
      ...howToSettle(id, suggest),
    ]),
  ];
  return blocks.length > 0 ? blocks.flatMap((block) => ["", ...block]).slice(1) : [`Nothing is waiting at ${domain}.`];
}

export function signInCommand(scopes: string[], suggest: Suggest): string {
  return suggest("connect", ...(scopes.length > 0 ? scopes.flatMap((scope) => ["--scope", scope]) : ["--sign-in"]));
}

function howToDecide(id: string, suggest: Suggest): string[] {
  return [
    "To approve exactly these terms (without a terminal, add --approver user or agent), or to reject them:",
    `  ${suggest("call", "--approve", id)}`,
    `  ${suggest("call", "--reject", id)}`,
  ];
}

function howToSettle(id: string, suggest: Suggest): string[] {
  return [
    "To ask again, which never does it twice:",
    `  ${suggest("call", "--resume", id)}`,
    "Or find out yourself, and record it as done or never:",
    `  ${suggest("call", "--settle", id, "--outcome", "done")}`,
  ];
}
