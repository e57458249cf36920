import type { CallResult, PendingApproval, UnknownCall } from "papaver/agent";
import { describeApproval, type Rejected } from "./approval.ts";
import type { CompanyFlags } from "./flags.ts";
import { commandFor } from "./run.ts";
import { jsonLines, quoted, quotedJson, visible } from "./screen.ts";

export type Outcome = CallResult | Rejected | { status: "settled"; id: string; outcome: "done" | "never" };

/** Makes a `papaver call` for the same Company. */
type Suggest = (...words: string[]) => string;

/** What came of a call, and what to run next. */
export function describeOutcome(outcome: Outcome, domain: string, flags: CompanyFlags): string[] {
  const call: Suggest = (...words) => commandFor("call", domain, flags, ...words);
  switch (outcome.status) {
    case "done":
      return jsonLines(outcome.result);
    case "rejected":
      return ["Rejected. Nothing was done."];
    case "settled":
      return [outcome.outcome === "done" ? "Recorded as done." : "Recorded as never done."];
    case "needs_sign_in": {
      const scopes = outcome.scopes.flatMap((scope) => ["--scope", scope]);
      const connect = commandFor("connect", domain, flags, ...(scopes.length > 0 ? scopes : ["--sign-in"]));
      return ["Nothing was done. This needs a sign-in:", `  ${connect}`];
    }
    case "needs_approval":
      return [
        ...describeApproval(outcome.pending, outcome.previous),
        "Nothing was done yet.",
        ...howToDecide(outcome.pending.id, call),
      ];
    case "needs_confirmation":
      return [
        `Nothing was done yet. ${domain} wants you to confirm on its own page, by ${visible(outcome.expiresAt)}:`,
        `  ${visible(outcome.url)}`,
        "Then make the same call again to see what came of it.",
      ];
    case "declined":
      return [
        `${domain} declined. Nothing was done.`,
        ...(outcome.reason ? quoted(outcome.reason) : []),
        ...(outcome.alternative ? ["It suggests:", ...quotedJson(outcome.alternative)] : []),
      ];
    case "unknown":
      return ["It may or may not have happened.", ...quoted(outcome.message), ...howToSettle(outcome.id, call)];
    case "failed":
      return [
        outcome.mayBePartial ? "It failed, and part of it may have happened." : "It failed.",
        ...quoted(`${outcome.code}: ${outcome.message}`),
        ...(outcome.retryAfterSeconds ? [`Try again in ${outcome.retryAfterSeconds} seconds.`] : []),
        ...(outcome.blockedBy ? howToSettle(outcome.blockedBy, call) : []),
      ];
  }
}

export function describeWaiting(
  { approvals, unknown }: { approvals: PendingApproval[]; unknown: UnknownCall[] },
  domain: string,
  flags: CompanyFlags,
): string[] {
  const call: Suggest = (...words) => commandFor("call", domain, flags, ...words);
  const blocks = [
    ...approvals.map((pending) => [...describeApproval(pending), ...howToDecide(pending.id, call)]),
    ...unknown.map(({ id, tool, input, sentAt }) => [
      `${visible(tool)} was sent at ${sentAt}, and may or may not have happened. You asked for:`,
      ...quotedJson(input),
      ...howToSettle(id, call),
    ]),
  ];
  return blocks.length > 0 ? blocks.flatMap((block) => ["", ...block]).slice(1) : [`Nothing is waiting at ${domain}.`];
}

function howToDecide(id: string, call: Suggest): string[] {
  return [
    "To approve exactly these terms (without a terminal, add --approver user or agent), or to reject them:",
    `  ${call("--approve", id)}`,
    `  ${call("--reject", id)}`,
  ];
}

function howToSettle(id: string, call: Suggest): string[] {
  return [
    "To ask again, which never does it twice:",
    `  ${call("--resume", id)}`,
    "Or find out yourself, and record it as done or never:",
    `  ${call("--settle", id, "--outcome", "done")}`,
  ];
}
