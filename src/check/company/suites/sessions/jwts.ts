import { randomId } from "../../../../protocol/ids.ts";
import { makeKey, now } from "../../../jwt.ts";
import { demand } from "../../../verdicts.ts";
import { JWT_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { describe } from "../../kit/answers.ts";
import { identifierOf } from "../../kit/issuer.ts";
import { withQuery } from "../../kit/reads.ts";
import { signSession } from "../../kit/sessions.ts";
import { type Change, expectAdmitted, expectRefused, gate, knock } from "./gate.ts";

/** Beyond any window that a Company could reasonably choose. */
const DAY = 86_400;

function claiming(claims: Record<string, unknown>): Change {
  return { jwt: { claims } };
}

/** 5.3, step 2: each verification of the Session JWT itself. */
export const JWT_CHECKS: readonly Check[] = [
  {
    id: "session.signature",
    title: "A Session JWT that the delegated key did not sign is refused.",
    level: "error",
    requirements: ["1.0/5.2-w", "1.0/5.3-c"],
    versions: JWT_VERSIONS,
    fix: "Verify the JWT's signature with the key in its delegation's cnf.jwk, and with no other.",
    async run(visit) {
      const [at, signer] = [await gate(visit), await makeKey()];
      await expectRefused(at, {
        "With a JWT signed by a stranger's key": { jwt: { signer } },
        "With a JWT signed by a key in its own jwk header": { jwt: { signer, header: { jwk: signer.jwk } } },
        "With a JWT signed by the key from jwks_uri": { jwt: { signer: at.session.client.key } },
      });
    },
  },
  {
    id: "session.algorithm",
    title: "A Session JWT whose alg is not ES256 is refused.",
    level: "error",
    requirements: ["1.0/5.3-c"],
    versions: JWT_VERSIONS,
    fix: "Allow only ES256 for Session JWTs, whatever their header says.",
    run: async (visit) =>
      expectRefused(await gate(visit), {
        'With alg "none" and no signature': { jwt: { header: { alg: "none" }, signer: null } },
        'With alg "HS256"': { jwt: { header: { alg: "HS256" } } },
      }),
  },
  {
    id: "session.type",
    title: "A Session JWT with another typ is refused.",
    level: "error",
    requirements: ["1.0/5.3-c"],
    versions: JWT_VERSIONS,
    fix: "Require typ to be poppy-session+jwt, so that no other kind of JWT can stand in for one.",
    run: async (visit) =>
      expectRefused(await gate(visit), {
        "With no typ": { jwt: { header: { typ: undefined } } },
        'With typ "dpop+jwt"': { jwt: { header: { typ: "dpop+jwt" } } },
      }),
  },
  {
    id: "session.audience",
    title: "A Session JWT for another audience is refused.",
    level: "error",
    requirements: ["1.0/5.3-d"],
    versions: JWT_VERSIONS,
    fix: "Require aud to be your identifier, as one string, character for character.",
    async run(visit) {
      const own = await identifierOf(visit);
      await expectRefused(await gate(visit), {
        "With another Company's aud": claiming({ aud: "https://other.example" }),
        "With an aud that differs by a slash": claiming({ aud: own.endsWith("/") ? own.slice(0, -1) : `${own}/` }),
        "With an aud that lists two Companies": claiming({ aud: [own, "https://other.example"] }),
        "With no aud": claiming({ aud: undefined }),
      });
    },
  },
  {
    id: "session.method",
    title: "A Session JWT for another method is refused.",
    level: "error",
    requirements: ["1.0/5.3-e"],
    versions: JWT_VERSIONS,
    fix: "Require htm to be the request's method.",
    run: async (visit) =>
      expectRefused(await gate(visit), {
        'With htm "POST"': claiming({ htm: "POST" }),
        "With no htm": claiming({ htm: undefined }),
      }),
  },
  {
    id: "session.url",
    title: "A Session JWT for another URL is refused.",
    level: "error",
    requirements: ["1.0/5.3-e"],
    versions: JWT_VERSIONS,
    fix: "Require htu to be the request's public URL, host and whole path included.",
    async run(visit) {
      const at = await gate(visit);
      const { origin, pathname } = new URL(at.read.url);
      await expectRefused(at, {
        "With an htu on another host": claiming({ htu: `https://other.example${pathname}` }),
        "With an htu of a longer path": claiming({ htu: `${origin}${pathname}/other` }),
        "With no htu": claiming({ htu: undefined }),
      });
    },
  },
  {
    id: "session.url-query",
    title: "The request's query takes no part in the comparison with htu.",
    level: "error",
    requirements: ["1.0/5.3-e"],
    versions: JWT_VERSIONS,
    fix: "Drop the query from the request's URL before you compare it with htu.",
    async run(visit) {
      const at = await gate(visit);
      // The endpoint may refuse a parameter that it does not know, but not as a fault of the Session.
      const answer = await knock(at, { url: withQuery(at.read.url, "check", "1") });
      demand(answer.error !== "invalid_session", `With a query that htu rightly leaves out, ${describe(answer)}.`);
    },
  },
  {
    id: "session.age",
    title: "A Session JWT from far outside the present is refused.",
    level: "error",
    requirements: ["1.0/5.3-f"],
    versions: JWT_VERSIONS,
    fix: "Require iat to be within a short window of your clock, such as a minute, on both sides.",
    async run(visit) {
      // The delegation covers the JWT's iat, so that only the window can refuse it.
      const delegation = { claims: { iat: now() - DAY + 3600, exp: now() + 600 } };
      await expectRefused(await gate(visit), {
        "With an iat 22 hours ago": { ...claiming({ iat: now() - DAY + 7200 }), delegation },
        "With an iat 22 hours ahead": {
          ...claiming({ iat: now() + DAY - 7200 }),
          delegation: { claims: { exp: now() + DAY - 3600 } },
        },
        "With no iat": claiming({ iat: undefined }),
      });
    },
  },
  {
    id: "session.subject",
    title: "A Session JWT that names no Session or no User is refused.",
    level: "error",
    requirements: ["1.0/5.3-c"],
    versions: JWT_VERSIONS,
    fix: "Require sid and sub. Otherwise all requests that lack one share a Session or a User.",
    run: async (visit) =>
      expectRefused(await gate(visit), {
        "With no sid": claiming({ sid: undefined }),
        "With no sub": claiming({ sub: undefined, sid: randomId("sid") }),
      }),
  },
  {
    id: "session.stray-hash",
    title: "A Session JWT with an ath is refused when no access token comes with it.",
    level: "error",
    requirements: ["1.0/5.3-i"],
    versions: JWT_VERSIONS,
    fix: "Require ath to be absent on a request with no access token.",
    run: async (visit) =>
      expectRefused(await gate(visit), { "With an ath and no token": claiming({ ath: "A".repeat(43) }) }),
  },
  {
    id: "session.replay",
    title: "A Session JWT works once.",
    level: "warning",
    requirements: [],
    versions: JWT_VERSIONS,
    fix: "Remember each jti for as long as its iat would pass, and refuse a second use. The protocol leaves this to you.",
    async run(visit) {
      const at = await gate(visit);
      const change = { headers: { "poppy-session": await signSession(at.session, at.read) } };
      await expectAdmitted(at, { "With a new JWT": change });
      await expectRefused(at, { "With the same JWT a second time": change });
    },
  },
];
