import type { CompanyMessage, ConversationEvent, ConversationState } from "papaver/agent";
import { printable } from "../../protocol/text.ts";
import { describeOutcome, type Outcome } from "../agent/outcomes.ts";
import type { Suggest } from "../agent/run.ts";
import { inOnePiece, quoted } from "../agent/screen.ts";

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

/** What came of a decision on terms, never taken from the Company's words. The conversation shows what comes next. */
export function describeDecision(outcome: Outcome, domain: string, suggest: Suggest): string[] {
  switch (outcome.status) {
    case "done":
      return ["Done."];
    case "needs_approval":
      return ["Nothing was done: the terms had changed or expired."];
    case "needs_sign_in":
      return ["Nothing was done: you have to sign in first."];
    case "needs_confirmation":
      return ["Nothing is done until you confirm on the Company's page:", `  ${inOnePiece(outcome.url)}`];
    default:
      return describeOutcome(outcome, domain, suggest);
  }
}

function describeMessage(domain: string, message: CompanyMessage): string[] {
  const { author, text, data, links = [], disclosures = [], confirmationUrl } = message;
  return [
    ...describeSpeech(domain, author, text ?? (data ? JSON.stringify(data) : "")),
    ...disclosures.flatMap((notice) => prose(`Notice: ${notice}`)),
    ...links
      .filter(({ url }) => url !== confirmationUrl)
      .flatMap(({ url, title }) => [...(title ? prose(`${title}:`) : []), `${quoted("")[0]}${inOnePiece(url)}`]),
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

/** Tabs, no-break spaces and the joiners in emoji are ordinary in speech, and would clutter it as escapes. */
function prose(text: string): string[] {
  const plain = text.replace(/[\t\p{Zs}]/gu, " ").replace(/\p{Join_Control}|\ufe0e|\ufe0f/gu, "");
  return quoted(plain.trim());
}
