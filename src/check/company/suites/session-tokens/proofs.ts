import { exportJWK } from "jose";
import { sha256 } from "../../../../protocol/ids.ts";
import { makeKey, now } from "../../../jwt.ts";
import { skip } from "../../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import type { Visit } from "../../kit/visit.ts";
import { allGates, expectRefusedAt, type Flaw, type Gate, services } from "./gates.ts";

function claiming(claims: Record<string, unknown>): Flaw {
  return { proof: { claims } };
}

async function expectRefused(visit: Visit, flaws: Record<string, Flaw>): Promise<string> {
  return expectRefusedAt(await allGates(visit), () => flaws);
}

/** 4.3, and RFC 9449 §4.3. Each is tried at the token endpoint, an API and the conversations, where it applies. */
export const PROOF_CHECKS: readonly Check[] = [
  {
    id: "proof.required",
    title: "A DPoP token is of no use without a proof.",
    level: "error",
    requirements: ["0.1/4.3-k"],
    versions: TOKEN_VERSIONS,
    fix: "At APIs and conversations, refuse a request that has no DPoP header.",
    run: async (visit) =>
      expectRefusedAt(await services(visit), () => ({ "With no proof": { headers: { dpop: undefined } } })),
  },
  {
    id: "proof.well-formed",
    title: "A proof must be a JWT with every claim of RFC 9449.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Refuse a DPoP header that is not one JWT, or that lacks jti, htm, htu or iat.",
    run: (visit) =>
      expectRefused(visit, {
        "With a proof that is no JWT": { headers: { dpop: "no.jwt" } },
        ...Object.fromEntries(
          ["jti", "htm", "htu", "iat"].map((name) => [`With no ${name} in the proof`, claiming({ [name]: undefined })]),
        ),
      }),
  },
  {
    id: "proof.type",
    title: "A proof must have the typ dpop+jwt.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Refuse a proof with any other typ.",
    run: (visit) => expectRefused(visit, { "With a proof whose typ is JWT": { proof: { header: { typ: "JWT" } } } }),
  },
  {
    id: "proof.algorithm",
    title: "A proof with the algorithm none is refused.",
    level: "error",
    requirements: ["0.1/4.3-b"],
    versions: TOKEN_VERSIONS,
    fix: "Take only asymmetric algorithms from a list of your own, such as ES256.",
    run: (visit) =>
      expectRefused(visit, { "With an unsigned proof": { proof: { header: { alg: "none" }, signer: null } } }),
  },
  {
    id: "proof.signature",
    title: "A proof must be signed by the key in its header.",
    level: "error",
    requirements: ["0.1/4.3-b"],
    versions: TOKEN_VERSIONS,
    fix: "Verify the proof's signature with its jwk. Anyone can copy a public key.",
    run: async (visit) =>
      expectRefused(visit, { "With a proof that another key signed": { proof: { signer: await makeKey() } } }),
  },
  {
    id: "proof.public-key",
    title: "A proof's jwk must be a public key.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Refuse a proof with no jwk, or with a jwk that has private members such as d.",
    // These keys were made for one signed-out Session of a made-up User.
    run: async (visit) =>
      expectRefusedAt(await allGates(visit), async ({ key }) => ({
        "With a private key in the proof": { proof: { header: { jwk: await exportJWK(key.privateKey) } } },
        "With no jwk in the proof": { proof: { header: { jwk: undefined } } },
      })),
  },
  {
    id: "proof.key-binding",
    title: "A token works only with proofs from the key that it was issued to.",
    level: "error",
    requirements: ["0.1/4.3-c"],
    versions: TOKEN_VERSIONS,
    fix: "Keep the thumbprint of the key that asked for the token, and compare each proof's key with it.",
    async run(visit) {
      const signer = await makeKey();
      const flaws = { "With a sound proof from another key": { proof: { header: { jwk: signer.jwk }, signer } } };
      return expectRefusedAt(await services(visit), () => flaws);
    },
  },
  {
    id: "proof.method",
    title: "A proof for another method is refused.",
    level: "error",
    requirements: ["0.1/4.3-d"],
    versions: TOKEN_VERSIONS,
    fix: "Compare the proof's htm with the request's method.",
    run: (visit) => expectRefused(visit, { "With a proof for DELETE": claiming({ htm: "DELETE" }) }),
  },
  {
    id: "proof.url",
    title: "A proof for another URL is refused.",
    level: "error",
    requirements: ["0.1/4.3-d"],
    versions: TOKEN_VERSIONS,
    fix: "Compare the proof's htu with the request's whole URL, less its query.",
    run: async (visit) =>
      expectRefusedAt(await allGates(visit), ({ url: { origin, pathname } }) => ({
        "With a proof for another path": claiming({ htu: `${origin}${pathname}/elsewhere` }),
        "With a proof for another host": claiming({ htu: `https://elsewhere.invalid${pathname}` }),
      })),
  },
  {
    id: "proof.fresh",
    title: "A proof from long ago, or from far ahead, is refused.",
    level: "error",
    requirements: ["0.1/4.3-e"],
    versions: TOKEN_VERSIONS,
    fix: "Take a proof only if its iat is within about a minute of now.",
    async run(visit) {
      // 0.2 lets a Company judge by the age of its nonce instead.
      const goesByIat = ({ url }: Gate): boolean => visit.version === "0.1" || !visit.nonces.has(url.origin);
      const gates = (await allGates(visit)).filter(goesByIat);
      if (gates.length === 0) skip("The Company issues nonces, and may judge a proof's age by them.");
      return expectRefusedAt(gates, () => ({
        "With a proof that is an hour old": claiming({ iat: now() - 3600 }),
        "With a proof that is dated an hour ahead": claiming({ iat: now() + 3600 }),
      }));
    },
  },
  {
    id: "proof.token-hash",
    title: "A proof must hold the hash of the token that it comes with.",
    level: "error",
    requirements: ["0.1/4.3-g"],
    versions: TOKEN_VERSIONS,
    fix: "Require ath, and compare it with the SHA-256 of the Session Token.",
    run: async (visit) =>
      expectRefusedAt(await services(visit), async () => ({
        "With a proof for another token": claiming({ ath: await sha256("another token") }),
        "With no ath in the proof": claiming({ ath: undefined }),
      })),
  },
];
