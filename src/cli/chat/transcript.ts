import type { CallResult, CompanyMessage, ConversationEvent, ConversationState, PendingApproval } from "papaver/agent";
import { printable } from "../../protocol/text.ts";
import { describeApproval } from "../agent/approval.ts";
import { quoted, visible } from "../agent/screen.ts";

/* What a Company did, as lines. Its own words are always quoted, and never part of a sentence of ours. */

type Told = Omit<ConversationState, "working">;

export const GAP = "The Company has dropped part of this conversation, so something may be missing here.";

/** The label holds only the verified domain and one of two words. A name is the Company's claim. */
export function describeSpeech(domain: string, { type, name }: CompanyMessage["author"], text: string): string[] {
  const label = `${type === "human" ? "Person" : "AI"} at ${domain}:`;
  return [label, ...prose(name ? `${printable(name, 60)}: ${text}` : text)];
}

export function describeEvent(domain: string, event: ConversationEvent, before: Told): string[] {
  switch (event.type) {
    case "message":
      return describeMessage(domain, event.message);
    case "state":
      return describeChange(before, event);
    case "user_requested":
      return ["The Company asks to talk with you directly:", ...prose(event.reason)];
    case "sign_in_unavailable":
      return ["The Company needs your account for that, but offers no sign-in that works here."];
    default:
      return [];
  }
}

/** Terms from a conversation have no tool or input that would mean anything to the User. */
export function describeTerms(pending: PendingApproval, previous?: PendingApproval): string[] {
  return ["", ...describeApproval({ ...pending, tool: "An action", input: {} }, previous), ""];
}

/** What came of an approval. It is never taken from the Company's words. */
export function describeOutcome(result: CallResult): string[] {
  switch (result.status) {
    case "done":
      return ["Done."];
    case "needs_approval":
      return ["Nothing was done: the terms had changed or expired."];
    case "needs_sign_in":
      return ["Nothing was done: you have to sign in first."];
    case "needs_confirmation":
      return ["Nothing is done until you confirm on the Company's page:", `  ${inOnePiece(result.url)}`];
    case "declined":
      return ["Nothing was done: the Company declined.", ...(result.reason ? prose(result.reason) : [])];
    case "unknown":
      return [
        "It may or may not have been done. Find out before you ask again: papaver call lists it under --waiting.",
      ];
    case "failed":
      return [result.mayBePartial ? "It failed, perhaps halfway:" : "Nothing was done:", ...prose(result.message)];
  }
}

function describeMessage(domain: string, message: CompanyMessage): string[] {
  const { author, text, data, links = [], disclosures = [], confirmationUrl } = message;
  return [
    ...describeSpeech(domain, author, text ?? (data ? JSON.stringify(data) : "")),
    ...disclosures.flatMap((notice) => prose(`Notice: ${notice}`)),
    ...links.flatMap(({ url, title }) => [...(title ? prose(`${title}:`) : []), `${quoted("")[0]}${inOnePiece(url)}`]),
    ...(confirmationUrl ? ["To confirm, open the Company's page:", `  ${inOnePiece(confirmationUrl)}`] : []),
  ];
}

function describeChange(before: Told, after: Told): string[] {
  if (after.closed) return [];
  if (after.responder !== before.responder)
    return [after.responder === "human" ? "A person has joined." : "The person has left, and the AI answers again."];
  if (after.handoff === before.handoff) return [];
  return [after.handoff === "pending" ? "The Company is looking for a person." : "No person is coming."];
}

/** The terminal wraps a URL, so that it can be opened. With no spaces and a last bracket, no row of it is like ours. */
function inOnePiece(url: string): string {
  return `<${visible(url)}>`;
}

/** Tabs, no-break spaces and the joiners in emoji are ordinary in speech, and would clutter it as escapes. */
function prose(text: string): string[] {
  const plain = text.replace(/[\t\p{Zs}]/gu, " ").replace(/\p{Join_Control}|\ufe0e|\ufe0f/gu, "");
  return quoted(plain.trim());
}
