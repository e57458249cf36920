import * as oauth from "oauth4webapi";
import { messageOf } from "../../protocol/errors.ts";
import { HOUR } from "../../protocol/time.ts";
import type { RetiredGrant } from "../../storage/agent/grants.ts";
import type { Context } from "../context.ts";
import { wellKnownUrl } from "../discovery/document.ts";
import { discover } from "../discovery/profile.ts";
import { isPeerFailure } from "../failures.ts";
import { type Link, linkTo, openLink } from "../link.ts";
import { listSignIns, type Started } from "../sign-in/records.ts";
import { askIssuer, OAuthError } from "./issuer-client.ts";
import { openTokens, type Tokens, withGrant } from "./vault.ts";

const RETRY_INTERVAL = HOUR;
/** Thirty days' worth. A Company that has been gone for that long is not waited for. */
const MAX_RETRIES = 30 * 24;
const RETRIES_AT_ONCE = 20;

/** 5.5. */
export async function signOut(link: Link): Promise<void> {
  if (!link.visit) await dropSignIns(link.agent, link.appUser, ({ issuer }) => issuer === link.company.identifier);
  await link.agent.store.grants.retireGrant(link.userId, link.agent.clock());
  link.agent.opened.forget(link.userId);
  await revokeRetired(link);
  link.trace.ok("sign_out", "Signed out. The Session goes on without the account");
}

/** The account is out of use before the Company is even looked up, so that an outage there cannot keep a User signed in. */
export async function signOutOf(agent: Context, appUser: string, domain: string): Promise<void> {
  const { host } = wellKnownUrl(domain, agent.network.policy);
  const known = (await agent.store.links.listDomains(appUser)).find((each) => each.domain === host);
  await dropSignIns(agent, appUser, ({ pending }) => pending.company.domain === host);
  if (known) {
    await agent.store.grants.retireGrant(known.user_id, agent.clock());
    agent.opened.forget(known.user_id);
  }
  await signOut(await openLink(agent, appUser, await discover(agent, domain)));
}

/** One that the User approved earlier would otherwise sign them back in when it is next checked. */
async function dropSignIns(agent: Context, appUser: string, isHere: (started: Started) => boolean): Promise<void> {
  for (const { pending } of (await listSignIns(agent, appUser)).filter(isHere)) {
    await agent.store.signIns.takeSignIn(pending.id, agent.clock());
  }
}

/** 4.6. A grant is forgotten only once the Company has confirmed, so that a failed revocation can be made up for. */
export async function revokeRetired(link: Link): Promise<void> {
  const failures: unknown[] = [];
  for (const id of await link.agent.store.grants.listRetired(link.userId)) {
    await revokeGrant(link, id).catch((error: unknown) => failures.push(error));
  }
  if (failures.length > 0) throw failures[0];
}

/** Makes up for revocations that failed, each at most once an hour across all processes. */
export async function retryRevocations(agent: Context): Promise<void> {
  const now = agent.clock();
  const due = await agent.store.grants.claimRetired(now, now + RETRY_INTERVAL, RETRIES_AT_ONCE);
  const retry = (grant: RetiredGrant): Promise<void> =>
    retryRevocation(agent, grant).catch(async (error: unknown) => {
      if (!isPeerFailure(error)) agent.trace.fault(error);
      if (grant.retries >= MAX_RETRIES) await agent.store.grants.forgetGrant(grant.id);
    });
  await Promise.all(due.map(retry));
}

async function retryRevocation(agent: Context, grant: RetiredGrant): Promise<void> {
  const { origin, issuer, appUser } = await openTokens({ agent, userId: grant.user_id }, grant);
  const company = await discover(agent, origin);
  // 3.2: another issuer is another Company, which must not see this token.
  if (company.issuer && company.identifier !== issuer)
    throw new OAuthError(`${company.domain} has another issuer now.`);
  await revokeGrant(linkTo(agent, appUser, grant.user_id, company), grant.id);
}

async function revokeGrant(link: Link, id: string): Promise<void> {
  try {
    await withGrant(link, id, async (tokens) => {
      await revoke(link, tokens);
      await link.agent.store.grants.forgetGrant(id);
      return undefined;
    });
  } catch (error) {
    link.trace.refused("revocation", messageOf(error));
    throw error;
  }
}

async function revoke(link: Link, { refreshToken, clientId }: Tokens): Promise<void> {
  // A Company that has removed its issuer has nowhere to revoke, and honours no token.
  if (!link.company.issuer) return;
  await askIssuer(link, { clientId }, async ({ server, client, authentication, options }) => {
    const hinted = { ...options, additionalParameters: { token_type_hint: "refresh_token" } };
    await oauth.processRevocationResponse(
      await oauth.revocationRequest(server, client, authentication, refreshToken, hinted),
    );
  });
  link.trace.ok("revocation", "Revoked a refresh token");
}
