import type { PendingApproval } from "papaver/agent";
import { CONVERSATION_TOOL } from "../../protocol/conversations.ts";
import { behindBar, inOnePiece, visible } from "../../protocol/quoting.ts";
import type { Need, Question } from "./api.ts";

const COLUMNS = 80;

/**
 * A need or a question as plain text for 80 columns, safe to print in a terminal. What the Company wrote stands behind
 * a bar, with every control character spelled out. A question ends with a line to answer with yes or no.
 */
export function describeNeed(need: Need | Question): string {
  return linesOf(need).join("\n");
}

function linesOf(need: Need | Question): string[] {
  const { domain, name } = need.company;
  const opening = (news: string): string[] => [`${domain} ${news}. That Company calls itself:`, ...quoted(name)];
  switch (need.status) {
    case "needs_approval":
      return [...approvalLines(need, COLUMNS), approvalQuestion(need.pending)];
    case "needs_sign_in": {
      const { scopes } = "pending" in need ? need.pending : need;
      const lines = [
        ...opening("needs you to sign in"),
        ...(scopes.length > 0 ? ["For:", ...quoted(scopes.join(" "))] : []),
      ];
      if (!("pending" in need)) return lines;
      const { pending } = need;
      const code =
        pending.type === "device" ? ["Enter this code there, or check it:", ...quoted(pending.userCode)] : [];
      return [...lines, `Open ${inOnePiece(pending.url)}`, ...code, `Wait for your sign-in at ${domain}?`];
    }
    case "needs_confirmation":
      return [
        ...opening("wants you to confirm on its own page"),
        `Open ${inOnePiece(need.url)}`,
        "Have you confirmed there?",
      ];
    case "needs_message_approval":
      return [
        ...opening("may act on a message at once"),
        "The message:",
        ...quoted(need.text),
        `Send it to ${domain}?`,
      ];
    case "unknown":
      return [...opening("may or may not have done what you asked"), "What is known:", ...quoted(need.message)];
    case "user_requested":
      return [...opening("asks to talk with you in person"), "Its reason:", ...quoted(need.reason)];
    case "disclosure":
      return [...opening("has a notice for you"), "The notice:", ...quoted(need.text)];
  }
}

/** The terms in full. Only the verified domain and the tool's name stand outside the bar. */
export function approvalLines(
  { pending, previous }: { pending: PendingApproval; previous?: PendingApproval | undefined },
  columns: number,
): string[] {
  const { company, source, input, expiresAt } = pending;
  const tool = toolOf(pending);
  const showsInput = tool !== undefined && source === "company" && Object.keys(input).length > 0;
  const json = (value: unknown): string[] => quoted(JSON.stringify(value, null, 2), columns);
  const termsOf = ({ summary, terms }: PendingApproval): string[] => [
    ...(summary ? quoted(`${summary}\n`, columns) : []),
    ...json(terms),
  ];
  const isChanged = !!previous && termsOf(previous).join("\n") !== termsOf(pending).join("\n");
  return [
    `${tool ?? "An action"} at ${company.domain} needs your approval. That Company calls itself:`,
    ...quoted(company.name, columns),
    ...(showsInput ? ["You asked for:", ...json(input)] : []),
    ...(previous && !isChanged ? ["The terms are the same, but they had expired or the sign-in changed."] : []),
    ...(isChanged ? ["The terms have changed. The old ones, which no longer hold:", ...termsOf(previous)] : []),
    source === "company"
      ? `Its ${isChanged ? "new " : ""}terms, until ${visible(expiresAt)}:`
      : "It states no terms, and acts on what it is sent. This is the request:",
    ...termsOf(pending),
  ];
}

/** It names the Company again, since long terms may have scrolled it away. */
export function approvalQuestion(pending: PendingApproval): string {
  return `Approve ${toolOf(pending) ?? "this action"} at ${pending.company.domain}?`;
}

/** Terms from a conversation answer no call. Their tool and input are only IDs, which the Company chose. */
function toolOf({ tool }: PendingApproval): string | undefined {
  return tool.startsWith(CONVERSATION_TOOL) ? undefined : visible(tool);
}

function quoted(text: string, columns = COLUMNS): string[] {
  return behindBar(text, columns);
}
