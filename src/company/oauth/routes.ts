import { CLIENT_ALGORITHMS } from "../../protocol/session-jwt.ts";
import type { Route } from "../http/router.ts";
import { errorPage } from "../pages/error.ts";
import type { Settings } from "../settings.ts";
import { showConsent, takeConsent } from "./authorize.ts";
import { revoke } from "./revocation.ts";
import { GRANTS, issueTokens } from "./token-endpoint.ts";

export function issuerRoutes({ paths, signIn }: Settings): Route[] {
  if (!signIn) return [];
  return [
    { method: "GET", path: paths.authorize, handle: (exchange) => showConsent(exchange, signIn), present: errorPage },
    { method: "POST", path: paths.consent, handle: (exchange) => takeConsent(exchange, signIn), present: errorPage },
    { method: "POST", path: paths.token, handle: issueTokens },
    { method: "POST", path: paths.revoke, handle: revoke },
  ];
}

/** 3.2, RFC 8414. */
export function issuerMetadata({ origin, paths, scopes }: Settings): object {
  return {
    issuer: origin,
    protected_resources: [origin],
    authorization_endpoint: origin + paths.authorize,
    token_endpoint: origin + paths.token,
    revocation_endpoint: origin + paths.revoke,
    grant_types_supported: [...GRANTS.keys()],
    scopes_supported: [...scopes.keys()],
    response_types_supported: ["code"],
    response_modes_supported: ["query"],
    code_challenge_methods_supported: ["S256"],
    authorization_response_iss_parameter_supported: true,
    client_id_metadata_document_supported: true,
    token_endpoint_auth_methods_supported: ["private_key_jwt"],
    token_endpoint_auth_signing_alg_values_supported: CLIENT_ALGORITHMS,
    revocation_endpoint_auth_methods_supported: ["private_key_jwt"],
    revocation_endpoint_auth_signing_alg_values_supported: CLIENT_ALGORITHMS,
  };
}
