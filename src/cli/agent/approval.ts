import type { CallResult, Connection, PendingApproval } from "papaver/agent";
import { type Ask, confirm } from "./ask.ts";
import { quoted, quotedJson, type Show, toPerson, visible } from "./screen.ts";

/** The terms in full. Only the verified domain and the tool's name stand outside the bar. */
export function describeApproval(pending: PendingApproval, previous?: PendingApproval): string[] {
  const { company, tool, source, input, expiresAt } = pending;
  const isChanged = !!previous && termsOf(previous).join("\n") !== termsOf(pending).join("\n");
  return [
    `${visible(tool)} at ${company.domain} needs your approval. That Company calls itself:`,
    ...quoted(company.name),
    ...(source === "company" ? ["You asked for:", ...quotedJson(input)] : []),
    ...(previous && !isChanged ? ["The terms are the same, but they had expired or the sign-in changed."] : []),
    ...(isChanged ? ["The terms have changed. The old ones, which no longer hold:", ...termsOf(previous)] : []),
    source === "company"
      ? `Its ${isChanged ? "new " : ""}terms, until ${visible(expiresAt)}:`
      : "It states no terms, and acts on what it is sent. This is the request:",
    ...termsOf(pending),
  ];
}

function termsOf({ summary, terms }: PendingApproval): string[] {
  return [...(summary ? [...quoted(summary), ...quoted("")] : []), ...quotedJson(terms)];
}

/** Shows terms and asks. The question names the Company again, since long terms may have scrolled it away. */
export function askApproval(
  { pending, previous }: { pending: PendingApproval; previous?: PendingApproval | undefined },
  ask: Ask,
  show: Show = toPerson,
): Promise<boolean> {
  show(["", ...describeApproval(pending, previous), ""]);
  return confirm(ask, `Approve ${visible(pending.tool)} at ${pending.company.domain}?`);
}

/** The User said no, and the terms were dropped. */
export interface Rejected {
  status: "rejected";
  id: string;
}

/** Asks about each revision of the terms in turn, until something other than an approval is needed. */
export async function decide(
  connection: Pick<Connection, "approve" | "reject">,
  first: CallResult,
  ask: Ask,
  show: Show = toPerson,
): Promise<CallResult | Rejected> {
  let result = first;
  while (result.status === "needs_approval") {
    const { id } = result.pending;
    if (!(await askApproval(result, ask, show))) return reject(connection, id);
    result = await connection.approve(id, { approver: "user", inputType: "typed" });
  }
  return result;
}

export async function reject(connection: Pick<Connection, "reject">, id: string): Promise<CallResult | Rejected> {
  if (await connection.reject(id)) return { status: "rejected", id };
  const message = "It is too late to reject these terms: they were approved elsewhere, so it may have happened.";
  return { status: "failed", code: "too_late", message };
}
