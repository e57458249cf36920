import { z } from "zod";
import { isRedirect } from "../../net/network.ts";
import { type Alternative, type WireOperation, wireOperation } from "../../protocol/operations.ts";
import { printable } from "../../protocol/text.ts";
import { SECOND } from "../../protocol/time.ts";
import type { Link } from "../link.ts";
import { grantedScopes } from "../oauth/tokens.ts";
import type { CallResult } from "../results.ts";
import type { Delivery, ToolRequest } from "../sessions/delivery.ts";
import type { ApiReply } from "../sessions/replies.ts";

type Result<Status> = Extract<CallResult, { status: Status }>;

/** What a delivery says about the action. */
export type Verdict =
  /** The action's own answer. For an approval it stands however often that was sent (Operations 7). */
  | { kind: "final"; result: Result<"done" | "declined" | "failed"> }
  /** This copy of the request was turned away before it reached the action. It says nothing of any other copy. */
  | { kind: "turned_away"; result: Result<"needs_sign_in" | "failed"> }
  | { kind: "operation"; operation: WireOperation }
  /** No answer that tells. `result` is right for a request that can have had no effect. */
  | { kind: "silence"; result: Result<"failed"> };

/** Errors of the checks that come before those of an approval (7, Operations 6). */
const EARLY_ERRORS = ["invalid_session", "session_ended", "version_unsupported", "extension_required"];
/** Statuses that a proxy or limiter gives without asking the application. */
const EARLY_STATUSES = [307, 308, 401, 405, 407, 408, 413, 421, 425, 429, 431];

const reference = z.discriminatedUnion("type", [
  z.object({ type: z.literal("web"), url: z.string() }),
  z.object({ type: z.literal("openapi"), url: z.string(), operation_id: z.string() }),
  z.object({ type: z.literal("mcp"), url: z.string(), tool: z.string() }),
]);
const decline = z.object({
  reason: z.string().optional().catch(undefined),
  alternative: z
    .object({ instructions: z.string().optional().catch(undefined), references: z.array(z.unknown()).catch([]) })
    .optional()
    .catch(undefined),
});

export async function judge(
  link: Link,
  request: ToolRequest,
  needs: readonly string[],
  delivery: Delivery,
): Promise<Verdict> {
  const { reply, error, retryAfter } = delivery;
  const wait = retryAfter === undefined ? {} : { retryAfterSeconds: Math.ceil(retryAfter / SECOND) };
  if (!reply) {
    const result = { status: "failed", code: error.code, message: error.message, ...wait } as const;
    return { kind: delivery.inDoubt ? "silence" : "turned_away", result };
  }
  const { status, members, challenge } = reply;
  if (status < 300) return { kind: "final", result: { status: "done", result: reply.body } };
  if (challenge) return { kind: "turned_away", result: await signInNeeded(link, request, reply, needs) };

  if (status === 403 && members.error === "approval_declined")
    return { kind: "final", result: readDecline(link, reply) };
  if (status === 403 && members.error === "approval_required") {
    const { data: operation } = wireOperation.safeParse(members.operation);
    if (operation) return { kind: "operation", operation };
    return {
      kind: "turned_away",
      result: failure(reply, "invalid_response", "The Company asks for approval, but gave no valid operation."),
    };
  }

  const result = { ...failure(reply), ...wait };
  if (EARLY_STATUSES.includes(status) || EARLY_ERRORS.includes(result.code)) return { kind: "turned_away", result };
  return { kind: status >= 400 && status < 500 ? "final" : "silence", result };
}

function failure(reply: ApiReply, code?: string, message?: string): Result<"failed"> {
  const { status, body, members } = reply;
  const said = [members.error_description, members.message, members.detail, members.title].find(
    (text) => typeof text === "string",
  );
  const named = [members.error, members.code].find((text) => typeof text === "string" && /^[\w.-]{1,64}$/.test(text));
  const usual = isRedirect(reply)
    ? "The API redirected, and a Session does not follow."
    : `The API answered ${status}.`;
  return {
    status: "failed",
    code: code ?? (named ? String(named) : status === 429 ? "rate_limited" : `http_${status}`),
    message: message ?? (said ? printable(said, 1000) : usual),
    httpStatus: status,
    body: typeof body === "string" ? printable(body, 1000) : body,
  };
}

/** 7. It names all the scopes to ask for, the granted ones too (4.7). */
async function signInNeeded(
  link: Link,
  request: ToolRequest,
  reply: ApiReply,
  needs: readonly string[],
): Promise<Result<"needs_sign_in" | "failed">> {
  const { agent, company, userId, trace } = link;
  if (!request.isTrusted) {
    const message = `Only an API description names ${reply.url.host}, so it gets no token. If it is the Company's, add it to trustedHosts.`;
    return failure(reply, "untrusted_server", message);
  }
  const granted = await grantedScopes(link);
  if (!company.issuer || company.document.auth.disabled) {
    return failure(
      reply,
      "sign_in_unavailable",
      `This needs an account, and ${company.domain} offers Agents no sign-in.`,
    );
  }
  const named = reply.challenge?.scopes ?? [];
  const scopes = [...new Set([...granted, ...(named.length > 0 ? named : needs)])];
  trace.refused("scope", `This needs the User's account, with ${scopes.join(" ") || "any scope"}`, { scopes });
  const { signedOut } = await agent.store.grants.accountState(userId);
  return { status: "needs_sign_in", scopes, signedOut };
}

/** Operations 6, and 9.2 for the references that may be passed on. */
function readDecline({ agent, company }: Link, { members }: ApiReply): Result<"declined"> {
  const { reason, alternative: offered } = decline.parse(members);
  const references = (offered?.references ?? [])
    .flatMap((each) => reference.safeParse(each).data ?? [])
    .filter(({ type, url }) =>
      type === "web"
        ? !agent.network.policy.objection(url)
        : company.document.apis?.some((api) => api.type === type && api.url === url),
    );
  const alternative: Alternative = {
    ...(offered?.instructions && { instructions: offered.instructions }),
    ...(references.length > 0 && { references }),
  };
  return { status: "declined", ...(reason && { reason }), ...(Object.keys(alternative).length > 0 && { alternative }) };
}
