import { checkFile } from "../../check/file/index.ts";
import { readDomain } from "../../check/file/rules/organization.ts";
import type { Report } from "../../check/report.ts";
import { TOKEN_VERSIONS, type Version } from "../../check/versions.ts";
import { type JsonObject, toJson } from "../../protocol/json.ts";

/** What a `poppy.json` is made from, whether it came as flags or as answers. */
export interface Plan {
  protocol: Version;
  name: string;
  domain: string;
  api?: string;
  apiDescription?: string;
  mcp?: string;
  mcpDescription?: string;
  agent?: string;
  agentDescription?: string;
  join?: string;
  issuer?: string;
  /** Descriptions, by name. */
  scope?: Record<string, string>;
}

/** People paste their home page's URL. What cannot be read is left for the check to refuse. */
export function hostOf(domain: string): string {
  const url = readDomain(domain);
  return url && url.href === `${url.origin}/` ? url.host : domain;
}

export function documentOf(plan: Plan): JsonObject {
  const { protocol, api, mcp, agent } = plan;
  const name = plan.name.trim();
  const apis = [
    ...(api ? [{ type: "openapi", url: api, description: plan.apiDescription ?? `The API of ${name}` }] : []),
    ...(mcp ? [{ type: "mcp", url: mcp, description: plan.mcpDescription ?? `The tools of ${name}` }] : []),
  ];
  const description = plan.agentDescription ?? (protocol === "1.0" ? `Questions for ${name}` : undefined);
  return toJson({
    protocol_version: protocol,
    organization: { name, domain: hostOf(plan.domain) },
    auth: authOf(plan),
    agent: agent && { protocols: [{ type: "poppy", endpoint: agent, description }] },
    apis: apis.length > 0 ? apis : undefined,
    web: { browser_session_endpoint: plan.join },
  }) as JsonObject;
}

function authOf({ protocol, issuer, scope }: Plan): object | undefined {
  if (!scope) return issuer ? { issuer } : undefined;
  if (!TOKEN_VERSIONS.includes(protocol)) return { issuer, scopes: scope };
  // 0.1 §4.4: the protocol describes the scopes that begin with `poppy:`.
  const own = Object.entries(scope).filter(([name]) => !name.startsWith("poppy:"));
  return {
    issuer,
    direct: { scopes: Object.keys(scope) },
    custom_scopes: own.length > 0 ? Object.fromEntries(own) : undefined,
  };
}

/** Checks the file as if its domain served it, which is what admits a setup under `localhost`. */
export function checkPlan(plan: Plan): Report {
  return checkFile(JSON.stringify(documentOf(plan)), { domain: readDomain(plan.domain)?.host });
}
