import { misconfigured } from "../../../protocol/errors.ts";
import { JWT_BEARER_GRANT, MEDIATED_GRANT } from "../../../protocol/grants.ts";
import { coversScopes, parseScopes } from "../../../protocol/scopes.ts";
import { parseUrl } from "../../../protocol/urls.ts";
import type { SessionToken } from "../../../storage/company/session-tokens.ts";
import type { Parameters } from "../../http/body.ts";
import type { Exchange } from "../../http/exchange.ts";
import { oauthError } from "../../oauth/errors.ts";
import type { IssuerFormat } from "../../oauth/format.ts";
import { servedOrigins } from "../../settings.ts";
import { ALGORITHMS, audienceOf } from "./assertions.ts";
import { type Draft, isOf } from "./draft.ts";
import { redeemAssertion, wantSessionToken } from "./grants.ts";
import { broadScopes, offeredScopes } from "./scopes.ts";

export function issuerOf(draft: Draft): IssuerFormat {
  const { version, assertionMinutes: maxMinutes, takesAnyOwnAudience } = draft;
  async function findToken({ company }: Exchange, hash: string): Promise<SessionToken | undefined> {
    const token = await company.store.sessionTokens.findToken(hash, company.clock());
    return isOf(draft, "session", token?.session.id) ? token : undefined;
  }
  return {
    checkAuth({ external, dpop }) {
      const drop = `drop "${version}" from versions`;
      if (external) {
        throw misconfigured(
          `${version} needs Session Tokens, which an external issuer does not give. Use signIn.oidc, or ${drop}.`,
        );
      }
      if (dpop === "off") throw misconfigured(`${version} requires DPoP. Remove auth.dpop: "off", or ${drop}.`);
    },
    // 3.2.
    metadata: (settings) => ({ poppy_domains: servedOrigins(settings).map((origin) => new URL(origin).host) }),
    scopeGroups: broadScopes,
    grants: [
      { name: JWT_BEARER_GRANT, handle: (exchange, client, form) => redeemAssertion(draft, exchange, client, form) },
    ],
    fit: (exchange, form) => fit(draft, exchange, form),
    clients: { algorithms: ALGORITHMS, maxMinutes, takesAnyOwnAudience, failureStatus: 401 },
    readWanted: wantSessionToken(draft),
    async revoke(exchange, { identity }, hash) {
      const token = await findToken(exchange, hash);
      if (!token) return false;
      if (token.session.clientId !== identity.clientId) {
        throw oauthError("revocation", "invalid_grant", "The token was not issued to this client.");
      }
      await exchange.company.store.sessionTokens.revokeToken(hash);
      return true;
    },
    async introspect(exchange, hash) {
      const token = await findToken(exchange, hash);
      if (!token) return undefined;
      const { id, clientId, userId } = token.session;
      return { ...token, clientId, members: { session_id: id, user_id: userId, signed_in: !!token.grantId } };
    },
  };
}

/** Of the drafts that a request could be of, the most lenient answers it, so that it hears of its real fault. */
function fit(draft: Draft, exchange: Exchange, form: Parameters): number {
  if (form.optional("grant_type") === MEDIATED_GRANT) return 0;
  if (isMarked(draft, exchange, form)) return 3;
  return needsSessionTokens(exchange, form) ? 1 + Number(draft.takesAnyOwnAudience) : 0;
}

/** Whether the request holds something that only this draft has. */
function isMarked(draft: Draft, exchange: Exchange, form: Parameters): boolean {
  const { settings } = exchange.company;
  const grantType = form.optional("grant_type");
  if (grantType === JWT_BEARER_GRANT) {
    return audienceOf(exchange, form.optional("assertion")) === draft.sessionAudience(settings);
  }
  if (!grantType)
    return (["accountToken", "sessionToken"] as const).some((kind) => isOf(draft, kind, form.optional("token")));
  if (form.optional("session_id")) return isOf(draft, "session", form.optional("session_id"));
  if (grantType !== "refresh_token" || !isOf(draft, "accountToken", form.optional("refresh_token"))) return false;
  // 4.8: this starts a Session, unless it names a domain or another version's service to get the core's access token.
  const [resource] = form.all("resource").map((named) => parseUrl(named)?.href);
  const others = settings.services.flatMap((each) =>
    each.versions.includes(draft.version) ? [] : (each.resource ?? []),
  );
  return ![...servedOrigins(settings), ...others].some((other) => new URL(other).href === resource);
}

/** Whether the request cannot be of a version without Session Tokens, or asks only for scopes as the drafts name them. */
function needsSessionTokens({ company: { settings }, url }: Exchange, form: Parameters): boolean {
  const grantType = form.optional("grant_type");
  if (grantType === JWT_BEARER_GRANT || (grantType && form.optional("session_id"))) return true;
  // An ordinary MCP client names its server, or has no assertion.
  const isAgent = !!form.optional("client_assertion") && form.all("resource").length === 0;
  if (isAgent && settings.editions.every(({ issuer }) => issuer)) return true;
  const scopes = url.pathname === settings.paths.deviceStart ? parseScopes(form.optional("scope")) : [];
  return scopes.length > 0 && coversScopes(offeredScopes(settings.scopes, "device"), scopes);
}
