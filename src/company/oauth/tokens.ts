import { randomId, randomSecret, sha256 } from "../../protocol/ids.ts";
import { after, SECOND } from "../../protocol/time.ts";
import type { Step, TraceEvent } from "../../protocol/trace.ts";
import type { Consent, Grant, IssuedTokens } from "../../storage/company/grants.ts";
import type { Client } from "../clients/metadata.ts";
import type { Context } from "../context.ts";
import type { Parameters } from "../http/body.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Service } from "../settings/services.ts";
import { acceptedSchemes } from "../tokens/challenges.ts";
import { oauthError } from "./errors.ts";
import { keyForTokens } from "./proofs.ts";
import { chooseService } from "./resources.ts";

/** 4.7. */
export interface TokenResponse {
  access_token: string;
  token_type: "Bearer" | "DPoP";
  expires_in: number;
  refresh_token?: string;
  scope: string;
}

/** Tokens that work only once `hashes` has been stored, after which `respond` gives them out. */
interface Minted {
  hashes: IssuedTokens;
  respond(): TokenResponse | Promise<TokenResponse>;
}

/** What kind of tokens a request asks for, once that has been checked. */
export interface Wanted {
  /** The DPoP key that a new grant is bound to. */
  jkt: string | undefined;
  /** What a new grant's refresh tokens begin with. */
  refreshPrefix: string;
  /** The User ID that a new grant is tied to. */
  userId?: string | undefined;
  /** Refuses an account that was not yet known when the request was read. */
  checkAccount?(account: string): void;
  mint(grant: Grant, scopes: readonly string[], refreshToken: string): Promise<Minted>;
}

/** `held` is the grant or the consent that the request draws on, as far as it is known. */
export type ReadWanted = (
  exchange: Exchange,
  client: Client,
  held: Partial<Grant>,
  form: Parameters,
  step: Step,
) => Promise<Wanted>;

/** 4.5. */
export const wantAccessToken: ReadWanted = async (exchange, client, held, form, step) => {
  const { settings } = exchange.company;
  const service = chooseService(settings, client, held, form, step);
  // RFC 9449 §5 lets a client that authenticates bring a new key. A token request does not say what version it speaks.
  const mayChange =
    step === "refresh" && client.authMethod !== "none" && settings.editions.some(({ keepsDpopKey }) => !keepsDpopKey);
  const jkt = await keyForTokens(exchange, held.jkt, service, mayChange);
  return {
    jkt,
    refreshPrefix: "prt",
    mint: (grant, scopes, refreshToken) => mintTokens(exchange.company, grant, { service, jkt, scopes }, refreshToken),
  };
};

async function mintTokens(
  { settings, clock }: Context,
  grant: Grant,
  { service, jkt, scopes }: { service: Service | undefined; jkt: string | undefined; scopes: readonly string[] },
  refreshToken: string,
): Promise<Minted> {
  const now = clock();
  const accessToken = randomSecret("pat");
  const accessExpiresAt = Math.min(grant.expiresAt, after(now, settings.lifetimes.accessToken));
  const accessJkt = acceptedSchemes(settings, service).includes("DPoP") ? jkt : undefined;
  const [accessHash, refreshHash] = await Promise.all([sha256(accessToken), sha256(refreshToken)]);
  return {
    respond: () => ({
      access_token: accessToken,
      token_type: accessJkt ? "DPoP" : "Bearer",
      expires_in: Math.ceil((accessExpiresAt - now) / SECOND),
      refresh_token: refreshToken,
      scope: scopes.join(" "),
    }),
    hashes: {
      accessHash,
      refreshHash,
      accessScopes: scopes,
      accessExpiresAt,
      accessJkt,
      accessResource: service?.resource,
    },
  };
}

/** The last step of every sign-in: redeems the approved row with this hash for a grant and its first tokens. */
export async function completeSignIn(
  { company, trace }: Exchange,
  step: Step,
  hash: string,
  consent: Consent,
  wanted: Wanted,
): Promise<TokenResponse> {
  const now = company.clock();
  const expiresAt = after(now, company.settings.lifetimes.grant);
  const { jkt, userId, refreshPrefix } = wanted;
  const grant: Grant = { ...consent, jkt, userId, id: randomId("grt"), createdAt: now, expiresAt };
  const { hashes, respond } = await wanted.mint(grant, grant.scopes, randomSecret(refreshPrefix));
  if (!(await company.store.grants.redeemCode(hash, grant, hashes, now))) {
    throw oauthError(step, "invalid_grant", "The code was used before.");
  }
  const response = await respond();
  const details = { scopes: grant.scopes, token_type: response.token_type };
  trace.about(signInOf(grant)).ok(step, "Ended the sign-in with tokens", details);
  return response;
}

/** What the trace of a step names a grant by. */
export function signInOf({ clientId, account }: Grant): Pick<TraceEvent, "signIn"> {
  return { signIn: { clientId, account } };
}

/** The stored name of a secret that is no authorization code. One kind can then never be redeemed as another. */
export async function hashOf(kind: "request" | "device" | "user" | "mediated", secret: string): Promise<string> {
  return `${kind}:${await sha256(secret)}`;
}
