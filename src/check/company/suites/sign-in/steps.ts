import { randomId } from "../../../../protocol/ids.ts";
import { at, textAt } from "../../../values.ts";
import { demand } from "../../../verdicts.ts";
import { JWT_VERSIONS } from "../../../versions.ts";
import type { Check, Suite } from "../../check.ts";
import { type Answer, describe, expectAnswer, expectSuccess } from "../../kit/answers.ts";
import { sessionIdOf } from "../../kit/applicant.ts";
import { signedInAt } from "../../kit/audiences.ts";
import { type Grant, newGrant, refresh, sharedGrant } from "../../kit/grants.ts";
import type { Fields, OAuthCall } from "../../kit/oauth.ts";
import { accountRead, type Read } from "../../kit/reads.ts";
import { newSession, type Session, send } from "../../kit/sessions.ts";
import { type Fixture, fixture, type Visit } from "../../kit/visit.ts";

/**
 * A suite whose checks talk only to the issuer. 1.0, 0.4 and 0.3 have one issuer and send it the same requests, so
 * each check is tried once for all three.
 */
export function atIssuer(checks: readonly Check[]): Suite {
  const sharedBy = ({ version, document }: Visit): string =>
    JWT_VERSIONS.includes(version) ? `disabled: ${at(document, "auth", "disabled") === true}` : version;
  return {
    checks: checks.map((check) => ({
      ...check,
      run: fixture(check.id, async (visit) => check.run(visit), sharedBy).judged,
    })),
  };
}

/** A sign-in to refresh often. Where it costs nobody anything, it leaves the shared one's rate limit alone. */
export const workingGrant: Fixture<Grant> = fixture("a sign-in", async (visit) => {
  const grant = visit.options.signIn === "auto" ? await newGrant(visit) : await sharedGrant(visit);
  expectSuccess(await renew(grant), "Given a refresh token");
  return grant;
});

/** A refresh, which in 0.1 and 0.2 is for the grant's own Session. */
export function renew(grant: Grant, fields: Fields = {}, call: OAuthCall = {}): Promise<Answer> {
  return refresh(grant, { session_id: sessionIdOf(grant.session), ...fields }, call);
}

/** A Session of another Agent, which claims the same User ID and holds the same key. */
export async function strangerTo({ visit, userId, key }: Session): Promise<Session> {
  return newSession(visit, { client: await visit.identity.another(visit.version), userId, key });
}

/** Where the texts leave the error open. */
export function expectRefusal(answer: Answer, sent: string): Answer {
  demand(answer.status >= 400 && answer.status < 500, `${sent}, ${describe(answer)}, where it should refuse.`);
  return answer;
}

/** RFC 6749 §5.2. */
export function expectError(answer: Answer, sent: string, ...errors: string[]): Answer {
  return expectAnswer(answer, sent, 400, ...errors);
}

export function scopesIn(answer: Answer): string[] | undefined {
  return textAt(answer.json, "scope")?.split(" ").filter(Boolean);
}

export function unknownScope(): string {
  return randomId("papaver-check:unknown");
}

export const NO_ASSERTION: Fields = { client_assertion: undefined, client_assertion_type: undefined };
/** RFC 2606 keeps this name from anyone, and the checker never opens it. */
export const ELSEWHERE = "https://elsewhere.invalid";

/** A read of the account that is known to work, in this Session. */
export const accountAccess: Fixture<{ read: Read; session: Session }> = fixture("a signed-in call", async (visit) =>
  readWith(visit, await workingGrant(visit)),
);

export async function readWith(visit: Visit, grant: Grant): Promise<{ read: Read; session: Session }> {
  const read = await accountRead(visit);
  // With fields, it has a token of its own, which no later refresh or slow person has outdated.
  const session = await signedInAt(visit, read, {}, grant);
  expectSuccess(await send(session, read), "With an access token");
  return { read, session };
}
