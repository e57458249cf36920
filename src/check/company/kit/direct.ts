import { nameOf } from "../../../net/network.ts";
import { randomId, randomSecret, sha256 } from "../../../protocol/ids.ts";
import { at, quote, textAt } from "../../values.ts";
import { demand, fail, skip } from "../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../versions.ts";
import { type Answer, expectSuccess } from "./answers.ts";
import { type Applicant, applicantIn } from "./applicant.ts";
import { Browser } from "./browser.ts";
import { endpointOf, issuer } from "./issuer.ts";
import { type Fields, formOf, type OAuthCall, postOAuth, withoutQuery } from "./oauth.ts";
import type { Session } from "./sessions.ts";

const MAX_PAGES = 6;

/** A Direct Sign-In that has begun (4.2). */
export interface Authorization extends Applicant {
  parameters: Fields;
  verifier: string;
  /** For the browser to open. */
  url: string;
}

/** `changes` are laid over valid parameters. It pushes them only where the issuer requires that. */
export async function authorize(session: Session, changes: Fields = {}): Promise<Authorization> {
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
  const url = visit.probe.policy.check(await endpointOf(visit, "authorization_endpoint"));
  const mustPush = at((await issuer(visit)).metadata, "require_pushed_authorization_requests") === true;
  const query = mustPush ? { client_id: client.id, request_uri: await push(applicant, parameters) } : parameters;
  for (const [name, value] of formOf(query)) url.searchParams.set(name, value);
  return { ...applicant, parameters, verifier, url: url.href };
}

/** RFC 9126. Gives the `request_uri`. */
export async function push({ session, dpopKey }: Applicant, parameters: Fields): Promise<string> {
  const call = { client: session.client, endpoint: "pushed_authorization_request_endpoint", dpopKey };
  const answer = expectSuccess(await postOAuth(session.visit, parameters, call), "Given a pushed request");
  return textAt(answer.json, "request_uri") ?? fail("The answer to a pushed request has no request_uri.");
}

/** A browser that stops when it is sent back to the Agent. */
export function browserFor({ session, parameters }: Authorization): Browser {
  return new Browser(session.visit.probe, (url) => withoutQuery(url) === withoutQuery(parameters.redirect_uri ?? ""));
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
    session_id: TOKEN_VERSIONS.includes(session.visit.version) ? session.id : undefined,
  };
  return postOAuth(session.visit, { ...fields, ...changes }, { client: session.client, dpopKey, ...call });
}
