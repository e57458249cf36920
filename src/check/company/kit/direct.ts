import { nameOf } from "../../../net/network.ts";
import { randomId, randomSecret, sha256 } from "../../../protocol/ids.ts";
import { at, quote, textAt } from "../../values.ts";
import { demand, fail, skip } from "../../verdicts.ts";
import { type Answer, expectSuccess } from "./answers.ts";
import { type Applicant, applicantIn, sessionIdOf } from "./applicant.ts";
import { Browser, type CookieJar } from "./browser.ts";
import { endpointOf, issuer } from "./issuer.ts";
import { type Fields, formOf, type OAuthCall, postOAuth, withoutQuery } from "./oauth.ts";
import type { Session } from "./sessions.ts";
import type { Visit } from "./visit.ts";

export const MAX_PAGES = 6;
/** The protocol does not ask for pages that a script can get through, so others only skip a check. */
export const BY_FORMS = "a sign-in by plain forms";

/** A Direct Sign-In that has begun (4.2). */
export interface Authorization extends Applicant {
  parameters: Fields;
  verifier: string;
  /** For the browser to open. */
  url: string;
}

/** `changes` are laid over valid parameters. They are all in the URL, and nothing has been sent. */
export async function draftAuthorization(session: Session, changes: Fields = {}): Promise<Authorization> {
  const { visit, client } = session;
  const applicant = await applicantIn(session, "direct");
  const verifier = randomSecret("pkce");
  const parameters = {
    response_type: "code",
    client_id: client.id,
    redirect_uri: client.redirectUris[0] ?? skip("The client's metadata lists no redirect_uris."),
    scope: applicant.scopes.join(" "),
    state: randomId("state"),
    code_challenge: await sha256(verifier),
    code_challenge_method: "S256",
    prompt: visit.version === "1.0" ? "consent" : undefined,
    ...changes,
  };
  return { ...applicant, parameters, verifier, url: await authorizationUrl(visit, parameters) };
}

/** The same, pushed where the issuer requires that. */
export async function authorize(session: Session, changes: Fields = {}): Promise<Authorization> {
  const draft = await draftAuthorization(session, changes);
  return (await mustPush(session.visit)) ? withRequestUri(draft, await push(draft, draft.parameters)) : draft;
}

export async function mustPush(visit: Visit): Promise<boolean> {
  return at((await issuer(visit)).metadata, "require_pushed_authorization_requests") === true;
}

async function authorizationUrl(visit: Visit, query: Fields): Promise<string> {
  const url = visit.probe.policy.check(await endpointOf(visit, "authorization_endpoint"));
  for (const [name, value] of formOf(query)) url.searchParams.set(name, value);
  return url.href;
}

/** `changes` are laid over the two parameters that the URL then has. */
export async function withRequestUri(draft: Authorization, uri: string, changes: Fields = {}): Promise<Authorization> {
  const { visit, client } = draft.session;
  return { ...draft, url: await authorizationUrl(visit, { client_id: client.id, request_uri: uri, ...changes }) };
}

/** RFC 9126 §2.1. */
export function sendPush({ session, dpopKey }: Applicant, parameters: Fields, call: OAuthCall = {}): Promise<Answer> {
  const endpoint = "pushed_authorization_request_endpoint";
  return postOAuth(session.visit, parameters, { client: session.client, endpoint, dpopKey, ...call });
}

/** Gives the `request_uri`. */
export async function push(applicant: Applicant, parameters: Fields): Promise<string> {
  return requestUriIn(await sendPush(applicant, parameters));
}

export function requestUriIn(answer: Answer): string {
  const { json } = expectSuccess(answer, "Given a pushed request");
  return textAt(json, "request_uri") ?? fail("The answer to a pushed request has no request_uri.");
}

/** A browser that stops when it is sent back to the Agent, or to the URI that was asked for. */
export function browserFor({ session, parameters }: Authorization, cookies?: CookieJar): Browser {
  const ends = [parameters.redirect_uri ?? "", ...session.client.redirectUris].map(withoutQuery);
  return new Browser(session.visit.probe, (url) => ends.includes(withoutQuery(url)), cookies);
}

/** Submits each page's first form, and gives the URL that the browser is sent back to. */
export async function clickThrough(authorization: Authorization, browser = browserFor(authorization)): Promise<URL> {
  let page = await browser.open({ url: authorization.url });
  for (let pages = 0; pages < MAX_PAGES && !page.leftFor; pages++) page = await browser.submit(page);
  return page.leftFor ?? fail(`Submitting the first form of each page got no further than ${nameOf(page.url)}.`);
}

/** Exchanges the code in `callback`. `changes` are laid over the valid fields. */
export function redeem(
  { session, dpopKey, parameters, verifier }: Authorization,
  callback: URL,
  changes: Fields = {},
  call: OAuthCall = {},
): Promise<Answer> {
  const code = callback.searchParams.get("code");
  demand(code, `The sign-in came back with no code, and the error ${quote(callback.searchParams.get("error"))}.`);
  const fields = {
    grant_type: "authorization_code",
    code,
    redirect_uri: parameters.redirect_uri,
    code_verifier: verifier,
    session_id: sessionIdOf(session),
  };
  return postOAuth(session.visit, { ...fields, ...changes }, { client: session.client, dpopKey, ...call });
}
