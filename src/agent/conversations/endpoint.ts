import { isObject, type JsonObject } from "../../protocol/json.ts";
import type { Link } from "../link.ts";
import { judge, type Result, type Verdict } from "../operations/verdicts.ts";
import { failed } from "../results.ts";
import { type Delivery, type DeliveryOptions, deliver, type ToolRequest } from "../sessions/delivery.ts";
import type { CompanyAgentInfo, ConversationFailure } from "./api.ts";
import { wireId } from "./wire.ts";

/** What the errors of 8.13 mean for the app. */
const ADVICE: ReadonlyMap<string, string> = new Map([
  ["conversation_not_found", "The Company knows no such conversation of this User and account. Start a new one."],
  ["conversation_closed", "The conversation is closed. Start a new one."],
  ["direct_conversation_open", "The User is talking with the Company directly. Go on here once that is closed."],
  ["request_id_conflict", "This requestId was already used for another request."],
  [
    "version_mismatch",
    "The conversation began in other versions, and the Company does not go on in these. Start a new one.",
  ],
]);

export const NOT_OFFERED: Result<"failed"> = failed(
  "conversations_unavailable",
  "This Company offers no conversation.",
);

/** Why a request was not answered with success. */
export interface Refusal {
  failure: ConversationFailure;
  /** Whether a copy that was sent just now went unanswered. */
  inDoubt: boolean;
  /** Which copies of the request it shows not to be accepted. Missing if nothing was sent. */
  holdsFor?: "last" | "all";
}

/** What came of one request to the endpoint. */
export type Exchange = Pick<Delivery, "signedIn"> &
  ({ members: JsonObject; failure?: undefined } | ({ members?: undefined } & Refusal));

export type Acceptance = Pick<Exchange, "signedIn"> & ({ conversationId: string; failure?: undefined } | Refusal);

/** 8.1: the first entry of our type that we may send to. */
export function findEndpoint({ agent, company }: Link): (CompanyAgentInfo & { endpoint: string }) | undefined {
  return company.document.agent?.protocols.find(
    ({ type, endpoint }) => type === "poppy" && !agent.network.policy.objection(endpoint),
  );
}

/** 8.2. The endpoint is a service (4.5), which may get tokens because `poppy.json` names it. */
export function requestTo(endpoint: string, path: string, query: Record<string, string | undefined> = {}): ToolRequest {
  const url = new URL(endpoint);
  if (path) url.pathname = `${url.pathname.replace(/\/$/, "")}/${path}`;
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, value);
  return { method: "GET", url: url.href, headers: { accept: "application/json" }, service: endpoint, isTrusted: true };
}

/** Every request may be repeated: a read changes nothing, and a `POST` has its ID (8.3). */
export async function exchange(
  link: Link,
  request: ToolRequest,
  options: Partial<DeliveryOptions> = {},
): Promise<Exchange> {
  const delivery = await deliver(link, request, { account: "wanted", ...options, repeatable: true });
  const { reply, signedIn } = delivery;
  if (reply && reply.status < 300) return { members: reply.members, signedIn };
  const verdict = await judge(link, request, [], delivery);
  const result = verdict.kind === "operation" ? undefined : verdict.result;
  const failure =
    result?.status === "failed" || result?.status === "needs_sign_in"
      ? withAdvice(result)
      : failed("invalid_response", "The Company answered as an API would, and not as a conversation.");
  return { failure, inDoubt: delivery.inDoubt, holdsFor: speaksForAll(verdict) ? "all" : "last", signedIn };
}

/**
 * 8.3: a copy that was accepted would have been answered as the first time, but only by the Company itself, and only to
 * the account that has the conversation.
 */
function speaksForAll(verdict: Verdict): boolean {
  return verdict.kind === "final" && !!verdict.ownError && verdict.ownError.error !== "conversation_not_found";
}

/** Sends a request, and gives the conversation that accepted it. Its reply is read apart, so the two are never confused. */
export async function post(
  link: Link,
  target: { conversationId: string; path: string } | undefined,
  body: { id: string } & Record<string, unknown>,
  account: DeliveryOptions["account"] = "wanted",
): Promise<Acceptance> {
  const endpoint = findEndpoint(link)?.endpoint;
  if (!endpoint) return { failure: NOT_OFFERED, inDoubt: false, signedIn: false };
  const failure = findUnsayable(link, target?.path, body.message);
  if (failure) return { failure, inDoubt: false, signedIn: false };
  const written = JSON.stringify(link.company.dialect.conversations.writeRequest(body));
  const request = requestTo(endpoint, target ? `${target.conversationId}/${target.path}` : "");
  const headers = { ...request.headers, "content-type": "application/json" };
  const sent = await exchange(link, { ...request, method: "POST", headers, body: written }, { account });
  if (sent.failure) return sent;
  const { signedIn } = sent;
  const conversationId = target?.conversationId ?? wireId.safeParse(sent.members.conversation_id).data;
  if (conversationId) return { conversationId, signedIn };
  return { failure: failed("invalid_response", "The Company named no conversation."), inDoubt: true, signedIn };
}

/** What the version in use has no way to say. To send something like it would only seem to work. */
function findUnsayable({ company }: Link, path: string | undefined, message: unknown): Result<"failed"> | undefined {
  const { version, conversations } = company.dialect;
  if (path && !conversations.paths.includes(path))
    return failed("not_in_version", `Conversations of version ${version} have no ${path}.`);
  const context = isObject(message) && isObject(message.context) ? message.context : {};
  if (conversations.clearsContext || !Object.values(context).includes(null)) return undefined;
  return failed("not_in_version", `In version ${version}, null does not clear a field of context. Give a new value.`);
}

function withAdvice(failure: ConversationFailure): ConversationFailure {
  return failure.status === "failed" ? { ...failure, message: ADVICE.get(failure.code) ?? failure.message } : failure;
}
