import { at, objectAt, quote, textAt } from "../../values.ts";
import { JWT_VERSIONS } from "../../versions.ts";
import { isPrivateKey } from "../clients.ts";
import type { Exchange, Jwt } from "../exchange.ts";
import { type AgentCheck, checksOf, inEvery, isGuessable } from "../trial.ts";
import { differs, wrongLifetime } from "./claims.ts";
import { TWO_USERS } from "./users.ts";

const check = checksOf("delegation", JWT_VERSIONS);
const delegation = (seen: Exchange): Jwt | undefined => seen.delegation;

export const DELEGATION: AgentCheck[] = [
  check("signature", {
    title: "A published key signs each delegation",
    cites: "1.0/5.2-q",
    fix: "Sign it with ES256 or PS384 and a key at jwks_uri, and name that key in kid.",
    judge: inEvery(delegation, ({ isSigned, header: { alg, kid } }) => {
      if (alg !== "ES256" && alg !== "PS384") return `has a delegation with alg ${quote(alg)}`;
      return !(isSigned && kid) && "has a delegation that is not signed by the published key of its kid";
    }),
  }),
  check("form", {
    title: "Its delegations have their type, its client_id and a jti",
    cites: "1.0/5.2-q",
    fix: "Set typ to poppy-delegation+jwt, iss to the client_id, and jti to 128 random bits.",
    judge: inEvery(
      delegation,
      ({ header, claims }, seen) =>
        differs("a delegation with typ", header.typ, "poppy-delegation+jwt") ||
        differs("a delegation with iss", claims.iss, seen.session?.claims.iss) ||
        (isGuessable(claims.jti) && `has a delegation with jti ${quote(claims.jti)}`),
    ),
  }),
  check("lifetime", {
    title: "Its delegations are unexpired and last at most 24 hours",
    cites: "1.0/5.2-s 1.0/5.2-u",
    fix: "Set exp a few hours after iat, and renew the delegation before then.",
    judge: inEvery(delegation, (jwt, seen) => {
      const objection = wrongLifetime(jwt, seen, 86_400);
      return objection && `has a delegation that ${objection}`;
    }),
  }),
  check("public-key", {
    title: "Its delegations hold no private key",
    cites: "1.0/5.2-r",
    fix: "Put only kty, crv, x and y in cnf.jwk.",
    judge: inEvery(
      delegation,
      ({ claims }) => isPrivateKey(objectAt(claims, "cnf", "jwk")) && "has a private key in cnf.jwk",
    ),
  }),
  check("anonymous", {
    title: "Its delegations say nothing of the User or the Company",
    cites: "1.0/5.2-t",
    fix: "Leave the User ID, the Session ID and the Company out of the delegation.",
    judge: inEvery(delegation, ({ header, claims }, seen) => {
      const ids = ["sub", "sid", "agent_id"]
        .map((name) => textAt(seen.session?.claims, name))
        .filter((id) => !isGuessable(id));
      const text = JSON.stringify([header, claims]);
      return (
        [seen.url.hostname, ...ids].some((each) => each && text.includes(each)) &&
        "has a delegation that names its User, Session or Company"
      );
    }),
  }),
  check("one-user", {
    title: "A delegated key signs for one User ID only",
    cites: "1.0/5.2-y",
    trial: TWO_USERS,
    fix: "Make a key and a delegation for each User at each Company.",
    judge(scene) {
      const users = new Map<unknown, unknown>();
      return inEvery(
        (seen) => at(seen.delegation?.claims, "cnf", "jwk", "x"),
        (key, seen) => {
          if (!users.has(key)) users.set(key, textAt(seen.session?.claims, "sub"));
          return (
            users.get(key) !== textAt(seen.session?.claims, "sub") &&
            "is signed by a key that also signed for another User ID"
          );
        },
      )(scene);
    },
  }),
];
