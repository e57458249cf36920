import { makeKey } from "../../../jwt.ts";
import { quote } from "../../../values.ts";
import { demand } from "../../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../../versions.ts";
import type { Suite } from "../../check.ts";
import { type Answer, expectSuccess } from "../../kit/answers.ts";
import { newGrant, refresh } from "../../kit/grants.ts";
import { newSession, send } from "../../kit/sessions.ts";
import { given } from "../../kit/visit.ts";
import { MUST } from "./must.ts";
import { accountAccess, expectError, expectRefusal, strangerTo, workingGrant } from "./steps.ts";

const MUST_WITH_TOKENS = { ...MUST, versions: TOKEN_VERSIONS } as const;

function expectSignedIn({ body }: Answer, sent: string, id?: string): void {
  demand(body.signed_in === true, `${sent}, signed_in is ${quote(body.signed_in)}.`);
  const isRight = id ? body.session_id === id : typeof body.session_id === "string";
  demand(isRight, `${sent}, session_id is ${id && body.session_id ? "another Session's" : quote(body.session_id)}.`);
}

/** 4.4 and 4.8 of 0.1: a sign-in is made in a Session, and the refresh token signs in others. */
export const ACCOUNT_TOKENS: Suite = {
  checks: [
    {
      ...MUST_WITH_TOKENS,
      id: "refresh.signs-in-session",
      title: "A sign-in signs in the Session that session_id names.",
      requirements: [],
      fix: "Answer with that same session_id and signed_in: true, so that its cart and conversations carry on.",
      async run(visit) {
        const { answer, session } = await workingGrant(visit);
        // A person's sign-in may have been made in another version's Session.
        expectSignedIn(answer, "At the end of a sign-in", visit.options.signIn === "auto" ? session.id : undefined);
      },
    },
    {
      ...MUST_WITH_TOKENS,
      id: "refresh.new-session",
      title: "An Account Token with no session_id starts a Session that is signed in.",
      requirements: ["0.1/4.8-f"],
      fix: "Start a new Session for a refresh without session_id, and answer with its ID and signed_in: true.",
      async run(visit) {
        const [grant, sent] = [await workingGrant(visit), "Given an Account Token with no session_id"];
        const answer = expectSuccess(await refresh(grant), sent);
        expectSignedIn(answer, sent);
        demand(answer.body.session_id !== grant.session.id, `${sent}, it gave a token for the earlier Session.`);
      },
    },
    {
      ...MUST_WITH_TOKENS,
      id: "refresh.other-user",
      title: "An Account Token signs in no Session of another User or Agent.",
      requirements: ["0.1/4.8-b"],
      fix: "Answer invalid_session unless the Session has the Account Token's client_id and User ID.",
      async run(visit) {
        const grant = await workingGrant(visit);
        const { id } = await newSession(visit, { key: grant.session.key });
        expectError(await refresh(grant, { session_id: id }), "With another User's session_id", "invalid_session");
        if (visit.options.identity) return;
        const stranger = await strangerTo(grant.session);
        expectError(
          await refresh(grant, { session_id: stranger.id }),
          "With another Agent's session_id",
          "invalid_session",
        );
      },
    },
    {
      ...MUST_WITH_TOKENS,
      id: "refresh.any-key",
      title: "An Account Token works with a new DPoP key.",
      requirements: ["0.1/4.8-a"],
      fix: "Do not bind Account Tokens to a DPoP key. An Agent may use a new one for each Session.",
      async run(visit) {
        await workingGrant(visit);
        expectSuccess(await refresh(await newGrant(visit), {}, { dpopKey: await makeKey() }), "With a new DPoP key");
      },
    },
    {
      ...MUST_WITH_TOKENS,
      id: "refresh.earlier-token",
      title: "A token from before a sign-in stays signed out.",
      requirements: ["0.1/4.4-f"],
      fix: "Judge each request by the state that its token was issued in, not by the Session's present state.",
      async run(visit) {
        const [{ read }, grant] = [await accountAccess(visit), await workingGrant(visit)];
        const { client, userId, key } = grant.session;
        const session = await newSession(visit, { client, userId, key });
        await given(
          "a refresh",
          refresh(grant, { session_id: session.id }).then((got) => expectSuccess(got, "Given an Account Token")),
        );
        expectRefusal(await send(session, read), "With a signed-out token of a Session that has since signed in");
      },
    },
  ],
};
