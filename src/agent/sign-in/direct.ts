import { calculateJwkThumbprint } from "jose";
import * as oauth from "oauth4webapi";
import { misconfigured, PapaverError } from "../../protocol/errors.ts";
import { randomSecret, sha256 } from "../../protocol/ids.ts";
import { printable } from "../../protocol/text.ts";
import { DAY } from "../../protocol/time.ts";
import { parseUrl } from "../../protocol/urls.ts";
import type { Link } from "../link.ts";
import { askIssuer, issuerOf, OAuthError, Refusal } from "../oauth/issuer-client.ts";
import type { PendingSignIn, SignInResult } from "./api.ts";
import { adoptTokens } from "./endings.ts";
import type { TokenRequest } from "./format.ts";
import { commonPart, type DirectSignIn, pendingPart, proofKey, saveSignIn } from "./records.ts";

const LIFETIME = DAY;

/** A sign-in is stored under a hash of its `state`, so that its ID cannot stand in for that. */
export async function signInId(state: string): Promise<string> {
  return `sin_${await sha256(state)}`;
}

/** 4.2. */
export async function startDirect(link: Link, scopes: string[], returnTo: string | undefined): Promise<PendingSignIn> {
  const { agent, trace } = link;
  if (!agent.settings.currentUser) {
    throw misconfigured("Give createAgent a currentUser function, so that the callback can tell who came back.");
  }
  const state = randomSecret("state");
  const id = await signInId(state);
  const started: DirectSignIn = {
    type: "direct",
    ...(await commonPart(link)),
    state,
    verifier: oauth.generateRandomCodeVerifier(),
    returnTo: returnTo === undefined ? undefined : ownUrl(link, returnTo),
    // A `request_uri` expires quickly, so the request is pushed only when the User opens this page of ours.
    pending: {
      type: "direct",
      ...pendingPart(link, id, scopes, agent.clock() + LIFETIME),
      url: `${agent.settings.signInUri}?id=${id}`,
    },
  };
  if (!issuerOf(link).pushed_authorization_request_endpoint)
    started.pending.url = await authorizationUrl(link, started);
  const pending = await saveSignIn(link, started);
  trace.ok("sign_in", `Started Direct Sign-In with PKCE for ${scopes.join(" ")}`, { scopes });
  return pending;
}

function ownUrl({ agent }: Link, path: string): string {
  const url = parseUrl(path, agent.settings.origin);
  if (url?.origin === agent.settings.origin) return url.href;
  throw new PapaverError("invalid_argument", `returnTo must be a path in your own app, not "${printable(path)}".`);
}

/** Where to send the browser. Where the issuer takes pushed requests, this pushes one. */
export async function authorizationUrl(link: Link, started: DirectSignIn): Promise<string> {
  const { authorization_endpoint = "", pushed_authorization_request_endpoint: pushes } = issuerOf(link);
  const { redirectUri } = link.agent.settings;
  const parameters = {
    response_type: "code",
    redirect_uri: redirectUri,
    scope: started.pending.scopes.join(" "),
    state: started.state,
    code_challenge: await sha256(started.verifier),
    code_challenge_method: "S256",
    // The app may send this link to another device, so the page must never be skipped (10.8).
    prompt: "consent",
    // RFC 9449 §10. A pushed request has a proof instead.
    ...(started.isProved && !pushes && { dpop_jkt: await calculateJwkThumbprint(started.dpopKey) }),
  };
  const query = pushes ? { request_uri: await push(link, started, parameters) } : parameters;
  const url = new URL(authorization_endpoint);
  for (const [name, value] of Object.entries({ client_id: started.clientId, ...query }))
    url.searchParams.set(name, value);
  return url.href;
}

/** RFC 9126 §2. */
async function push(link: Link, started: DirectSignIn, parameters: Record<string, string>): Promise<string> {
  const asking = { dpopKey: proofKey(started) };
  const { request_uri } = await askIssuer(link, asking, async ({ server, client, authentication, options }) => {
    const sent = await oauth.pushedAuthorizationRequest(server, client, authentication, parameters, options);
    return oauth.processPushedAuthorizationResponse(server, client, sent);
  });
  link.trace.ok("sign_in", "Pushed the authorization request");
  return request_uri;
}

/** Redeems the code of a redirect. */
export async function redeemCode(link: Link, started: DirectSignIn, query: URLSearchParams): Promise<SignInResult> {
  if (query.getAll("iss").join(" ") !== started.issuer) {
    throw new OAuthError("The answer's iss is not the issuer with which this sign-in began.");
  }
  const error = printable(query.get("error") ?? "", 60);
  if (error) {
    throw new Refusal(`The Company answered ${error}. ${printable(query.get("error_description") ?? "")}`, error, {});
  }

  const { redirectUri } = link.agent.settings;
  const request: TokenRequest = (asking, additionalParameters) =>
    askIssuer(link, asking, async ({ server, client, authentication, options }) => {
      // The sign-in was found by its state.
      const answer = oauth.validateAuthResponse(server, client, query, oauth.skipStateCheck);
      const sent = await oauth.authorizationCodeGrantRequest(
        server,
        client,
        authentication,
        answer,
        redirectUri,
        started.verifier,
        { ...options, additionalParameters },
      );
      return oauth.processAuthorizationCodeResponse(server, client, sent);
    });
  return adoptTokens(link, started, await link.company.dialect.signIns.redeem(link, started, request));
}
