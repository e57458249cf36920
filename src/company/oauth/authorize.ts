import { randomSecret, sha256 } from "../../protocol/ids.ts";
import { after } from "../../protocol/time.ts";
import { parseUrl } from "../../protocol/urls.ts";
import type { AgentIdentity } from "../caller.ts";
import { Parameters, readForm } from "../http/body.ts";
import { ProtocolError } from "../http/errors.ts";
import { type Exchange, refusalFor } from "../http/exchange.ts";
import type { SiteSignIn } from "../options.ts";
import { consentPage, grantedScopes } from "../pages/consent.ts";
import { issueTicket, readTicket } from "../pages/tickets.ts";
import {
  type AuthorizationRequest,
  readAuthorizationRequest,
  readRecipient,
  returnTo,
} from "./authorization-request.ts";
import { oauthError } from "./errors.ts";
import { currentAccount, sendToLogin } from "./login.ts";

/*
 * Direct Sign-In (4.2). Nothing is stored before the customer allows it: the request travels in the URL and then in
 * the form's ticket, so a page can be reloaded, and strangers who open it fill no table.
 */

export function showConsent(exchange: Exchange, signIn: SiteSignIn): Promise<Response> {
  const query = exchange.url.search;
  return withRequest(exchange, query, async ({ client, scopes }) => {
    const account = await currentAccount(exchange, signIn);
    if (!account) return sendToLogin(exchange, signIn);
    exchange.trace.ok("sign_in", `Asked for consent for ${client.identity.domain}`, { scopes });
    const ticket = await issueTicket(exchange, "consent", account, query);
    const action = exchange.company.settings.paths.consent;
    return consentPage(exchange.company.settings, { agent: client.identity, account, scopes, action, ticket });
  });
}

export async function takeConsent(exchange: Exchange, signIn: SiteSignIn): Promise<Response> {
  const { settings, store, clock } = exchange.company;
  const form = await readForm(exchange, "consent");
  const { account, subject: query } = await readTicket(
    exchange,
    "consent",
    await currentAccount(exchange, signIn),
    form,
  );

  return withRequest(exchange, query, async (request) => {
    const { client, redirectUri, codeChallenge } = request;
    const scopes = grantedScopes(form, request.scopes);
    // 4.7: to approve no scope is to decline.
    if (scopes.length === 0) throw oauthError("consent", "access_denied", "The User declined.");

    const code = randomSecret("pac");
    const { clientId, name: clientName } = client.identity;
    const consent = { clientId, clientName, account: account.id, scopes, redirectUri, codeChallenge };
    await store.grants.saveCode(await sha256(code), consent, after(clock(), settings.lifetimes.code));
    exchange.trace.ok("consent", `The customer allowed ${scopes.join(" ")}`, { scopes });
    return returnTo(settings, request, { code });
  });
}

/** Checks an authorization request. Once it is known where errors may go, they are sent there. */
async function withRequest(
  exchange: Exchange,
  query: string,
  proceed: (request: AuthorizationRequest) => Promise<Response>,
): Promise<Response> {
  const { settings, limiter } = exchange.company;
  await limiter.spend(["unverifiedRequests", "page", exchange.source]);
  const parameters = new Parameters(query, "sign_in");
  const recipient = await readRecipient(exchange, parameters);
  try {
    return await proceed(readAuthorizationRequest(settings, recipient, parameters));
  } catch (error) {
    if (!(error instanceof ProtocolError) || error.status !== 400) throw error;
    const { code = "invalid_request", description } = refusalFor(exchange, error);
    return returnTo(settings, recipient, { error: code, error_description: description });
  }
}

/** The Agent whose sign-in sent the browser to the login page with this `next`. */
export async function agentSigningIn(exchange: Exchange, next: string): Promise<AgentIdentity | undefined> {
  const { origin, paths } = exchange.company.settings;
  const url = parseUrl(next, origin);
  if (url?.origin !== origin || url.pathname !== paths.authorize) return undefined;
  try {
    return (await readRecipient(exchange, new Parameters(url.search, "sign_in"))).client.identity;
  } catch (error) {
    if (error instanceof ProtocolError) return undefined;
    throw error;
  }
}
