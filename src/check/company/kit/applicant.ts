import { type Key, makeKey } from "../../jwt.ts";
import { at, listAt, textsAt } from "../../values.ts";
import { skip } from "../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../versions.ts";
import { issuer, scopesOnOffer } from "./issuer.ts";
import type { Session } from "./sessions.ts";
import type { Visit } from "./visit.ts";

export const GRANT_TYPES = {
  direct: "authorization_code",
  device: "urn:ietf:params:oauth:grant-type:device_code",
} as const;

/** Who asks for a sign-in, and for what. */
export interface Applicant {
  session: Session;
  /** Set where the issuer takes DPoP. */
  dpopKey: Key | undefined;
  scopes: string[];
}

/** The issuer's metadata says so, and in 0.1 and 0.2 the document. */
export async function offers(visit: Visit, type: "direct" | "device"): Promise<boolean> {
  if (TOKEN_VERSIONS.includes(visit.version)) return at(visit.document, "auth", type) !== undefined;
  return textsAt((await issuer(visit)).metadata, "grant_types_supported").includes(GRANT_TYPES[type]);
}

export async function applicantIn(session: Session, type: "direct" | "device"): Promise<Applicant> {
  const { visit } = session;
  if (at(visit.document, "auth", "disabled") === true) skip("The Company has turned sign-in off.");
  if (!(await offers(visit, type))) skip(`The Company offers no ${type} sign-in.`);
  const offered = await scopesOnOffer(visit, type);
  if (offered.length === 0) skip(`The Company lists no scopes for ${type} sign-in.`);
  const chosen = offered.filter(
    (scope) => scope.startsWith("poppy:") || visit.options.scenario?.scopes?.includes(scope),
  );
  const scopes = visit.options.scenario?.scopes ? chosen : offered;
  if (TOKEN_VERSIONS.includes(visit.version)) return { session, scopes, dpopKey: session.key };
  const takesDpop = listAt((await issuer(visit)).metadata, "dpop_signing_alg_values_supported").length > 0;
  return { session, scopes, dpopKey: takesDpop ? await makeKey() : undefined };
}

/** In 0.1 and 0.2 a token request names the Session that it is for. */
export function sessionIdOf({ visit, id }: Session): string | undefined {
  return TOKEN_VERSIONS.includes(visit.version) ? id : undefined;
}
