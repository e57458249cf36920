import { JWT_BEARER_GRANT, MEDIATED_GRANT } from "../../../protocol/grants.ts";
import { coversScopes, parseScopes } from "../../../protocol/scopes.ts";
import { parseUrl } from "../../../protocol/urls.ts";
import type { Parameters } from "../../http/body.ts";
import type { Exchange } from "../../http/exchange.ts";
import { servedOrigins } from "../../settings/origins.ts";
import { audienceOf } from "./assertions.ts";
import { type Draft, isOf } from "./draft.ts";
import { offeredScopes } from "./scopes.ts";

/** How the access, refresh and Session Tokens of every version begin. */
const OWN_TOKEN = /^p[ars]t\d*_/;

/** Of the drafts that a request could be of, the most lenient answers it, so that it hears of its real fault. */
export function fit(draft: Draft, exchange: Exchange, form: Parameters): number {
  if (form.optional("grant_type") === MEDIATED_GRANT) return 0;
  if (isMarked(draft, exchange, form)) return 3;
  if (needsSessionTokens(exchange, form)) return 1 + Number(draft.followsRfcAlone);
  return Number(draft.followsRfcAlone && isAddressedOtherwise(exchange, form) && isFaulty(exchange, form));
}

/** Whether the client assertion has an `aud` that no later version takes. */
function isAddressedOtherwise(exchange: Exchange, form: Parameters): boolean {
  const { origin } = exchange.company.settings;
  return (audienceOf(exchange, form.optional("client_assertion")) ?? origin) !== origin;
}

/** Whether a later version could do nothing for the request, whoever sent it. */
function isFaulty({ company: { settings }, url }: Exchange, form: Parameters): boolean {
  const isForeign = (name: string): boolean => !OWN_TOKEN.test(form.optional(name) ?? "");
  if (url.pathname === settings.paths.deviceStart) {
    const scopes = parseScopes(form.optional("scope"));
    return scopes.length === 0 || !scopes.every((scope) => settings.scopes.has(scope));
  }
  const grantType = form.optional("grant_type");
  return grantType ? grantType === "refresh_token" && isForeign("refresh_token") : isForeign("token");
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
