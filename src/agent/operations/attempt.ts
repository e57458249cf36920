import { APPROVAL_HEADER, serializeApprovalHeader, type WireApproval } from "../../protocol/operations.ts";
import { attemptInConversation } from "../conversations/attempt.ts";
import type { ConversationOffer } from "../conversations/terms.ts";
import type { Link } from "../link.ts";
import { type DeliveryOptions, deliver, type ToolRequest } from "../sessions/delivery.ts";
import { attemptMcp, type McpCall } from "../tools/mcp/call.ts";
import { attemptOnWebsite } from "../website/attempt.ts";
import type { ToolCall } from "./entries.ts";
import type { Watch } from "./format.ts";
import { asSent } from "./statements.ts";
import { judge, type Verdict } from "./verdicts.ts";

/** With `mcp`, the request only names the server: its body and headers depend on the MCP version that is agreed. */
export interface CallRequest extends ToolRequest {
  mcp?: McpCall;
  /** Set for terms that came from the website, whose approval goes to the Operations endpoint. */
  channel?: "website";
  /** Set for terms that came in a message, whose approval is one too. */
  conversation?: ConversationOffer;
}

export interface AttemptOptions extends DeliveryOptions {
  approval?: WireApproval | undefined;
  isRead?: boolean;
  /** Whether an earlier call may have sent the approval. */
  isRetry?: boolean;
  watch?: Watch | undefined;
}

/** What came of sending a call, in the same terms for every type of API. */
export interface Attempt {
  verdict: Verdict;
  /** Whether some copy of the call may have been acted on without our hearing of it. */
  inDoubt: boolean;
  signedIn: boolean;
  /** The sign-in that the last copy was sent under. */
  grantId?: string | undefined;
}

/** Sends a call, or in a version that has a desk for them, its approval alone. */
export async function attempt(link: Link, call: ToolCall, options: AttemptOptions): Promise<Attempt> {
  const { desk } = link.company.dialect.operations;
  const { watch, approval, isRetry = false, isRead = false } = options;
  if (!desk) return sendCall(link, call, options);
  if (watch) return desk.watch(link, watch);
  if (approval) return desk.approve(link, approval, isRetry);
  return desk.review(link, await sendCall(link, call, options), isRead);
}

/** Sends a call through the interface that it was built for, as Operations 6 requires of an approval. */
async function sendCall(link: Link, call: ToolCall, options: AttemptOptions): Promise<Attempt> {
  if (call.request.conversation) return attemptInConversation(link, call.request.conversation, options);
  if (call.request.channel === "website") return attemptOnWebsite(link, call, options);
  if (call.request.mcp) return attemptMcp(link, call, call.request.mcp, options);
  const request = { ...call.request, headers: { ...call.request.headers, ...ownHeaders(link, options) } };
  // Operations 6: the operation's ID identifies an approval's retries. Under one key, a layer in front of the API
  // would refuse a retry, or replay a 503, and the Company would never get to say what became of the operation.
  const delivery = await deliver(link, request, { ...options, freshHeaders: options.approval && newKey });
  const verdict = await judge(link, request, call.scopes, delivery);
  return { verdict, inDoubt: delivery.inDoubt, signedIn: delivery.signedIn, grantId: delivery.grantId };
}

function ownHeaders(link: Link, { approval, isRead }: AttemptOptions): Record<string, string> {
  if (approval) return { [APPROVAL_HEADER]: serializeApprovalHeader(asSent(link, approval)) };
  return isRead ? {} : newKey();
}

/** Every write has one, since an API may require it. */
function newKey(): Record<string, string> {
  return { "idempotency-key": crypto.randomUUID() };
}
