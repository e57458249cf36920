import { randomId } from "../../../../protocol/ids.ts";
import { makeKey, now } from "../../../jwt.ts";
import { JWT_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { newSession } from "../../kit/sessions.ts";
import { stranger } from "./clients.ts";
import { type Change, expectAdmitted, expectRefused, gate } from "./gate.ts";

const HOUR = 3600;
const DAY = 24 * HOUR;

/** Both times are in seconds from now. */
function lasting(from: number, until: number): Change {
  const time = now();
  return { delegation: { claims: { iat: time + from, exp: time + until } } };
}

/** 5.2, "Delegated keys". */
export const DELEGATION_CHECKS: readonly Check[] = [
  {
    id: "delegation.required",
    title: "A Session JWT with no delegation is refused, even if a published key signed it.",
    level: "error",
    requirements: ["1.0/5.2-v"],
    versions: JWT_VERSIONS,
    fix: "Require poppy_dlg in the JWT's header. Never verify a Session JWT with a key from jwks_uri, or one remembered from before.",
    async run(visit) {
      const at = await gate(visit);
      const { key } = at.session.client;
      await expectRefused(at, {
        "With no poppy_dlg": { jwt: { header: { poppy_dlg: undefined } } },
        "With no poppy_dlg, signed by the key from jwks_uri": {
          jwt: { header: { poppy_dlg: undefined, kid: key.kid, alg: key.alg }, signer: key },
        },
      });
    },
  },
  {
    id: "delegation.signature",
    title: "A delegation that the Agent's key did not sign is refused.",
    level: "error",
    requirements: ["1.0/5.2-w", "1.0/5.3-c"],
    versions: JWT_VERSIONS,
    fix: "Verify the delegation with the key from jwks_uri that its kid names. Cache it by its whole text, never by its jti.",
    async run(visit) {
      const at = await gate(visit);
      const [signer, claims] = [at.session.key, { jti: randomId("jti") }];
      await expectAdmitted(at, { "With a sound delegation": { delegation: { claims } } });
      await expectRefused(at, {
        "With a delegation signed by the delegated key": { delegation: { signer, header: { jwk: signer.jwk } } },
        "With a forged delegation that has a sound one's jti": { delegation: { signer, claims } },
        'With a delegation of alg "none"': { delegation: { header: { alg: "none" }, signer: null } },
      });
    },
  },
  {
    id: "delegation.key-id",
    title: "A delegation whose kid names no published key is refused.",
    level: "error",
    requirements: ["1.0/5.2-w"],
    versions: JWT_VERSIONS,
    fix: "Verify a delegation only with the key that its kid names.",
    run: async (visit) =>
      expectRefused(await gate(visit), { "With an unknown kid": { delegation: { header: { kid: randomId("kid") } } } }),
  },
  {
    id: "delegation.type",
    title: "A delegation with another typ is refused.",
    level: "error",
    requirements: ["1.0/5.2-w"],
    versions: JWT_VERSIONS,
    fix: "Require the delegation's typ to be poppy-delegation+jwt. The same keys sign client assertions.",
    run: async (visit) =>
      expectRefused(await gate(visit), {
        "With a delegation that has no typ": { delegation: { header: { typ: undefined } } },
        'With a delegation of typ "JWT"': { delegation: { header: { typ: "JWT" } } },
      }),
  },
  {
    id: "delegation.issuer",
    title: "A delegation whose iss is not the Session JWT's is refused.",
    level: "error",
    requirements: ["1.0/5.2-w"],
    versions: JWT_VERSIONS,
    fix: "Require the delegation and the Session JWT to have the same iss.",
    async run(visit) {
      const at = await gate(visit);
      await expectRefused(at, {
        "With a delegation of another iss": { delegation: { claims: { iss: `${at.session.client.id}-other` } } },
        "With a delegation that has no iss": { delegation: { claims: { iss: undefined } } },
      });
    },
  },
  {
    id: "delegation.expired",
    title: "A delegation that has expired, or never would, is refused.",
    level: "error",
    requirements: ["1.0/5.2-w"],
    versions: JWT_VERSIONS,
    fix: "Require the delegation's exp, and require it to be in the future.",
    run: async (visit) =>
      expectRefused(await gate(visit), {
        "With a delegation that expired an hour ago": lasting(-2 * HOUR, -HOUR),
        "With a delegation that has no exp": { delegation: { claims: { exp: undefined } } },
      }),
  },
  {
    id: "delegation.too-long",
    title: "A delegation that lasts more than 24 hours is refused.",
    level: "error",
    requirements: ["1.0/5.2-w"],
    versions: JWT_VERSIONS,
    fix: "Require the delegation's exp to be at most 24 hours after its iat, however little of that is left.",
    run: async (visit) =>
      expectRefused(await gate(visit), {
        "With a new delegation for 25 hours": lasting(0, DAY + HOUR),
        "With a delegation for 25 hours, in its last": lasting(-DAY, HOUR),
      }),
  },
  {
    id: "delegation.whole-day",
    title: "A delegation is accepted throughout 24 hours.",
    level: "error",
    requirements: [],
    versions: JWT_VERSIONS,
    fix: "Let the Agent choose any lifetime up to 24 hours. The short window for iat is for the Session JWT alone.",
    run: async (visit) =>
      expectAdmitted(await gate(visit), {
        "With a new delegation for 24 hours": lasting(0, DAY),
        "With a delegation for 24 hours, in its last": lasting(HOUR - DAY, HOUR),
      }),
  },
  {
    id: "delegation.thumbprint",
    title: "A Session JWT whose kid is not the delegated key's thumbprint is refused.",
    level: "error",
    requirements: ["1.0/5.2-w"],
    versions: JWT_VERSIONS,
    fix: "Require the JWT's kid to be the RFC 7638 thumbprint of the delegation's cnf.jwk.",
    run: async (visit) =>
      expectRefused(await gate(visit), {
        "With another key's thumbprint as kid": { jwt: { header: { kid: (await makeKey()).kid } } },
        "With no kid": { jwt: { header: { kid: undefined } } },
      }),
  },
  {
    id: "delegation.new-key",
    title: "A Session goes on when its delegated key changes.",
    level: "error",
    requirements: ["1.0/5.2-x"],
    versions: JWT_VERSIONS,
    fix: "Tie nothing to the delegated key. An Agent may use a new one for any request.",
    async run(visit) {
      const at = await gate(visit);
      await expectAdmitted(at, { "With a new delegated key": { session: { ...at.session, key: await makeKey() } } });
    },
  },
  {
    id: "delegation.ps384",
    title: "A delegation signed with PS384 is accepted.",
    level: "error",
    requirements: ["1.0/5.2-p"],
    versions: ["1.0"],
    fix: "Accept RSA keys in jwks_uri, and delegations signed with PS384 as well as ES256.",
    async run(visit) {
      await stranger(visit);
      const session = await newSession(visit, {
        client: await visit.identity.another(visit.version, { alg: "PS384" }),
      });
      await expectAdmitted(await gate(visit), { "With a delegation signed with PS384": { session } });
    },
  },
];
