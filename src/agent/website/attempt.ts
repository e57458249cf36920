import type { WireApproval } from "../../protocol/operations.ts";
import type { Link } from "../link.ts";
import type { Attempt, AttemptOptions } from "../operations/attempt.ts";
import type { ToolCall } from "../operations/entries.ts";
import type { Verdict } from "../operations/verdicts.ts";
import { Patience } from "../sessions/patience.ts";
import { type Answer, askEndpoint, isStale, type Progress, refusalIn } from "./endpoint.ts";

const FIRST_PAUSE = 100;
const LONGEST_PAUSE = 2000;

const UNFINISHED = {
  approved: "The approval is recorded, which performs nothing. Have the browser repeat its request, then resume this.",
  performing: "The Company is still performing it. Resume this later.",
} as const;

/**
 * Operations 6 and 7 for a website. The operation is looked up first, and the approval is sent only if none is
 * recorded. So one path serves the first try and every later one, and only `performed` ever counts as done.
 */
export async function attemptOnWebsite(link: Link, call: ToolCall, options: AttemptOptions): Promise<Attempt> {
  const { account, approval } = options;
  const found = await lookUp(link, call, account);
  if (!approval) return { ...found, verdict: withoutApproval(found.verdict) };
  if (found.verdict.kind !== "operation") return { ...found, verdict: byProgress(found, approval) };

  const sent = await askEndpoint(link, call, account, approval);
  return { ...sent, verdict: afterApproval(sent, approval) };
}

async function lookUp(link: Link, call: ToolCall, account: AttemptOptions["account"]): Promise<Answer> {
  const patience = new Patience(link.agent.settings.limits);
  for (let pause = FIRST_PAUSE; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    const answer = await askEndpoint(link, call, account);
    if (answer.progress?.status !== "performing" || !(await patience.wait(pause))) return answer;
  }
}

/** The terms had expired. Only the browser can ask for new ones, unless the reference still gives some. */
function withoutApproval(verdict: Verdict): Verdict {
  if (verdict.kind === "operation") return verdict;
  const result = refusalIn(verdict);
  return isStale(verdict) && result.status === "failed" ? { kind: "final", result } : { kind: "turned_away", result };
}

/** A refused look-up says nothing of an earlier approval: the Company may have performed it and then forgotten it. */
function byProgress({ progress, verdict }: Answer, { operation_id }: WireApproval): Verdict {
  if (progress?.operation_id !== operation_id) return { kind: "turned_away", result: refusalIn(verdict) };
  if (progress.status === "performed") return { kind: "final", result: { status: "done", result: null } };
  return unfinished(progress.status);
}

function afterApproval(answer: Answer, approval: WireApproval): Verdict {
  const { verdict, progress } = answer;
  if (progress?.operation_id === approval.operation_id) return byProgress(answer, approval);
  if (verdict.kind !== "final" || verdict.result.status === "declined") return verdict;
  return verdict.result.status === "done"
    ? unfinished("approved")
    : { kind: "turned_away", result: refusalIn(verdict) };
}

/** From the moment that it is recorded, any request from the browser may perform it (Operations 8.2). */
function unfinished(status: Exclude<Progress["status"], "performed">): Verdict {
  return { kind: "silence", result: { status: "failed", code: status, message: UNFINISHED[status] } };
}
