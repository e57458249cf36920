import type { JWK } from "jose";
import type { TokenEndpointResponse } from "oauth4webapi";
import { isScopeName, parseScopes } from "../../protocol/scopes.ts";
import { after } from "../../protocol/time.ts";
import type { SealedGrant } from "../../storage/agent/grants.ts";
import type { Link } from "../link.ts";
import { sealOf } from "../seals.ts";
import { OAuthError } from "./issuer-client.ts";
import { withLease } from "./leases.ts";

/** An access token is renewed this long before it expires, or half-way if it is shorter-lived. */
const RENEW_BEFORE_SECONDS = 30;

export interface AccessToken {
  value: string;
  /** Whether its `token_type` is DPoP. The issuer decides that for each token (4.5). */
  isBound: boolean;
  /** Null if the issuer did not say: it is then used until it is refused. */
  renewAt: number | null;
}

/** The tokens of one sign-in. They are stored only sealed, and bound to their row and their User. */
export interface Tokens {
  /** Whose they are and where they came from, for a revocation that has to be made up for. */
  appUser: string;
  origin: string;
  issuer: string;
  /** The client that they were issued to. No other can use or revoke them. */
  clientId: string;
  refreshToken: string;
  dpopKey: JWK;
  /** Once a refresh token came with a proof, every refresh needs one by the same key (4.4). */
  isProved: boolean;
  scopes: string[];
  /** The default token. */
  access: AccessToken;
  /** The Session that the default token is for, where a token serves only one. */
  sid?: string | undefined;
  /** Those for one service each. An entry without a value records `invalid_target`. */
  services: ({ resource: string } & (AccessToken | { renewAt: number }))[];
}

export function readAccessToken(
  { access_token: value, token_type, expires_in }: TokenEndpointResponse,
  now: number,
  isProved: boolean,
): AccessToken {
  const isBound = isProved && token_type === "dpop";
  if ((token_type !== "bearer" && !isBound) || !/^[\x21-\x7e]+$/.test(value)) {
    throw new OAuthError("The issuer gave no usable access token.");
  }
  const renewAt =
    expires_in === undefined ? null : after(now, Math.max(expires_in - RENEW_BEFORE_SECONDS, expires_in / 2));
  return { value, isBound, renewAt };
}

/** 4.7: `scope` is left out only if exactly what was asked for was granted. */
export function readScopes({ scope }: TokenEndpointResponse, asked: readonly string[]): string[] {
  return scope === undefined ? [...asked] : parseScopes(scope).filter(isScopeName);
}

export function sealTokens({ agent, userId }: Link, id: string, tokens: Tokens): Promise<string> {
  return agent.keyring.seal(sealOf.grant(id, userId), tokens);
}

export function openTokens(
  { agent, userId }: Pick<Link, "agent" | "userId">,
  { id, sealed }: SealedGrant,
): Promise<Tokens> {
  return agent.keyring.open(sealOf.grant(id, userId), sealed);
}

/**
 * Gives `use` a grant's newest tokens while no other task or process has them, and stores those that it gives back.
 * It is not called if the grant is gone, or if `isNeeded` stops holding while another has them.
 */
export async function withGrant(
  link: Link,
  id: string,
  use: (tokens: Tokens) => Promise<Tokens | undefined>,
  isNeeded = async (): Promise<boolean> => true,
): Promise<void> {
  const { grants } = link.agent.store;
  await withLease(link, {
    take: async (lease, now, until) => ((await isNeeded()) ? grants.leaseGrant(id, lease, now, until) : "gone"),
    async use({ sealed }) {
      const next = await use(await openTokens(link, { id, sealed }));
      return next && sealTokens(link, id, next);
    },
    release: (lease, sealed) => grants.releaseGrant(id, lease, sealed),
  });
}
