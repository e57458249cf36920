import { setTimeout as sleep } from "node:timers/promises";
import type { CallResult, Connection, PendingApproval } from "papaver/agent";
import { SECOND } from "../../protocol/time.ts";
import { askForApproval, type Reach, sendUserTo } from "./asking.ts";
import { forOneAnswer, type Job } from "./job.ts";
import { type Outcome, outcomeOf, REJECTED } from "./outcomes.ts";
import type { Decision } from "./page-server.ts";

/** One job at one Company. */
export interface Errand {
  job: Job;
  reach: Reach;
  connection: Connection;
}

const CONFIRMATION = {
  opened: "The user has the company's page. Once they say that they have confirmed,",
  refused: "The user did not open the company's page.",
  no_browser: "No browser could be opened. Tell the user that the page's address is in this MCP server's log.",
};

/** Asks the User about each revision of the terms, until the call has another result or they do not approve. */
export async function conclude(errand: Errand, first: CallResult): Promise<Outcome> {
  const { connection, job } = errand;
  let result = first;
  while (result.status === "needs_approval") {
    const { pending, previous } = result;
    const decision = await decide(errand, pending, previous !== undefined);
    job.progress = { note: "The user has answered, and the company has not yet." };
    if (decision === undefined) return outcomeOf(result);
    if (decision === "decline" && (await connection.reject(pending.id))) return REJECTED;
    result = await (decision === "approve"
      ? connection.approve(pending.id, { approver: "user", inputType: "form" })
      : connection.resume(pending.id));
    if (result.status === "needs_approval" && decision === "elsewhere") return outcomeOf(result);
  }
  return result.status === "needs_confirmation"
    ? confirm(errand, result.url, "make the same call again.")
    : outcomeOf(result);
}

/** `next` is how the model finds out what came of it. */
export async function confirm({ job, reach, connection }: Errand, url: string, next: string): Promise<Outcome> {
  const reached = await sendUserTo(job, reach, `To confirm at ${connection.company.domain}`, url);
  const note = `Nothing happened yet: the company wants the user to confirm on its own page. ${CONFIRMATION[reached]}`;
  return { status: "needs_confirmation", note: reached === "opened" ? `${note} ${next}` : note };
}

function decide(errand: Errand, pending: PendingApproval, isRevised: boolean): Promise<Decision | "elsewhere"> {
  const { job, reach, connection } = errand;
  const otherWay = `they can decide in a terminal of their own, with "papaver call ${connection.company.domain} --approve ${pending.id}".`;
  return forOneAnswer(job, (until) =>
    Promise.race([
      askForApproval({ job, reach, until }, { ...pending, isRevised }, otherWay),
      decidedElsewhere(connection, pending.id, until),
    ]),
  );
}

/** Another process tells us nothing, so the shared storage is watched. */
async function decidedElsewhere(
  connection: Connection,
  id: string,
  signal: AbortSignal,
): Promise<"elsewhere" | undefined> {
  while (await sleep(SECOND, true, { signal }).catch(() => false)) {
    const waiting = await connection.pendingApprovals();
    if (!waiting.some((each) => each.id === id)) return "elsewhere";
  }
  return undefined;
}
