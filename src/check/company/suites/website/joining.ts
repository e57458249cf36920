import { nameOf } from "../../../../net/network.ts";
import { textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { type Answer, describe, expectAnswer, expectSuccess } from "../../kit/answers.ts";
import { Browser, firstForm, submission } from "../../kit/browser.ts";
import type { Fields } from "../../kit/oauth.ts";
import { type Call, newSession, type Session, send } from "../../kit/sessions.ts";
import { type Fixture, fixture, given, type Visit } from "../../kit/visit.ts";
import { cookieHeader, cookiesSet, isAmong, namesOf, type SetCookie } from "./cookies.ts";

export const REDIRECTS: number[] = [301, 302, 303, 307, 308];

/** The page of step 1, in one browser. */
export interface JoinPage {
  visit: Visit;
  answer: Answer;
  code: string;
  /** What that browser holds now. */
  cookies: SetCookie[];
}

/** The answers to the three steps. */
export interface Join {
  page: JoinPage;
  authorized: Answer;
  finished: Answer;
}

/** As the document spells it. One that cannot be used is a finding of the document's checks. */
export function listedEndpoint({ document, probe }: Visit): string {
  const url = textAt(document, "web", "browser_session_endpoint");
  if (url === undefined) skip("The Company lists no web.browser_session_endpoint.");
  const objection = probe.policy.objection(url);
  return objection ? skip(`The web.browser_session_endpoint ${objection}.`) : url;
}

export function joinEndpoint(visit: Visit): URL {
  return new URL(listedEndpoint(visit));
}

/** Step 1, in a browser that holds these cookies. */
async function loadPage(visit: Visit, held: readonly SetCookie[] = []): Promise<JoinPage> {
  const headers = { cookie: cookieHeader(held), "sec-fetch-mode": "navigate", "sec-fetch-dest": "document" };
  const answer = await new Browser(visit.probe).fetch({ url: joinEndpoint(visit), headers });
  const code = firstForm(expectAnswer(answer, "Opened in a browser", 200))?.fields.get("code");
  demand(code, `${describe(answer)} with no form that has a field named code.`);
  const set = cookiesSet(answer);
  return { visit, answer, code, cookies: [...held.filter((cookie) => !isAmong(set, cookie)), ...set] };
}

export function newPage(visit: Visit, held?: readonly SetCookie[]): Promise<JoinPage> {
  return given("the join page", loadPage(visit, held));
}

/** Step 2. */
export function authorizeCode(session: Session, code: unknown, call: Partial<Call> = {}): Promise<Answer> {
  const url = joinEndpoint(session.visit);
  url.pathname = `${url.pathname.replace(/\/$/, "")}/authorize`;
  return send(session, { url, json: { code }, ...call });
}

/** Steps 1 and 2, for a new signed-out Session. */
export async function authorizedPage(visit: Visit, held?: readonly SetCookie[]): Promise<JoinPage> {
  const [page, session] = await Promise.all([newPage(visit, held), newSession(visit)]);
  const authorized = authorizeCode(session, page.code).then((answer) => expectSuccess(answer, "Given a new code"));
  await given("an authorized code", authorized);
  return page;
}

/** Step 3. Cookies are sent as the page has them, so that one can be sent after the Company has removed it. */
export function submitCode({ visit, answer, cookies }: JoinPage, changes?: Fields): Promise<Answer> {
  const request = submission(answer, changes);
  if (nameOf(request.url) !== nameOf(answer.url)) skip("It needs a form that posts to the endpoint.");
  return new Browser(visit.probe).fetch({ ...request, headers: { ...request.headers, cookie: cookieHeader(cookies) } });
}

export const firstPage: Fixture<JoinPage> = fixture("the join page", (visit) => loadPage(visit));

export const authorizedJoin: Fixture<Omit<Join, "finished">> = fixture("an authorized code", async (visit) => {
  const page = await firstPage(visit);
  const answer = await authorizeCode(await newSession(visit), page.code);
  return { page, authorized: expectSuccess(answer, "Given the page's code in a signed-out Session") };
});

/** A sound join, signed out. It is the control of every spoiled one. */
export const soundJoin: Fixture<Join> = fixture("a finished join", async (visit) => {
  const join = await authorizedJoin(visit);
  return { ...join, finished: expectAnswer(await submitCode(join.page), "Given an authorized code", REDIRECTS) };
});

/** The text leaves the name open. A cookie that an earlier step set too is taken for another, such as a balancer's. */
export function sessionCookiesOf({ page, authorized, finished }: Join): SetCookie[] {
  const earlier = [...cookiesSet(page.answer), ...cookiesSet(authorized)];
  return cookiesSet(finished).filter((cookie) => !isAmong(earlier, cookie));
}

export async function sessionCookies(visit: Visit): Promise<SetCookie[]> {
  const cookies = sessionCookiesOf(await soundJoin(visit));
  return cookies.length > 0 ? cookies : skip("It needs the Session's cookie, which the join did not set.");
}

export function expectNoneOf(cookies: readonly SetCookie[], answer: Answer, sent: string): void {
  const set = cookiesSet(answer).filter((cookie) => isAmong(cookies, cookie));
  demand(set.length === 0, `${sent}, ${describe(answer)} and set the Session's cookie ${namesOf(set)}.`);
}

/** `lines` ended a join to another Session, in a browser that held the cookies of an earlier one. */
export function expectReplaced(held: readonly SetCookie[], lines: readonly SetCookie[]): void {
  const isReplaced = held.some(({ name, value }) => lines.some((line) => line.name === name && line.value !== value));
  demand(isReplaced, `A join to another Session left the browser's cookie ${namesOf(held)} as it was.`);
}
