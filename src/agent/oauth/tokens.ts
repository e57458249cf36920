import type { JWK } from "jose";
import { messageOf } from "../../protocol/errors.ts";
import { HOUR } from "../../protocol/time.ts";
import { clientIdAt } from "../identity/client.ts";
import type { Link } from "../link.ts";
import type { Patience } from "../sessions/patience.ts";
import { takesDpop } from "./dpop.ts";
import { isRefusal, requestTokens } from "./issuer-client.ts";
import { type AccessToken, openTokens, readAccessToken, type Tokens, withGrant } from "./vault.ts";

const MAX_SERVICES = 50;
/** A Company may come to offer a service that it withheld (4.5). */
const ASK_AGAIN_AFTER = HOUR;

/** What signs a request in. */
export interface Credential {
  token: string;
  /** The sign-in that it comes from. */
  grantId: string;
  /** The key to prove, if the token is bound to it. */
  dpopKey: JWK | undefined;
}

export interface TokenNeed {
  /** That of a service with tokens of its own. None means the default token. */
  resource: string | undefined;
  /** A token that the service has just refused. */
  rejected: string | undefined;
}

export interface Grant {
  id: string;
  /** Shared with other tasks. */
  tokens: Readonly<Tokens>;
}

/** Read from storage for each request, so that a sign-out in any process stops the very next one. */
export async function currentGrant(link: Link): Promise<Grant | undefined> {
  // 5.1: an anonymous User ID never goes with a token.
  if (!link.company.issuer || link.visit) return undefined;
  const { store, opened } = link.agent;
  const { grant } = await store.grants.accountState(link.userId);
  if (!grant) return void opened.forget(link.userId);
  const tokens = opened.find(link.userId, grant) ?? opened.keep(link.userId, grant, await openTokens(link, grant));
  return tokens.clientId === clientIdAt(link) ? { id: grant.id, tokens } : undefined;
}

export async function isSignedIn(link: Link): Promise<boolean> {
  return !!(await currentGrant(link));
}

/** Names the sign-in in use, or null for none. Each has its own ID, since any new one may be to another account. */
export async function currentGrantId(link: Link): Promise<string | null> {
  return (await currentGrant(link))?.id ?? null;
}

export async function grantedScopes(link: Link): Promise<string[]> {
  return [...((await currentGrant(link))?.tokens.scopes ?? [])];
}

/**
 * The User's access token for a service, renewed if it is due. None means signed out, and `"withheld"` that the
 * issuer gives none for that service.
 */
export async function findCredential(
  link: Link,
  patience: Patience,
  need: TokenNeed,
): Promise<Credential | "withheld" | undefined> {
  const grant = await currentGrant(link);
  if (!grant) return undefined;
  if (!isDue(link, grant.tokens, need)) return credentialIn(grant, need);

  // Another task may have renewed it while this one waited for its turn.
  const isNeeded = async (): Promise<boolean> => {
    const current = await currentGrant(link);
    return current?.id === grant.id && isDue(link, current.tokens, need);
  };
  const renew = async (tokens: Tokens): Promise<Tokens | undefined> =>
    isDue(link, tokens, need) ? refresh(link, patience, grant.id, tokens, need.resource) : undefined;
  await withGrant(link, grant.id, renew, isNeeded);
  const renewed = await currentGrant(link);
  if (renewed && renewed.id !== grant.id) return findCredential(link, patience, need);
  return renewed && credentialIn(renewed, need);
}

/** 4.5: a token is used only at the service that it was asked for. */
function heldFor(tokens: Tokens, resource: string | undefined): AccessToken | Tokens["services"][number] | undefined {
  return resource === undefined ? tokens.access : tokens.services.find((held) => held.resource === resource);
}

function isDue({ agent }: Link, tokens: Tokens, { resource, rejected }: TokenNeed): boolean {
  const held = heldFor(tokens, resource);
  return !held || ("value" in held && held.value === rejected) || (held.renewAt ?? Infinity) <= agent.clock();
}

function credentialIn({ id, tokens }: Grant, { resource }: TokenNeed): Credential | "withheld" | undefined {
  const held = heldFor(tokens, resource);
  if (!held) return undefined;
  return "value" in held
    ? { token: held.value, grantId: id, dpopKey: held.isBound ? tokens.dpopKey : undefined }
    : "withheld";
}

/** 4.4. Only `invalid_grant` ends the sign-in: after any other failure the refresh token may still be good. */
async function refresh(
  link: Link,
  patience: Patience,
  id: string,
  tokens: Tokens,
  resource: string | undefined,
): Promise<Tokens | undefined> {
  const { agent, trace } = link;
  const isProved = tokens.isProved || takesDpop(link);
  const parameters = { refresh_token: tokens.refreshToken, ...(resource && { resource }) };
  try {
    const asking = { patience, dpopKey: isProved ? tokens.dpopKey : undefined };
    const response = await requestTokens(link, asking, "refresh_token", parameters);
    const access = readAccessToken(response, agent.clock(), isProved);
    // The response's `scope` is that of this one token, and leaves the grant's as it was.
    const next = { ...tokens, isProved, refreshToken: response.refresh_token ?? tokens.refreshToken };
    if (resource) trace.ok("token", `Got a token for ${resource} alone`, { resource });
    else trace.ok("refresh", "Renewed the access token");
    return resource ? withService(next, { resource, ...access }) : { ...next, access };
  } catch (error) {
    trace.refused("refresh", messageOf(error));
    if (resource && isRefusal(error, "invalid_target")) {
      return withService(tokens, { resource, renewAt: agent.clock() + ASK_AGAIN_AFTER });
    }
    if (!isRefusal(error, "invalid_grant")) throw error;
    await loseGrant(link, id);
    return undefined;
  }
}

/** After `invalid_grant`. There is nothing left to revoke. */
export async function loseGrant({ agent, userId, trace }: Link, id: string): Promise<void> {
  await agent.store.grants.retireGrant(userId, agent.clock(), id);
  await agent.store.grants.forgetGrant(id);
  agent.opened.forget(userId);
  trace.ok("sign_out", "The Company has ended this sign-in, so the Session goes on signed out");
}

function withService(tokens: Tokens, held: Tokens["services"][number]): Tokens {
  const others = tokens.services.filter(({ resource }) => resource !== held.resource);
  return { ...tokens, services: [...others, held].slice(-MAX_SERVICES) };
}
