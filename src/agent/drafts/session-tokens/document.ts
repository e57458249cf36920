import { z } from "zod";
import { isObject, type JsonObject } from "../../../protocol/json.ts";
import { isScopeName } from "../../../protocol/scopes.ts";
import type { Profile } from "../../discovery/profile.ts";
import type { ToolRequest } from "../../sessions/delivery.ts";

export const READ = "poppy:read";
export const WRITE = "poppy:write";

const BROAD_SCOPES = { [READ]: "View your account's information", [WRITE]: "Make changes to your account" };

const offer = z
  .looseObject({ scopes: z.array(z.string()).transform((scopes) => scopes.filter(isScopeName)) })
  .optional()
  .catch(undefined);

/** 3.1. A type of sign-in that cannot be read is not offered. */
const auth = z
  .object({
    direct: offer,
    device: offer,
    mediated: offer,
    custom_scopes: z.record(z.string(), z.string().catch("")).catch({}),
  })
  .catch({ custom_scopes: {} });
type Auth = z.infer<typeof auth>;

export function authIn(published: JsonObject): Auth {
  return auth.parse(published.auth);
}

/** Those that some type of sign-in can grant. */
export function scopesIn(published: JsonObject): string[] {
  const { direct, device, mediated } = authIn(published);
  return [...new Set([direct, device, mediated].flatMap((type) => type?.scopes ?? []))];
}

/** 3.1 and 3.3. Members that only later versions define are unknown ones here, and so are ignored. */
export function readDocument(published: JsonObject): JsonObject {
  const { tasks: _, auth: given, web, extensions, ...rest } = published;
  const descriptions = new Map(Object.entries({ ...authIn(published).custom_scopes, ...BROAD_SCOPES }));
  const scopes = scopesIn(published);
  const entries = Object.entries(isObject(extensions) ? extensions : {});
  return {
    ...rest,
    auth: {
      ...(isObject(given) && given.issuer !== undefined && { issuer: given.issuer }),
      disabled: scopes.length === 0,
      scopes: Object.fromEntries(scopes.map((scope) => [scope, descriptions.get(scope) ?? ""])),
      // 4.4. The others are not rated, and so count as the gravest.
      scope_hints: { [READ]: { changes: "none", personal_data: true } },
    },
    ...(web !== undefined && { web: isObject(web) ? { ...web, disabled: false, unscoped: false } : web }),
    extensions: Object.fromEntries(entries.map(([name, entry]) => [name, Array.isArray(entry) ? entry : [entry]])),
  };
}

/** 4.3: the `resource` of a service that takes only tokens issued for it. That of an MCP server is always its `url`. */
export function resourceOf(
  { published }: Profile,
  { service, listedAs = service, ownTokens }: ToolRequest,
): string | undefined {
  if (ownTokens) return service;
  const { apis, agent, extensions } = published;
  const entries = [apis, isObject(agent) && agent.protocols, isObject(extensions) && Object.values(extensions)].flat(2);
  const entry = entries.find((each) => isObject(each) && (each.url ?? each.endpoint) === listedAs);
  return isObject(entry) && typeof entry.resource === "string" ? entry.resource : undefined;
}
