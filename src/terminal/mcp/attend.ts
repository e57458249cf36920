import { addAbortListener } from "node:events";
import {
  type CallToolResult,
  type InputRequiredResult,
  inputRequired,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { randomId } from "../../protocol/ids.ts";
import { type Abilities, ANSWER_MS, type Question } from "./job.ts";
import type { Entry } from "./jobs.ts";
import { toResult } from "./outcomes.ts";

export type Reply = CallToolResult | InputRequiredResult;

export interface Attendance {
  /** In 2026-07-28 a question ends the request, and the client repeats that with the answer. Before, it is a request. */
  era: "legacy" | "modern";
  waitMs: number;
  /** Those of this request. */
  abilities: Abilities;
  /** Whether the request found its work already begun by one like it. */
  isRepeat?: boolean;
}

const KEY = "user";
const ONCE = "This is the outcome of the same call made earlier, which was not made again.";
const KEEP_WAITING = "Do not repeat the call: use check_pending with this id to go on waiting.";

/** Stays with a job for one request: until its outcome, or until the client's patience may end. */
export async function attend(entry: Entry, { mcpReq }: ServerContext, attendance: Attendance): Promise<Reply> {
  const { job } = entry;
  const cancellation = addAbortListener(mcpReq.signal, () => job.cancel());
  return stay(entry, mcpReq, attendance).finally(() => cancellation[Symbol.dispose]());
}

async function stay(
  entry: Entry,
  mcpReq: ServerContext["mcpReq"],
  { era, waitMs, abilities, isRepeat }: Attendance,
): Promise<Reply> {
  const { job, domain } = entry;
  const deadline = performance.now() + waitMs;
  while (!job.outcome && !mcpReq.signal.aborted) {
    const { question } = job;
    // The work may have begun in a request that declared more.
    if (question && !abilities[question.elicitation.mode ?? "form"]) question.answer(undefined);
    else if (question && era === "modern") return asResult(question);
    else if (question && !question.isSent) send(question, mcpReq);
    if (job.takeNews() || performance.now() >= deadline) break;
    await job.wait(deadline - performance.now());
  }
  if (!job.outcome) {
    const note = `${job.progress.note} ${KEEP_WAITING}`;
    return toResult(domain, { ...job.progress, status: "waiting", id: job.id, note });
  }
  const note = isRepeat ? `${ONCE} ${job.outcome.note ?? ""}`.trim() : job.outcome.note;
  // The answer to a cancelled request is never sent.
  if (!mcpReq.signal.aborted) entry.isCollected = true;
  return toResult(domain, { ...job.outcome, note });
}

/** Hands the response in a repeated request to the question that its state names. Gives false if that has closed. */
export function takeAnswer({ job: { question } }: Entry, { mcpReq }: ServerContext): boolean {
  if (!question || question.state !== mcpReq.requestState()) return false;
  // Without a response the question stays open, and so is put again.
  const response = mcpReq.inputResponses?.[KEY];
  if (response !== undefined) question.answer(response);
  return true;
}

function asResult({ elicitation, state }: Question): InputRequiredResult {
  const request = elicitation.mode === "url" ? inputRequired.elicitUrl(elicitation) : inputRequired.elicit(elicitation);
  return inputRequired({ inputRequests: { [KEY]: request }, requestState: state });
}

/** The SDK could ask for us, but would hold the tool call open past the client's time-out. */
function send(question: Question, mcpReq: ServerContext["mcpReq"]): void {
  const { elicitation, signal, answer } = question;
  const params = elicitation.mode === "url" ? { ...elicitation, elicitationId: randomId("ask") } : elicitation;
  question.isSent = true;
  mcpReq
    .send({ method: "elicitation/create", params }, { signal, timeout: ANSWER_MS })
    .then(answer, () => answer(undefined));
}
