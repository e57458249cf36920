import * as oauth from "oauth4webapi";
import { hasCode, misconfigured, PapaverError } from "../../protocol/errors.ts";
import { randomId, randomSecret, sha256 } from "../../protocol/ids.ts";
import { isScopeName } from "../../protocol/scopes.ts";
import { printable } from "../../protocol/text.ts";
import { HOUR } from "../../protocol/time.ts";
import { parseUrl } from "../../protocol/urls.ts";
import type { PendingSignIn, SignInOptions } from "../api.ts";
import type { Profile } from "../discovery/profile.ts";
import type { Link } from "../link.ts";
import { Patience } from "../sessions/patience.ts";
import { askIssuer, OAuthError } from "./issuer-client.ts";
import { grantedScopes, revokeRetired } from "./tokens.ts";
import { readAccessToken, readScopes, sealTokens } from "./vault.ts";

const SIGN_IN_LIFETIME = 24 * HOUR;

/** What is kept, sealed, between the link and the callback. */
export interface StartedSignIn {
  /** The Company's origin, to discover it again in whichever process gets the callback. */
  origin: string;
  issuer: string;
  scopes: string[];
  verifier: string;
  returnTo: string | undefined;
}

/** 3.2. */
export function directSignInEndpoint({ document, issuer }: Profile): string | undefined {
  const isOffered = !document.auth.disabled && issuer?.grant_types_supported.includes("authorization_code");
  return isOffered ? issuer?.authorization_endpoint : undefined;
}

/** A sign-in is stored under a hash of its `state`, so that its ID opens nothing. */
export async function signInId(state: string): Promise<string> {
  return `sin_${await sha256(state)}`;
}

/** 4.2. */
export async function startSignIn(link: Link, options: SignInOptions): Promise<PendingSignIn> {
  const { agent, company, appUser, trace } = link;
  const { clientId, redirectUri, currentUser } = agent.settings;
  const endpoint = directSignInEndpoint(company);
  if (!endpoint) throw new PapaverError("sign_in_unavailable", `${company.domain} offers Agents no Direct Sign-In.`);
  if (!currentUser)
    throw misconfigured("Give createAgent a currentUser function, so that the callback can tell who came back.");

  const scopes = await scopesToAsk(link, options.scopes);
  const returnTo = options.returnTo === undefined ? undefined : ownUrl(link, options.returnTo);
  const [state, verifier] = [randomSecret("state"), oauth.generateRandomCodeVerifier()];
  const parameters = {
    response_type: "code",
    client_id: clientId,
    redirect_uri: redirectUri,
    scope: scopes.join(" "),
    state,
    code_challenge: await sha256(verifier),
    code_challenge_method: "S256",
    // The app may send this link to another device, so the page must never be skipped (10.8).
    prompt: "consent",
  };
  const url = new URL(endpoint);
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);

  const id = await signInId(state);
  const expiresAt = agent.clock() + SIGN_IN_LIFETIME;
  const started: StartedSignIn = { origin: company.origin, issuer: company.identifier, scopes, verifier, returnTo };
  const sealed = await agent.keyring.seal(`sign-in ${id} of ${appUser}`, started);
  await agent.store.signIns.saveSignIn({ id, app_user: appUser, sealed, expires_at: expiresAt });
  trace.ok("sign_in", `Started Direct Sign-In with PKCE for ${scopes.join(" ")}`, { scopes });
  return { id, url: url.href, scopes, expiresAt: new Date(expiresAt).toISOString() };
}

async function scopesToAsk(link: Link, asked: readonly string[]): Promise<string[]> {
  if (
    !Array.isArray(asked) ||
    asked.length === 0 ||
    !asked.every((scope) => typeof scope === "string" && isScopeName(scope))
  ) {
    throw new PapaverError(
      "invalid_argument",
      'scopes must be a list of one or more scope names, such as ["orders:read"].',
    );
  }
  return [...new Set([...(await grantedScopes(link)), ...asked])];
}

function ownUrl({ agent }: Link, path: string): string {
  const url = parseUrl(path, agent.settings.origin);
  if (url?.origin === agent.settings.origin) return url.href;
  throw new PapaverError("invalid_argument", `returnTo must be a path in your own app, not "${printable(path)}".`);
}

/** Redeems the code of a redirect. Until that has worked, the tokens in use are left alone (4.7). */
export async function finishSignIn(
  link: Link,
  started: StartedSignIn,
  query: URLSearchParams,
): Promise<"done" | "declined"> {
  const { agent, company, trace } = link;
  if (company.identifier !== started.issuer) throw new OAuthError("The Company changed its issuer during the sign-in.");
  if (query.getAll("iss").join(" ") !== started.issuer) {
    throw new OAuthError("The answer's iss is not the issuer with which this sign-in began.");
  }
  const error = query.get("error");
  if (error === "access_denied") return "declined";
  if (error)
    throw new OAuthError(
      `The Company answered ${printable(error, 60)}. ${printable(query.get("error_description") ?? "")}`,
      error,
    );

  const response = await askIssuer(
    link,
    new Patience(agent.settings.limits),
    async ({ server, client, authentication, options }) => {
      // The sign-in was found by its state.
      const answer = oauth.validateAuthResponse(server, client, query, oauth.skipStateCheck);
      const { redirectUri } = agent.settings;
      const sent = await oauth.authorizationCodeGrantRequest(
        server,
        client,
        authentication,
        answer,
        redirectUri,
        started.verifier,
        options,
      );
      return oauth.processAuthorizationCodeResponse(server, client, sent);
    },
  );
  const scopes = await adoptTokens(link, response, started.scopes);
  trace.ok("code", `Exchanged the code for tokens, with ${scopes.join(" ")}`, { scopes });
  return "done";
}

/** Puts a sign-in's tokens in use, and gives the scopes that were granted. */
async function adoptTokens(
  link: Link,
  response: oauth.TokenEndpointResponse,
  asked: readonly string[],
): Promise<string[]> {
  const { agent, userId } = link;
  const { grants, links } = agent.store;
  if (!response.refresh_token)
    throw new OAuthError("The issuer gave no refresh token, which every sign-in must (4.7).");
  const scopes = readScopes(response, asked);
  const tokens = { refreshToken: response.refresh_token, scopes, access: readAccessToken(response, agent.clock()) };

  // 5.4: after a sign-out this may be another account, which should not share a Session with the last.
  if ((await grants.accountState(userId)).signedOut) await links.dropSessions(userId);
  const id = randomId("grt");
  await grants.adoptGrant(userId, { id, sealed: await sealTokens(link, id, tokens) });
  // The sign-in stands even if the replaced token cannot be revoked now. The next sign-out tries again.
  await revokeRetired(link).catch((error: unknown) => hasCode(error, "oauth_error") || link.trace.fault(error));
  return scopes;
}
