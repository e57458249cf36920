import type { JsonObject } from "../../../../protocol/json.ts";
import { saysUnfinished } from "../../../../protocol/operations.ts";
import { parseRetryAfter, SECOND, sleep } from "../../../../protocol/time.ts";
import { now } from "../../../jwt.ts";
import { at, objectAt, quote, textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { HEADER_VERSIONS, TOKEN_VERSIONS } from "../../../versions.ts";
import { describe, isSuccess } from "../../kit/answers.ts";
import { type Call, send } from "../../kit/sessions.ts";
import type { Visit } from "../../kit/visit.ts";
import type { Actor } from "./actors.ts";
import { type Extras, type Reply, replyOf, type Tool } from "./tools.ts";

const MAX_WAIT_MS = 20 * SECOND;
const MIN_PAUSE_MS = 200;

/** Who asks for the change, in which version and on which channel. Copy it with a member changed to approve otherwise. */
export interface Desk {
  visit: Visit;
  actor: Actor;
  tool: Tool;
  input: JsonObject;
}

export interface Proposal extends Desk {
  reply: Reply;
  operation: JsonObject;
}

/** How an approval differs from a plain one by the User. */
export interface Deviation extends Pick<Extras, "budget"> {
  /** Laid over its members. One that is `undefined` is left out. */
  members?: Record<string, unknown>;
  /** Sent in its place. */
  text?: string;
}

/** Operations v1 confirms at an endpoint, and the later ones repeat the request. */
export function isV1({ visit }: { visit: Visit }): boolean {
  return TOKEN_VERSIONS.includes(visit.version);
}

export async function propose(desk: Desk): Promise<Proposal> {
  const reply = await desk.tool.call(desk.actor, desk.input);
  const { operation } = reply;
  const hint = reply.isDone ? " Name an action that needs approval." : "";
  demand(operation, `Asked for the change, ${reply.told}, and gave no operation.${hint}`);
  const { operation_id, revision } = operation;
  const isSendable = (value: unknown): boolean => typeof value === "string" && /^[\x20-\x7e]+$/.test(value);
  demand(
    isSendable(operation_id) && (isSendable(revision) || typeof revision === "number"),
    "The operation has no operation_id or no revision that an approval could name.",
  );
  return { ...desk, reply, operation };
}

/** One exchange. */
export function sendApproval(proposal: Proposal, { members, text, budget }: Deviation = {}): Promise<Reply> {
  const { visit, actor, tool, input } = proposal;
  const { operation_id, revision } = proposal.operation;
  if (isV1(proposal)) {
    const body = text ?? JSON.stringify({ revision, approved_by: "user", ...members });
    return atEndpoint(proposal, "/confirm", { body, budget });
  }
  const statement = HEADER_VERSIONS.includes(visit.version) && {
    approver: "user",
    approved_at: now(),
    input_type: "tap",
  };
  const approval = text ?? JSON.parse(JSON.stringify({ operation_id, revision, ...statement, ...members }));
  return tool.call(actor, input, { approval, budget });
}

/** Approves, and waits for work that is under way: Operations 7, and 6 of v1. */
export async function approve(proposal: Proposal, deviation?: Deviation): Promise<Reply> {
  return outcomeOf(proposal, await sendApproval(proposal, deviation), deviation);
}

export async function outcomeOf(proposal: Proposal, first: Reply, deviation?: Deviation): Promise<Reply> {
  const deadline = Date.now() + MAX_WAIT_MS;
  let reply = first;
  while (isUnderWay(proposal, reply)) {
    const asked = parseRetryAfter(reply.answer.headers.get("retry-after"), Date.now()) ?? SECOND;
    const pause = Math.max(asked, MIN_PAUSE_MS);
    if (Date.now() + pause > deadline) skip(`The change would take longer than ${MAX_WAIT_MS / SECOND} seconds.`);
    await sleep(pause);
    reply = await (isV1(proposal) && isSuccess(reply.answer)
      ? atEndpoint(proposal, "")
      : sendApproval(proposal, deviation));
  }
  return reply;
}

export function isUnderWay(desk: Desk, { answer, operation }: Reply): boolean {
  if (answer.status === 503) return answer.headers.has("retry-after");
  if (isV1(desk)) return operation?.state === "in_progress";
  return answer.headers.has("retry-after") || saysUnfinished(answer.body);
}

/** Whether the Company would not take this approval, as it may: Operations 6, and 5.2 of v1. */
export function isDeclined({ data }: Reply): boolean {
  return ["approval_declined", "user_approval_required"].includes(textAt(data, "error") ?? "");
}

/** Operations v1: reads, confirms or cancels. */
export async function atEndpoint(
  { visit, actor, operation }: Proposal,
  step: "" | "/confirm" | "/cancel",
  call: Partial<Call> = {},
): Promise<Reply> {
  const entry = objectAt(visit.document, "extensions", "operations");
  const endpoint = textAt(entry, "endpoint") ?? skip("The Company lists no endpoint for operations.");
  const id = encodeURIComponent(textAt(operation, "operation_id")?.toWellFormed() ?? "");
  const url = `${endpoint.replace(/\/$/, "")}/${id}${step}`;
  const session = await actor({ resource: textAt(entry, "resource") });
  const answer = await send(session, { ...call, url, method: step ? "POST" : "GET" });
  if (!isSuccess(answer)) return replyOf(answer, false, answer.json, describe(answer));
  const state = at(answer.json, "state");
  const told = `${describe(answer)} with the state ${quote(state)}`;
  return { answer, isDone: state === "succeeded", data: answer.json, operation: answer.body, told };
}
