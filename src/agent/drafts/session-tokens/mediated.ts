import { z } from "zod";
import type { JsonObject } from "../../../protocol/json.ts";
import { SECOND } from "../../../protocol/time.ts";
import type { Profile } from "../../discovery/profile.ts";
import type { Link } from "../../link.ts";
import { OAuthError, Refusal } from "../../oauth/issuer-client.ts";
import { deliver } from "../../sessions/delivery.ts";
import type { Failure, Present } from "../../sessions/presenter.ts";
import type { ApiReply } from "../../sessions/replies.ts";
import type { MediatedStep, Redeemed } from "../../sign-in/format.ts";
import { type MediatedOffer, mediatedOffer } from "../../sign-in/offers.ts";
import { authIn } from "./document.ts";
import type { Rules } from "./grants.ts";
import { TokenPresenter } from "./presenter.ts";
import { findTicket } from "./sessions.ts";
import { signSessionIn } from "./signing-in.ts";

const offer = mediatedOffer.extend({ endpoint: z.url() });

const tokens = z.object({
  access_token: z.string().min(1),
  token_type: z.string().transform((type) => type.toLowerCase() as Lowercase<string>),
  refresh_token: z.string().min(1),
  expires_in: z.number().positive().optional().catch(undefined),
  scope: z.string().optional(),
});

const codeRequired = z.object({
  // It becomes a segment of a path, which dots alone would leave.
  sign_in_id: z
    .string()
    .regex(/[^.]/)
    .refine((id) => id.isWellFormed())
    .optional()
    .catch(undefined),
  code: z.object({ sent_to: z.string() }).optional().catch(undefined),
  expires_at: z.string().catch(""),
});

/** The errors of 4.7 in 0.2, and those of a token endpoint. A password may be too short to find in other words. */
const ERRORS = [
  "invalid_scope",
  "account_mismatch",
  "invalid_session",
  "invalid_request",
  "invalid_grant",
  "access_denied",
  "extension_required",
];

/**
 * 0.1 gives wrong credentials no HTTP status, so a 401 may be about them, and a second copy would be a second attempt.
 * The token is new and needs no remedy, which leaves only a demand for a nonce.
 */
class CredentialsPresenter extends TokenPresenter {
  override async remedy(reply: ApiReply): Promise<boolean> {
    return reply.challenge?.error === "use_dpop_nonce" && !hasStatus(reply) && super.remedy(reply);
  }

  override explain(reply: ApiReply): Failure | undefined {
    return reply.challenge?.error && !hasStatus(reply) ? super.explain(reply) : undefined;
  }
}

function hasStatus({ members }: ApiReply): boolean {
  return ["code_required", "failed", "expired"].some((status) => status === members.status);
}

export function findMediated({ published }: Profile): (MediatedOffer & { endpoint: string }) | undefined {
  return offer.safeParse(authIn(published).mediated).data;
}

/** 4.7: credentials and codes go to the Company's own endpoint, in the Session that they are to sign in. */
export function mediate(link: Link, rules: Rules, step: MediatedStep): Promise<Redeemed> {
  const service = findMediated(link.company)?.endpoint;
  if (!service) throw new OAuthError(`${link.company.domain} no longer offers Mediated Sign-In.`);
  const url = new URL(service);
  if ("code" in step) url.pathname = `${url.pathname.replace(/\/$/, "")}/${encodeURIComponent(step.signInId)}`;
  const body = JSON.stringify("code" in step ? { code: step.code } : step);
  const headers = { "content-type": "application/json", accept: "application/json" };
  const request = { method: "POST", url: url.href, headers, body, service, isTrusted: true };
  const present: Present = (errand) => new CredentialsPresenter(rules, errand, "as_is");
  let refusal: unknown;

  return signSessionIn(link, rules, async ({ token, isNew }) => {
    // Only the Session that began can take a code, so a new one has nothing to try.
    if (refusal && "code" in step) throw refusal;
    if (!isNew) await findTicket(link, { rules, account: "as_is", rejected: token.value });
    const { reply, error, sid = "" } = await deliver(link, request, { repeatable: false, account: "wanted", present });
    if (!reply) throw new OAuthError(error.message);
    if (reply.status >= 300 || reply.members.status !== "complete") {
      refusal = refusalIn(link, reply);
      throw refusal;
    }
    const response = tokens.safeParse(reply.members).data;
    if (!response) throw new OAuthError("The Company completed the sign-in, but gave no valid tokens.");
    return { response, sid };
  });
}

/** 0.1 gives a `status` no HTTP status, so any below 500 will do. None of the Company's own words are passed on. */
function refusalIn(link: Link, { status, members }: ApiReply): OAuthError {
  const message = `Mediated Sign-In at ${link.company.domain} answered ${status}.`;
  if (status >= 500 || status === 429) return new OAuthError(message);
  if (members.status === "code_required") return new Refusal(message, "code_required", awaited(link, members));
  if (members.status === "failed")
    return new Refusal("The Company did not accept the credentials or the code.", "invalid_grant", {});
  if (members.status === "expired" || members.error === "sign_in_not_found")
    return new Refusal(message, "expired_token", {});
  const error = ERRORS.find((known) => known === members.error);
  return error ? new Refusal(`${message} ${error}`, error, {}) : new OAuthError(message);
}

function awaited({ agent }: Link, members: JsonObject): JsonObject {
  const { sign_in_id, code, expires_at } = codeRequired.parse(members);
  const expires_in = (Date.parse(expires_at) - agent.clock()) / SECOND;
  return { ...(sign_in_id && { sign_in_id }), ...code, ...(expires_in > 0 && { expires_in }) };
}
