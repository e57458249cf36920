import type { PendingApproval } from "papaver/agent";
import { CONVERSATION_TOOL } from "../../protocol/conversations.ts";
import { withoutEmphasis } from "../../protocol/emphasis.ts";
import type { Json } from "../../protocol/json.ts";
import { visible } from "../../protocol/quoting.ts";
import { printable } from "../../protocol/text.ts";

/** What the User is asked to approve. */
export interface Proposal extends Pick<PendingApproval, "company" | "source" | "summary" | "terms" | "tool" | "input"> {
  /** Whether these take the place of terms that the User has approved. */
  isRevised: boolean;
}

/** JSON, with an escape for each character that could hide or reorder others. */
export function exactly(value: Json): string {
  return JSON.stringify(value, null, 2).split("\n").map(visible).join("\n");
}

export function summaryLines({ summary = "" }: Proposal): string[] {
  const lines = withoutEmphasis(summary).split(/\r?\n/);
  return lines.map((line) => visible(line.trim())).filter(Boolean);
}

export function cautions({ isRevised, source }: Proposal): string[] {
  return [
    ...(isRevised ? ["The terms that you approved have changed or expired, and nothing has happened yet."] : []),
    ...(source === "request" ? ["This company states no terms first. It may act on this as soon as it is sent."] : []),
  ];
}

export const ASKED_HEADING = "What your assistant asked for";

/** A model wrote the request, so the User has no other way to compare it with the terms (Operations 5). */
export function askedFor({ source, tool, input }: Proposal): Json | undefined {
  // Terms from a conversation answer no call, and have only its ID as their input.
  const isCall = source === "company" && !tool.startsWith(CONVERSATION_TOOL);
  return isCall && Object.keys(input).length > 0 ? { [tool]: input } : undefined;
}

export function termsHeading({ source }: Proposal): string {
  return source === "request" ? "The exact request" : "The exact terms";
}

/** Each line of the Company's is quoted or is JSON, so that none can pass for ours. */
export function asMessage(proposal: Proposal): string {
  const { company, terms } = proposal;
  const summary = summaryLines(proposal).map((line) => `> ${line}`);
  const asked = askedFor(proposal);
  return [
    `Approve this at ${company.domain}?\nThat domain is verified. It calls itself ${exactly(printable(company.name, 80))}.`,
    ...cautions(proposal),
    ...(asked ? [`${ASKED_HEADING}:\n${exactly(asked)}`] : []),
    ...(summary.length > 0 ? [`Summary:\n${summary.join("\n")}`] : []),
    `${termsHeading(proposal)}:\n${exactly(terms)}`,
  ].join("\n\n");
}
