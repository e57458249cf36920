import { ASSERTION_ALGORITHMS } from "../../protocol/session-jwt.ts";
import { servedOrigins } from "../settings/origins.ts";
import type { Settings } from "../settings.ts";
import { DPOP_ALGORITHMS } from "../tokens/dpop.ts";
import { offeredGrants } from "./token-endpoint.ts";

export function offersIntrospection({ services }: Settings): boolean {
  return services.some((service) => service.introspectionSecret);
}

/** 3.2, RFC 8414. */
export function issuerMetadata(settings: Settings): object {
  const { origin, paths, scopes, auth, services, servesMcpClients } = settings;
  const isDirect = auth.signInTypes.has("direct");
  const authMethods = servesMcpClients ? ["private_key_jwt", "none"] : ["private_key_jwt"];
  // Naming an API here also tells an Agent that its host may get tokens. A bare origin would make the host one of our
  // domains, whose poppy.json can speak for us (3.2).
  const resources = services
    .flatMap(({ resource, server }) => resource ?? server ?? [])
    .filter((url) => new URL(url).pathname !== "/");
  const ofDrafts = settings.editions.flatMap(({ issuer }) => Object.entries(issuer?.metadata(settings) ?? {}));
  return {
    ...Object.fromEntries(ofDrafts),
    issuer: origin,
    protected_resources: [...new Set([...servedOrigins(settings), ...resources])],
    token_endpoint: origin + paths.token,
    revocation_endpoint: origin + paths.revoke,
    ...(isDirect && {
      authorization_endpoint: origin + paths.authorize,
      pushed_authorization_request_endpoint: origin + paths.push,
      require_pushed_authorization_requests: auth.requirePar,
      registration_endpoint: servesMcpClients ? origin + paths.register : undefined,
      response_modes_supported: ["query"],
      code_challenge_methods_supported: ["S256"],
      authorization_response_iss_parameter_supported: true,
    }),
    device_authorization_endpoint: auth.signInTypes.has("device") ? origin + paths.deviceStart : undefined,
    introspection_endpoint: offersIntrospection(settings) ? origin + paths.introspect : undefined,
    grant_types_supported: offeredGrants(settings).map(({ name }) => name),
    // RFC 8414 §3.2 leaves out an empty list, but §2 requires the second.
    scopes_supported: scopes.size > 0 ? [...scopes.keys()] : undefined,
    response_types_supported: isDirect ? ["code"] : [],
    client_id_metadata_document_supported: true,
    dpop_signing_alg_values_supported: auth.dpop === "off" ? undefined : DPOP_ALGORITHMS,
    token_endpoint_auth_methods_supported: authMethods,
    token_endpoint_auth_signing_alg_values_supported: ASSERTION_ALGORITHMS,
    revocation_endpoint_auth_methods_supported: authMethods,
    revocation_endpoint_auth_signing_alg_values_supported: ASSERTION_ALGORITHMS,
  };
}
