import { nameOf } from "../../../../net/network.ts";
import { randomSecret } from "../../../../protocol/ids.ts";
import { isWithin, parseUrl } from "../../../../protocol/urls.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, describe, expectAnswer } from "../../kit/answers.ts";
import { newSession } from "../../kit/sessions.ts";
import type { Visit } from "../../kit/visit.ts";
import { cookieLines, cookiesSet, isAmong, isRemoval, namesOf, needHttps, reaches } from "./cookies.ts";
import {
  authorizeCode,
  authorizedPage,
  expectNoneOf,
  expectReplaced,
  joinEndpoint,
  newPage,
  REDIRECTS,
  sessionCookies,
  sessionCookiesOf,
  soundJoin,
  submitCode,
} from "./joining.ts";

/** `submit` runs only once a sound join has succeeded. */
async function expectRefused(visit: Visit, sent: string, submit: () => Promise<Answer>): Promise<void> {
  const join = await soundJoin(visit);
  const answer = await submit();
  demand(answer.status >= 400, `${sent}, ${describe(answer)}, where it should give an error status.`);
  expectNoneOf(sessionCookiesOf(join), answer, sent);
}

function destinationOf({ headers, url }: Answer): URL | undefined {
  const location = headers.get("location");
  return location ? parseUrl(location, url) : undefined;
}

/** 6, step 3. */
export const SUBMITTING_CHECKS: readonly Check[] = [
  {
    id: "join.redirect",
    title: "An authorized code leads the browser to a page of the Company's website.",
    level: "error",
    requirements: ["1.0/6-f"],
    versions: JWT_VERSIONS,
    fix: "Answer step 3 with 303 and a Location on your own website.",
    async run(visit) {
      const { finished } = await soundJoin.judged(visit);
      const url = destinationOf(finished);
      demand(url, `${describe(finished)} with no URL in Location.`);
      const hosts = [new URL(visit.origin).hostname.replace(/^www\./, ""), finished.url.hostname];
      const isOwn = hosts.some((host) => isWithin(url.hostname, host)) && !visit.probe.policy.objection(url);
      demand(isOwn, `The browser was sent to ${nameOf(url)}, which is not on the Company's website.`);
    },
  },
  {
    id: "join.session-cookie",
    title: "Step 3 sets the Session's cookie, and no earlier step does.",
    level: "error",
    requirements: ["1.0/6-f", "1.0/6-ae"],
    versions: JWT_VERSIONS,
    fix: "Set a new cookie for the Session in the answer to step 3, and nowhere else.",
    async run(visit) {
      const join = await soundJoin(visit);
      const set = cookiesSet(join.finished);
      demand(set.length > 0, `Given an authorized code, ${describe(join.finished)} and set no cookie.`);
      demand(sessionCookiesOf(join).length > 0, `The cookie ${namesOf(set)} was already set in step 1 or 2.`);
    },
  },
  {
    id: "join.session-cookie-reach",
    title: "The Session's cookie goes with the request for the page that the browser is led to.",
    level: "warning",
    requirements: [],
    versions: JWT_VERSIONS,
    fix: "Give the Session's cookie Path=/, and a Domain that covers the website if the endpoint is on another host.",
    async run(visit) {
      const [{ finished }, cookies] = [await soundJoin(visit), await sessionCookies(visit)];
      const url = destinationOf(finished) ?? skip("It needs the join's redirect, which has no URL.");
      const isSent = cookies.some((cookie) => reaches(cookie, finished.url, url));
      demand(isSent, `A browser would not send the cookie ${namesOf(cookies)} to ${nameOf(url)}.`);
    },
  },
  {
    id: "join.session-cookie-guarded",
    title: "The Session's cookie is kept from scripts and from plain HTTP.",
    level: "warning",
    requirements: [],
    versions: JWT_VERSIONS,
    fix: "Give the Session's cookie Secure and HttpOnly.",
    async run(visit) {
      needHttps(joinEndpoint(visit));
      const cookies = await sessionCookies(visit);
      const isGuarded = cookies.some(({ attributes }) => attributes.has("secure") && attributes.has("httponly"));
      demand(isGuarded, `The cookie ${namesOf(cookies)} lacks Secure or HttpOnly.`);
    },
  },
  {
    id: "join.binding-cleared",
    title: "Step 3 clears the join cookie.",
    level: "error",
    requirements: ["1.0/6-f"],
    versions: JWT_VERSIONS,
    fix: "In the answer to step 3, set the join cookie again with Max-Age=0.",
    async run(visit) {
      const { page, finished } = await soundJoin(visit);
      if (page.cookies.length === 0) skip("It needs the join cookie, which the page did not set.");
      const isCleared = cookieLines(finished).some((line) => isRemoval(line) && isAmong(page.cookies, line));
      demand(isCleared, `${describe(finished)} and left the cookie ${namesOf(page.cookies)} in the browser.`);
    },
  },
  {
    id: "join.submit-cookie",
    title: "An authorized code is refused from a browser that has no join cookie.",
    level: "error",
    requirements: ["1.0/6-y"],
    versions: JWT_VERSIONS,
    fix: "Refuse step 3 without the join cookie. Otherwise any site can put a visitor's browser in its own Session.",
    run: (visit) =>
      expectRefused(visit, "With no join cookie", async () =>
        submitCode({ ...(await authorizedPage(visit)), cookies: [] }),
      ),
  },
  {
    id: "join.submit-match",
    title: "An authorized code is refused with the join cookie of another browser.",
    level: "error",
    requirements: ["1.0/6-y"],
    versions: JWT_VERSIONS,
    fix: "In step 3, check that the join cookie is the one that was set with this code.",
    run: (visit) =>
      expectRefused(visit, "With another browser's join cookie", async () =>
        submitCode({ ...(await authorizedPage(visit)), cookies: (await newPage(visit)).cookies }),
      ),
  },
  {
    id: "join.submit-authorized",
    title: "A code that no Agent authorized is refused.",
    level: "error",
    requirements: ["1.0/6-z"],
    versions: JWT_VERSIONS,
    fix: "In step 3, give an error page and no cookie unless step 2 authorized this very code.",
    async run(visit) {
      await expectRefused(visit, "With a code that was not authorized", async () => submitCode(await newPage(visit)));
      await expectRefused(visit, "With a made-up code", async () =>
        submitCode(await authorizedPage(visit), { code: randomSecret("bc") }),
      );
    },
  },
  {
    id: "join.submit-once",
    title: "A code that has joined a browser does not work again.",
    level: "error",
    requirements: ["1.0/6-z", "1.0/6-g"],
    versions: JWT_VERSIONS,
    fix: "Delete the code, in one atomic step, when it is submitted. Clearing its cookie is not enough.",
    run: (visit) =>
      expectRefused(visit, "With a code and cookie that were used before", async () =>
        submitCode((await soundJoin(visit)).page),
      ),
  },
  {
    id: "join.submit-spends",
    title: "A submission that fails uses its code up.",
    level: "error",
    requirements: ["1.0/6-aa"],
    versions: JWT_VERSIONS,
    fix: "Spend the code first in step 3, and check the cookie and the authorization after that.",
    async run(visit) {
      await expectRefused(visit, "With a code that had been submitted without its cookie", async () => {
        const page = await authorizedPage(visit);
        await submitCode({ ...page, cookies: [] });
        return submitCode(page);
      });
      await expectRefused(visit, "With a code that had been submitted before step 2", async () => {
        const page = await newPage(visit);
        await submitCode(page);
        await authorizeCode(await newSession(visit), page.code);
        return submitCode(page);
      });
    },
  },
  {
    id: "join.rejoin",
    title: "A joined browser can join again, and its cookie is replaced.",
    level: "error",
    requirements: ["1.0/6-ap"],
    versions: JWT_VERSIONS,
    fix: "Set the Session's cookie anew in every step 3, whatever cookie the browser has.",
    async run(visit) {
      const held = await sessionCookies(visit);
      const answer = await submitCode(await authorizedPage(visit, held));
      expectReplaced(held, cookieLines(expectAnswer(answer, "From a browser that had joined before", REDIRECTS)));
    },
  },
];
