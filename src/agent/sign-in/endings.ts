import { hasCode, type PapaverError } from "../../protocol/errors.ts";
import { randomId } from "../../protocol/ids.ts";
import { DAY, MINUTE } from "../../protocol/time.ts";
import type { Step } from "../../protocol/trace.ts";
import type { SealedGrant } from "../../storage/agent/grants.ts";
import type { Context } from "../context.ts";
import { isPeerFailure } from "../failures.ts";
import type { Link } from "../link.ts";
import { OAuthError, Refusal } from "../oauth/issuer-client.ts";
import { revokeRetired } from "../oauth/sign-out.ts";
import { isSignedIn } from "../oauth/tokens.ts";
import { readAccessToken, readScopes, sealTokens } from "../oauth/vault.ts";
import type { SignInResult } from "./api.ts";
import type { Redeemed } from "./format.ts";
import { type Started, sealSignIn } from "./records.ts";

/** If the task that took a sign-in dies, it reads as expired after this. */
const TIME_TO_FINISH = 10 * MINUTE;
const KEEP_RESULT = DAY;

const STEPS: Record<Started["type"], Step> = { direct: "code", device: "device", mediated: "mediated" };

/** Enough to end a sign-in when its Company cannot be discovered. */
export type Owner = Pick<Link, "agent" | "appUser" | "trace">;

/** Of any number of tasks, one gets `true`, and must then record a result. */
export function takeSignIn({ store, clock }: Context, { pending }: Started): Promise<boolean> {
  return store.signIns.takeSignIn(pending.id, clock() + TIME_TO_FINISH);
}

export async function recordResult(owner: Owner, started: Started, result: SignInResult): Promise<void> {
  const { agent, appUser, trace } = owner;
  const { id } = started.pending;
  const sealed = await sealSignIn(agent, id, appUser, { type: "ended", issuer: started.issuer, result });
  await agent.store.signIns.endSignIn(id, sealed, agent.clock() + KEEP_RESULT);
  const step = STEPS[started.type];
  if (result.status === "done")
    trace.ok(step, `Got tokens, with ${result.scopes.join(" ")}`, { scopes: result.scopes });
  else if (result.status === "declined") trace.refused("consent", "The sign-in was declined");
  else trace.refused(step, result.status === "failed" ? result.message : "The sign-in has expired");
}

/** Ends a sign-in without tokens, unless another task has ended it. */
export async function endSignIn(owner: Owner, started: Started, result: SignInResult): Promise<boolean> {
  const isTaken = await takeSignIn(owner.agent, started);
  if (isTaken) await recordResult(owner, started, result);
  return isTaken;
}

export function resultFor(error: PapaverError): SignInResult {
  const code = error instanceof Refusal ? error.error : error.code;
  if (code === "access_denied") return { status: "declined" };
  return code === "expired_token" ? { status: "expired" } : { status: "failed", code, message: error.message };
}

/** Puts the tokens of a sign-in that was taken in use. Until then, those in use are left alone (4.7). */
export async function adoptTokens(link: Link, started: Started, redeemed: Redeemed): Promise<SignInResult> {
  const { grants, links, approvals } = link.agent.store;
  const grant = await sealGrant(link, started, redeemed);
  const before = await grants.accountState(link.userId);
  // 5.4: after a sign-out this may be another account, which should not share a Session with the last, nor be
  // spent from on instructions that were given for the last. The same holds after a sign-in of another client, or
  // one in a Session that was not tied to the account.
  if (before.signedOut || (before.grant && (redeemed.mayBeOtherAccount || !(await isSignedIn(link))))) {
    await links.dropOtherSessions(link.userId, redeemed.sid);
    await approvals.instructions.withdrawAll(link.userId);
  }
  await grants.adoptGrant(link.userId, grant);
  await tryRevoking(link);
  return { status: "done", scopes: readScopes(redeemed.response, started.pending.scopes) };
}

/** Ends a sign-in with its tokens. If it was rejected while they were on their way, they are revoked instead. */
export async function endWithTokens(link: Link, started: Started, redeemed: Redeemed): Promise<void> {
  const isTaken = await takeSignIn(link.agent, started);
  try {
    if (isTaken) return await recordResult(link, started, await adoptTokens(link, started, redeemed));
    await link.agent.store.grants.addRetired(link.userId, await sealGrant(link, started, redeemed));
    await tryRevoking(link);
  } catch (error) {
    if (!isPeerFailure(error)) throw error;
    if (isTaken) await recordResult(link, started, resultFor(error));
  }
}

async function sealGrant(link: Link, started: Started, { response, isProved, sid }: Redeemed): Promise<SealedGrant> {
  const { refresh_token: refreshToken } = response;
  if (!refreshToken) throw new OAuthError("The issuer gave no refresh token, which every sign-in must (4.7).");
  const { origin, issuer, clientId, dpopKey, pending } = started;
  const id = randomId("grt");
  const sealed = await sealTokens(link, id, {
    appUser: link.appUser,
    origin,
    issuer,
    clientId,
    refreshToken,
    dpopKey,
    isProved,
    scopes: readScopes(response, pending.scopes),
    access: readAccessToken(response, link.agent.clock(), isProved),
    sid,
    services: [],
  });
  return { id, sealed };
}

/** A sign-in stands even if a token that it replaces cannot be revoked now. `maintain` tries again. */
async function tryRevoking(link: Link): Promise<void> {
  await revokeRetired(link).catch((error: unknown) => hasCode(error, "oauth_error") || link.trace.fault(error));
}
