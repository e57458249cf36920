import type { CompanyInfo, ConversationEvent } from "papaver/agent";
import { describeTerms } from "../agent/approval.ts";
import { signInCommand } from "../agent/outcomes.ts";
import type { Suggest } from "../agent/run.ts";
import { quoted } from "../agent/screen.ts";
import { describeScopes } from "../agent/sign-in.ts";
import { OPENING_STATE, openDirectIn } from "./talk.ts";
import { describeDecision, describeEvent, GAP } from "./transcript.ts";
import type { Turn } from "./turn.ts";

/** After these, only a new conversation helps. */
const ENDINGS = ["conversation_not_found", "conversation_closed", "version_mismatch"];

/** Why a turn did not come to its end. */
interface Problem {
  code: string;
  error: string;
  /** The Company may have written it. */
  detail?: string;
}

/** A turn for scripts. */
export function valueOfTurn(company: CompanyInfo, turn: Turn): { ok: boolean } & Record<string, unknown> {
  const { conversationId = null, state = null, events, pending, outcome, hasGap } = turn;
  const problem = problemOf(turn);
  const scopes = scopesOf(turn);
  return {
    ok: !problem && (!outcome || outcome.status === "done" || outcome.status === "rejected"),
    ...problem,
    company: { name: company.name, domain: company.domain },
    conversationId,
    state,
    messages: events.flatMap((event) => (event.type === "message" ? event.message : [])),
    pending,
    outcome,
    needsSignIn: scopes && { scopes, isPossible: !lastOf(events, "sign_in_unavailable") },
    userRequested: lastOf(events, "user_requested")?.reason,
    hasGap,
  };
}

/** A turn for people, with the commands that go on from it. */
export function describeTurn(company: CompanyInfo, turn: Turn, suggest: Suggest): string[] {
  const { conversationId, events, state, pending, outcome } = turn;
  const problem = problemOf(turn);
  const scopes = lastOf(events, "sign_in_unavailable") ? undefined : scopesOf(turn);
  const isOver = state?.closed || ENDINGS.includes(problem?.code ?? "");
  const signIn = (names: string[]): string[] => [
    "The Company needs you to sign in, and to allow:",
    ...describeScopes(names, company.scopes),
    `Sign in, then write again: ${signInCommand(names, suggest)}`,
  ];
  return [
    ...(turn.hasGap ? [GAP] : []),
    ...events.flatMap((event, index) =>
      describeEvent(company.domain, event, lastOf(events.slice(0, index), "state") ?? OPENING_STATE),
    ),
    ...(outcome ? describeDecision(outcome, company.domain, suggest) : []),
    ...(problem ? [problem.error, ...(problem.detail ? quoted(problem.detail) : [])] : []),
    ...(scopes ? signIn(scopes) : []),
    ...pending.flatMap((terms) => [
      ...describeTerms(terms),
      `To approve: ${suggest("chat", "--approve", terms.id, "--approver", "user")}`,
      `To reject:  ${suggest("chat", "--reject", terms.id)}`,
    ]),
    ...(state?.closed ? ["The conversation is closed."] : []),
    ...(conversationId && !isOver ? [`To go on: ${suggest("chat", "--resume", conversationId)}`] : []),
  ];
}

function problemOf({ stop, state }: Turn): Problem | undefined {
  if (!stop) return state?.working ? { code: "still_working", error: "The Company is still replying." } : undefined;
  if (stop.status === "unknown")
    return { code: "unknown", error: "It may or may not have been sent.", detail: stop.message };
  if (stop.status === "needs_sign_in") return { code: "needs_sign_in", error: "Nothing was sent or read." };
  if (stop.status === "interrupted") {
    const error = "Not all of the reply could be read. Do not send it again, but resume later.";
    return { code: "interrupted", error, ...(stop.cause.status === "failed" && { detail: stop.cause.message }) };
  }
  const error = openDirectIn(stop) ? "A Direct Conversation is open. Resume in a terminal." : "That did not work.";
  return { code: stop.code, error, detail: stop.message };
}

function scopesOf({ events, stop, outcome }: Turn): string[] | undefined {
  const cause = stop?.status === "interrupted" ? stop.cause : stop;
  const refusal = [cause, outcome].find((each) => each?.status === "needs_sign_in");
  return (refusal ?? lastOf(events, "needs_sign_in") ?? lastOf(events, "sign_in_unavailable"))?.scopes;
}

function lastOf<Type extends ConversationEvent["type"]>(
  events: ConversationEvent[],
  type: Type,
): Extract<ConversationEvent, { type: Type }> | undefined {
  return events.findLast((event): event is Extract<ConversationEvent, { type: Type }> => event.type === type);
}
