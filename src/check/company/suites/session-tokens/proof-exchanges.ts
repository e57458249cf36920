import { randomId } from "../../../../protocol/ids.ts";
import { quote } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { describe, expectAnswer, isSuccess } from "../../kit/answers.ts";
import { send, tokenIn } from "../../kit/sessions.ts";
import {
  allGates,
  expectRefusal,
  expectRefusedAt,
  type Flaw,
  type Gate,
  isRefusal,
  services,
  tokenGate,
} from "./gates.ts";

const BAD_PROOF: Flaw = { proof: { claims: { htm: "DELETE" } } };

function expectUsedOnce(gates: readonly Gate[]): Promise<string> {
  return expectRefusedAt(gates, async ({ ask }) => {
    const same = { proof: { claims: { jti: randomId("jti") } } };
    const first = await ask(same);
    if (isRefusal(first)) skip(`It needs a proof that is accepted once, and ${describe(first)}.`);
    return { "With a proof whose jti was used before": same };
  });
}

/** 4.3: replays, nonces, and how a bad proof is answered. */
export const PROOF_EXCHANGE_CHECKS: readonly Check[] = [
  {
    id: "proof.required-for-token",
    title: "A request with no proof gets no token for the APIs or conversations.",
    level: "error",
    requirements: ["0.1/4.3-k"],
    versions: TOKEN_VERSIONS,
    fix: "Answer 400 invalid_dpop_proof to a token request that has no proof and names no MCP server in resource.",
    async run(visit) {
      const answer = await (await tokenGate(visit)).ask({ headers: { dpop: undefined } });
      if (visit.version !== "0.1" || !isSuccess(answer)) return expectRefusal(answer, "With no proof and no resource");
      // 0.1 can be read as giving any such request a Bearer token, which must then be of no use here.
      const token = tokenIn(answer, undefined);
      for (const { session, url } of await services(visit))
        expectRefusal(await send({ ...session, token }, { url }), "With a token that was issued without a proof");
    },
  },
  {
    id: "proof.replay-for-token",
    title: "The token endpoint takes a proof's jti once.",
    level: "error",
    requirements: ["0.1/4.3-f"],
    versions: TOKEN_VERSIONS,
    fix: "Remember each proof's jti for as long as its iat would pass, in a store that all your servers share.",
    run: async (visit) => expectUsedOnce([await tokenGate(visit)]),
  },
  {
    id: "proof.replay",
    title: "APIs and conversations take a proof's jti once.",
    level: "error",
    requirements: ["0.1/4.3-f"],
    versions: ["0.1"],
    fix: "Remember each proof's jti at every service. Only since 0.2 is this optional there.",
    run: async (visit) => expectUsedOnce(await services(visit)),
  },
  {
    id: "proof.query",
    title: "A proof's htu leaves out the request's query, and is accepted so.",
    level: "error",
    requirements: ["0.1/4.3-d"],
    versions: TOKEN_VERSIONS,
    fix: "Drop the query from the request's URL before you compare it with htu.",
    async run(visit) {
      for (const { session, url } of await services(visit)) {
        const withQuery = new URL(url);
        withQuery.searchParams.set("wait", "0");
        // A service may refuse a parameter that it does not know, but not blame the proof.
        const answer = await send(session, { url: withQuery });
        demand(answer.status !== 401 && answer.error !== "invalid_dpop_proof", `With a query, ${describe(answer)}.`);
      }
    },
  },
  {
    id: "proof.error-for-token",
    title: "The token endpoint answers a bad proof with 400 invalid_dpop_proof.",
    level: "error",
    requirements: ["0.1/4.3-h"],
    versions: TOKEN_VERSIONS,
    fix: 'Answer with 400 and {"error": "invalid_dpop_proof"}.',
    async run(visit) {
      const answer = await (await tokenGate(visit)).ask(BAD_PROOF);
      if (isSuccess(answer)) skip("It needs a proof that is refused, and one for another method was accepted.");
      expectAnswer(answer, "With a proof for another method", 400, "invalid_dpop_proof");
    },
  },
  {
    id: "proof.challenge",
    title: "APIs and conversations answer a bad proof with invalid_dpop_proof in a DPoP challenge.",
    level: "error",
    requirements: ["0.1/4.3-h"],
    versions: TOKEN_VERSIONS,
    fix: 'Answer with 401 and WWW-Authenticate: DPoP error="invalid_dpop_proof".',
    async run(visit) {
      for (const { ask, control } of await services(visit)) {
        const answer = await ask(BAD_PROOF);
        if (answer.status === control.status) skip("It needs a proof that is refused, and a bad one was accepted.");
        // 0.1 names no status.
        expectAnswer(answer, "With a proof for another method", visit.version === "0.1" ? [400, 401] : 401);
        const challenge = answer.challenges.find(({ scheme }) => scheme.toLowerCase() === "dpop");
        const error = challenge?.parameters.get("error");
        demand(
          error === "invalid_dpop_proof",
          `${describe(answer)}. The error of its DPoP challenge is ${quote(error)}.`,
        );
      }
    },
  },
  {
    id: "proof.nonce",
    title: "A Company that demands nonces takes only its own, and says which to use.",
    level: "error",
    requirements: ["0.1/4.3-h"],
    versions: TOKEN_VERSIONS,
    fix: "Answer a proof whose nonce is missing or not yours with use_dpop_nonce and a DPoP-Nonce header.",
    async run(visit) {
      for (const { ask } of (await allGates(visit)).filter(({ url }) => visit.nonces.has(url.origin))) {
        const bare = await ask({ proof: { claims: { nonce: undefined } } });
        if (!isRefusal(bare)) continue;
        expectAnswer(bare, "With no nonce", [400, 401], "use_dpop_nonce");
        demand(bare.headers.has("dpop-nonce"), `With no nonce, ${describe(bare)} and gave no DPoP-Nonce.`);
        expectRefusal(await ask({ proof: { claims: { nonce: randomId("nonce") } } }), "With a made-up nonce");
      }
    },
  },
];
