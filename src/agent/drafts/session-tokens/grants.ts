import type { TokenEndpointResponse } from "oauth4webapi";
import { messageOf } from "../../../protocol/errors.ts";
import { JWT_BEARER_GRANT } from "../../../protocol/grants.ts";
import type { Issuer } from "../../discovery/issuer.ts";
import type { Link } from "../../link.ts";
import { newDpopKey } from "../../oauth/dpop.ts";
import { type Asking, isRefusal, issuerOf, OAuthError, requestTokens } from "../../oauth/issuer-client.ts";
import { currentGrantId, loseGrant } from "../../oauth/tokens.ts";
import { readAccessToken, withGrant } from "../../oauth/vault.ts";
import type { Patience } from "../../sessions/patience.ts";
import { signAssertion } from "./assertions.ts";
import type { Session } from "./vault.ts";

const MAX_TOKENS = 50;
const STILL_SIGNED_IN = "The issuer does not renew this Session signed out.";

/** Where the drafts differ on Session Tokens. */
export interface Rules {
  /** The `aud` of a Session assertion. */
  audience(issuer: Issuer): string;
  /** Whether a token for an MCP server is asked for with a proof. */
  provesForMcp: boolean;
}

/** The token to ask for. */
export interface Order {
  rules: Rules;
  patience?: Patience | undefined;
  resource?: string | undefined;
  isForMcp?: boolean | undefined;
}

/**
 * 4.2 and 4.8: starts a Session or renews its token, signed in if there is a `grantId`. Gives nothing if that sign-in
 * has ended.
 */
export async function obtainToken(
  link: Link,
  order: Order,
  session: Session | undefined,
  grantId: string | undefined,
): Promise<Session | undefined> {
  const { rules, patience, resource, isForMcp } = order;
  const dpopKey = session?.dpopKey ?? (await newDpopKey());
  const isProved = takesProof(order);
  const asking = { patience, dpopKey: isProved ? dpopKey : undefined };
  const parameters = { ...(session && { session_id: session.id }), ...(resource && { resource }) };
  // 4.9: until a revocation has arrived the Company takes the Session for signed in, and 4.2 leaves its answer open.
  const isSignedOutHere = !grantId && !!session?.wasSignedIn;
  const answer = grantId
    ? useAccountToken(link, asking, grantId, parameters)
    : assertUser(link, asking, rules, parameters);
  const response = await answer.catch((error: unknown) => {
    link.trace.refused("token", messageOf(error));
    throw isSignedOutHere && isRefusal(error, "invalid_grant") ? new UnusableSession(STILL_SIGNED_IN) : error;
  });
  if (!response) return undefined;
  if (isSignedOutHere && response.signed_in === true) throw new UnusableSession(STILL_SIGNED_IN);

  const id = sessionIdIn(response, session?.id);
  const token = { ...readAccessToken(response, link.agent.clock(), isProved), resource };
  if (!token.isBound && !isForMcp)
    throw new OAuthError("The issuer gave a Bearer token, which only an MCP server may take.");
  const what = session ? "Renewed the Session Token" : "Started a Session";
  link.trace.ok(
    session ? "token" : "session",
    `${what}${resource ? ` for ${resource}` : ""}, signed ${grantId ? "in" : "out"}`,
  );
  // 4.4: a token stays as it was issued, so those from before a sign-in or sign-out are of no more use.
  const others =
    session && session.grantId === grantId ? session.tokens.filter((held) => held.resource !== resource) : [];
  const wasSignedIn = !!session?.wasSignedIn || !!grantId;
  return { id, dpopKey, wasSignedIn, grantId, tokens: [...others, token].slice(-MAX_TOKENS) };
}

export function takesProof({ rules, isForMcp }: Order): boolean {
  return !isForMcp || rules.provesForMcp;
}

function sessionIdIn({ session_id: given }: TokenEndpointResponse, asked: string | undefined): string {
  const id = given ?? asked;
  if (typeof id !== "string" || id === "") throw new OAuthError("The issuer gave no session_id.");
  if (asked !== undefined && id !== asked)
    throw new UnusableSession("The issuer gave a token for another Session than was asked for.");
  return id;
}

class UnusableSession extends OAuthError {}

/** 4.2: whether the only way on is a new Session. */
export function endsSession(error: unknown): boolean {
  return (
    error instanceof UnusableSession || isRefusal(error, "invalid_session") || isRefusal(error, "account_mismatch")
  );
}

function assertUser(
  link: Link,
  asking: Asking,
  rules: Rules,
  parameters: Record<string, string>,
): Promise<TokenEndpointResponse> {
  const aud = rules.audience(issuerOf(link));
  return requestTokens(link, asking, JWT_BEARER_GRANT, async () => ({
    ...parameters,
    assertion: await signAssertion(link, { aud }),
  }));
}

/** A rotated Account Token is stored before the rest of the response is judged, since the old one may be spent. */
async function useAccountToken(
  link: Link,
  asking: Asking,
  grantId: string,
  parameters: Record<string, string>,
): Promise<TokenEndpointResponse | undefined> {
  let response: TokenEndpointResponse | undefined;
  try {
    await withGrant(
      link,
      grantId,
      async (tokens) => {
        response = await requestTokens(link, asking, "refresh_token", {
          ...parameters,
          refresh_token: tokens.refreshToken,
        });
        return response.refresh_token ? { ...tokens, refreshToken: response.refresh_token } : undefined;
      },
      async () => (await currentGrantId(link)) === grantId,
    );
  } catch (error) {
    if (!isRefusal(error, "invalid_grant")) throw error;
    await loseGrant(link, grantId);
  }
  return response;
}
