import { textAt } from "../../values.ts";
import { demand, skip } from "../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../versions.ts";
import { type Answer, describe, expectSuccess } from "./answers.ts";
import { type Applicant, offers } from "./applicant.ts";
import type { CookieJar } from "./browser.ts";
import { approveByForms, startDevice } from "./device.ts";
import { authorize, BY_FORMS, browserFor, clickThrough, redeem } from "./direct.ts";
import { type Fields, type OAuthCall, postOAuth } from "./oauth.ts";
import { askPerson } from "./person.ts";
import { newSession, type Session, tokenIn, type Who } from "./sessions.ts";
import { type Fixture, fixture, given, type Visit } from "./visit.ts";

/** A finished sign-in. Its `session` holds the first token, and its `scopes` are those that were granted. */
export interface Grant extends Applicant {
  /** The scopes that were requested. */
  asked: string[];
  /** The token response that ended it. */
  answer: Answer;
  /** The newest. */
  refreshToken: string;
  /** Two refreshes at once could end a grant whose token rotates, so each waits for the one before. */
  queue: Promise<unknown>;
}

/** Versions with the same key share a sign-in, so that a person is asked at most twice. */
export function signInKey({ version, options }: Visit): string {
  return options.signIn === "auto" ? version : String(TOKEN_VERSIONS.includes(version));
}

const firstGrant = fixture("a sign-in", signIn, signInKey);

/** The sign-in that checks share. None may end it before the last phase. */
export const sharedGrant: Fixture<Grant> = fixture("a sign-in", async (visit) => {
  const grant = await firstGrant.judged(visit);
  if (grant.session.visit.version === visit.version) return grant;
  // Its Session is of this version, and its refresh token stays the one that the others have.
  return {
    ...grant,
    session: await signedIn(visit, undefined, grant),
    get refreshToken(): string {
      return grant.refreshToken;
    },
    set refreshToken(token: string) {
      grant.refreshToken = token;
    },
    get queue(): Promise<unknown> {
      return grant.queue;
    },
    set queue(last: Promise<unknown>) {
      grant.queue = last;
    },
  };
});

async function signIn(visit: Visit): Promise<Grant> {
  const mode = visit.options.signIn ?? skip("It needs a sign-in. Add --sign-in browser, device or auto.");
  if (mode === "auto") return signInByForms(await newSession(visit));
  const { answer, applicant } = await askPerson(visit, mode);
  return grantIn(answer, applicant);
}

/** Skips the check unless the checker can go through sign-in pages by itself. */
export function needAuto({ options }: Visit): void {
  if (options.signIn !== "auto") skip("It needs a sign-in of its own. Use --sign-in auto with a test account.");
}

/** A sign-in for one check alone, which may spoil it. `changes` are laid over the authorization request. */
export async function newGrant(visit: Visit, changes: Fields = {}, who: Who = {}): Promise<Grant> {
  needAuto(visit);
  return given("a sign-in", signInByForms(await newSession(visit, who), changes));
}

/** Keeps the login, so that all grants are for one account even where each new browser gets a test account of its own. */
const customerOfRun = fixture<{ cookies: CookieJar; queue: Promise<unknown> }>(
  "a browser",
  async () => ({ cookies: new Map(), queue: Promise.resolve() }),
  () => "",
);

/** Direct Sign-In, or Device Sign-In where there is no other. */
async function signInByForms(session: Session, changes: Fields = {}): Promise<Grant> {
  const asked = (applicant: Applicant): Applicant => ({
    ...applicant,
    scopes: changes.scope?.split(" ") ?? applicant.scopes,
  });
  if (!(await offers(session.visit, "direct")) && (await offers(session.visit, "device"))) {
    const device = await startDevice(session, changes);
    return grantIn(await approveByForms(device), asked(device));
  }
  const customer = await customerOfRun(session.visit);
  // One at a time, since a site may keep the sign-in that is under way in the browser's cookie.
  const walked = customer.queue.then(async () => {
    const authorization = await authorize(session, changes);
    const browser = browserFor(authorization, customer.cookies);
    return { authorization, callback: await given(BY_FORMS, clickThrough(authorization, browser)) };
  });
  customer.queue = walked.catch(() => {});
  const { authorization, callback } = await walked;
  return grantIn(await redeem(authorization, callback), asked(authorization));
}

export function grantIn(answer: Answer, { session, dpopKey, scopes }: Applicant): Grant {
  const refreshToken = textAt(expectSuccess(answer, "At the end of a sign-in").json, "refresh_token");
  demand(refreshToken, `At the end of a sign-in, ${describe(answer)} with no refresh_token.`);
  return {
    session: { ...session, token: tokenIn(answer, dpopKey) },
    dpopKey,
    scopes: textAt(answer.json, "scope")?.split(" ") ?? scopes,
    asked: scopes,
    answer,
    refreshToken,
    queue: Promise.resolve(),
  };
}

/** 4.4. It adopts a rotated token. */
export function refresh(grant: Grant, fields: Fields = {}, call: OAuthCall = {}): Promise<Answer> {
  const { session, dpopKey } = grant;
  const answered = grant.queue.then(async () => {
    const form = { grant_type: "refresh_token", refresh_token: grant.refreshToken, ...fields };
    const answer = await postOAuth(session.visit, form, { client: session.client, dpopKey, ...call });
    grant.refreshToken = textAt(answer.json, "refresh_token") ?? grant.refreshToken;
    return answer;
  });
  grant.queue = answered.catch(() => {});
  return answered;
}

/** A new Session of the grant's User, signed in. With `fields`, such as `scope` or `resource`, it has a token of its own. */
export async function signedIn(visit: Visit, fields?: Fields, chosen?: Grant): Promise<Session> {
  const grant = chosen ?? (await sharedGrant(visit));
  const { client, userId, key, token } = grant.session;
  const session = await newSession(visit, { client, userId, key });
  const isTokenVersion = TOKEN_VERSIONS.includes(visit.version);
  if (!fields && !isTokenVersion) return { ...session, token };
  const renew = async (): Promise<Session> => {
    const answer = await refresh(grant, { session_id: isTokenVersion ? session.id : undefined, ...fields });
    return { ...session, token: tokenIn(expectSuccess(answer, "Given a refresh token"), grant.dpopKey) };
  };
  return given("a refresh", renew());
}
