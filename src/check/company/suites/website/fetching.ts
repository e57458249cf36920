import { makeKey } from "../../../jwt.ts";
import { demand, skip } from "../../../verdicts.ts";
import { HEADER_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, describe } from "../../kit/answers.ts";
import { type Call, newSession, send } from "../../kit/sessions.ts";
import { type Fixture, fixture, type Visit } from "../../kit/visit.ts";

const AS_PAGE = { accept: "text/html" };

const homePage: Fixture<Answer> = fixture("the home page", async ({ probe, origin }) => {
  const answer = await probe.send({ url: `${origin}/`, headers: AS_PAGE });
  return answer.status < 400 ? answer : skip(`It needs a home page, and ${describe(answer)}.`);
});

async function fetchHome(visit: Visit, call: Partial<Call> = {}): Promise<Answer> {
  const { url } = await homePage(visit);
  return send(await newSession(visit), { url, headers: AS_PAGE, ...call });
}

/** 5.2: pages that an Agent fetches without a browser. A website is free to ignore the header. */
export const FETCHING_CHECKS: readonly Check[] = [
  {
    id: "join.fetched-page",
    title: "A page is served to an Agent that fetches it with a sound Session header and no browser.",
    level: "warning",
    requirements: [],
    versions: HEADER_VERSIONS,
    fix: "On the website's pages, either verify Poppy-Session as your APIs do, or ignore it.",
    async run(visit) {
      const answer = await fetchHome(visit);
      demand(answer.status < 400, `With a sound Session header, ${describe(answer)}. Without one it is served.`);
    },
  },
  {
    id: "join.fetched-page-refusal",
    title: "A page that refuses a bad Session header says invalid_session.",
    level: "error",
    requirements: ["1.0/5.2-o"],
    versions: HEADER_VERSIONS,
    fix: 'Answer it with 400 and {"error": "invalid_session"}, so that the Agent knows to fetch the page without.',
    async run(visit) {
      if ((await fetchHome(visit)).status >= 400) skip("It needs a page that is served with a sound Session header.");
      const answer = await fetchHome(visit, { jwt: { signer: await makeKey() } });
      if (answer.status < 400) return "The home page does not verify the Session header, which is allowed.";
      const isNamed = answer.status === 400 && answer.error === "invalid_session";
      demand(isNamed, `With a Session JWT that another key signed, ${describe(answer)}, and not 400 invalid_session.`);
      return undefined;
    },
  },
];
