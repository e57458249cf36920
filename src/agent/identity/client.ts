import { DEVICE_GRANT, MEDIATED_GRANT } from "../../protocol/grants.ts";
import type { Context } from "../context.ts";
import type { Dialect } from "../dialect.ts";
import type { Link } from "../link.ts";

export function clientIdIn({ settings }: Context, { clientDocument }: Dialect): string {
  return settings.isHosted ? settings.clientId : new URL(clientDocument, settings.clientId).href;
}

/** The `client_id` by which the Company knows this Agent in the version in use. */
export function clientIdAt({ agent, company }: Link): string {
  return clientIdIn(agent, company.dialect);
}

/** 4.1. All of the Agent's documents have the same name, keys and callback. */
export function clientMetadata(agent: Context, clientId: string): object {
  const { name, origin, logoUrl, jwksUri, redirectUri } = agent.settings;
  const dialects = agent.dialects.filter((dialect) => clientIdIn(agent, dialect) === clientId);
  return {
    client_id: clientId,
    client_name: name,
    client_uri: origin,
    logo_uri: logoUrl,
    jwks_uri: jwksUri,
    redirect_uris: [redirectUri],
    grant_types: ["authorization_code", "refresh_token", DEVICE_GRANT, MEDIATED_GRANT],
    response_types: ["code"],
    token_endpoint_auth_method: "private_key_jwt",
    // The Client ID Metadata Document draft (§5) lets an issuer read only this one.
    token_endpoint_auth_methods_supported: ["private_key_jwt"],
    token_endpoint_auth_signing_alg: "ES256",
    ...Object.fromEntries(dialects.flatMap((dialect) => Object.entries(dialect.clientMetadata))),
  };
}
