import { randomId } from "../../../../protocol/ids.ts";
import { demand } from "../../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, expectAnswer, expectSuccess, isSuccess } from "../../kit/answers.ts";
import { signedIn } from "../../kit/grants.ts";
import { assertSession, newSession, type Session, tokenIn } from "../../kit/sessions.ts";
import { type Fixture, fixture, type Visit } from "../../kit/visit.ts";
import { expectSignedOut } from "./responses.ts";
import { otherClient } from "./starting.ts";

function renew(session: Session): Promise<Answer> {
  return assertSession(session, { session_id: session.id });
}

const soundRenewal: Fixture<{ session: Session; answer: Answer }> = fixture("a renewal", async (visit) => {
  const session = await newSession(visit);
  return { session, answer: expectSuccess(await renew(session), "Asked to renew a Session's token") };
});

async function expectNotRenewed(visit: Visit, sent: string, changes: Partial<Session>): Promise<void> {
  expectAnswer(await renew({ ...(await soundRenewal(visit)).session, ...changes }), sent, 400, "invalid_session");
}

/** 4.2: the JWT bearer grant with a `session_id`. */
export const RENEWAL_CHECKS: readonly Check[] = [
  {
    id: "token.renewal",
    title: "A renewal gives a new token for the same Session.",
    level: "error",
    requirements: ["0.1/4.2-g"],
    versions: TOKEN_VERSIONS,
    fix: "When the JWT bearer grant has a session_id, issue a new token for that Session.",
    async run(visit) {
      const { session, answer } = await soundRenewal.judged(visit);
      demand(answer.body.session_id === session.id, "The renewal's session_id is not the one that was sent.");
      demand(tokenIn(answer, session.key).value !== session.token?.value, "The renewal gave the old token again.");
    },
  },
  {
    id: "token.renewal-user",
    title: "A Session is renewed only for the User who started it.",
    level: "error",
    requirements: ["0.1/4.2-g"],
    versions: TOKEN_VERSIONS,
    fix: "Answer 400 invalid_session unless the assertion's sub is the Session's User ID.",
    run: (visit) => expectNotRenewed(visit, "With another User's session_id", { userId: randomId("user") }),
  },
  {
    id: "token.renewal-client",
    title: "A Session is renewed only for the Agent that started it.",
    level: "error",
    requirements: ["0.1/4.2-g"],
    versions: TOKEN_VERSIONS,
    fix: "Answer 400 invalid_session unless the client_id is the Session's. Two Agents can choose one User ID.",
    run: async (visit) =>
      expectNotRenewed(visit, "With another Agent's session_id", { client: await otherClient(visit) }),
  },
  {
    id: "token.renewal-unknown",
    title: "A session_id that the Company does not know gets invalid_session.",
    level: "error",
    requirements: ["0.1/4.2-g"],
    versions: TOKEN_VERSIONS,
    fix: "Answer an unknown or ended Session with 400 invalid_session, so that the Agent starts a new one.",
    run: (visit) => expectNotRenewed(visit, "With a made-up session_id", { id: randomId("ses") }),
  },
  {
    id: "token.renewal-signed-out",
    title: "An assertion alone never gets a signed-in token, even for a Session that is signed in.",
    level: "error",
    requirements: ["0.1/4.2-g"],
    versions: TOKEN_VERSIONS,
    fix: "Give signed-in tokens only for an Account Token or at the end of a sign-in.",
    async run(visit) {
      await soundRenewal(visit);
      const answer = await renew(await signedIn(visit));
      // The text has such a Session renewed with its Account Token, so a refusal is sound too.
      if (isSuccess(answer)) expectSignedOut(answer, "On renewing a signed-in Session by assertion");
    },
  },
];
