import { quote, textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, describe, expectAnswer, expectSuccess, isSuccess } from "../../kit/answers.ts";
import { type Grant, refresh, sharedGrant } from "../../kit/grants.ts";
import { accountRead } from "../../kit/reads.ts";
import { assertSession, newSession, type Session, send, tokenIn } from "../../kit/sessions.ts";
import { type Fixture, fixture } from "../../kit/visit.ts";

function holding(session: Session, answer: Answer): Session {
  return { ...session, token: tokenIn(expectSuccess(answer, "Asked for a token"), session.key) };
}

/** A Session that has signed in and read from the account. `earlier` holds a token from before that. */
const readingSession: Fixture<{ grant: Grant; earlier: Session }> = fixture("a read of the account", async (visit) => {
  const [grant, read] = [await sharedGrant(visit), await accountRead(visit)];
  const { client, userId, key } = grant.session;
  const session = await newSession(visit, { client, userId, key });
  const fields = { session_id: session.id, resource: read.resource };
  const earlier = read.resource ? holding(session, await assertSession(session, fields)) : session;
  expectSuccess(await send(holding(session, await refresh(grant, fields)), read), "With a signed-in token");
  return { grant, earlier };
});

/** 4.3 and 4.4: a token can do what it could when it was issued, and no more. */
export const STANDING_CHECKS: readonly Check[] = [
  {
    id: "token.stays-signed-out",
    title: "A token that was issued signed out stays so after its Session signs in.",
    level: "error",
    requirements: ["0.1/4.4-f"],
    versions: TOKEN_VERSIONS,
    fix: "Take the account from the token and not from its Session, and answer 403 sign_in_required.",
    async run(visit) {
      const answer = await send((await readingSession(visit)).earlier, await accountRead(visit));
      expectAnswer(answer, "With a token from before the sign-in", 403, "sign_in_required");
    },
  },
  {
    id: "token.narrowed",
    title: "A token that was asked for with fewer scopes can do only what those allow.",
    level: "error",
    requirements: ["0.1/4.3-m"],
    versions: TOKEN_VERSIONS,
    fix: "Give the token only the scopes in the request's scope, and enforce the token's scopes, not its Session's.",
    async run(visit) {
      const [{ grant, earlier }, read] = [await readingSession(visit), await accountRead(visit)];
      const others = grant.scopes.filter((name) => !read.scopes.includes(name));
      // A Company's own scope may imply another, but neither of the protocol's does (4.4).
      const scope =
        others.find((name) => name === "poppy:write") ?? others[0] ?? skip("The sign-in has too few scopes.");
      const answer = await refresh(grant, { session_id: earlier.id, resource: read.resource, scope });
      const narrowed = holding(earlier, answer);
      const granted = textAt(answer.json, "scope") ?? scope;
      const isFewer = read.scopes.every((name) => !granted.split(" ").includes(name));
      demand(isFewer, `Asked for ${quote(scope)} alone, the Company gave a token for ${quote(granted)}.`);
      if (scope !== "poppy:write" || !read.scopes.includes("poppy:read")) return;
      const used = await send(narrowed, read);
      demand(!isSuccess(used), `With a token for poppy:write alone, ${describe(used)}, though it needs poppy:read.`);
    },
  },
];
