import { randomId } from "../../../../protocol/ids.ts";
import { makeKey, now, type Spoil } from "../../../jwt.ts";
import { demand } from "../../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { describe, expectAnswer } from "../../kit/answers.ts";
import { Browser } from "../../kit/browser.ts";
import { endpointOf } from "../../kit/issuer.ts";
import { assertSession } from "../../kit/sessions.ts";
import type { Visit } from "../../kit/visit.ts";
import { otherClient } from "../session-tokens/starting.ts";
import {
  BROWSER_TYPE,
  postAssertion,
  postSpoiled,
  returnTo,
  signBrowserAssertion,
  soundAssertion,
} from "./asserting.ts";
import { needHttps } from "./cookies.ts";
import { joinEndpoint } from "./joining.ts";

/** RFC 6761 §6.4: no such host exists. */
const ABROAD = "elsewhere.invalid";

/** Each key opens the message of its flaw. */
async function expectRefused(visit: Visit, flaws: Record<string, Spoil>): Promise<void> {
  for (const [sent, spoil] of Object.entries(flaws)) expectAnswer(await postSpoiled(visit, spoil), sent, 400);
}

/** 5 of 0.1 and 0.2, step 3: what the Company checks. */
export const ASSERTION_CHECKS: readonly Check[] = [
  {
    id: "join.assertion-signature",
    title: "A browser assertion must be signed by a key of its client.",
    level: "error",
    requirements: ["0.1/5-e"],
    versions: TOKEN_VERSIONS,
    fix: "Verify the signature with a key from the jwks_uri of the iss client, and answer a failure with 400.",
    run: async (visit) =>
      expectRefused(visit, {
        "With an assertion that another key signed": { signer: await makeKey() },
        "With an unsigned assertion": { header: { alg: "none" }, signer: null },
      }),
  },
  {
    id: "join.assertion-type",
    title: `A browser assertion must have the typ ${BROWSER_TYPE}.`,
    level: "error",
    requirements: ["0.1/5-e"],
    versions: TOKEN_VERSIONS,
    fix: `Refuse any typ but ${BROWSER_TYPE}, so that a Session assertion is of no use here.`,
    run: (visit) =>
      expectRefused(visit, {
        "With an assertion that has no typ": { header: { typ: undefined } },
        "With an assertion whose typ is JWT": { header: { typ: "JWT" } },
      }),
  },
  {
    id: "join.assertion-not-a-grant",
    title: "The token endpoint does not take a browser assertion.",
    level: "error",
    requirements: ["0.1/5-e"],
    versions: TOKEN_VERSIONS,
    fix: `In the JWT bearer grant, answer an assertion whose typ is ${BROWSER_TYPE} with 400 invalid_grant.`,
    async run(visit) {
      const { session } = await soundAssertion(visit);
      const grant = { header: { typ: BROWSER_TYPE }, claims: { session_id: session.id, return_to: returnTo(visit) } };
      expectAnswer(await assertSession(session, {}, { grant }), "With a browser assertion", 400, "invalid_grant");
    },
  },
  {
    id: "join.assertion-audience",
    title: "A browser assertion must be addressed to the browser-session endpoint.",
    level: "error",
    requirements: ["0.1/5-f"],
    versions: TOKEN_VERSIONS,
    fix: "Refuse any aud but your browser_session_endpoint.",
    run: async (visit) =>
      expectRefused(visit, {
        "With an assertion for another Company": {
          claims: { aud: `https://${ABROAD}${joinEndpoint(visit).pathname}` },
        },
        "With an assertion for the token endpoint": { claims: { aud: await endpointOf(visit, "token_endpoint") } },
      }),
  },
  {
    id: "join.assertion-expiry",
    title: "A browser assertion that has expired is refused.",
    level: "error",
    requirements: ["0.1/5-f"],
    versions: TOKEN_VERSIONS,
    fix: "Require exp, and refuse the assertion once it has passed.",
    run: (visit) =>
      expectRefused(visit, {
        "With an assertion that expired an hour ago": { claims: { iat: now() - 3630, exp: now() - 3600 } },
        "With an assertion that has no exp": { claims: { exp: undefined } },
      }),
  },
  {
    id: "join.assertion-lifetime",
    title: "A browser assertion may last for no more than 60 seconds.",
    level: "error",
    requirements: ["0.1/5-f"],
    versions: TOKEN_VERSIONS,
    fix: "Refuse an assertion whose exp is more than 60 seconds after its iat.",
    run: (visit) =>
      expectRefused(visit, { "With an assertion that lasts 65 seconds": { claims: { iat: now(), exp: now() + 65 } } }),
  },
  {
    id: "join.assertion-replay",
    title: "A browser assertion works once.",
    level: "error",
    requirements: ["0.1/5-g"],
    versions: TOKEN_VERSIONS,
    fix: "Remember each jti until its assertion expires, and refuse it the second time.",
    async run(visit) {
      const assertion = await signBrowserAssertion((await soundAssertion(visit)).session);
      await postAssertion(visit, assertion);
      expectAnswer(await postAssertion(visit, assertion), "With an assertion that was posted before", 400);
    },
  },
  {
    id: "join.assertion-session",
    title: "A browser assertion must name a Session that is active.",
    level: "error",
    requirements: ["0.1/5-h"],
    versions: TOKEN_VERSIONS,
    fix: "Look the session_id up, and refuse one that is missing, unknown or ended.",
    run: (visit) =>
      expectRefused(visit, {
        "With a made-up session_id": { claims: { session_id: randomId("ses") } },
        "With no session_id": { claims: { session_id: undefined } },
      }),
  },
  {
    id: "join.assertion-user",
    title: "A browser cannot join the Session of another User.",
    level: "error",
    requirements: ["0.1/5-h"],
    versions: TOKEN_VERSIONS,
    fix: "Check that the assertion's sub is the User ID that started the Session.",
    run: (visit) => expectRefused(visit, { "With another User's Session": { claims: { sub: randomId("user") } } }),
  },
  {
    id: "join.assertion-client",
    title: "A browser cannot join the Session of another Agent.",
    level: "error",
    requirements: ["0.1/5-h"],
    versions: TOKEN_VERSIONS,
    fix: "Check that the assertion's iss is the client_id that started the Session.",
    async run(visit) {
      await soundAssertion(visit);
      const answer = await postSpoiled(visit, {}, { client: await otherClient(visit) });
      expectAnswer(answer, "With another Agent's Session, under the same User ID", 400);
    },
  },
  {
    id: "join.assertion-return-to",
    title: "The browser is sent only to the Company's own domain.",
    level: "error",
    requirements: ["0.1/5-i"],
    versions: TOKEN_VERSIONS,
    fix: "Parse return_to, and refuse it unless its host is your domain or a subdomain of it.",
    run(visit) {
      const { hostname } = new URL(visit.origin);
      const urls = [`https://${ABROAD}/`, `https://${hostname}.${ABROAD}/`, `https://${hostname}@${ABROAD}/`];
      const flaws = [...urls, `//${ABROAD}/`].map((url) => [`With return_to ${url}`, { claims: { return_to: url } }]);
      return expectRefused(visit, Object.fromEntries(flaws));
    },
  },
  {
    id: "join.assertion-return-https",
    title: "The browser is not sent to a plain HTTP page.",
    level: "warning",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Refuse a return_to that is not an HTTPS URL.",
    run(visit) {
      needHttps(new URL(visit.origin));
      const return_to = returnTo(visit).replace("https:", "http:");
      return expectRefused(visit, { "With a plain HTTP return_to": { claims: { return_to } } });
    },
  },
  {
    id: "join.assertion-in-url",
    title: "A browser assertion is not taken from the URL.",
    level: "warning",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Read the assertion only from the body of a POST. A URL ends up in logs and in the browser's history.",
    async run(visit) {
      const { session } = await soundAssertion(visit);
      for (const method of ["GET", "POST"]) {
        const url = joinEndpoint(visit);
        url.searchParams.set("assertion", await signBrowserAssertion(session));
        const answer = await new Browser(visit.probe).fetch({ url, method });
        const isTaken = answer.headers.get("location")?.endsWith(new URL(returnTo(visit)).search);
        demand(!isTaken, `With the assertion in the query, ${describe(answer)} and sent the browser to its return_to.`);
      }
    },
  },
];
