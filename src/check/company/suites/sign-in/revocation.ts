import { randomSecret } from "../../../../protocol/ids.ts";
import { quote } from "../../../values.ts";
import { demand, Skip } from "../../../verdicts.ts";
import { JWT_VERSIONS } from "../../../versions.ts";
import type { Suite } from "../../check.ts";
import { type Answer, expectAnswer, expectSuccess, isSuccess } from "../../kit/answers.ts";
import { isPositive } from "../../kit/device.ts";
import { type Grant, newGrant, refresh, sharedGrant, signInKey } from "../../kit/grants.ts";
import { publicRead } from "../../kit/reads.ts";
import { assertSession, send } from "../../kit/sessions.ts";
import { revoke, revokeSignIns } from "../../kit/sign-out.ts";
import { type Fixture, fixture, given, type Visit } from "../../kit/visit.ts";
import { MUST } from "./must.ts";
import { atIssuer, expectError, expectRefusal, NO_ASSERTION, readWith, renew, workingGrant } from "./steps.ts";

/** RFC 7009 §2.1 wants an error, but all that matters to the User is that the token lives. */
async function expectSurvival(visit: Visit, attack: (grant: Grant) => Promise<Answer>, sent: string): Promise<void> {
  await workingGrant(visit);
  const grant = await newGrant(visit);
  await attack(grant);
  expectSuccess(await renew(grant), sent);
}

export const REVOCATION: Suite = atIssuer([
  {
    ...MUST,
    id: "revocation.unknown",
    title: "Revoking an unknown token succeeds.",
    fix: "Answer 200 for a token that you do not know, so that an Agent can repeat a sign-out (RFC 7009 §2.2).",
    run: async (visit) => expectAnswer(await revoke(visit, randomSecret("unknown")), "Given an unknown token", 200),
  },
  {
    ...MUST,
    id: "revocation.authenticated",
    title: "A token is revoked only with a client assertion.",
    requirements: ["1.0/4.1-h", "0.1/4.8-a"],
    fix: "Authenticate the client at the revocation endpoint (RFC 7009 §2.1).",
    run: (visit) =>
      expectSurvival(
        visit,
        (grant) => revoke(visit, grant.refreshToken, {}, NO_ASSERTION),
        "After a revocation with no assertion",
      ),
  },
  {
    ...MUST,
    id: "revocation.client",
    title: "A client cannot revoke another client's token.",
    requirements: ["1.0/4.4-c", "0.1/4.8-a"],
    fix: "Revoke a token only if it was issued to the authenticated client (RFC 7009 §2.1).",
    async run(visit) {
      const client = await visit.identity.another(visit.version);
      await expectSurvival(
        visit,
        (grant) => revoke(visit, grant.refreshToken, { client }),
        "After another client's revocation",
      );
    },
  },
  {
    ...MUST,
    id: "revocation.hint",
    title: "A refresh token is revoked whatever the token_type_hint.",
    fix: "Where the hint finds nothing, look among your other kinds of token (RFC 7009 §2.1).",
    async run(visit) {
      await workingGrant(visit);
      const grant = await newGrant(visit);
      await revoke(visit, grant.refreshToken, {}, { token_type_hint: "access_token" });
      expectRefusal(await renew(grant), "After a revocation with the wrong hint");
    },
  },
]);

interface SignedOut {
  grant: Grant;
  /** If the Company describes a read of the account. */
  access: Awaited<ReturnType<typeof readWith>> | Skip;
}

/** Ends every sign-in that was made for this version. */
const signedOut: Fixture<SignedOut> = fixture(
  "a sign-out",
  async (visit) => {
    const endAll = (): Promise<number> => revokeSignIns(visit.run, (madeIn) => signInKey(madeIn) === signInKey(visit));
    try {
      const grant = await sharedGrant(visit);
      const access = await given("a signed-in call", readWith(visit, grant)).catch((error: unknown) => {
        if (error instanceof Skip) return error;
        throw error;
      });
      expectAnswer(await revoke(visit, grant.refreshToken), "Given a refresh token", 200);
      return { grant, access };
    } finally {
      await endAll();
    }
  },
  signInKey,
);

export const SIGN_OUT: Suite = {
  phase: "last",
  checks: [
    {
      ...MUST,
      id: "revocation.accepted",
      title: "An Agent can revoke its refresh token.",
      fix: "Answer a revocation with 200 (RFC 7009 §2.2). Until you do, the checker's sign-ins stay on the account.",
      run: signedOut.judged,
    },
    {
      ...MUST,
      id: "revocation.ends-refresh",
      title: "A revoked refresh token gets invalid_grant.",
      requirements: ["0.1/4.8-f", "0.1/4.9-a"],
      fix: "Store the revocation before you answer, and then refuse the token with 400 invalid_grant.",
      run: async (visit) =>
        expectError(await refresh((await signedOut(visit)).grant), "Given a revoked refresh token", "invalid_grant"),
    },
    {
      ...MUST,
      id: "revocation.ends-access",
      title: "A revoked sign-in's access tokens stop working, or last only minutes.",
      level: "warning",
      requirements: ["0.1/4.9-b"],
      fix: "Check on each request that the sign-in still stands, or let access tokens last a few minutes.",
      async run(visit) {
        const { grant, access } = await signedOut(visit);
        if (access instanceof Skip) throw access;
        const { expires_in } = grant.answer.body;
        if (isPositive(expires_in) && expires_in <= 600) return `Access tokens last ${expires_in} seconds.`;
        return expectRefusal(await send(access.session, access.read), "With an access token of a revoked sign-in");
      },
    },
    {
      ...MUST,
      id: "revocation.session-continues",
      title: "After a sign-out, a Session goes on signed out or is said to have ended.",
      requirements: ["1.0/5.5-h", "0.1/4.9-a"],
      fix: "Keep serving the Session without its account. If you end it, say so with the protocol's error.",
      async run(visit) {
        const { grant, access } = await signedOut(visit);
        const { session } = access instanceof Skip ? grant : access;
        if (JWT_VERSIONS.includes(visit.version)) {
          const answer = await send({ ...session, token: undefined }, await publicRead(session.visit));
          if (answer.error !== "session_ended") expectSuccess(answer, "With no token, after a sign-out");
          return;
        }
        const answer = await assertSession(session, { session_id: session.id });
        if (!isSuccess(answer)) expectError(answer, "Asked to renew after a sign-out", "invalid_session");
        else demand(answer.body.signed_in === false, `After a sign-out, signed_in is ${quote(answer.body.signed_in)}.`);
      },
    },
  ],
};
