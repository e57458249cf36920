import { misconfigured } from "../../../protocol/errors.ts";
import { JWT_BEARER_GRANT } from "../../../protocol/grants.ts";
import type { SessionToken } from "../../../storage/company/session-tokens.ts";
import type { Exchange } from "../../http/exchange.ts";
import { oauthError } from "../../oauth/errors.ts";
import type { IssuerFormat } from "../../oauth/format.ts";
import { refresh } from "../../oauth/refresh-grant.ts";
import { servedOrigins } from "../../settings/origins.ts";
import { type Draft, isOf } from "./draft.ts";
import { fit } from "./fit.ts";
import { redeemAssertion, wantSessionToken } from "./grants.ts";
import { broadScopes } from "./scopes.ts";

export function issuerOf(draft: Draft): IssuerFormat {
  const { version, assertionMinutes: maxMinutes, followsRfcAlone } = draft;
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
      {
        name: "refresh_token",
        async handle(exchange, client, form, readWanted) {
          // 4.2, where OAuth has `invalid_request`.
          if (!form.optional("refresh_token"))
            throw oauthError("refresh", "invalid_grant", "refresh_token is missing.");
          return refresh(exchange, client, form, readWanted);
        },
      },
    ],
    fit: (exchange, form) => fit(draft, exchange, form),
    clients: { maxMinutes, followsRfcAlone, failureStatus: 401 },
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
