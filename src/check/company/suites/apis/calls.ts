import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS, TOKEN_VERSIONS, VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { describe, expectSuccess, isSuccess } from "../../kit/answers.ts";
import { signedInAt, signedOutAt } from "../../kit/audiences.ts";
import { accountRead, publicRead, tasksRead, withQuery } from "../../kit/reads.ts";
import { send } from "../../kit/sessions.ts";
import { fixture } from "../../kit/visit.ts";
import { expectChallenge, narrowedAt, scopesNamedBy, skipIfOutOfReach, withMadeUpToken } from "./tokens.ts";

const control = fixture("a signed-in call", async (visit) => {
  const read = await accountRead(visit);
  const session = await signedInAt(visit, read);
  expectSuccess(await skipIfOutOfReach(visit, await send(session, read)), "With a token that has the scopes");
  return { read, session };
});

const signedOutCall = fixture("a signed-out call", async (visit) => {
  const read = await accountRead(visit);
  return skipIfOutOfReach(visit, await send(await signedOutAt(visit, read), read));
});

const narrowedCall = fixture("a call with too few scopes", async (visit) => {
  const { read } = await control(visit);
  return send(await narrowedAt(visit, read, read.scopes), read);
});

/** What an OpenAPI service does with Sessions and tokens. Only GETs are sent. */
export const CALL_CHECKS: readonly Check[] = [
  {
    id: "api.signed-out",
    title: "An operation that needs no account answers a signed-out Session.",
    level: "error",
    requirements: ["1.0/7-b", "0.1/6-b"],
    versions: VERSIONS,
    fix: "Accept signed-out Sessions there, or give the operation a security requirement with its scopes.",
    async run(visit) {
      const read = await publicRead(visit);
      if (read.url === tasksRead(visit)[0]?.url) skip("The API has no GET that works with no arguments or account.");
      const answer = await send(await signedOutAt(visit, read), read);
      expectSuccess(await skipIfOutOfReach(visit, answer), "In a signed-out Session");
    },
  },
  {
    id: "api.signed-in",
    title: "An account's operation answers a token that has its scopes.",
    level: "error",
    requirements: ["1.0/7-c", "0.1/6-b"],
    versions: VERSIONS,
    fix: "Accept your issuer's tokens at the API, in the scheme of their token_type, and with no cookie.",
    run: control.judged,
  },
  {
    id: "api.challenge",
    title: "With no token, an account's operation answers 401 with a challenge that has no error code.",
    level: "error",
    requirements: ["1.0/7-j", "1.0/7-d"],
    versions: JWT_VERSIONS,
    fix: 'Answer 401 with WWW-Authenticate: Bearer scope="…". An error code there tells the Agent to refresh a token that it does not have.',
    run: async (visit) => expectChallenge(await signedOutCall(visit), "With no token", 401, undefined),
  },
  {
    id: "api.challenge-scope",
    title: "That challenge names the scopes to sign in for.",
    level: "error",
    requirements: ["1.0/7-j"],
    versions: JWT_VERSIONS,
    fix: "Put the scopes that the request needs in the challenge's scope attribute.",
    async run(visit) {
      const answer = await signedOutCall(visit);
      if (answer.challenges.length === 0) skip("A call with no token got no challenge.");
      demand(
        scopesNamedBy(answer).length > 0,
        `With no token, ${describe(answer)} with a challenge that has no scope.`,
      );
    },
  },
  {
    id: "api.challenge-schemes",
    title: "The challenge offers the scheme of the tokens that the API takes.",
    level: "error",
    requirements: ["1.0/7-k"],
    versions: JWT_VERSIONS,
    fix: "Send a challenge for each scheme that you accept: Bearer, DPoP or both.",
    async run(visit) {
      const [{ session }, answer] = [await control(visit), await signedOutCall(visit)];
      if (answer.challenges.length === 0) skip("A call with no token got no challenge.");
      const taken = session.token?.key ? "DPoP" : "Bearer";
      const isOffered = answer.challenges.some(({ scheme }) => scheme === taken.toLowerCase());
      demand(isOffered, `With no token, ${describe(answer)} with no ${taken} challenge, though it takes such tokens.`);
    },
  },
  {
    id: "api.sign-in-required",
    title: "To a signed-out token, an account's operation answers 403 sign_in_required.",
    level: "error",
    requirements: ["0.1/6-g"],
    versions: TOKEN_VERSIONS,
    fix: 'Answer 403 with WWW-Authenticate: DPoP error="sign_in_required".',
    run: async (visit) =>
      expectChallenge(await signedOutCall(visit), "With a signed-out token", 403, "sign_in_required"),
  },
  {
    id: "api.invalid-token",
    title: "A token that was never issued gets 401 invalid_token.",
    level: "error",
    requirements: ["1.0/7-j", "0.1/6-g"],
    versions: VERSIONS,
    fix: 'Answer 401 with error="invalid_token" in WWW-Authenticate, which is what makes an Agent get a new token.',
    async run(visit) {
      const read = await accountRead(visit);
      // Without a sign-in, the challenge tells which scheme to use.
      const session = await signedOutAt(visit, read);
      const { challenges } = await signedOutCall(visit);
      const isDpop = challenges.length > 0 && challenges.every(({ scheme }) => scheme === "dpop");
      const held = { ...session, token: session.token ?? { value: "", key: isDpop ? session.key : undefined } };
      expectChallenge(await send(withMadeUpToken(held), read), "With a made-up token", 401, "invalid_token");
    },
  },
  {
    id: "api.scopes-enforced",
    title: "A token without an operation's scopes cannot call it.",
    level: "error",
    requirements: ["1.0/7-d", "1.0/4.7-f", "0.1/4.4-d"],
    versions: VERSIONS,
    fix: "Check the token's own scopes, not the sign-in's, on each call. In 0.1 and 0.2, poppy:write does not include poppy:read.",
    async run(visit) {
      const answer = await narrowedCall(visit);
      demand(!isSuccess(answer), `With a token that was asked for with only another scope, ${describe(answer)}.`);
    },
  },
  {
    id: "api.insufficient-scope",
    title: "A token with too few scopes gets 403 insufficient_scope, which names those needed.",
    level: "error",
    requirements: ["1.0/7-j", "0.1/6-g"],
    versions: VERSIONS,
    fix: 'Answer 403 with error="insufficient_scope" and scope="…" in WWW-Authenticate.',
    async run(visit) {
      const answer = await narrowedCall(visit);
      if (isSuccess(answer)) skip("A token with too few scopes was not refused.");
      expectChallenge(answer, "With too few scopes", 403, "insufficient_scope");
      demand(scopesNamedBy(answer).length > 0, `With too few scopes, ${describe(answer)} and named no scope.`);
    },
  },
  {
    id: "api.token-without-session",
    title: "Tokens are checked even on a request with no Session header.",
    level: "error",
    requirements: ["1.0/5.3-m"],
    versions: JWT_VERSIONS,
    fix: "Check the token and its scopes on every request, whether or not you verify a Session on it.",
    async run(visit) {
      const { read, session } = await control(visit);
      const answer = await send(withMadeUpToken(session), { ...read, headers: { "poppy-session": undefined } });
      demand(!isSuccess(answer), `With a made-up token and no Session header, ${describe(answer)}.`);
    },
  },
  {
    id: "api.token-in-url",
    title: "An access token is not taken from the URL.",
    level: "error",
    requirements: ["1.0/5.6-d"],
    versions: JWT_VERSIONS,
    fix: "Read tokens from the Authorization header only. Many OAuth libraries also read access_token from the query.",
    async run(visit) {
      const { read, session } = await control(visit);
      const url = withQuery(read.url, "access_token", session.token?.value ?? "");
      for (const jwt of [undefined, { claims: { ath: undefined } }]) {
        const answer = await send(session, { url, jwt, headers: { authorization: undefined } });
        demand(!isSuccess(answer), `With the token only in the query, ${describe(answer)}.`);
      }
    },
  },
];
