import { randomId, randomSecret, sha256 } from "../../protocol/ids.ts";
import { after, SECOND } from "../../protocol/time.ts";
import type { Step } from "../../protocol/trace.ts";
import type { Consent, Grant, NewTokens } from "../../storage/company/grants.ts";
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
  refresh_token: string;
  scope: string;
}

/** What kind of access token a request asks for. */
export interface Wanted {
  service: Service | undefined;
  /** The DPoP key that it proved. */
  jkt: string | undefined;
}

export async function readWanted(
  exchange: Exchange,
  client: Client,
  held: Pick<Consent, "resources" | "jkt">,
  form: Parameters,
  step: Step,
): Promise<Wanted> {
  const { settings } = exchange.company;
  const service = chooseService(settings, client, held, form, step);
  // RFC 9449 §5 lets a client that authenticates bring a new key. A token request does not say what version it speaks.
  const mayChange =
    step === "refresh" && client.authMethod !== "none" && settings.editions.some(({ keepsDpopKey }) => !keepsDpopKey);
  return { service, jkt: await keyForTokens(exchange, held.jkt, service, mayChange) };
}

/** Makes the tokens of one response. They work only once `hashes` has been stored. */
export async function mintTokens(
  { settings, clock }: Context,
  grant: Grant,
  { service, jkt, scopes }: Wanted & { scopes: readonly string[] },
  refreshToken: string,
): Promise<{ response: TokenResponse; hashes: NewTokens }> {
  const now = clock();
  const accessToken = randomSecret("pat");
  const accessExpiresAt = Math.min(grant.expiresAt, after(now, settings.lifetimes.accessToken));
  const accessJkt = acceptedSchemes(settings, service).includes("DPoP") ? jkt : undefined;
  const [accessHash, refreshHash] = await Promise.all([sha256(accessToken), sha256(refreshToken)]);
  return {
    response: {
      access_token: accessToken,
      token_type: accessJkt ? "DPoP" : "Bearer",
      expires_in: Math.ceil((accessExpiresAt - now) / SECOND),
      refresh_token: refreshToken,
      scope: scopes.join(" "),
    },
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
  const grant: Grant = { ...consent, jkt: wanted.jkt, id: randomId("grt"), createdAt: now, expiresAt };
  const { response, hashes } = await mintTokens(
    company,
    grant,
    { ...wanted, scopes: grant.scopes },
    randomSecret("prt"),
  );
  if (!(await company.store.grants.redeemCode(hash, grant, hashes, now))) {
    throw oauthError(step, "invalid_grant", "The code was used before.");
  }
  trace.ok(step, "Ended the sign-in with tokens", { scopes: grant.scopes, token_type: response.token_type });
  return response;
}

/** The stored name of a secret that is no authorization code. One kind can then never be redeemed as another. */
export async function hashOf(kind: "request" | "device" | "user" | "mediated", secret: string): Promise<string> {
  return `${kind}:${await sha256(secret)}`;
}
