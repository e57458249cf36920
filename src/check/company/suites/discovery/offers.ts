import { at, objectAt, quote, textsAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS, TOKEN_VERSIONS, VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { domainMetadata, issuer } from "../../kit/issuer.ts";
import { ASSERTION_GRANT } from "../../kit/sessions.ts";
import type { Visit } from "../../kit/visit.ts";

async function demandListed(visit: Visit, member: string, wanted: readonly string[]): Promise<void> {
  const { metadata } = await issuer(visit);
  const missing = wanted.filter((value) => !textsAt(metadata, member).includes(value));
  demand(
    missing.length === 0,
    `The issuer's ${member} lacks ${missing.join(" and ")}: it is ${quote(metadata[member])}.`,
  );
}

/** For a list that the issuer may leave out. */
async function demandIfListed(visit: Visit, member: string, wanted: readonly string[]): Promise<void> {
  if ((await issuer(visit)).metadata[member] !== undefined) await demandListed(visit, member, wanted);
}

function needSignIn({ document }: Visit): void {
  if (at(document, "auth", "disabled") === true) skip("The Company has turned sign-in off.");
}

/** 3.2: what the issuer says that it supports must include what the protocol has an Agent use. */
export const OFFER_CHECKS: readonly Check[] = [
  {
    id: "issuer.refresh-grant",
    title: "The issuer lists its grant types, with refresh_token among them.",
    level: "error",
    requirements: ["1.0/3.2-ab", "1.0/3.2-x"],
    versions: JWT_VERSIONS,
    fix: "List grant_types_supported in the issuer's metadata, and put refresh_token in it.",
    run: (visit) => demandListed(visit, "grant_types_supported", ["refresh_token"]),
  },
  {
    id: "issuer.session-grant",
    title: "An issuer that lists its grant types lists the one that starts Sessions.",
    level: "warning",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: `Add ${ASSERTION_GRANT} to grant_types_supported.`,
    run: (visit) => demandIfListed(visit, "grant_types_supported", [ASSERTION_GRANT]),
  },
  {
    id: "issuer.client-authentication",
    title: "An issuer that lists how clients authenticate lists private_key_jwt.",
    level: "warning",
    requirements: [],
    versions: VERSIONS,
    fix: "Add private_key_jwt to token_endpoint_auth_methods_supported. Personal Agents have no other way.",
    run: (visit) => demandIfListed(visit, "token_endpoint_auth_methods_supported", ["private_key_jwt"]),
  },
  {
    id: "issuer.assertion-algorithms",
    title: "An issuer that lists algorithms for client assertions lists those that it must accept.",
    level: "error",
    requirements: ["1.0/4.1-l"],
    versions: JWT_VERSIONS,
    fix: "Accept ES256, and from 1.0 PS384 too, and list them in token_endpoint_auth_signing_alg_values_supported.",
    run(visit) {
      needSignIn(visit);
      const wanted = visit.version === "1.0" ? ["ES256", "PS384"] : ["ES256"];
      return demandIfListed(visit, "token_endpoint_auth_signing_alg_values_supported", wanted);
    },
  },
  {
    id: "issuer.proof-algorithms",
    title: "An issuer that lists algorithms for DPoP proofs lists ES256.",
    level: "error",
    requirements: [],
    versions: ["0.2"],
    fix: "Accept ES256 proofs, and add ES256 to dpop_signing_alg_values_supported.",
    run: (visit) => demandIfListed(visit, "dpop_signing_alg_values_supported", ["ES256"]),
  },
  {
    id: "issuer.challenge-methods",
    title: "An issuer that lists PKCE methods lists S256.",
    level: "warning",
    requirements: [],
    versions: VERSIONS,
    fix: "Accept S256, which RFC 7636 §4.2 requires of servers, and add it to code_challenge_methods_supported.",
    run: (visit) => demandIfListed(visit, "code_challenge_methods_supported", ["S256"]),
  },
  {
    id: "issuer.scopes-listed",
    title: "Each scope that the document describes is in scopes_supported.",
    level: "warning",
    requirements: ["1.0/3.2-ac"],
    versions: JWT_VERSIONS,
    fix: "List every scope that a Personal Agent can ask for in scopes_supported, of the issuer or of the domain's resource metadata.",
    async run(visit) {
      needSignIn(visit);
      const sources = [(await issuer(visit)).metadata, (await domainMetadata(visit)).json];
      const listed = new Set(sources.flatMap((metadata) => textsAt(metadata, "scopes_supported")));
      demand(listed.size > 0, "Neither the issuer nor the domain's resource metadata has scopes_supported.");
      const missing = Object.keys(objectAt(visit.document, "auth", "scopes")).filter((scope) => !listed.has(scope));
      demand(missing.length === 0, `No scopes_supported has ${quote(missing)}.`, "/auth/scopes");
    },
  },
];
