import { sha256 } from "../../protocol/ids.ts";
import { parseScopes } from "../../protocol/scopes.ts";
import { MINUTE } from "../../protocol/time.ts";
import type { Grant } from "../../storage/company/grants.ts";
import type { Client } from "../clients/metadata.ts";
import type { Parameters } from "../http/body.ts";
import type { Exchange } from "../http/exchange.ts";
import { expandScopes } from "../settings/scopes.ts";
import type { Settings } from "../settings.ts";
import { oauthError } from "./errors.ts";
import { type ReadWanted, signInOf, type TokenResponse } from "./tokens.ts";

/**
 * 4.4, with rotation. A response can be lost, so the successor is an HMAC of its predecessor, and a retry gets the
 * same one. Once the successor has been used, the old token can only be a copy, and presenting it ends the grant.
 */
export async function refresh(
  exchange: Exchange,
  client: Client,
  form: Parameters,
  readWanted: ReadWanted,
): Promise<TokenResponse> {
  const { company, trace } = exchange;
  const { grants } = company.store;
  const presented = form.required("refresh_token");
  const now = company.clock();

  const token = await grants.findRefreshToken(await sha256(presented), now);
  if (token?.grant.clientId !== client.identity.clientId) {
    throw oauthError("refresh", "invalid_grant", "The refresh token is unknown, expired or revoked.");
  }
  const scopes = narrowScopes(company.settings, token.grant, form);
  const wanted = await readWanted(exchange, client, token.grant, form, "refresh");
  const allowance = ["refreshesPerGrant", token.grant.id] as const;
  company.limiter.check(allowance);

  // The prefix says which version the sign-in was made in.
  const successor = `${presented.split("_")[0]}_${await company.keyring.sign("refresh token", presented)}`;
  const { hashes, respond } = await wanted.mint(token.grant, scopes, successor);
  // For a client without a key the token alone is enough, so a copy must not stay good until the successor is used.
  const retrySince = client.authMethod === "none" ? now - MINUTE : 0;
  const limit = company.settings.limits.refreshesPerGrant;
  const rotation = await grants.rotateRefreshToken(token, hashes, now, { limit, retrySince });
  if (rotation.status === "limited") throw company.limiter.exhaust(allowance, rotation.until);
  if (rotation.status === "refused") {
    await grants.revokeGrant(token.grant.id, now);
    throw oauthError("refresh", "invalid_grant", "The refresh token was replaced or revoked. This sign-in has ended.");
  }
  const response = await respond();
  trace.about(signInOf(token.grant)).ok("refresh", "Refreshed an access token", { scopes });
  return response;
}

/** RFC 6749 §6: this narrows the access token, and leaves the refresh token as wide as it was. */
function narrowScopes({ scopeGroups }: Settings, grant: Grant, form: Parameters): string[] {
  const scope = form.optional("scope");
  if (scope === undefined) return grant.scopes;
  // A group may have grown since the sign-in, so it stands for the part of it that was granted.
  const held = parseScopes(scope).map((name) =>
    expandScopes(scopeGroups, [name]).filter((each) => grant.scopes.includes(each)),
  );
  if (held.length > 0 && held.every((part) => part.length > 0)) return [...new Set(held.flat())];
  throw oauthError("refresh", "invalid_scope", `scope may name only what was granted: ${grant.scopes.join(" ")}.`);
}
