import { nameOf } from "../../../../net/network.ts";
import { parseUrl } from "../../../../protocol/urls.ts";
import { makeKey } from "../../../jwt.ts";
import { demand } from "../../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { describe, expectAnswer } from "../../kit/answers.ts";
import { newSession } from "../../kit/sessions.ts";
import type { Visit } from "../../kit/visit.ts";
import {
  assertedCookies,
  postAssertion,
  postSpoiled,
  returnTo,
  signBrowserAssertion,
  soundAssertion,
} from "./asserting.ts";
import { cookieHeader, cookieLines, cookiesSet, namesOf, needHttps, type SetCookie } from "./cookies.ts";
import { expectNoneOf, expectReplaced, joinEndpoint, REDIRECTS } from "./joining.ts";

async function expectCookie(
  visit: Visit,
  holds: (has: SetCookie["attributes"]) => boolean,
  lack: string,
): Promise<void> {
  const cookies = await assertedCookies(visit);
  demand(
    cookies.some(({ attributes }) => holds(attributes)),
    `The Session's cookie ${namesOf(cookies)} ${lack}.`,
  );
}

/** 5 of 0.1 and 0.2: what a sound browser assertion gets. */
export const ASSERTED_COOKIE_CHECKS: readonly Check[] = [
  {
    id: "join.assertion",
    title: "A sound browser assertion gets 303 to its return_to.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Take the form field assertion from any origin, and answer 303 with its return_to in Location.",
    async run(visit) {
      const { answer } = await soundAssertion.judged(visit);
      expectAnswer(answer, "Given a browser assertion", 303);
      const url = parseUrl(answer.headers.get("location") ?? "", answer.url);
      demand(url?.href === returnTo(visit), `Location is not the whole return_to, but at ${nameOf(url ?? "no URL")}.`);
    },
  },
  {
    id: "join.assertion-cookie",
    title: "A sound browser assertion gets a cookie for the Session.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Set a cookie that stands for the Session, in the same response as the redirect.",
    async run(visit) {
      const { answer } = await soundAssertion(visit);
      demand(cookiesSet(answer).length > 0, `Given a browser assertion, ${describe(answer)} and set no cookie.`);
    },
  },
  {
    id: "join.assertion-cookie-secure",
    title: "The Session's cookie is Secure.",
    level: "error",
    requirements: ["0.1/5-l"],
    versions: TOKEN_VERSIONS,
    fix: "Add Secure to the Session's cookie.",
    run(visit) {
      needHttps(joinEndpoint(visit));
      return expectCookie(visit, (has) => has.has("secure"), "is not Secure");
    },
  },
  {
    id: "join.assertion-cookie-http-only",
    title: "The Session's cookie is HttpOnly.",
    level: "error",
    requirements: ["0.1/5-l"],
    versions: TOKEN_VERSIONS,
    fix: "Add HttpOnly to the Session's cookie.",
    run: (visit) => expectCookie(visit, (has) => has.has("httponly"), "is not HttpOnly"),
  },
  {
    id: "join.assertion-cookie-same-site",
    title: "The Session's cookie is SameSite=Lax or None.",
    level: "error",
    requirements: ["0.1/5-l"],
    versions: TOKEN_VERSIONS,
    fix: "Use SameSite=Lax. With Strict, the browser leaves the cookie out when it follows the redirect.",
    run: (visit) =>
      expectCookie(visit, (has) => /^(lax|none)$/.test(has.get("samesite") ?? ""), "is not SameSite=Lax or None"),
  },
  {
    id: "join.assertion-no-cookie",
    title: "A browser assertion that is refused gets no cookie.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Set the Session's cookie only after every check has passed.",
    async run(visit) {
      const cookies = await assertedCookies(visit);
      expectNoneOf(cookies, await postSpoiled(visit, { signer: await makeKey() }), "With a forged assertion");
      const abroad = await postSpoiled(visit, { claims: { return_to: "https://elsewhere.invalid/" } });
      expectNoneOf(cookies, abroad, "With a return_to on another domain");
    },
  },
  {
    id: "join.assertion-rejoin",
    title: "Each new browser assertion replaces the cookie.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Set the Session's cookie anew for every sound assertion, whatever cookie the browser has.",
    async run(visit) {
      const held = await assertedCookies(visit);
      const assertion = await signBrowserAssertion(await newSession(visit));
      const answer = await postAssertion(visit, assertion, { cookie: cookieHeader(held) });
      expectReplaced(held, cookieLines(expectAnswer(answer, "From a browser that had joined before", REDIRECTS)));
    },
  },
];
