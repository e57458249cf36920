import { OPERATIONS } from "../../protocol/operations.ts";
import { isScopeName } from "../../protocol/scopes.ts";
import type { CompanyInfo, ScopeInfo } from "../api.ts";
import type { Link } from "../link.ts";
import { signInTypes } from "../sign-in/offers.ts";
import { usableChannels } from "./channels.ts";

/** `described` has the scopes that the Company's OpenAPI descriptions name. */
export function describeCompany(link: Link, described: ReadonlyMap<string, string>): CompanyInfo {
  const { agent, company } = link;
  const { domain, name, document, issuer, extensions } = company;
  const logo = document.organization.logo_uri;
  const own = new Map(Object.entries(document.auth.scopes));
  const hints = new Map(Object.entries(document.auth.scope_hints));
  const names = new Set([...(issuer?.scopes_supported ?? []), ...own.keys(), ...described.keys()]);
  const describeScope = (scope: string): ScopeInfo => ({
    name: scope,
    // 4.7: poppy.json's description wins.
    description: own.get(scope) || described.get(scope),
    changes: hints.get(scope)?.changes ?? "irreversible",
    personalData: hints.get(scope)?.personal_data ?? true,
  });
  return {
    domain,
    name,
    logoUrl: agent.network.policy.objection(logo) ? undefined : new URL(logo).href,
    version: document.protocol_version,
    channels: usableChannels(link),
    signInTypes: signInTypes(link),
    offersOperations: extensions.has(OPERATIONS),
    browsing: document.web?.disabled ? "disabled" : document.web?.browser_session_endpoint ? "join" : "ordinary",
    websiteIsUnscoped: document.web?.unscoped ?? false,
    scopes: [...names]
      .filter((scope) => isScopeName(scope) && company.dialect.signIns.mayGrant(company, scope))
      .map(describeScope),
  };
}
