import type { JsonObject } from "../../protocol/json.ts";
import { NEEDS_APPROVAL_MEMBER } from "../../protocol/operations.ts";
import { issuerMetadataUrl } from "../../protocol/urls.ts";
import type { Definition } from "../actions/definition.ts";
import { byScope } from "../settings/scopes.ts";
import type { Edition } from "../settings/versions.ts";
import type { Settings } from "../settings.ts";
import { Components, reference } from "./components.ts";
import { fieldsOf, hasBody } from "./fields.ts";

/** The members that drafts write otherwise. */
export interface ApiDescription {
  [member: string]: unknown;
  info: object;
  paths: Record<string, Record<string, ApiOperation>>;
  components: { schemas: JsonObject; securitySchemes: object | undefined };
}

export interface ApiOperation {
  [member: string]: unknown;
  operationId: string;
  responses: object;
}

/** The OpenAPI 3.1 description. The protocol's headers are no parameters in it, so that no model is offered them. */
export function describeApi(settings: Settings, edition: Edition): object {
  const components = new Components();
  const paths: ApiDescription["paths"] = {};
  for (const action of settings.actions.values()) {
    const path = action.path.text;
    paths[path] = { ...paths[path], [action.method.toLowerCase()]: describeAction(action, components) };
  }
  const description: ApiDescription = {
    openapi: "3.1.0",
    info: {
      title: settings.name,
      summary: settings.description,
      description: `Every request carries the Session header of the Personal Agent Protocol ${edition.version}.`,
      version: "1",
    },
    servers: [{ url: settings.origin + edition.paths.api }],
    paths,
    components: {
      schemas: components.schemas,
      securitySchemes: settings.auth.issuer
        ? {
            oauth: describeOAuth(
              settings,
              byScope(settings.scopes, (scope) => scope.description),
            ),
          }
        : undefined,
    },
  };
  return edition.toDescription?.(description, settings) ?? description;
}

export function describeOAuth(settings: Settings, scopes: Record<string, string>): object {
  const { origin, paths, auth } = settings;
  // OpenAPI has no flow for the other cases, so it points at the metadata. poppy.json describes the scopes.
  if (!auth.login) return { type: "openIdConnect", openIdConnectUrl: issuerMetadataUrl(settings.identifier) };
  const authorizationCode = { authorizationUrl: origin + paths.authorize, tokenUrl: origin + paths.token, scopes };
  return { type: "oauth2", flows: { authorizationCode } };
}

function describeAction(action: Definition, components: Components): ApiOperation {
  return {
    operationId: action.name,
    description: action.description,
    security: action.scopes.length > 0 ? [{ oauth: action.scopes }] : [],
    [NEEDS_APPROVAL_MEMBER]: action.needsApproval || undefined,
    ...describeInput(action, components),
    responses: describeResponses(action, components),
  };
}

function describeInput(action: Definition, components: Components): object {
  const schema = components.adopt(`${action.name}.input`, action.inputSchema);
  const schemas = (schema.properties ?? {}) as JsonObject;
  const fields = fieldsOf(action);
  const parameters = fields
    .filter(({ place }) => place !== "body")
    .map(({ name, place, required }) => ({ name, in: place, required, schema: schemas[name] }));
  const members = fields.filter(({ place }) => place === "body");
  const required = members.filter((field) => field.required).map(({ name }) => name);
  const properties = Object.fromEntries(members.map(({ name }) => [name, schemas[name]]));
  const takesBody = hasBody(action) && (members.length > 0 || !!schema.additionalProperties);
  const body = { ...schema, properties, required: required.length > 0 ? required : undefined };
  return {
    parameters: parameters.length > 0 ? parameters : undefined,
    requestBody: takesBody ? { required: required.length > 0, content: asJson(body) } : undefined,
  };
}

function describeResponses(action: Definition, components: Components): object {
  const result = action.outputSchema ? components.adopt(`${action.name}.output`, action.outputSchema) : {};
  const failure = (description: string): object => ({ description, content: asJson(reference("Error")) });
  const withOperation = { ...reference("Error"), properties: { operation: reference("Operation") } };
  return {
    200: { description: "Done.", content: asJson(result) },
    ...(!action.outputSchema && { 204: { description: "Done, with no result." } }),
    ...(action.scopes.length > 0 && {
      401: failure("The User must sign in, or the access token is invalid. See WWW-Authenticate."),
      403: failure("The access token lacks a scope. See WWW-Authenticate."),
    }),
    ...(action.needsApproval && {
      403: {
        description:
          "Nothing happened: approval_required, approval_declined, extension_required or insufficient_scope.",
        content: asJson(withOperation),
      },
      503: failure("The outcome is not known yet. Send the same approval again after Retry-After."),
    }),
    429: failure("Too many requests. Wait for Retry-After."),
    "4XX": failure("Refused. Nothing happened."),
  };
}

function asJson(schema: object): object {
  return { "application/json": { schema } };
}
