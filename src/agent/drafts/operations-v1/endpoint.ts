import { isObject, type JsonObject } from "../../../protocol/json.ts";
import { OPERATIONS } from "../../../protocol/operations.ts";
import { parseRetryAfter } from "../../../protocol/time.ts";
import { requestTo } from "../../conversations/endpoint.ts";
import type { Link } from "../../link.ts";
import type { Attempt } from "../../operations/attempt.ts";
import { judge } from "../../operations/verdicts.ts";
import { failed } from "../../results.ts";
import { deliver } from "../../sessions/delivery.ts";
import { Patience } from "../../sessions/patience.ts";
import type { ApiReply } from "../../sessions/replies.ts";
import { judgeOperation, untold } from "./wire.ts";

export const OPERATIONS_V1 = "1";

/** Between reads, where the Company names no time. */
const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 2000;

export interface Answer extends Attempt {
  /** Whether the verdict is the operation's own state. */
  isState: boolean;
  reply?: ApiReply | undefined;
}

/** 2: it may get tokens because `poppy.json` names it. No URL in an operation is ever requested. */
function findEndpoint({ agent, company }: Link): string | undefined {
  const endpoint = company.document.extensions[OPERATIONS]?.find(({ version }) => version === OPERATIONS_V1)?.endpoint;
  return typeof endpoint === "string" && !agent.network.policy.objection(endpoint) ? endpoint : undefined;
}

/** Reads an operation, or with `action` acts on it. Each of the three requests may be repeated (5.2, 6 and 7). */
export async function ask(
  link: Link,
  operationId: string,
  action?: { path: "confirm" | "cancel"; body: JsonObject },
): Promise<Answer> {
  const endpoint = findEndpoint(link);
  if (!endpoint) {
    const result = failed("extension_required", "The Company lists no usable endpoint for Operations version 1.");
    return { verdict: { kind: "turned_away", result }, inDoubt: false, signedIn: false, isState: false };
  }
  const read = requestTo(endpoint, encodeURIComponent(operationId) + (action ? `/${action.path}` : ""));
  const headers = { ...read.headers, "content-type": "application/json" };
  const request = action ? { ...read, method: "POST", headers, body: JSON.stringify(action.body) } : read;
  // 3.2: the Session that got terms signed out keeps them when it signs in, which the action may need (5.2).
  const delivery = await deliver(link, request, { repeatable: true, account: "wanted" });
  const { reply, inDoubt, signedIn } = delivery;
  const state = reply && stateIn(link, reply, operationId);
  if (state) return { verdict: state, inDoubt, signedIn, reply, isState: true };
  const verdict = await judge(link, request, [], delivery);
  const isSuccess = verdict.kind === "operation" || verdict.result.status === "done";
  return {
    verdict: isSuccess ? untold("The Company's answer is not this operation. Resume this later.") : verdict,
    inDoubt,
    signedIn,
    reply,
    isState: false,
  };
}

/** The operation is the whole of a success, and a member of an error (9). */
function stateIn(link: Link, { status, members }: ApiReply, operationId: string): Attempt["verdict"] | undefined {
  const candidates = status < 300 ? [members, members.operation] : status < 500 ? [members.operation] : [];
  const operation = candidates.find((each) => isObject(each) && each.operation_id === operationId);
  return judgeOperation(link, operation);
}

/** 6: reads an operation that is in progress until it is final, or for as long as one call may wait. */
export async function follow(link: Link, operationId: string, first: Answer): Promise<Answer> {
  const { agent } = link;
  const patience = new Patience(agent.settings.limits);
  let answer = first;
  for (let pause = FIRST_PAUSE; isInProgress(answer); pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    const { reply } = answer;
    const asked = parseRetryAfter(reply?.headers.get("retry-after") ?? null, agent.clock());
    if (!(await patience.wait(asked ?? pause))) {
      // The wait binds a later call too, like that of a Company that is busy.
      if (reply) agent.holds.note(holdKey(link, operationId), { ...reply, status: 503 });
      break;
    }
    const next = await ask(link, operationId);
    // It has been confirmed, so no refusal of a read, and no state but a final one, shows that nothing happened.
    if (!next.isState || next.verdict.kind === "operation") break;
    answer = next;
  }
  return answer;
}

/** Reads an operation, once the time that the Company last asked for has passed. */
export async function readWhenDue(link: Link, operationId: string): Promise<Answer> {
  const { holds, settings } = link.agent;
  if (!(await holds.waitOut(holdKey(link, operationId), new Patience(settings.limits)))) return ask(link, operationId);
  const verdict = untold(
    "The Company was still performing it, and asked us to wait. Resume this later.",
    "in_progress",
  );
  return { verdict, inDoubt: true, signedIn: false, isState: false };
}

function isInProgress({ verdict }: Answer): boolean {
  return verdict.kind === "silence" && !!verdict.watch;
}

function holdKey({ userId }: Link, operationId: string): string {
  return `${userId} operation ${operationId}`;
}
