import type { CallResult, PendingApproval } from "papaver/agent";
import type { JsonObject } from "../../protocol/json.ts";
import { excerpt } from "../excerpts.ts";
import type { Ask } from "./api.ts";

export const RESULT_CHARACTERS = 20_000;

/** A tool's answer, before it is cut to size. Only `said` may hold the Company's text. */
export interface View {
  status: string;
  note?: string | undefined;
  said: unknown;
}

/** Members are let through by name, so that an ID or URL in a new kind of result stays with the app. */
const SHOWN = new Set(["result", "scopes", "reason", "alternative", "code", "message", "body", "retryAfterSeconds"]);

export const NOTES: Readonly<Record<string, string>> = {
  needs_sign_in: "Nothing happened. The app offers the user a sign-in. Never ask for a password or a code.",
  needs_approval:
    "Nothing happened yet. The app shows the user these terms, and only they can approve. Do not call again.",
  needs_confirmation:
    "Nothing happened yet. The app shows the user the company's page. Call again once they have confirmed.",
  unknown: "It may have happened. Say so, and do not try it again in any way.",
};

const PARTIAL = "It was not completed, but may have changed something. Tell the user what the company says of it.";

export function viewOf(result: CallResult): View {
  const shown = Object.fromEntries(Object.entries(result).filter(([name]) => SHOWN.has(name)));
  if (result.status === "failed" && result.mayBePartial) return { status: result.status, note: PARTIAL, said: shown };
  if (result.status !== "needs_approval") return { status: result.status, note: NOTES[result.status], said: shown };
  const again = result.previous ? "The terms that the user approved had expired or changed. " : "";
  return { status: result.status, note: again + NOTES.needs_approval, said: termsOf(result.pending) };
}

export function termsOf({ summary, terms }: PendingApproval): object {
  return { summary, terms };
}

export function needsUser(result: CallResult): result is CallResult & Ask {
  return result.status.startsWith("needs_") || result.status === "unknown";
}

/** A tool's output is all that the model may see, so it stays safe however an app stores and replays its chat. */
export function toOutput(domain: string, { status, note, said }: View, limit: number): JsonObject {
  return { company: domain, status, ...(note && { note }), company_data: excerpt(said, limit) };
}

/**
 * A conversation's reply, with what has come of the things in it that needed the User. Our notes stay outside the
 * Company's data, which a model must not obey. The outcomes come first in it, so a long reply cannot push them out.
 */
export function withOutcomes(reply: View, outcomes: (Omit<View, "said"> & { said?: unknown })[]): View {
  if (outcomes.length === 0) return reply;
  const notes = outcomes.map(({ status, note = "" }) =>
    `Since the reply, and in place of its notes: ${status}. ${note}`.trim(),
  );
  return {
    status: reply.status,
    note: [reply.note, ...notes].filter(Boolean).join(" "),
    said: { after_the_reply: outcomes.map(({ status, said }) => ({ status, said })), reply: reply.said },
  };
}
