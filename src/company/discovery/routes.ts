import { OPERATIONS, OPERATIONS_VERSION } from "../../protocol/operations.ts";
import { issuerMetadataUrl, POPPY_JSON_PATH, resourceMetadataUrl } from "../../protocol/urls.ts";
import { VERSION } from "../../protocol/versions.ts";
import { documentRoutes } from "../http/documents.ts";
import type { Route } from "../http/router.ts";
import { issuerMetadata } from "../oauth/routes.ts";
import { byScope, type Settings } from "../settings.ts";

export function discoveryRoutes(settings: Settings): Route[] {
  const { origin, signIn } = settings;
  const routes = documentRoutes("discovery", POPPY_JSON_PATH, poppyDocument(settings));
  // 3.2: without an issuer the two metadata documents answer 404, which is how an Agent can tell.
  if (!signIn) return routes;
  return [
    ...routes,
    ...documentRoutes("issuer", new URL(resourceMetadataUrl(origin)).pathname, domainMetadata(settings)),
    ...documentRoutes("issuer", new URL(issuerMetadataUrl(origin)).pathname, issuerMetadata(settings)),
  ];
}

/** 3.1. */
function poppyDocument(settings: Settings): object {
  const { origin, name, domain, logoUrl, description, paths, signIn, actions } = settings;
  const hasOperations = [...actions.values()].some((action) => action.propose);
  return {
    protocol_version: VERSION,
    organization: { name, domain, logo_uri: logoUrl },
    auth: signIn && {
      issuer: origin,
      scopes: byScope(settings, (scope) => scope.description),
      scope_hints: byScope(settings, (scope) => ({ changes: scope.changes, personal_data: scope.personalData })),
    },
    ...(actions.size > 0 ? { apis: [{ type: "openapi", url: origin + paths.openapi, description }] } : { web: {} }),
    extensions: hasOperations ? { [OPERATIONS]: [{ version: OPERATIONS_VERSION }] } : undefined,
  };
}

/** 3.2, RFC 9728. */
function domainMetadata({ origin, name, scopes }: Settings): object {
  return {
    resource: origin,
    resource_name: name,
    authorization_servers: [origin],
    scopes_supported: [...scopes.keys()],
    bearer_methods_supported: ["header"],
  };
}
