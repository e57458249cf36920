import { CONTENT_VERSION, DISCLOSURES, LINKS } from "../../protocol/conversations.ts";
import { MEDIATED, MEDIATED_VERSION } from "../../protocol/grants.ts";
import { OPERATIONS, OPERATIONS_VERSION } from "../../protocol/operations.ts";
import { byScope, scopesFor } from "../settings/scopes.ts";
import type { Service } from "../settings/services.ts";
import type { Edition } from "../settings/versions.ts";
import type { Settings } from "../settings.ts";
import { acceptedSchemes } from "../tokens/challenges.ts";
import { DPOP_ALGORITHMS } from "../tokens/dpop.ts";

/** The members that drafts write otherwise. */
export interface PoppyDocument {
  [member: string]: unknown;
  agent: { protocols: object[] } | undefined;
  apis: object[] | undefined;
  web: { disabled?: true; browser_session_endpoint?: string; unscoped?: true | undefined } | undefined;
  tasks: { endpoint: string } | undefined;
  extensions: Record<string, object[]> | undefined;
}

/** 3.1. Each domain has the same one but for its name, and its endpoints stay on the main origin. */
export function poppyDocument(settings: Settings, edition: Edition, origin: string): PoppyDocument {
  const { name, logoUrl, auth, scopes, conversations, tasks } = settings;
  const { version, services, paths } = edition;
  const apis = services.map(({ type, url, description }) => ({ type, url, description }));
  const web = describeWeb(settings, edition) ?? (apis.length > 0 || conversations ? undefined : {});
  const extensions = listExtensions(settings, edition);
  return {
    protocol_version: version,
    organization: { name, domain: new URL(origin).host, logo_uri: logoUrl },
    auth: auth.issuer && {
      issuer: auth.issuer,
      disabled: auth.disabled || undefined,
      scopes: byScope(scopes, (scope) => scope.description),
      scope_hints: byScope(scopes, (scope) => ({ changes: scope.changes, personal_data: scope.personalData })),
    },
    agent: conversations && {
      protocols: [
        {
          type: "poppy",
          endpoint: settings.origin + paths.conversations,
          description: conversations.description,
          access: conversations.access,
        },
      ],
    },
    apis: apis.length > 0 ? apis : undefined,
    web,
    tasks: tasks && { endpoint: settings.origin + paths.tasks },
    extensions: Object.keys(extensions).length > 0 ? extensions : undefined,
  };
}

/** 6. The cookie is for one host, so a browser joins at the main origin, and other domains send it there. */
function describeWeb(
  { website, isBrowsingDisabled, origin }: Settings,
  { paths, isJoinable }: Edition,
): PoppyDocument["web"] {
  if (isBrowsingDisabled) return { disabled: true };
  if (website && !isJoinable) return {};
  return website && { browser_session_endpoint: origin + paths.join, unscoped: website.unscoped || undefined };
}

/** 3.3. */
function listExtensions(
  { actions, auth, scopes, website, conversations, origin }: Settings,
  { paths }: Edition,
): Record<string, object[]> {
  const endpoint = website?.operations ? origin + paths.operations : undefined;
  const fields = auth.mediated?.fields.map(({ name, label, secret }) => ({ name, label, secret }));
  return {
    ...([...actions.values()].some((action) => action.propose) && {
      [OPERATIONS]: [{ version: OPERATIONS_VERSION, endpoint }],
    }),
    ...(conversations && { [LINKS]: [{ version: CONTENT_VERSION }], [DISCLOSURES]: [{ version: CONTENT_VERSION }] }),
    ...(auth.signInTypes.has("mediated") && {
      [MEDIATED]: [{ version: MEDIATED_VERSION, fields, scopes: scopesFor(scopes, "mediated") }],
    }),
  };
}

/** RFC 9728, for a domain (3.2) or for a service that takes only its own tokens (4.5). */
export function resourceMetadata(settings: Settings, resource: string, service: Service | undefined): object {
  const { name, auth, scopes } = settings;
  const takesDpop = acceptedSchemes(settings, service).includes("DPoP");
  // An ordinary MCP client may ask for all of these, and has only Direct Sign-In.
  const offered = service?.type === "mcp" ? scopesFor(scopes, "direct") : [...scopes.keys()];
  return {
    resource,
    resource_name: name,
    authorization_servers: [auth.issuer],
    // RFC 9728 §3.2: an empty list is left out.
    scopes_supported: offered.length > 0 ? offered : undefined,
    bearer_methods_supported: ["header"],
    ...(takesDpop && {
      dpop_signing_alg_values_supported: DPOP_ALGORITHMS,
      dpop_bound_access_tokens_required: auth.dpop === "required" || undefined,
    }),
  };
}
