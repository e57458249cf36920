import type { Client } from "../clients/metadata.ts";
import type { Parameters } from "../http/body.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Auth } from "../settings/auth.ts";
import type { ScopeGroups, Scopes } from "../settings/scopes.ts";
import type { Settings } from "../settings.ts";
import type { ClientRules } from "./authenticate.ts";
import type { Introspected } from "./introspection.ts";
import type { GrantType } from "./token-endpoint.ts";
import type { ReadWanted } from "./tokens.ts";

/** What one version adds to the issuer that all share. */
export interface IssuerFormat {
  /** Throws if the version cannot be served with these options. */
  checkAuth(auth: Auth): void;
  /** Further members of the issuer's metadata. */
  metadata(settings: Settings): object;
  scopeGroups(scopes: Scopes): ScopeGroups;
  grants: readonly GrantType[];
  /**
   * How well a request to the issuer fits this version, which it does not name. The best fit answers it, and the core
   * if all give 0. The form is still unverified, so whatever the version then reads from it must bear this out.
   */
  fit(exchange: Exchange, form: Parameters): number;
  clients: ClientRules;
  /** In place of the core's access token, in the grants that it shares with the core. */
  readWanted: ReadWanted;
  /** Revokes a token of its own kind, and gives whether there was one. */
  revoke(exchange: Exchange, client: Client, hash: string): Promise<boolean>;
  introspect(exchange: Exchange, hash: string): Promise<Introspected | undefined>;
}

/** The version whose rules a request to the issuer falls under, unless they are the core's. */
export function draftAsked(exchange: Exchange, form: Parameters): IssuerFormat | undefined {
  return exchange.company.settings.editions
    .flatMap(({ issuer }) => (issuer ? { issuer, fit: issuer.fit(exchange, form) } : []))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit)[0]?.issuer;
}
