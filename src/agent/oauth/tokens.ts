import * as oauth from "oauth4webapi";
import { messageOf } from "../../protocol/errors.ts";
import type { Link } from "../link.ts";
import { Patience } from "../sessions/patience.ts";
import { askIssuer, OAuthError } from "./issuer-client.ts";
import { type AccessToken, openTokens, readAccessToken, type Tokens, withGrant } from "./vault.ts";

export type { AccessToken };

/** Read from storage for each request, so that a sign-out in any process stops the very next one. */
async function currentGrant(link: Link): Promise<{ id: string; tokens: Tokens } | undefined> {
  const { grant } = link.company.issuer ? await link.agent.store.grants.accountState(link.userId) : {};
  return grant && { id: grant.id, tokens: await openTokens(link, grant) };
}

export async function grantedScopes(link: Link): Promise<string[]> {
  return (await currentGrant(link))?.tokens.scopes ?? [];
}

/** The User's access token, renewed if it is due or is the one just `rejected`. None means signed out. */
export async function accessToken(link: Link, patience: Patience, rejected?: string): Promise<AccessToken | undefined> {
  const isUsable = ({ value, renewAt }: AccessToken): boolean =>
    value !== rejected && (renewAt ?? Infinity) > link.agent.clock();
  const grant = await currentGrant(link);
  if (!grant || isUsable(grant.tokens.access)) return grant?.tokens.access;
  // Another task may have renewed it while this one waited for its turn.
  const isNeeded = async (): Promise<boolean> => {
    const current = await currentGrant(link);
    return current?.id === grant.id && !isUsable(current.tokens.access);
  };
  const renew = async (tokens: Tokens): Promise<Tokens | undefined> =>
    isUsable(tokens.access) ? undefined : refresh(link, patience, grant.id, tokens);
  await withGrant(link, grant.id, renew, isNeeded);
  return (await currentGrant(link))?.tokens.access;
}

/** 4.4. Only `invalid_grant` ends the sign-in: after any other failure the refresh token may still be good. */
async function refresh(link: Link, patience: Patience, id: string, tokens: Tokens): Promise<Tokens | undefined> {
  const { agent, userId, trace } = link;
  try {
    const response = await askIssuer(link, patience, async ({ server, client, authentication, options }) => {
      const sent = await oauth.refreshTokenGrantRequest(server, client, authentication, tokens.refreshToken, options);
      return oauth.processRefreshTokenResponse(server, client, sent);
    });
    trace.ok("refresh", "Renewed the access token");
    return {
      ...tokens,
      refreshToken: response.refresh_token ?? tokens.refreshToken,
      access: readAccessToken(response, agent.clock()),
    };
  } catch (error) {
    trace.refused("refresh", messageOf(error));
    if (!(error instanceof OAuthError) || error.error !== "invalid_grant") throw error;
    await agent.store.grants.retireGrant(userId, agent.clock(), id);
    await agent.store.grants.forgetGrant(id);
    trace.ok("sign_out", "The Company has ended this sign-in, so the Session goes on signed out");
    return undefined;
  }
}

/** 5.5. */
export async function signOut(link: Link): Promise<void> {
  await link.agent.store.grants.retireGrant(link.userId, link.agent.clock());
  await revokeRetired(link);
  link.trace.ok("sign_out", "Signed out. The Session goes on without the account");
}

/** 4.6. A grant is forgotten only once the Company has confirmed, so that a failed revocation can be made up for. */
export async function revokeRetired(link: Link): Promise<void> {
  const { store, settings } = link.agent;
  const failures: unknown[] = [];
  for (const id of await store.grants.listRetired(link.userId)) {
    await withGrant(link, id, async ({ refreshToken }) => {
      await revoke(link, new Patience(settings.limits), refreshToken);
      await store.grants.forgetGrant(id);
      return undefined;
    }).catch((error: unknown) => {
      link.trace.refused("revocation", messageOf(error));
      failures.push(error);
    });
  }
  if (failures.length > 0) throw failures[0];
}

async function revoke(link: Link, patience: Patience, refreshToken: string): Promise<void> {
  // A Company that has removed its issuer has nowhere to revoke, and honours no token.
  if (!link.company.issuer) return;
  await askIssuer(link, patience, async ({ server, client, authentication, options }) => {
    const hinted = { ...options, additionalParameters: { token_type_hint: "refresh_token" } };
    await oauth.processRevocationResponse(
      await oauth.revocationRequest(server, client, authentication, refreshToken, hinted),
    );
  });
  link.trace.ok("revocation", "Revoked a refresh token");
}
