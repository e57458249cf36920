import type { TokenEndpointResponse } from "oauth4webapi";
import { MEDIATED_GRANT, type SignInType } from "../../protocol/grants.ts";
import type { Profile } from "../discovery/profile.ts";
import type { Link } from "../link.ts";
import { type Asking, requestTokens } from "../oauth/issuer-client.ts";
import { findMediatedExtension, type MediatedOffer } from "./offers.ts";
import { type MediatedSignIn, proofKey, type Started } from "./records.ts";

/** The tokens with which a sign-in ends. */
export interface Redeemed {
  response: TokenEndpointResponse;
  /** Whether they were asked for with a proof. */
  isProved: boolean;
  /** The Session that was signed in, where a sign-in is for one. */
  sid?: string;
  /** Set if that Session had no account yet, so that nothing ties this sign-in to the account of the last. */
  mayBeOtherAccount?: boolean;
}

/** Sends the token request that may end a sign-in, with these further parameters. */
export type TokenRequest = (asking: Asking, parameters: Record<string, string>) => Promise<TokenEndpointResponse>;

/** One step of Mediated Sign-In. */
export type MediatedStep = { scope: string; credentials: Record<string, string> } | { signInId: string; code: string };

/** How a version signs Users in. */
export interface SignInFormat {
  /** False only if the Company has said that this type of sign-in, or every type, cannot grant the scope. */
  mayGrant(company: Profile, scope: string, type?: SignInType): boolean;
  /** The scopes to ask for, where a refusal or a tool has named these, which may be none. */
  scopesFor(company: Profile, named: readonly string[], purpose: "read" | "write"): readonly string[];
  findMediated(company: Profile): MediatedOffer | undefined;
  redeem(link: Link, started: Started, request: TokenRequest): Promise<Redeemed>;
  /** Any answer but tokens is thrown, as the `Refusal` of 1.0. */
  mediate(link: Link, started: MediatedSignIn, step: MediatedStep): Promise<Redeemed>;
}

export const CORE_SIGN_INS: SignInFormat = {
  mayGrant: () => true,
  scopesFor: (_company, named) => named,
  findMediated: findMediatedExtension,
  redeem,
  mediate(link, started, step) {
    const parameters: Record<string, string> =
      "code" in step
        ? { one_time_code: step.code, sign_in_id: step.signInId }
        : { ...step.credentials, scope: step.scope };
    return redeem(link, started, (asking) => requestTokens(link, asking, MEDIATED_GRANT, parameters));
  },
};

async function redeem(_link: Link, started: Started, request: TokenRequest): Promise<Redeemed> {
  return { response: await request({ dpopKey: proofKey(started) }, {}), isProved: started.isProved };
}
