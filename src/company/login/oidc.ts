import { html } from "hono/html";
import * as oauth from "oauth4webapi";
import { randomSecret, sha256 } from "../../protocol/ids.ts";
import { printable } from "../../protocol/text.ts";
import { parseUrl } from "../../protocol/urls.ts";
import type { AgentIdentity } from "../caller.ts";
import { readForm } from "../http/body.ts";
import { Cookie, withCookies } from "../http/cookies.ts";
import { invalidRequest, ProtocolError, Unavailable } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { redirect } from "../http/responses.ts";
import { agentNotice } from "../pages/consent.ts";
import { pageRoute } from "../pages/error.ts";
import { page } from "../pages/layout.ts";
import type { Settings } from "../settings.ts";
import type { Account, OidcSignIn } from "../sign-in-options.ts";
import { type Login, toAccount } from "./login.ts";
import type { Provider } from "./provider.ts";
import { type ProviderTokens, reasonOf, resourceOf, tokensIn } from "./token-requests.ts";

/** Short, because a logout at the provider does not reach us. */
const LOGIN_SECONDS = 15 * 60;
/** A browser drops a cookie of over 4 KB. */
const MAX_NEXT_LENGTH = 2500;
const ATTEMPT = new Cookie("poppy_login_attempt");
const LOGIN = new Cookie("poppy_login");

/** RFC 6749 §4.1.2.1 and OpenID Connect Core §3.1.2.6. Any other error is for the Company to look into. */
const ABOUT_THE_CUSTOMER = [
  "access_denied",
  "account_selection_required",
  "consent_required",
  "interaction_required",
  "login_required",
];

type Options = OidcSignIn["oidc"];

interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
  next: string;
}

/** A login at an OpenID Connect provider. Its state is in sealed cookies, so any replica can finish it. */
export function oidcLogin(provider: Provider, options: Options, { paths }: Settings): Login {
  return {
    current: currentAccount,
    start: showLoginPage,
    end: (exchange) => [LOGIN.line(exchange, "", 0)],
    routes: [
      pageRoute("POST", paths.login, (exchange) => sendToProvider(exchange, provider, options)),
      pageRoute("GET", paths.loginCallback, (exchange) => finishLogin(exchange, provider, options)),
    ],
  };
}

/** A login whose tokens are gone is over, so that the next sign-in fetches new ones. */
async function currentAccount(exchange: Exchange): Promise<Account | undefined> {
  const { keptTokens } = exchange.company;
  const account = await LOGIN.readSealed<Account>(exchange);
  return account && (!keptTokens || (await keptTokens.has(account.id))) ? account : undefined;
}

/** The provider's page knows nothing of the Agent, so one of ours names it first (10.8). */
function showLoginPage({ company: { settings }, url }: Exchange, agent?: AgentIdentity): Promise<Response> {
  return page(settings, {
    title: "Log in",
    body: html`<h1>Log in to ${settings.name}${agent ? html` to connect ${agent.domain}` : ""}</h1>
${agent ? agentNotice(agent) : ""}
<form method="post" action="${settings.paths.login}">
<input type="hidden" name="next" value="${url.pathname + url.search}">
<div class="buttons"><button type="submit" class="primary">Log in</button></div>
</form>`,
  });
}

async function sendToProvider(exchange: Exchange, provider: Provider, options: Options): Promise<Response> {
  const { origin, paths } = exchange.company.settings;
  const next = parseUrl((await readForm(exchange, "sign_in")).required("next"), origin);
  if (!next?.href.startsWith(`${origin}/`) || next.href.length > MAX_NEXT_LENGTH) {
    throw invalidRequest(
      "sign_in",
      `The page to come back to must be on this site, and under ${MAX_NEXT_LENGTH} characters.`,
    );
  }
  const server = await provider.metadata();
  const url = parseUrl(server.authorization_endpoint ?? "");
  if (!url) throw new Unavailable(`The provider ${provider.issuer} lists no authorization_endpoint.`);

  const attempt: Attempt = {
    state: randomSecret("s"),
    nonce: randomSecret("n"),
    verifier: randomSecret("v"),
    next: next.href,
  };
  const scopes = scopesToAsk(server, options);
  const parameters = {
    // OpenID Connect Core §11: without it, the provider ignores offline_access.
    ...(options.keepTokens && scopes.has("offline_access") && { prompt: "consent" }),
    ...options.parameters,
    response_type: "code",
    client_id: options.clientId,
    redirect_uri: origin + paths.loginCallback,
    scope: [...scopes].join(" "),
    state: attempt.state,
    nonce: attempt.nonce,
    code_challenge: await sha256(attempt.verifier),
    code_challenge_method: "S256",
  };
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  return withCookies(redirect(url), await ATTEMPT.sealedLine(exchange, attempt, LOGIN_SECONDS));
}

function scopesToAsk(server: oauth.AuthorizationServer, { scopes, keepTokens }: Options): Set<string> {
  const ifOffered = (...names: string[]): string[] => names.filter((name) => server.scopes_supported?.includes(name));
  return new Set([
    "openid",
    ...(scopes ?? ifOffered("profile", "email")),
    ...(keepTokens ? ifOffered("offline_access") : []),
  ]);
}

async function finishLogin(exchange: Exchange, provider: Provider, options: Options): Promise<Response> {
  const attempt = await ATTEMPT.readSealed<Attempt>(exchange);
  if (!attempt || attempt.state !== exchange.url.searchParams.get("state")) {
    throw invalidRequest("sign_in", "This login was begun in another browser or tab, or took too long.");
  }
  const { claims, tokens } = await redeem(exchange, provider, options, attempt);
  const name = [claims.name, claims.email].find((text) => typeof text === "string");
  const found = options.account ? await options.account(claims) : { id: claims.sub, name };
  const account = toAccount(found, "signIn.oidc.account");
  if (!account) throw new ProtocolError("sign_in", 403, "access_denied", "This login has no account here.");

  if (tokens) await exchange.company.keptTokens?.keep(account.id, tokens, LOGIN_SECONDS);
  const kept = { id: account.id, name: account.name && printable(account.name, 100) };
  return withCookies(
    redirect(attempt.next),
    ATTEMPT.line(exchange, "", 0),
    await LOGIN.sealedLine(exchange, kept, LOGIN_SECONDS),
  );
}

/** The ID token comes straight from the provider over TLS, which vouches for it (OpenID Connect Core §3.1.3.7). */
async function redeem(
  { company, url, trace }: Exchange,
  provider: Provider,
  options: Options,
  attempt: Attempt,
): Promise<{ claims: oauth.IDToken; tokens: ProviderTokens | undefined }> {
  const { origin, paths } = company.settings;
  const { server, client, authentication, how } = await provider.asClient(options.clientId, options.clientSecret);
  try {
    const answer = oauth.validateAuthResponse(server, client, url, attempt.state);
    const redirectUri = origin + paths.loginCallback;
    const askedAt = company.clock();
    const sent = await oauth.authorizationCodeGrantRequest(
      server,
      client,
      authentication,
      answer,
      redirectUri,
      attempt.verifier,
      { ...how, ...resourceOf(options) },
    );
    const tokens = await oauth.processAuthorizationCodeResponse(server, client, sent, {
      expectedNonce: attempt.nonce,
      requireIdToken: true,
      // §3.1.3.7: the browser can take max_age out of the URL, so the answer is held to it.
      ...(options.parameters?.max_age && { maxAge: Number(options.parameters.max_age) }),
    });
    const claims = oauth.getValidatedIdTokenClaims(tokens) as oauth.IDToken;
    return { claims, tokens: options.keepTokens ? tokensIn(tokens, askedAt) : undefined };
  } catch (error) {
    if (error instanceof Unavailable) throw error;
    const wasSentBack = error instanceof oauth.AuthorizationResponseError;
    if (wasSentBack && ABOUT_THE_CUSTOMER.includes(error.error))
      throw new ProtocolError("sign_in", 403, "access_denied", "The login was cancelled or refused.");
    const code = error instanceof oauth.ResponseBodyError ? error.error : undefined;
    const cause = new Error(`The login at ${provider.issuer} failed: ${reasonOf(error)}`);
    if (wasSentBack || code === "invalid_client" || error instanceof oauth.WWWAuthenticateChallengeError)
      trace.fault(cause);
    throw new ProtocolError("sign_in", 400, "invalid_request", "The login could not be confirmed.", { cause });
  }
}
