import type { JsonObject } from "../../../protocol/json.ts";
import { HEADER_VERSIONS, OPERATIONS_VERSIONS, TOKEN_VERSIONS, type Version } from "../../versions.ts";
import { SCOPE } from "../task.ts";

const SCOPES = { [SCOPE]: "See your bookings" };

/** What a test Company publishes, by the kind of request that fetches it. */
export type Documents = Record<"document" | "resource-metadata" | "issuer-metadata" | "description", JsonObject>;

/** Those of a sound Company. The drafts know no port, but here the domain has to carry one, as in 1.0. */
export function documentsOf(origin: string, version: Version): Documents {
  return {
    document: poppyJson(origin, version),
    "resource-metadata": { resource: origin, authorization_servers: [origin], scopes_supported: [SCOPE] },
    "issuer-metadata": issuerMetadata(origin, version),
    description: description(origin),
  };
}

export function poppyJson(origin: string, version: Version): JsonObject {
  const operations = { version: OPERATIONS_VERSIONS[version] };
  const common = {
    protocol_version: version,
    organization: { name: "Test Kitchen", domain: new URL(origin).host },
    apis: [{ type: "openapi", url: `${origin}/openapi.json`, description: "The menu and table bookings" }],
    agent: { protocols: [{ type: "poppy", endpoint: `${origin}/conversations`, description: "Any question" }] },
  };
  if (TOKEN_VERSIONS.includes(version)) {
    const auth = { issuer: origin, direct: { scopes: [SCOPE] }, custom_scopes: SCOPES };
    return { ...common, auth, extensions: { operations: { ...operations, endpoint: `${origin}/operations` } } };
  }
  const extensions = { operations: HEADER_VERSIONS.includes(version) ? [operations] : operations };
  return { ...common, auth: { scopes: SCOPES }, extensions };
}

function issuerMetadata(origin: string, version: Version): JsonObject {
  const grants = ["authorization_code", "refresh_token"];
  const common = {
    issuer: origin,
    authorization_endpoint: `${origin}/oauth/authorize`,
    token_endpoint: `${origin}/oauth/token`,
    revocation_endpoint: `${origin}/oauth/revoke`,
    scopes_supported: [SCOPE],
    response_types_supported: ["code"],
    code_challenge_methods_supported: ["S256"],
    token_endpoint_auth_methods_supported: ["private_key_jwt"],
    token_endpoint_auth_signing_alg_values_supported: ["ES256", "PS384", "RS256"],
    authorization_response_iss_parameter_supported: true,
  };
  if (!TOKEN_VERSIONS.includes(version))
    return { ...common, protected_resources: [origin], grant_types_supported: grants };
  return {
    ...common,
    poppy_domains: [new URL(origin).host],
    grant_types_supported: [...grants, "urn:ietf:params:oauth:grant-type:jwt-bearer"],
    dpop_signing_alg_values_supported: ["ES256", "RS256"],
  };
}

function description(origin: string): JsonObject {
  const operation = (operationId: string, summary: string, more: JsonObject = {}): JsonObject => ({
    operationId,
    summary,
    responses: { 200: { description: "Done" } },
    ...more,
  });
  const schema = { type: "object", required: ["day"], properties: { day: { type: "string" } } };
  const requestBody = { required: true, content: { "application/json": { schema } } };
  const flow = { authorizationUrl: `${origin}/oauth/authorize`, tokenUrl: `${origin}/oauth/token`, scopes: SCOPES };
  return {
    openapi: "3.1.0",
    info: { title: "Test Kitchen", version: "1" },
    servers: [{ url: `${origin}/api` }],
    paths: {
      "/menu": { get: operation("menu", "List the dishes") },
      "/hours": { get: operation("opening_hours", "Give the opening hours") },
      "/bookings": { get: operation("my_bookings", "List the User's bookings", { security: [{ oauth: [SCOPE] }] }) },
      "/tables": { post: operation("book_table", "Book a table, after approval", { requestBody }) },
    },
    components: { securitySchemes: { oauth: { type: "oauth2", flows: { authorizationCode: flow } } } },
  };
}
