import { z } from "zod";
import { isRedirect } from "../../net/network.ts";
import type { Json, JsonObject } from "../../protocol/json.ts";
import { CONFIRMATION_REQUIRED } from "../../protocol/operations.ts";
import { printable } from "../../protocol/text.ts";
import { SECOND } from "../../protocol/time.ts";
import { isWithin, parseUrl } from "../../protocol/urls.ts";
import type { Link } from "../link.ts";
import { grantedScopes } from "../oauth/tokens.ts";
import type { CallResult } from "../results.ts";
import type { Delivery, ToolRequest } from "../sessions/delivery.ts";
import type { ApiReply } from "../sessions/replies.ts";
import { withAlternative } from "../tasks/alternatives.ts";
import type { Operation, Watch } from "./format.ts";

export type Result<Status> = Extract<CallResult, { status: Status }>;

/** What the Company's own record of an operation says of its end. */
export interface Ending {
  /** Its account of all that changed. */
  summary: string | undefined;
  /** Whether work began and was not completed. */
  mayBePartial: boolean;
}

/** What a delivery says about the action. */
export type Verdict =
  /** The answer to this copy of the request. A refusal need not hold for an earlier copy: see `proofs.ts`. */
  | {
      kind: "final";
      result: Result<"done" | "declined" | "needs_approval" | "needs_confirmation" | "failed">;
      /** The members of a refusal that is the application's own, and not that of something in front of it. */
      ownError?: JsonObject;
      /** Whether the work was only accepted. */
      isUnfinished?: boolean;
      /** Set if this is the final state of the operation itself. */
      ending?: Ending;
    }
  /** This copy of the request was turned away before it reached the action. It says nothing of any other copy. */
  | {
      kind: "turned_away";
      result: Result<"needs_sign_in" | "failed">;
      /** Set if that was because the Agent, and not the User, had approved, and no copy was taken. */
      needsUser?: boolean;
    }
  | { kind: "operation"; operation: Operation }
  /** No answer that tells. `result` is right for a request that can have had no effect. */
  | {
      kind: "silence";
      result: Result<"failed">;
      /** The operation, if the Company says that it is under way. */
      watch?: Watch;
    };

/** Errors of the checks that come before those of an approval (7, Operations 6). */
const EARLY_ERRORS = ["invalid_session", "session_ended", "version_unsupported", "extension_required"];
/** Statuses that a proxy or limiter gives without asking the application. */
const EARLY_STATUSES = [307, 308, 401, 405, 407, 408, 413, 421, 425, 429, 431];

const confirmation = z.object({
  confirmation_url: z.string().max(2048),
  expires_at: z.string().refine((time) => !Number.isNaN(Date.parse(time))),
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
  if (status < 300)
    return { kind: "final", result: { status: "done", result: reply.body }, isUnfinished: status === 202 };
  if (challenge) return { kind: "turned_away", result: await signInNeeded(link, request, reply, needs) };

  const asked = status === 403 ? judgeRefusal(link, members, failure(reply)) : undefined;
  if (asked) return asked;

  const result = { ...failure(reply), ...wait };
  if (EARLY_STATUSES.includes(status) || EARLY_ERRORS.includes(result.code)) return { kind: "turned_away", result };
  if (status < 400 || status >= 500) return { kind: "silence", result };
  // A gateway's JSON has a message at most, and what asks for another try is not the last word.
  const isOwn = (codeIn(members) !== undefined || isText(members.operation_id)) && !reply.headers.has("retry-after");
  return { kind: "final", result, ...(isOwn && { ownError: members }) };
}

/** The refusals of Operations 4, 6 and 8.1, which have the same members at an API and at an MCP server. */
export function judgeRefusal(link: Link, members: JsonObject, failed: Result<"failed">): Verdict | undefined {
  const invalid = (message: string): Verdict => ({
    kind: "turned_away",
    result: { ...failed, code: "invalid_response", message },
  });
  if (members.error === "approval_declined")
    return { kind: "final", result: readDecline(link, members), ownError: members };
  if (members.error === "approval_required") {
    const operation = link.company.dialect.operations.read(members.operation);
    return operation
      ? { kind: "operation", operation }
      : invalid("The Company asks for approval, but gave no valid operation.");
  }
  if (members.error !== CONFIRMATION_REQUIRED) return undefined;
  const result = readConfirmation(link, members);
  if (result) return { kind: "final", result, ownError: members };
  // Without the body, which would show a model the URL all the same.
  const message = "The Company asks for a confirmation, but named no page of its own with a time of expiry.";
  return { kind: "turned_away", result: { status: "failed", code: "invalid_response", message } };
}

/** The User will trust that page with their login, so it must be where the Company or its issuer is. */
function readConfirmation(link: Link, members: JsonObject): Result<"needs_confirmation"> | undefined {
  const { agent, company, trace } = link;
  const { data } = confirmation.safeParse(members);
  const url = data && parseUrl(data.confirmation_url);
  if (!url || agent.network.policy.objection(url.href)) return undefined;
  const homes = [company.origin, company.issuer?.issuer ?? company.origin].map((home) => new URL(home).hostname);
  if (!homes.some((home) => isWithin(url.hostname, home))) return undefined;
  trace.ok("confirmation", `The Company wants the User to confirm on its own page, at ${url.host}`);
  return { status: "needs_confirmation", url: url.href, expiresAt: new Date(data.expires_at).toISOString() };
}

function failure(reply: ApiReply, code?: string, message?: string): Result<"failed"> {
  const { status, body, members } = reply;
  const usual = isRedirect(reply)
    ? "The API redirected, and a Session does not follow."
    : `The API answered ${status}.`;
  return {
    status: "failed",
    code: code ?? codeIn(members) ?? (status === 429 ? "rate_limited" : `http_${status}`),
    message: message ?? messageIn(members) ?? usual,
    httpStatus: status,
    body: typeof body === "string" ? printable(body, 1000) : body,
  };
}

export function codeIn({ error, code }: JsonObject): string | undefined {
  return [error, code].filter(isText).find((text) => /^[\w.-]{1,64}$/.test(text));
}

export function messageIn({ error_description, message, detail, title }: JsonObject): string | undefined {
  const said = [error_description, message, detail, title].find(isText);
  return said ? printable(said, 1000) : undefined;
}

function isText(value: Json | undefined): value is string {
  return typeof value === "string";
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
  const purpose = request.method === "GET" ? "read" : "write";
  const wanted = company.dialect.signIns.scopesFor(company, named.length > 0 ? named : needs, purpose);
  const scopes = [...new Set([...granted, ...wanted])];
  trace.refused("scope", `This needs the User's account, with ${scopes.join(" ") || "any scope"}`, { scopes });
  const { signedOut } = await agent.store.grants.accountState(userId);
  return { status: "needs_sign_in", scopes, signedOut };
}

/** Operations 6. */
function readDecline(link: Link, { reason, alternative }: JsonObject): Result<"declined"> {
  return { status: "declined", ...(isText(reason) && reason && { reason }), ...withAlternative(link, alternative) };
}
