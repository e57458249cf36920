import { misconfigured } from "../../protocol/errors.ts";
import { randomId } from "../../protocol/ids.ts";
import { isObject, toJson } from "../../protocol/json.ts";
import type { Answer, Invocation } from "../actions/invocation.ts";
import { invoke } from "../actions/pipeline.ts";
import { invalidRequest, ProtocolError, SignInLapsed } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { redirect } from "../http/responses.ts";
import { isCrossSite } from "../pages/tickets.ts";
import { extensionsOf } from "../sessions/pass.ts";
import { editionOf } from "../settings/versions.ts";
import { awaitingApproval, awaitingConfirmation, cannotApprove, proposed, scopesMissing, underWay } from "./answers.ts";
import type { ActResult } from "./api.ts";
import { identifyVisitor, type Visit } from "./visitors.ts";

export const WEBSITE_CHANNEL = "website";

type Fields = Iterable<[string, unknown]> | undefined;

/** The website channel. */
export async function act(exchange: Exchange, name: string, given: unknown, fields: Fields): Promise<ActResult> {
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
    isAgents,
  } = visit;
  // A Session was counted when it was identified.
  if (hasOwnLogin && !caller.session)
    await company.limiter.spend(["requestsPerUser", WEBSITE_CHANNEL, caller.account ?? ""]);
  const input = toJson(given);
  if (!isObject(input)) return { status: "refused", code: "invalid_request", message: "The input must be an object." };

  const edition = joined ? editionOf(company.settings, joined.pass.version) : exchange.edition;
  const returnsOperations =
    (company.settings.website?.operations || action.confirm) &&
    (edition.website.returnsOperations || edition.operations.proposeTracked);
  const invocation: Invocation = {
    ...exchange,
    ...{ channel: WEBSITE_CHANNEL, caller, action, grantId: joined?.pass.grantId, confirmsUndeclared: true },
    edition,
    extensions: joined && returnsOperations ? extensionsOf(joined.pass) : new Map(),
    // A person sees the outcome on the page, so each of their requests is a new one.
    requestSalt: isAgents ? undefined : randomId("once"),
    stage: "recorded",
    readInput: () => input,
    readApproval: () => undefined,
  };
  try {
    return await present(exchange, visit, await invoke(invocation), fields);
  } catch (error) {
    if (error instanceof SignInLapsed) {
      const visitor = { ...visit.visitor, account: undefined, scopes: [] };
      return present(exchange, { ...visit, visitor }, { kind: "needs_scopes", scopes: action.scopes }, fields);
    }
    if (!(error instanceof ProtocolError) || error.code !== "invalid_request") throw error;
    return { status: "refused", code: error.code, message: error.message };
  }
}

async function present(
  exchange: Exchange,
  { visitor, joined, isAgents }: Visit,
  answer: Answer,
  fields: Fields,
): Promise<ActResult> {
  const answered = async (response: Response | Promise<Response>): Promise<ActResult> => ({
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
      return joined ? answered(scopesMissing(exchange, visitor, joined, answer.scopes)) : { status: "needs_login" };
    case "needs_approval":
      return answered(
        awaitingApproval(exchange, { sid: joined?.sid ?? "", ref: answer.operation.operation_id }, fields),
      );
    case "tracked":
      return answered(proposed(exchange, answer));
    case "needs_confirmation":
      return answered(isAgents ? awaitingConfirmation(exchange, answer.url) : redirect(answer.url));
    case "needs_extension":
      return answered(cannotApprove(exchange));
    case "unsettled":
      return answered(underWay(exchange));
  }
}
