import { randomId } from "../../../../protocol/ids.ts";
import { makeKey, now, type Spoil } from "../../../jwt.ts";
import { at } from "../../../values.ts";
import { noneIfSkipped } from "../../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { expectAnswer, expectSuccess } from "../../kit/answers.ts";
import { endpointOf, issuer } from "../../kit/issuer.ts";
import { given, type Visit } from "../../kit/visit.ts";
import { otherClient, startWith } from "./starting.ts";

/** Each key opens the message of its flaw. */
async function expectRefused(visit: Visit, flaws: Record<string, Spoil>): Promise<void> {
  for (const [sent, grant] of Object.entries(flaws))
    expectAnswer(await startWith(visit, {}, { grant }), sent, 400, "invalid_grant");
}

/** The table of errors lets a signature or a client that does not check out be `invalid_client` too. */
async function expectDistrusted(visit: Visit, flaws: Record<string, Spoil>): Promise<void> {
  for (const [sent, grant] of Object.entries(flaws))
    expectAnswer(await startWith(visit, {}, { grant }), sent, [400, 401], "invalid_grant", "invalid_client");
}

/** 0.1 has the token endpoint as `aud`, and a request does not say which version it follows. */
function alsoServesFirstDraft({ hops }: Visit): boolean {
  const wellKnown = hops.at(-1)?.json;
  return at(wellKnown, "protocol_version") === "0.1" || at(wellKnown, "supported_versions", "0.1") !== undefined;
}

/** 4.2: the assertion that names the User. */
export const ASSERTION_CHECKS: readonly Check[] = [
  {
    id: "token.assertion-required",
    title: "A Session assertion that is missing or is no JWT gets invalid_grant.",
    level: "error",
    requirements: ["0.1/4.2-f"],
    versions: TOKEN_VERSIONS,
    fix: "Answer 400 invalid_grant unless the field assertion holds a JWT.",
    async run(visit) {
      expectAnswer(await startWith(visit, { assertion: undefined }), "With no assertion", 400, "invalid_grant");
      expectAnswer(await startWith(visit, { assertion: "no.jwt" }), "With a broken assertion", 400, "invalid_grant");
    },
  },
  {
    id: "token.assertion-signature",
    title: "A Session assertion must be signed by a key of its client.",
    level: "error",
    requirements: ["0.1/4.2-f"],
    versions: TOKEN_VERSIONS,
    fix: "Verify the Session assertion with a key from jwks_uri, as you do the client assertion.",
    run: async (visit) =>
      expectDistrusted(visit, {
        "With an assertion that another key signed": { signer: await makeKey() },
        "With an unsigned assertion": { header: { alg: "none" }, signer: null },
      }),
  },
  {
    id: "token.assertion-issuer",
    title: "A Session assertion's iss must be the client that authenticated.",
    level: "error",
    requirements: ["0.1/4.2-f"],
    versions: TOKEN_VERSIONS,
    fix: "Compare the assertion's iss with the client_id that the client assertion proved.",
    async run(visit) {
      const iss = `${(await visit.identity.client(visit.version)).id}-other`;
      await expectDistrusted(visit, { "With an assertion that names another client": { claims: { iss } } });
      const other = await otherClient(visit).catch(noneIfSkipped);
      for (const { id, key } of [other].flat()) {
        const borrowed = { header: { kid: key.kid, alg: key.alg }, claims: { iss: id }, signer: key };
        await expectDistrusted(visit, { "With a sound assertion that another client made": borrowed });
      }
    },
  },
  {
    id: "token.assertion-user",
    title: "A Session assertion must name a User.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Answer an assertion that has no sub with 400 invalid_grant (RFC 7523 §3).",
    run: (visit) => expectRefused(visit, { "With an assertion that has no sub": { claims: { sub: undefined } } }),
  },
  {
    id: "token.assertion-audience",
    title: "A Session assertion for another Company is refused.",
    level: "error",
    requirements: ["0.1/4.2-f"],
    versions: TOKEN_VERSIONS,
    fix: "Require aud to be your token endpoint in 0.1, and your issuer in 0.2.",
    run: (visit) =>
      expectRefused(visit, {
        "With an assertion for another Company": { claims: { aud: "https://elsewhere.invalid/oauth/token" } },
        "With an assertion that has no aud": { claims: { aud: undefined } },
      }),
  },
  {
    id: "token.assertion-audience-exact",
    title: "A Session assertion's aud must be the issuer alone, character for character.",
    level: "error",
    requirements: [],
    versions: ["0.2"],
    fix: "Compare aud with your issuer as one string. Refuse an array, and your token endpoint's URL.",
    async run(visit) {
      const { url } = await issuer(visit);
      const endpoint = { claims: { aud: await endpointOf(visit, "token_endpoint") } };
      await expectRefused(visit, {
        "With the issuer in an array as aud": { claims: { aud: [url, "https://elsewhere.invalid"] } },
        "With an aud that differs by a final slash": {
          claims: { aud: url.endsWith("/") ? url.slice(0, -1) : `${url}/` },
        },
        ...(alsoServesFirstDraft(visit) ? {} : { "With the token endpoint as aud": endpoint }),
      });
    },
  },
  {
    id: "token.assertion-expiry",
    title: "A Session assertion that has expired is refused.",
    level: "error",
    requirements: ["0.1/4.2-f"],
    versions: TOKEN_VERSIONS,
    fix: "Require exp, and answer 400 invalid_grant once it has passed.",
    run: (visit) =>
      expectRefused(visit, {
        "With an assertion that expired an hour ago": { claims: { iat: now() - 3660, exp: now() - 3600 } },
        "With an assertion that has no exp": { claims: { exp: undefined } },
      }),
  },
  {
    id: "token.assertion-lifetime",
    title: "A Session assertion that lasts more than five minutes is refused.",
    // The text limits what an Agent signs, and does not say that the Company must hold it to that.
    level: "warning",
    requirements: [],
    versions: ["0.2"],
    fix: "Answer 400 invalid_grant if exp is more than five minutes after iat.",
    run: (visit) => expectRefused(visit, { "With an assertion that lasts an hour": { claims: { exp: now() + 3600 } } }),
  },
  {
    id: "token.assertion-replay",
    title: "A Session assertion's jti works once.",
    level: "error",
    requirements: ["0.1/4.2-f"],
    versions: TOKEN_VERSIONS,
    fix: "Require jti, remember it for each client until its assertion expires, and refuse it the second time.",
    async run(visit) {
      const grant = { claims: { jti: randomId("jti") } };
      const first = startWith(visit, {}, { grant }).then((answer) => expectSuccess(answer, "With a new jti"));
      await given("a Session", first);
      await expectRefused(visit, {
        "With a jti that was used before": grant,
        "With an assertion that has no jti": { claims: { jti: undefined } },
      });
    },
  },
];
