import { randomSecret, sha256 } from "../../protocol/ids.ts";
import { after, SECOND } from "../../protocol/time.ts";
import type { Grant, NewTokens } from "../../storage/company/grants.ts";
import type { Context } from "../context.ts";

/** 4.7. */
export interface TokenResponse {
  access_token: string;
  token_type: "Bearer";
  expires_in: number;
  refresh_token: string;
  scope: string;
}

/** Makes the tokens of one response. They work only once `hashes` has been stored. */
export async function mintTokens(
  { settings, clock }: Context,
  grant: Grant,
  scopes: readonly string[],
  refreshToken: string,
): Promise<{ response: TokenResponse; hashes: NewTokens }> {
  const now = clock();
  const accessToken = randomSecret("pat");
  const accessExpiresAt = Math.min(grant.expiresAt, after(now, settings.lifetimes.accessToken));
  const [accessHash, refreshHash] = await Promise.all([sha256(accessToken), sha256(refreshToken)]);
  return {
    response: {
      access_token: accessToken,
      token_type: "Bearer",
      expires_in: Math.ceil((accessExpiresAt - now) / SECOND),
      refresh_token: refreshToken,
      scope: scopes.join(" "),
    },
    hashes: { accessHash, refreshHash, accessScopes: scopes, accessExpiresAt },
  };
}
