import { isLongerThan } from "../../protocol/text.ts";
import type { Link } from "../link.ts";
import { openTokens } from "../oauth/vault.ts";
import { codeIn, messageIn } from "../operations/verdicts.ts";
import { type Delivery, deliver } from "../sessions/delivery.ts";
import { currentSession } from "../sessions/headers.ts";
import { withoutSecrets } from "../sessions/replies.ts";
import { withAlternative } from "./alternatives.ts";
import type { Feedback, FeedbackResult } from "./api.ts";
import { findListing } from "./listing.ts";
import { memoryOf } from "./memory.ts";

const MAX_TASK = 200;
const MAX_DESCRIPTION = 2000;
/** A JWT, or a private key in PEM. */
const SECRET_FORM = /eyJ[\w-]{8,}\.[\w-]{8,}\.|PRIVATE KEY-----/;

/** 9.3. A report needs no scope, so in 1.0 it goes without a token: only the tasks response vouches for its URL. */
export async function sendFeedback(link: Link, report: Feedback): Promise<FeedbackResult> {
  const problem = await findProblem(link, report);
  if (problem) return { status: "failed", code: "invalid_input", message: problem };
  const { task, description } = report;
  const { excluded, feedbackUrl: url, refusal } = await findListing(link);
  if (refusal) return refusal;
  const listed = excluded.find((each) => plain(each.task) === plain(task));
  if (listed) return { status: "not_sent", reason: "excluded", ...withAlternative(link, listed.alternative) };
  if (!url) return { status: "not_sent", reason: "not_taken" };

  const { reported } = memoryOf(link.agent);
  const key = `${await currentSession(link)} ${plain(task)}`;
  if (reported.has(key)) return { status: "not_sent", reason: "already_sent" };
  reported.set(key, true);
  const headers = { "content-type": "application/json" };
  const { members, takesToken } = link.company.dialect.feedback;
  const body = JSON.stringify({ ...members, task, description });
  const request = { method: "POST", url, service: url, headers, body, isTrusted: takesToken };
  const delivery = await deliver(link, request, { repeatable: false, account: takesToken ? "optional" : "none" });
  const result = readAnswer(link, delivery);
  if (result.status === "sent") link.trace.ok("feedback", "Reported a task that could not be done");
  else if (!delivery.inDoubt) reported.delete(key);
  return result;
}

function readAnswer(link: Link, { reply, error }: Delivery): FeedbackResult {
  if (!reply) return { status: "failed", code: error.code, message: error.message };
  const { status, members } = reply;
  if (status < 300) return { status: "sent", ...withAlternative(link, members) };
  const message = messageIn(members) ?? `The feedback endpoint answered ${status}.`;
  return { status: "failed", code: codeIn(members) ?? `http_${status}`, message };
}

async function findProblem(link: Link, report: Feedback): Promise<string | undefined> {
  if (!fits(report?.task, MAX_TASK)) return `task must be a text of 1 to ${MAX_TASK} characters.`;
  if (!fits(report.description, MAX_DESCRIPTION))
    return `description must be a text of 1 to ${MAX_DESCRIPTION} characters.`;
  const text = `${report.task} ${report.description}`;
  const sessionTokens = (await link.company.dialect.feedback.sessionTokens?.(link)) ?? [];
  const secrets = [...(await heldTokens(link)), ...sessionTokens];
  const hasSecret = SECRET_FORM.test(text) || withoutSecrets(text, secrets) !== text;
  return hasSecret ? "A report must not hold a token, a key or another secret." : undefined;
}

function fits(text: unknown, limit: number): boolean {
  return typeof text === "string" && text.trim() !== "" && !isLongerThan(text, limit);
}

async function heldTokens(link: Link): Promise<string[]> {
  const { grant } = await link.agent.store.grants.accountState(link.userId);
  if (!grant) return [];
  const { refreshToken, access, services } = await openTokens(link, grant);
  return [refreshToken, ...[access, ...services].flatMap((held) => ("value" in held ? held.value : []))];
}

/** Only the same words count as the same task. Anything more is the app's judgment (9.1). */
function plain(task: string): string {
  return task
    .toLowerCase()
    .replace(/[\s\p{P}]+/gu, " ")
    .trim();
}
