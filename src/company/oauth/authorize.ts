import { randomSecret, sha256 } from "../../protocol/ids.ts";
import { after } from "../../protocol/time.ts";
import { isLoopbackRedirect, isWithin } from "../../protocol/urls.ts";
import { describeDestination } from "../clients/metadata.ts";
import { isRegistered } from "../clients/registration.ts";
import { readForm } from "../http/body.ts";
import { invalidRequest, ProtocolError } from "../http/errors.ts";
import { type Exchange, refusalFor } from "../http/exchange.ts";
import type { Login } from "../login/login.ts";
import { consentPage, grantedScopes } from "../pages/consent.ts";
import { issueTicket, readTicket } from "../pages/tickets.ts";
import {
  type AuthorizationRequest,
  type Recipient,
  readAuthorizationRequest,
  readRecipient,
  returnTo,
} from "./authorization-request.ts";
import { oauthError } from "./errors.ts";
import { resolveRequest } from "./pushed-requests.ts";

/*
 * Direct Sign-In (4.2). Unless it was pushed, nothing is stored before the customer allows it: the request travels in
 * the URL and then in the form's ticket, so a page can be reloaded, and strangers who open it fill no table.
 */

export function showConsent(exchange: Exchange, login: Login): Promise<Response> {
  const { settings } = exchange.company;
  const query = exchange.url.search;
  return withRequest(exchange, query, async ({ agent, scopes, redirectUri }) => {
    const account = await login.current(exchange);
    if (!account) return login.start(exchange, agent);
    exchange.trace = exchange.trace.about({ signIn: { clientId: agent.clientId, account: account.id } });
    exchange.trace.ok("sign_in", `Asked for consent for ${agent.domain}`, { scopes });
    const ticket = await issueTicket(exchange, "consent", account, query);
    const destination = describeDestination(redirectUri);
    return consentPage(exchange, { agent, account, scopes, destination, action: settings.paths.consent, ticket });
  });
}

export async function takeConsent(exchange: Exchange, login: Login): Promise<Response> {
  const { settings, store, clock } = exchange.company;
  const form = await readForm(exchange, "consent");
  const { account, subject: query } = await readTicket(exchange, "consent", await login.current(exchange), form);

  return withRequest(exchange, query, async (request, pushed) => {
    const { agent, redirectUri, codeChallenge, resources, jkt } = request;
    exchange.trace = exchange.trace.about({ signIn: { clientId: agent.clientId, account: account.id } });
    const scopes = grantedScopes(settings, form, request.scopes);
    // A pushed request is answered once, whatever the answer (RFC 9126 §4).
    if (pushed && !(await store.signIns.decideSignIn(pushed, undefined, clock()))) {
      throw new ProtocolError("consent", 409, "invalid_request_uri", "This sign-in has been answered already.");
    }
    // 4.7: to approve no scope is to decline.
    if (scopes.length === 0) throw oauthError("consent", "access_denied", "The User declined.");

    const code = randomSecret("pac");
    const allowed = { clientId: agent.clientId, clientName: agent.name, account: account.id, scopes, resources, jkt };
    await store.grants.saveCode(
      await sha256(code),
      { ...allowed, redirectUri, codeChallenge },
      after(clock(), settings.lifetimes.code),
    );
    exchange.trace.ok("consent", `The customer allowed ${scopes.join(" ")}`, { scopes });
    return returnTo(settings, request, { code });
  });
}

/** Checks an authorization request. Once it is known where errors may go, they are sent there. */
async function withRequest(
  exchange: Exchange,
  query: string,
  proceed: (request: AuthorizationRequest, pushed: string | undefined) => Promise<Response>,
): Promise<Response> {
  const { settings } = exchange.company;
  const { parameters, pushed } = await resolveRequest(exchange, query);
  const recipient = await readRecipient(exchange, parameters);
  try {
    // Ordinary MCP clients cannot push, and theirs would prove nothing.
    if (settings.auth.requirePar && !pushed && recipient.client.authMethod !== "none") {
      throw invalidRequest("sign_in", "Push the request to the pushed_authorization_request_endpoint first.");
    }
    return await proceed(await readAuthorizationRequest(exchange, recipient, parameters), pushed);
  } catch (error) {
    if (!(error instanceof ProtocolError) || error.status !== 400) throw error;
    if (error.code !== "access_denied" && !isAccountable(recipient)) throw error;
    const { code = "invalid_request", description } = refusalFor(exchange, error);
    return returnTo(settings, recipient, { error: code, error_description: description });
  }
}

/** RFC 9700 §4.11.2: anyone can make a client name any site, so only its own domain gets a browser without a click. */
function isAccountable({ client: { identity }, redirectUri }: Recipient): boolean {
  if (isLoopbackRedirect(redirectUri)) return true;
  return (
    !isRegistered(identity.clientId) && isWithin(new URL(redirectUri).hostname, new URL(identity.clientId).hostname)
  );
}
