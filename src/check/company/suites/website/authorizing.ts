import { randomSecret } from "../../../../protocol/ids.ts";
import { BROWSER_SCOPE } from "../../../../protocol/website.ts";
import { makeKey } from "../../../jwt.ts";
import { at, quote, textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { HEADER_VERSIONS, JWT_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, challengeParameter, expectAnswer, expectSuccess } from "../../kit/answers.ts";
import { refresh, sharedGrant, signedIn } from "../../kit/grants.ts";
import { issuer, scopesOnOffer } from "../../kit/issuer.ts";
import { type Call, newSession, type Session, tokenIn } from "../../kit/sessions.ts";
import { type Fixture, fixture, type Visit } from "../../kit/visit.ts";
import {
  authorizeCode,
  authorizedJoin,
  authorizedPage,
  joinEndpoint,
  newPage,
  REDIRECTS,
  soundJoin,
  submitCode,
} from "./joining.ts";

/** A new code, in a request that `call` spoils. */
async function authorizeWith(visit: Visit, call: Partial<Call>): Promise<Answer> {
  await authorizedJoin(visit);
  return authorizeCode(await newSession(visit), (await newPage(visit)).code, call);
}

async function needSignIn(visit: Visit): Promise<void> {
  joinEndpoint(visit);
  if (at(visit.document, "auth", "disabled") === true) skip("The Company has turned sign-in off.");
  if (!textAt((await issuer(visit)).metadata, "token_endpoint")) skip("The Company offers no sign-in.");
}

/** A code that was sent with a token that has every granted scope but the browser's. */
const unscopedTry: Fixture<{ session: Session; code: string; answer: Answer }> = fixture(
  `a token without ${BROWSER_SCOPE}`,
  async (visit) => {
    await authorizedJoin(visit);
    const grant = await sharedGrant(visit);
    const scope = grant.scopes.filter((name) => name !== BROWSER_SCOPE).join(" ");
    if (!scope) skip(`The sign-in has no scope but ${BROWSER_SCOPE}.`);
    const narrowed = expectSuccess(await refresh(grant, { scope }), "Asked for fewer scopes");
    if (textAt(narrowed.json, "scope")?.split(" ").includes(BROWSER_SCOPE))
      skip(`The Company adds ${BROWSER_SCOPE} to a token that was asked for without it.`);
    const session = { ...(await signedIn(visit)), token: tokenIn(narrowed, grant.dpopKey) };
    const { code } = await newPage(visit);
    return { session, code, answer: await authorizeCode(session, code) };
  },
);

/** 6, step 2. */
export const AUTHORIZING_CHECKS: readonly Check[] = [
  {
    id: "join.authorize",
    title: "A signed-out Session authorizes the page's code with no cookie, and gets 204.",
    level: "error",
    requirements: ["1.0/6-f"],
    versions: JWT_VERSIONS,
    fix: 'Answer a POST of {"code": …} to {browser_session_endpoint}/authorize with 204.',
    run: async (visit) => expectAnswer((await authorizedJoin.judged(visit)).authorized, "Given the page's code", 204),
  },
  {
    id: "join.authorize-session",
    title: "A code is authorized only by a Session header that verifies.",
    level: "error",
    requirements: ["1.0/6-p"],
    versions: JWT_VERSIONS,
    fix: "Verify Poppy-Session in step 2 as at any resource, and answer a failure with 400 invalid_session.",
    async run(visit) {
      const flaws: Record<string, Partial<Call>> = {
        "With no Session header": { headers: { "poppy-session": undefined } },
        "With a Session JWT that another key signed": { jwt: { signer: await makeKey() } },
        "With a Session JWT for another URL": { jwt: { claims: { htu: `${visit.origin}/elsewhere` } } },
      };
      for (const [sent, call] of Object.entries(flaws))
        expectAnswer(await authorizeWith(visit, call), sent, 400, "invalid_session");
    },
  },
  {
    id: "join.authorize-token",
    title: "A code is not authorized with an access token that was never issued.",
    level: "error",
    requirements: ["1.0/6-p"],
    versions: JWT_VERSIONS,
    fix: "Validate any access token in step 2, and answer a bad one with 401 invalid_token.",
    async run(visit) {
      await needSignIn(visit);
      await authorizedJoin(visit);
      const needsProof = at((await issuer(visit)).metadata, "dpop_signing_alg_values_supported") !== undefined;
      const token = { value: randomSecret("token"), key: needsProof ? await makeKey() : undefined };
      const answer = await authorizeCode({ ...(await newSession(visit)), token }, (await newPage(visit)).code);
      expectAnswer(answer, "With a made-up access token", 401);
    },
  },
  {
    id: "join.authorize-unknown",
    title: "A code that the Company never issued cannot be authorized.",
    level: "error",
    requirements: ["1.0/6-q"],
    versions: JWT_VERSIONS,
    fix: "Answer a code that is missing or not yours with 400 invalid_request.",
    async run(visit) {
      await authorizedJoin(visit);
      const session = await newSession(visit);
      expectAnswer(await authorizeCode(session, randomSecret("bc")), "With a made-up code", 400, "invalid_request");
      expectAnswer(await authorizeCode(session, undefined), "With no code", 400, "invalid_request");
    },
  },
  {
    id: "join.authorize-once",
    title: "A code that was authorized cannot be authorized again.",
    level: "error",
    requirements: ["1.0/6-q"],
    versions: JWT_VERSIONS,
    fix: "Mark a code as authorized in one atomic step, and answer a second try with 400 invalid_request.",
    async run(visit) {
      const { code } = await authorizedPage(visit);
      const answer = await authorizeCode(await newSession(visit), code);
      expectAnswer(answer, "With a code that another Session had authorized", 400, "invalid_request");
    },
  },
  {
    id: "join.scope-offered",
    title: `A Company with a browser join and sign-in lists ${BROWSER_SCOPE}.`,
    // It must support the scope (6), but only should list it (3.2).
    level: "warning",
    requirements: ["1.0/6-t", "1.0/3.2-ac"],
    versions: HEADER_VERSIONS,
    fix: `Support ${BROWSER_SCOPE}, and list it in scopes_supported.`,
    async run(visit) {
      await needSignIn(visit);
      const scopes = await scopesOnOffer(visit);
      if (scopes.length === 0) skip("The Company lists no scopes.");
      demand(scopes.includes(BROWSER_SCOPE), `The scopes on offer are ${quote(scopes.join(" "))}.`);
    },
  },
  {
    id: "join.signed-in",
    title: "A browser can join a signed-in Session.",
    level: "error",
    requirements: ["1.0/6-f"],
    versions: JWT_VERSIONS,
    fix: `In step 2 accept your own access tokens, which since 0.4 need ${BROWSER_SCOPE} and nothing more.`,
    async run(visit) {
      await soundJoin(visit);
      if (HEADER_VERSIONS.includes(visit.version) && !(await sharedGrant(visit)).scopes.includes(BROWSER_SCOPE))
        skip(`The sign-in did not grant ${BROWSER_SCOPE}.`);
      const [session, page] = [await signedIn(visit), await newPage(visit)];
      expectAnswer(await authorizeCode(session, page.code), "With an access token", 204);
      expectAnswer(await submitCode(page), "Given a code that was authorized with an access token", REDIRECTS);
    },
  },
  {
    id: "join.scope-needed",
    title: `An access token without ${BROWSER_SCOPE} signs no browser in.`,
    level: "error",
    requirements: ["1.0/6-r"],
    versions: HEADER_VERSIONS,
    fix: `Answer it with 403 and a challenge that has error="insufficient_scope" and scope="${BROWSER_SCOPE}".`,
    async run(visit) {
      const { answer } = await unscopedTry(visit);
      expectAnswer(answer, `With a token that lacks ${BROWSER_SCOPE}`, 403, "insufficient_scope");
      const scope = challengeParameter(answer, "scope");
      demand(scope?.split(" ").includes(BROWSER_SCOPE), `The scope of its challenge is ${quote(scope)}.`);
    },
  },
  {
    id: "join.scope-fallback",
    title: "A code that was refused for its token's scopes can still be authorized signed out.",
    level: "error",
    requirements: [],
    versions: HEADER_VERSIONS,
    fix: "Check the token before you mark the code as authorized.",
    async run(visit) {
      const { session, code, answer } = await unscopedTry(visit);
      if (answer.status !== 403) skip("It needs a refusal for the token's scopes, which did not come.");
      const again = await authorizeCode({ ...session, token: undefined }, code);
      expectSuccess(again, "Given the same code again with no token");
    },
  },
];
