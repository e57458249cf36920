import { misconfigured } from "../../protocol/errors.ts";
import { randomId } from "../../protocol/ids.ts";
import { isObject, type JsonObject, toJson } from "../../protocol/json.ts";
import type { WireApproval } from "../../protocol/operations.ts";
import type { Answer, Invocation } from "../actions/invocation.ts";
import { invoke } from "../actions/pipeline.ts";
import { invalidRequest, ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { redirect } from "../http/responses.ts";
import { ownerOf } from "../operations/approval.ts";
import { asksTheSame } from "../operations/revisions.ts";
import { isCrossSite } from "../pages/tickets.ts";
import { extensionsOf } from "../sessions/pass.ts";
import { awaitingApproval, awaitingConfirmation, cannotApprove, scopesMissing, underWay } from "./answers.ts";
import type { Acted } from "./api.ts";
import { identifyVisitor, type Visit } from "./visitors.ts";

export const WEBSITE_CHANNEL = "website";
const MAX_TRIES = 5;

type Fields = Iterable<[string, unknown]> | undefined;

/** The website channel. */
export async function act(exchange: Exchange, name: string, given: unknown, fields: Fields): Promise<Acted> {
  const { company, request } = exchange;
  const action = company.settings.actions.get(name);
  if (!action) throw misconfigured(`act() names the action "${name}". Add it to the option actions.`);
  if (action.method !== "GET" && (isCrossSite(exchange) || ["GET", "HEAD"].includes(request.method))) {
    throw invalidRequest("page", "A change must be posted from this site.", 403);
  }
  const visit = await identifyVisitor(exchange);
  const {
    visitor: { hasOwnLogin, ...caller },
    joined,
  } = visit;
  const input = toJson(given);
  if (!isObject(input)) return { status: "refused", code: "invalid_request", message: "The input must be an object." };

  const invocation: Invocation = {
    ...exchange,
    ...{ channel: WEBSITE_CHANNEL, caller, action, grantId: joined?.pass.grantId, confirmsUndeclared: true },
    extensions: joined && company.settings.website?.operations ? extensionsOf(joined.pass) : new Map(),
    // A person sees the outcome on the page, so each of their requests is a new one.
    requestSalt: hasOwnLogin ? randomId("once") : undefined,
    readInput: () => input,
    readApproval: () => undefined,
  };
  try {
    return await present(exchange, visit, await invokeWithRecorded(invocation, input), fields);
  } catch (error) {
    if (!(error instanceof ProtocolError) || error.code !== "invalid_request") throw error;
    return { status: "refused", code: error.code, message: error.message };
  }
}

/** Operations 6: as if the request carried the oldest recorded approval that fits it. One that no longer holds is passed over. */
async function invokeWithRecorded(invocation: Invocation, input: JsonObject): Promise<Answer> {
  const { company, action, extensions } = invocation;
  const recorded =
    action.propose && extensions.size > 0
      ? await company.store.operations.listRecorded(ownerOf(invocation), action.name, company.clock())
      : [];
  const approvals = recorded.flatMap(({ revision, approval }): WireApproval[] =>
    approval && asksTheSame(revision, { input }) ? [approval] : [],
  );
  let answer: Answer | undefined;
  for (const approval of approvals.slice(0, MAX_TRIES)) {
    answer = await invoke({ ...invocation, stage: "recorded", readApproval: () => approval });
    if (answer.kind !== "needs_approval") break;
  }
  return answer ?? invoke(invocation);
}

async function present(exchange: Exchange, { visitor, joined }: Visit, answer: Answer, fields: Fields): Promise<Acted> {
  const answered = async (response: Response | Promise<Response>): Promise<Acted> => ({
    status: "answered",
    response: await response,
  });
  switch (answer.kind) {
    case "done":
      return { status: "done", result: answer.result ?? null };
    case "refused":
      return { status: "refused", code: answer.code, message: answer.message };
    case "declined":
      return { status: "refused", code: "approval_declined", message: answer.reason ?? "The Company declined this." };
    case "needs_scopes":
      return joined ? answered(scopesMissing(exchange, visitor, answer.scopes)) : { status: "needs_login" };
    case "needs_approval":
      return answered(
        awaitingApproval(exchange, { sid: joined?.sid ?? "", ref: answer.operation.operation_id }, fields),
      );
    case "needs_confirmation":
      return answered(visitor.hasOwnLogin ? redirect(answer.url) : awaitingConfirmation(exchange, answer.url));
    case "needs_extension":
      return answered(cannotApprove(exchange));
    case "unsettled":
      return answered(underWay(exchange));
  }
}
