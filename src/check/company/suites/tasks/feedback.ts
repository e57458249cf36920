import { makeKey } from "../../../jwt.ts";
import { quote, textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS, SINCE_0_2 } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, describe, expectAnswer } from "../../kit/answers.ts";
import { type Call, newSession, send } from "../../kit/sessions.ts";
import { fixture, type Visit } from "../../kit/visit.ts";
import { expectMalformed } from "../conversations/malformed.ts";
import { must } from "../conversations/must.ts";
import { needStaff } from "../conversations/talks.ts";
import { demandContent, demandHttpsPages, demandListedApis, demandReferenceFields, isHttps } from "./alternatives.ts";
import { partOf } from "./listing.ts";

const REPORT = { task: "Run a protocol check", description: "This is an automated check. No customer needs anything." };
const LIMITS = [
  ["task", 200],
  ["description", 2000],
] as const;

async function endpointOf(visit: Visit): Promise<string | undefined> {
  return textAt((await partOf(visit, "feedback")).part, "endpoint");
}

/** `changes` are laid over a valid report. */
async function report(visit: Visit, changes: object = {}, call: Partial<Call> = {}): Promise<Answer> {
  const url = (await endpointOf(visit)) ?? skip("It needs a feedback.endpoint.");
  needStaff(visit);
  const json = { kind: visit.version === "0.2" ? "missing" : undefined, ...REPORT, ...changes };
  return send(await newSession(visit), { url, json, ...call });
}

function expectTaken({ version }: Visit, answer: Answer, sent: string): Answer {
  return expectAnswer(answer, sent, version === "0.2" ? 202 : [202, 200]);
}

const taken = fixture("a valid report", async (visit) =>
  expectTaken(visit, await report(visit), "Given a signed-out report"),
);

export const FEEDBACK: readonly Check[] = [
  must({
    id: "feedback.endpoint",
    title: "The feedback endpoint is an HTTPS URL.",
    requirements: [],
    versions: SINCE_0_2,
    fix: "Set feedback.endpoint to a whole https: URL, or leave feedback out.",
    async run(visit) {
      const url = await endpointOf(visit);
      demand(isHttps(visit, url), `feedback.endpoint is ${quote(url)}.`);
    },
  }),
  must({
    id: "feedback.accepted",
    title: "A valid report is accepted, with no sign-in and no scope.",
    requirements: ["1.0/9.3-c", "1.0/9.3-j"],
    versions: SINCE_0_2,
    fix: "Accept a report from a signed-out Session with 202, or from 0.3 on with 200 and an alternative.",
    run: (visit) => taken.judged(visit),
  }),
  must({
    id: "feedback.answer",
    title: "The answer to a report is a 202 with no body, or a 200 with a sound alternative.",
    requirements: ["1.0/9.3-j"],
    versions: SINCE_0_2,
    fix: "Send no body with 202. With 200, send an alternative itself, not an object around one.",
    async run(visit) {
      const answer = await taken(visit);
      if (answer.status === 202) return demand(answer.text === "", `${describe(answer)} with a body.`);
      demandContent(answer.json);
      demandReferenceFields(answer.json);
      demandListedApis(visit, answer.json);
      demandHttpsPages(visit, answer.json);
    },
  }),
  must({
    id: "feedback.full-length",
    title: "A task of 200 characters and a description of 2,000 are accepted.",
    requirements: ["1.0/9.3-j"],
    versions: SINCE_0_2,
    fix: "Count characters, not bytes, and allow the limit itself.",
    async run(visit) {
      await taken(visit);
      const longest = Object.fromEntries(LIMITS.map(([name, limit]) => [name, REPORT[name].padEnd(limit, "·")]));
      expectTaken(visit, await report(visit, longest), "Given a report of the greatest length");
    },
  }),
  must({
    id: "feedback.too-long",
    title: "A report that is too long is refused.",
    requirements: ["1.0/9.3-l"],
    versions: SINCE_0_2,
    fix: "Answer 400 invalid_request when task has over 200 characters, or description over 2,000.",
    async run(visit) {
      await taken(visit);
      for (const [name, limit] of LIMITS) {
        const answer = await report(visit, { [name]: REPORT[name].padEnd(limit + 1, ".") });
        expectMalformed(answer, `Given a ${name} of ${limit + 1} characters`);
      }
    },
  }),
  must({
    id: "feedback.malformed",
    title: "A malformed report is refused.",
    requirements: ["1.0/9.3-l"],
    versions: SINCE_0_2,
    fix: "Answer 400 invalid_request unless the body is JSON with both task and description.",
    async run(visit) {
      await taken(visit);
      for (const [name] of LIMITS) expectMalformed(await report(visit, { [name]: undefined }), `Given no ${name}`);
      expectMalformed(await report(visit, {}, { body: '{"task":' }), "Given JSON that breaks off");
    },
  }),
  must({
    id: "feedback.session",
    title: "The Session header of a report is verified.",
    level: "warning",
    requirements: ["1.0/9.3-b"],
    versions: JWT_VERSIONS,
    fix: "Verify the header, and answer 400 invalid_session. Never attribute a report whose header you did not verify.",
    async run(visit) {
      await taken(visit);
      const answer = await report(visit, {}, { jwt: { signer: await makeKey() } });
      expectAnswer(answer, "Given a Session JWT with a false signature", 400, "invalid_session");
    },
  }),
  must({
    id: "feedback.token",
    title: "A report is accepted only with a Session Token.",
    requirements: [],
    versions: ["0.2"],
    fix: "Answer 401 to a report that has no Session Token.",
    async run(visit) {
      await taken(visit);
      const headers = { authorization: undefined, dpop: undefined };
      expectAnswer(await report(visit, {}, { headers }), "Given a report with no token", 401);
    },
  }),
  must({
    id: "feedback.unknown-kind",
    title: "A report of an unknown kind is accepted.",
    requirements: [],
    versions: ["0.2"],
    fix: "Accept any kind, so that later versions can add some.",
    async run(visit) {
      await taken(visit);
      expectTaken(visit, await report(visit, { kind: "protocol_check" }), "Given an unknown kind");
    },
  }),
];
