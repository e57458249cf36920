import { randomSecret } from "../../../../protocol/ids.ts";
import { makeKey, now, type Spoil } from "../../../jwt.ts";
import { at } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS, SINCE_0_2, TOKEN_VERSIONS, VERSIONS } from "../../../versions.ts";
import type { Suite } from "../../check.ts";
import { type Answer, describe, expectAnswer, isSuccess } from "../../kit/answers.ts";
import type { ClientChanges } from "../../kit/identity.ts";
import { endpointOf, issuer } from "../../kit/issuer.ts";
import { type Fields, type OAuthCall, postOAuth } from "../../kit/oauth.ts";
import { assertSession, newSession } from "../../kit/sessions.ts";
import { type Fixture, fixture, type Visit } from "../../kit/visit.ts";
import { atIssuer, ELSEWHERE, expectRefusal, NO_ASSERTION, renew, workingGrant } from "./steps.ts";

/** Sends a token request whose only flaw, if any, is in its client authentication. */
type Attempt = (assertion?: Spoil, fields?: Fields) => Promise<Answer>;

function refreshUnknown(visit: Visit, call: OAuthCall, fields?: Fields): Promise<Answer> {
  return postOAuth(visit, { grant_type: "refresh_token", refresh_token: randomSecret("unknown"), ...fields }, call);
}

const tokenRequest: Fixture<Attempt> = fixture(
  "a token request with a sound assertion",
  async (visit): Promise<Attempt> => {
    if (TOKEN_VERSIONS.includes(visit.version)) {
      const session = await newSession(visit);
      return (assertion, fields) => assertSession(session, { session_id: session.id, ...fields }, { assertion });
    }
    if (at(visit.document, "auth", "disabled") === true) skip("With sign-in off, it need not verify assertions.");
    if (visit.options.signIn) {
      const grant = await workingGrant(visit);
      return (assertion, fields) => renew(grant, fields, { assertion });
    }
    await needClientFirst(visit);
    return (assertion, fields) => refreshUnknown(visit, { assertion }, fields);
  },
);

/** An unknown refresh token shows whether an assertion was taken, but only if the client is looked at first. */
async function needClientFirst(visit: Visit): Promise<void> {
  const control = await refreshUnknown(visit, {});
  const broken = await refreshUnknown(visit, {}, { client_assertion: "not-a-jwt" });
  if (control.error !== "invalid_grant" || broken.error !== "invalid_client")
    skip("Its answers to an unknown refresh token do not show whether it took the assertion. Add --sign-in.");
}

/** `invalid_grant` is about the token, so the client got past authentication. */
function isTaken(answer: Answer): boolean {
  return isSuccess(answer) || answer.error === "invalid_grant";
}

async function expectRefused(visit: Visit, flaws: Record<string, [Spoil, Fields?]>): Promise<void> {
  const attempt = await tokenRequest(visit);
  const isGrantSound = visit.options.signIn !== undefined || TOKEN_VERSIONS.includes(visit.version);
  for (const [sent, flaw] of Object.entries(flaws)) {
    const answer = expectRefusal(await attempt(...flaw), sent);
    demand(isGrantSound || !isTaken(answer), `${sent}, ${describe(answer)}, so it took the client as authenticated.`);
  }
}

const VERIFIED = { level: "error", requirements: ["1.0/4.1-h", "0.1/4.2-f"], versions: VERSIONS } as const;

export const ASSERTIONS: Suite = atIssuer([
  {
    ...VERIFIED,
    id: "assertion.required",
    title: "A token request needs a client assertion.",
    fix: "Refuse a request that only names its client_id. Every Agent authenticates with private_key_jwt.",
    run: (visit) => expectRefused(visit, { "With no client assertion": [{}, NO_ASSERTION] }),
  },
  {
    ...VERIFIED,
    id: "assertion.signature",
    title: "A client assertion must be signed by a key at the client's jwks_uri.",
    fix: "Verify the signature with the client's published keys. Never use a key that the JWT itself carries.",
    async run(visit) {
      const signer = await makeKey();
      await expectRefused(visit, {
        "With an assertion signed by another key": [{ signer, header: { alg: signer.alg } }],
        "With an assertion that carries its own key": [
          { signer, header: { alg: signer.alg, kid: signer.kid, jwk: signer.jwk } },
        ],
      });
    },
  },
  {
    ...VERIFIED,
    id: "assertion.unsigned",
    title: "A client assertion with alg none is refused.",
    fix: "Give your JWT library a list of the asymmetric algorithms that you accept.",
    run: (visit) => expectRefused(visit, { "With an unsigned assertion": [{ header: { alg: "none" }, signer: null }] }),
  },
  {
    ...VERIFIED,
    id: "assertion.subject",
    title: "A client assertion's sub must be the client_id.",
    fix: "Check that sub is the client_id that is authenticating (RFC 7523 §3).",
    run: (visit) =>
      expectRefused(visit, {
        "With an assertion about another client": [{ claims: { sub: `${ELSEWHERE}/agent.json` } }],
        "With an assertion that has no sub": [{ claims: { sub: undefined } }],
      }),
  },
  {
    ...VERIFIED,
    id: "assertion.audience",
    title: "A client assertion for another Company is refused.",
    requirements: ["1.0/4.1-i", "0.1/4.2-f"],
    fix: "Check aud. Otherwise any Company that an Agent visits can pose as that Agent to you.",
    run: (visit) =>
      expectRefused(visit, {
        "With an assertion for another Company": [{ claims: { aud: ELSEWHERE } }],
        "With an assertion that has no aud": [{ claims: { aud: undefined } }],
      }),
  },
  {
    id: "assertion.audience-exact",
    title: "A client assertion's aud must be the issuer itself, as one string.",
    level: "error",
    requirements: ["1.0/4.1-i"],
    versions: SINCE_0_2,
    fix: "Compare aud with your issuer character for character. Refuse the token endpoint's URL, and lists.",
    async run(visit) {
      const { url, metadata } = await issuer(visit);
      if (JWT_VERSIONS.includes(visit.version) && !visit.options.signIn && at(metadata, "poppy_domains"))
        skip(
          "The issuer may serve 0.1 too, which allows more, and only a real token shows the version. Add --sign-in.",
        );
      await expectRefused(visit, {
        "With the token endpoint as aud": [{ claims: { aud: await endpointOf(visit, "token_endpoint") } }],
        "With an aud that lists the issuer and another Company": [{ claims: { aud: [url, ELSEWHERE] } }],
        "With an aud that only begins as the issuer does": [{ claims: { aud: `${url}/other` } }],
      });
    },
  },
  {
    ...VERIFIED,
    id: "assertion.expiry",
    title: "A client assertion must have an exp that has not passed.",
    fix: "Require exp, and refuse an assertion after it (RFC 7523 §3).",
    run: (visit) =>
      expectRefused(visit, {
        "With an assertion that expired an hour ago": [{ claims: { iat: now() - 3660, exp: now() - 3600 } }],
        "With an assertion that has no exp": [{ claims: { exp: undefined } }],
      }),
  },
  {
    ...VERIFIED,
    id: "assertion.not-before",
    title: "A client assertion is refused before its nbf.",
    fix: "Refuse an assertion whose nbf is in the future (RFC 7523 §3).",
    run: (visit) => expectRefused(visit, { "With an nbf an hour ahead": [{ claims: { nbf: now() + 3600 } }] }),
  },
  {
    id: "assertion.error-code",
    title: "A client that fails to authenticate gets invalid_client.",
    level: "error",
    requirements: ["1.0/4.1-m"],
    versions: VERSIONS,
    fix: "Answer a bad client assertion with invalid_client (RFC 7523 §3.2). Other codes make an Agent drop its tokens.",
    async run(visit) {
      const sent = "With an assertion for another Company";
      const answer = await (await tokenRequest(visit))({ claims: { aud: ELSEWHERE } });
      if (isSuccess(answer)) skip("It did not refuse a bad assertion.");
      expectAnswer(answer, sent, TOKEN_VERSIONS.includes(visit.version) ? 401 : [400, 401], "invalid_client");
    },
  },
  {
    id: "assertion.five-minutes",
    title: "A client assertion may last 5 minutes.",
    level: "error",
    requirements: ["1.0/4.1-p"],
    versions: ["1.0"],
    fix: "Accept an assertion whose exp is up to 300 seconds after its iat.",
    async run(visit) {
      const iat = now();
      const answer = await (await tokenRequest(visit))({ claims: { iat, exp: iat + 300 } });
      demand(isTaken(answer), `With an assertion that lasts 300 seconds, ${describe(answer)}.`);
    },
  },
  {
    id: "assertion.ps384",
    title: "A client assertion may be signed with PS384.",
    level: "error",
    requirements: ["1.0/4.1-l"],
    versions: ["1.0"],
    fix: "Accept both ES256 and PS384 for client assertions.",
    async run(visit) {
      const answer = await asNewClient(visit, { alg: "PS384" });
      demand(isTaken(answer), `With a PS384 assertion, ${describe(answer)}, though it takes ES256.`);
    },
  },
  {
    id: "assertion.client-metadata",
    title: "The issuer uses client metadata only if its client_id is its own URL.",
    level: "error",
    requirements: ["1.0/4.1-q"],
    versions: JWT_VERSIONS,
    fix: "After fetching a client's metadata, check that its client_id is the URL that you fetched.",
    async run(visit) {
      const { id } = await visit.identity.client(visit.version);
      const answer = await asNewClient(visit, { metadata: { client_id: id } });
      demand(!isTaken(answer), `For metadata with another's client_id, ${describe(answer)}, so it took the client.`);
    },
  },
]);

async function asNewClient(visit: Visit, changes: ClientChanges): Promise<Answer> {
  await needClientFirst(visit);
  const control = await refreshUnknown(visit, { client: await visit.identity.another(visit.version) });
  if (!isTaken(control)) skip("The Company takes no Agent that it does not know.");
  return refreshUnknown(visit, { client: await visit.identity.another(visit.version, changes) });
}
