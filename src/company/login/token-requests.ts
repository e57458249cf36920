import * as oauth from "oauth4webapi";
import { messageOf } from "../../protocol/errors.ts";
import { printable } from "../../protocol/text.ts";
import { after } from "../../protocol/time.ts";
import { Unavailable } from "../http/errors.ts";
import type { OidcSignIn } from "../sign-in-options.ts";
import type { Provider } from "./provider.ts";

type Options = OidcSignIn["oidc"];

/** What the provider gave for a customer. */
export interface ProviderTokens {
  access: string;
  refresh: string | undefined;
  issuedAt: number;
  /** Missing if the provider did not say. */
  expiresAt: number | undefined;
}

/** Only these are about the customer. Any other, such as `invalid_client`, must not sign every customer out. */
const FINAL_ERRORS = ["invalid_grant", "interaction_required", "login_required", "consent_required"];

/** RFC 8707 §2.2: a token request names the resource again, or the token may be for another. */
export function resourceOf({ parameters }: Options): oauth.TokenEndpointRequestOptions {
  return parameters?.resource ? { additionalParameters: { resource: parameters.resource } } : {};
}

export function tokensIn(response: oauth.TokenEndpointResponse, askedAt: number): ProviderTokens {
  const { access_token: access, refresh_token: refresh, expires_in: seconds } = response;
  // Whatever refused to put it in a header would quote it in its error.
  if (!/^[\x21-\x7e]+$/.test(access)) throw new Error("Its access token cannot be sent in a header.");
  return { access, refresh, issuedAt: askedAt, expiresAt: seconds ? after(askedAt, seconds) : undefined };
}

/** The library's error is never passed on, since it holds the response and its tokens. */
export function reasonOf(error: unknown): string {
  const hasCode = error instanceof oauth.ResponseBodyError || error instanceof oauth.AuthorizationResponseError;
  return printable(hasCode ? error.error : messageOf(error));
}

/** Gives nothing if the provider refuses for good. */
export async function refreshAt(
  provider: Provider,
  options: Options,
  token: string,
  now: number,
): Promise<ProviderTokens | undefined> {
  const { server, client, authentication, how } = await provider.asClient(options.clientId, options.clientSecret);
  try {
    const sent = await oauth.refreshTokenGrantRequest(server, client, authentication, token, {
      ...how,
      ...resourceOf(options),
    });
    const tokens = tokensIn(await oauth.processRefreshTokenResponse(server, client, sent), now);
    // RFC 6749 §6: without a new refresh token, the old one goes on.
    return { ...tokens, refresh: tokens.refresh ?? token };
  } catch (error) {
    if (error instanceof Unavailable) throw error;
    if (error instanceof oauth.ResponseBodyError && FINAL_ERRORS.includes(error.error)) return undefined;
    throw new Unavailable(`A refresh at ${provider.issuer} failed: ${reasonOf(error)}`);
  }
}

/** RFC 7009, where it is offered. A refresh token takes its access tokens with it (§2.1). */
export async function revokeAt(provider: Provider, options: Options, tokens: ProviderTokens): Promise<void> {
  const { server, client, authentication, how } = await provider.asClient(options.clientId, options.clientSecret);
  if (!server.revocation_endpoint) return;
  const additionalParameters = { token_type_hint: tokens.refresh ? "refresh_token" : "access_token" };
  try {
    await oauth.processRevocationResponse(
      await oauth.revocationRequest(server, client, authentication, tokens.refresh ?? tokens.access, {
        ...how,
        additionalParameters,
      }),
    );
  } catch (error) {
    if (error instanceof Unavailable) throw error;
    // A provider need not be able to revoke an access token, which runs out by itself.
    if (!tokens.refresh && reasonOf(error) === "unsupported_token_type") return;
    throw new Error(`A revocation at ${provider.issuer} failed: ${reasonOf(error)}`);
  }
}
