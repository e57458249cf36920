import { type Key, makeKey } from "../../jwt.ts";
import { at, listAt } from "../../values.ts";
import { skip } from "../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../versions.ts";
import { issuer, scopesOnOffer } from "./issuer.ts";
import type { Session } from "./sessions.ts";

/** Who asks for a sign-in, and for what. */
export interface Applicant {
  session: Session;
  /** Set where the issuer takes DPoP. */
  dpopKey: Key | undefined;
  scopes: string[];
}

export async function applicantIn(session: Session, type: "direct" | "device"): Promise<Applicant> {
  const { visit } = session;
  if (at(visit.document, "auth", "disabled") === true) skip("The Company has turned sign-in off.");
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
