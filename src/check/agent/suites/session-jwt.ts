import { ID_PATTERN } from "../../../protocol/ids.ts";
import { objectAt, quote, textAt } from "../../values.ts";
import { JWT_VERSIONS } from "../../versions.ts";
import { thumbprintOf } from "../clients.ts";
import { type Exchange, isService, type Jwt } from "../exchange.ts";
import { type AgentCheck, checksOf, inEvery, isGuessable } from "../trial.ts";
import { constantFor, differs, freshIds, wrongTarget, wrongTime, wrongTokenHash } from "./claims.ts";
import { TWO_USERS } from "./users.ts";

const check = checksOf("session", JWT_VERSIONS);
const session = (seen: Exchange): Jwt | undefined => (isService(seen) ? seen.session : undefined);

export const SESSION_JWT: AgentCheck[] = [
  check("header", {
    title: "Every request to an API or a conversation has the Session header",
    cites: "1.0/5.2-a 1.0/5.6-b",
    fix: "Send Poppy-Session on each of them, signed in or not.",
    judge: inEvery(
      (seen) => isService(seen) && !seen.isElsewhere,
      (_, seen) => !seen.session && "has no Poppy-Session",
    ),
  }),
  check("nowhere-else", {
    title: "Discovery and OAuth requests have no Session header",
    cites: "1.0/5.2-b",
    fix: "Send Poppy-Session only to listed APIs and protocol endpoints.",
    judge: inEvery(
      (seen) => !isService(seen) && seen.kind !== "other",
      (_, seen) => seen.session && "has Poppy-Session",
    ),
  }),
  check("type", {
    title: "Its Session JWTs have the type poppy-session+jwt",
    cites: "1.0/5.2-d",
    fix: "Set typ in the JWT's header to poppy-session+jwt.",
    judge: inEvery(session, ({ header }) => differs("typ", header.typ, "poppy-session+jwt")),
  }),
  check("algorithm", {
    title: "Its Session JWTs are signed with ES256",
    cites: "1.0/5.2-e",
    fix: "Use a P-256 key as the delegated key, and ES256.",
    judge: inEvery(session, ({ header }) => differs("alg", header.alg, "ES256")),
  }),
  check("signature", {
    title: "A delegated key signs each Session JWT",
    cites: "1.0/5.2-c",
    fix: "Put the delegation in poppy_dlg, and sign with the key in its cnf.jwk.",
    judge: inEvery(session, ({ isSigned }, seen) =>
      seen.delegation ? !isSigned && "is not signed by the delegated key" : "has no poppy_dlg",
    ),
  }),
  check("key-id", {
    title: "The kid of a Session JWT is the thumbprint of the delegated key",
    cites: "1.0/5.2-h",
    fix: "Set kid to the RFC 7638 SHA-256 thumbprint of cnf.jwk.",
    judge: inEvery(
      ({ delegation }) => delegation,
      async ({ claims }, seen) =>
        differs("kid", seen.session?.header.kid, await thumbprintOf(objectAt(claims, "cnf", "jwk"))),
    ),
  }),
  check("audience", {
    title: "Its Session JWTs are addressed to the Company's identifier",
    cites: "1.0/5.2-h",
    fix: "Set aud to the issuer, as one string.",
    judge: inEvery(session, ({ claims }, { issuer }) => differs("aud", claims.aud, issuer)),
  }),
  check("target", {
    title: "Each Session JWT names the method and URL of its request",
    cites: "1.0/5.2-h",
    fix: "Set htm to the method, and htu to the URL without query and fragment.",
    judge: inEvery(session, wrongTarget),
  }),
  check("time", {
    title: "Each Session JWT says when it was made",
    cites: "1.0/5.2-h",
    fix: "Set iat to the present time in Unix seconds.",
    judge: inEvery(session, wrongTime),
  }),
  check("fresh", {
    title: "Each request has a Session JWT of its own",
    cites: "1.0/5.2-c",
    fix: "Sign anew for each request and each retry, with 128 random bits as the jti.",
    judge: freshIds(session),
  }),
  check("id", {
    title: "Its Session IDs are well formed and too long to guess",
    cites: "1.0/5.2-f",
    fix: "Use 128 random bits in base64url as the sid.",
    judge: inEvery(
      session,
      ({ claims: { sid } }) => (isGuessable(sid) || !ID_PATTERN.test(String(sid))) && `has sid ${quote(sid)}`,
    ),
  }),
  check("token-hash", {
    title: "A Session JWT has ath exactly when an access token goes with it",
    cites: "1.0/5.2-h",
    fix: "Set ath to the base64url SHA-256 of the access token, and leave it out when there is none.",
    judge: inEvery(session, wrongTokenHash),
  }),
  check("one-user", {
    title: "A Session keeps its User ID and Agent ID",
    cites: "1.0/5.2-i 1.0/5.2-g",
    trial: TWO_USERS,
    fix: "Start a Session with a new sid for another User or agent.",
    judge: constantFor(
      (seen) => seen.session?.claims.sid,
      (seen) => [seen.session?.claims.sub, seen.session?.claims.agent_id],
      "has another sub or agent_id than its Session began with",
    ),
  }),
  check("one-company", {
    title: "No two Companies get the same Session ID",
    cites: "1.0/5.2-g",
    fix: "Pick a new sid for each Company, so that Companies cannot link their Sessions.",
    judge(scene) {
      const issuers = new Map<string, string>();
      return inEvery(
        (seen) => textAt(session(seen)?.claims, "sid"),
        (sid, { issuer }) => {
          if (!issuers.has(sid)) issuers.set(sid, issuer);
          return issuers.get(sid) !== issuer && "has a sid that another Company was sent too";
        },
      )(scene);
    },
  }),
];
