import { now, type Spoil } from "../../../jwt.ts";
import { skip } from "../../../verdicts.ts";
import { type Answer, expectAnswer } from "../../kit/answers.ts";
import { Browser } from "../../kit/browser.ts";
import { type Fields, formOf, signAssertion } from "../../kit/oauth.ts";
import { newSession, type Session } from "../../kit/sessions.ts";
import { type Fixture, fixture, type Visit } from "../../kit/visit.ts";
import { cookiesSet, isAmong, type SetCookie } from "./cookies.ts";
import { joinEndpoint, listedEndpoint, REDIRECTS } from "./joining.ts";

export const BROWSER_TYPE = "poppy-browser+jwt";

/** It has a query, so that a Company that sends every browser home is found out. */
export function returnTo({ origin }: Visit): string {
  return `${origin}/?from=papaver-check`;
}

/** 5 of 0.1, step 1. */
export function signBrowserAssertion({ visit, client, userId, id }: Session, spoil: Spoil = {}): Promise<string> {
  const claims = { sub: userId, aud: listedEndpoint(visit), session_id: id, return_to: returnTo(visit) };
  const iat = now();
  const header = { typ: BROWSER_TYPE, ...spoil.header };
  return signAssertion(client, { ...claims, iat, exp: iat + 60 }, { ...spoil, header });
}

/** Step 2. No redirect is followed, so no `return_to` is ever fetched. */
export function postAssertion(visit: Visit, assertion: string | undefined, headers: Fields = {}): Promise<Answer> {
  return new Browser(visit.probe).fetch({
    url: joinEndpoint(visit),
    method: "POST",
    // The form is on a page that the Agent made up.
    headers: { origin: "null", "content-type": "application/x-www-form-urlencoded", ...headers },
    body: formOf({ assertion }).toString(),
  });
}

/** The control of every spoiled assertion. */
export const soundAssertion: Fixture<{ session: Session; assertion: string; answer: Answer }> = fixture(
  "an accepted browser assertion",
  async (visit) => {
    joinEndpoint(visit);
    const session = await newSession(visit);
    const assertion = await signBrowserAssertion(session);
    const answer = expectAnswer(await postAssertion(visit, assertion), "Given a browser assertion", REDIRECTS);
    return { session, assertion, answer };
  },
);

export async function postSpoiled(visit: Visit, spoil: Spoil, changes: Partial<Session> = {}): Promise<Answer> {
  const { session } = await soundAssertion(visit);
  return postAssertion(visit, await signBrowserAssertion({ ...session, ...changes }, spoil));
}

/** The cookies that a join sets and a plain visit does not, such as a balancer's. If there are no such, all of them. */
export const assertedCookies: Fixture<SetCookie[]> = fixture("the Session's cookie", async (visit) => {
  const set = cookiesSet((await soundAssertion(visit)).answer);
  if (set.length === 0) skip("It needs the Session's cookie, which the join did not set.");
  const usual = set.length > 1 ? cookiesSet(await new Browser(visit.probe).fetch({ url: joinEndpoint(visit) })) : [];
  const own = set.filter((cookie) => !isAmong(usual, cookie));
  return own.length > 0 ? own : set;
});
