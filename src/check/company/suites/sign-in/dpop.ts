import { randomId, sha256 } from "../../../../protocol/ids.ts";
import { makeKey, now, type Spoil } from "../../../jwt.ts";
import { quote, textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS } from "../../../versions.ts";
import type { Suite } from "../../check.ts";
import { expectSuccess, isSuccess } from "../../kit/answers.ts";
import {
  type Authorization,
  BY_FORMS,
  clickThrough,
  draftAuthorization,
  mustPush,
  push,
  redeem,
  withRequestUri,
} from "../../kit/direct.ts";
import type { Read } from "../../kit/reads.ts";
import { newSession, type Session, send } from "../../kit/sessions.ts";
import { given, type Visit } from "../../kit/visit.ts";
import { walked } from "./authorizing.ts";
import { MUST } from "./must.ts";
import { accountAccess, ELSEWHERE, expectError, expectRefusal, renew, workingGrant } from "./steps.ts";

/** 0.1 and 0.2 have their own rules for proofs, which the checks of Session Tokens try. */
const MUST_WITH_JWTS = { ...MUST, versions: JWT_VERSIONS } as const;

async function boundAccess(visit: Visit): Promise<{ read: Read; session: Session; value: string }> {
  const { read, session } = await accountAccess(visit);
  if (!session.token?.key) skip("The Company does not bind its access tokens with DPoP.");
  return { read, session, value: session.token.value };
}

async function expectRefused(visit: Visit, flaws: Record<string, Spoil>): Promise<void> {
  const { read, session } = await boundAccess(visit);
  for (const [sent, proof] of Object.entries(flaws)) expectRefusal(await send(session, { ...read, proof }), sent);
}

export const DPOP: Suite = {
  checks: [
    {
      ...MUST_WITH_JWTS,
      id: "dpop.proof-required",
      title: "A DPoP-bound token works only with a proof, and never as a Bearer token.",
      fix: "Look at the token's binding and not at the scheme, and refuse a bound token without a proof (RFC 9449 §7.2).",
      async run(visit) {
        const { read, session, value } = await boundAccess(visit);
        expectRefusal(await send(session, { ...read, headers: { dpop: undefined } }), "With no proof");
        expectRefusal(
          await send({ ...session, token: { value, key: undefined } }, read),
          "With a bound token as Bearer",
        );
      },
    },
    {
      ...MUST_WITH_JWTS,
      id: "dpop.key",
      title: "A proof must be from the key that the token is bound to.",
      fix: "Compare the thumbprint of the proof's jwk with the token's (RFC 9449 §4.3).",
      async run(visit) {
        const { read, session, value } = await boundAccess(visit);
        expectRefusal(
          await send({ ...session, token: { value, key: await makeKey() } }, read),
          "With another key's proof",
        );
      },
    },
    {
      ...MUST_WITH_JWTS,
      id: "dpop.signature",
      title: "A proof must be signed by the key in its header.",
      fix: "Verify the proof's signature with its jwk, and accept only asymmetric algorithms (RFC 9449 §4.3).",
      run: async (visit) =>
        expectRefused(visit, {
          "With a forged proof": { signer: await makeKey() },
          "With an unsigned proof": { header: { alg: "none" }, signer: null },
        }),
    },
    {
      ...MUST_WITH_JWTS,
      id: "dpop.type",
      title: "A proof must have the typ dpop+jwt.",
      fix: "Check the proof's typ (RFC 9449 §4.3).",
      run: (visit) => expectRefused(visit, { "With a proof whose typ is JWT": { header: { typ: "JWT" } } }),
    },
    {
      ...MUST_WITH_JWTS,
      id: "dpop.target",
      title: "A proof must be for the request's method and URL.",
      fix: "Compare htm and htu with the request, taking the host from your configuration (RFC 9449 §4.3).",
      async run(visit) {
        const { origin, pathname } = new URL((await boundAccess(visit)).read.url);
        await expectRefused(visit, {
          "With a proof for another method": { claims: { htm: "DELETE" } },
          "With a proof for another path": { claims: { htu: `${origin}${pathname}/other` } },
          "With a proof for another host": { claims: { htu: ELSEWHERE + pathname } },
        });
      },
    },
    {
      ...MUST_WITH_JWTS,
      id: "dpop.token-hash",
      title: "A proof's ath must be the hash of the access token.",
      fix: "Require ath, and compare it with the SHA-256 hash of the token (RFC 9449 §4.3).",
      run: async (visit) =>
        expectRefused(visit, {
          "With a proof for another token": { claims: { ath: await sha256("another") } },
          "With a proof that has no ath": { claims: { ath: undefined } },
        }),
    },
    {
      ...MUST_WITH_JWTS,
      id: "dpop.age",
      title: "An old proof is refused.",
      fix: "Accept a proof only for seconds or minutes after its iat (RFC 9449 §11.1).",
      // A nonce may stand in for iat, so the old proof has none.
      run: (visit) =>
        expectRefused(visit, {
          "With a proof that is a day old": { claims: { iat: now() - 86_400, nonce: undefined } },
        }),
    },
    {
      ...MUST_WITH_JWTS,
      id: "dpop.replay",
      title: "A proof works once.",
      level: "warning",
      fix: "Remember each proof's jti for as long as the proof could pass (RFC 9449 §11.1).",
      async run(visit) {
        const { read, session } = await boundAccess(visit);
        const call = { ...read, proof: { claims: { jti: randomId("jti") } } };
        await given(
          "a first use",
          send(session, call).then((got) => expectSuccess(got, "With a new proof")),
        );
        expectRefusal(await send(session, call), "With a proof whose jti was used before");
      },
    },
    {
      ...MUST_WITH_JWTS,
      id: "dpop.token-endpoint",
      title: "The token endpoint refuses a bad proof with invalid_dpop_proof.",
      fix: "Verify proofs at the token endpoint too, and answer 400 invalid_dpop_proof (RFC 9449 §5).",
      async run(visit) {
        await boundAccess(visit);
        const answer = await renew(await workingGrant(visit), {}, { proof: { signer: await makeKey() } });
        // 4.4 lets a bound refresh token take it as a missing proof.
        expectError(answer, "With a forged proof", "invalid_dpop_proof", "invalid_grant");
      },
    },
    {
      ...MUST_WITH_JWTS,
      id: "dpop.unbound-label",
      title: "A token that is bound to no key is labelled Bearer.",
      requirements: ["1.0/4.5-e"],
      fix: "Send token_type DPoP only for a token that you bound to the key of the request's proof.",
      async run(visit) {
        await walked(visit);
        const draft = { ...(await draftAuthorization(await newSession(visit))), dpopKey: undefined };
        const pushing = async (): Promise<Authorization> => withRequestUri(draft, await push(draft, draft.parameters));
        const authorization = (await mustPush(visit)) ? await given("a push with no proof", pushing()) : draft;
        const answer = await redeem(authorization, await given(BY_FORMS, clickThrough(authorization)));
        if (!isSuccess(answer)) return "The Company requires DPoP, which is its choice.";
        const type = textAt(answer.json, "token_type");
        return demand(type?.toLowerCase() === "bearer", `With no proof, the token_type is ${quote(type)}.`);
      },
    },
  ],
};
