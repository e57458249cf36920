import type { SignInType } from "../../../protocol/grants.ts";
import { mapValues } from "../../../protocol/json.ts";
import type { PoppyDocument } from "../../discovery/documents.ts";
import { reference } from "../../openapi/components.ts";
import { type ApiDescription, type ApiOperation, describeOAuth } from "../../openapi/description.ts";
import type { Edition } from "../../settings/versions.ts";
import type { Settings } from "../../settings.ts";
import { mediatedPath } from "./mediated.ts";
import { describeScopes, nameNeeded, offeredScopes } from "./scopes.ts";

/** 3.1. */
export function toDocument(document: PoppyDocument, settings: Settings, edition: Edition): object {
  const { agent, apis, web } = document;
  return {
    ...document,
    auth: describeAuth(settings, edition),
    agent: agent && { protocols: [{ type: "poppy", endpoint: settings.origin + edition.paths.conversations }] },
    apis:
      apis &&
      edition.services.map(({ type, url, description, resource }) => ({
        ...{ type, url, description },
        // 4.3: an MCP server's is always its `url`.
        resource: type === "mcp" ? undefined : resource,
      })),
    // There is no way to ask an Agent not to browse, other than to list no website.
    web: web?.disabled ? undefined : web,
    tasks: undefined,
  };
}

function describeAuth(settings: Settings, edition: Edition): object {
  const { origin, auth, scopes } = settings;
  const offer = (type: SignInType): { scopes: string[] } | undefined => {
    const offered = auth.signInTypes.has(type) ? offeredScopes(scopes, type) : [];
    return offered.length > 0 ? { scopes: offered } : undefined;
  };
  const [direct, device, mediated] = [offer("direct"), offer("device"), offer("mediated")];
  const fields = auth.mediated?.fields.map(({ name, label, secret }) => ({ name, label, secret }));
  const listed = [direct, device, mediated].flatMap((type) => type?.scopes ?? []);
  const custom = listed.filter((name) => !name.startsWith("poppy:"));
  return {
    issuer: origin,
    direct,
    device,
    mediated: mediated && { endpoint: origin + mediatedPath(settings, edition), fields, ...mediated },
    custom_scopes: custom.length > 0 ? describeScopes(scopes, custom) : undefined,
  };
}

/** 6: every operation needs a Session Token, signed in or not. */
export function toDescription(description: ApiDescription, settings: Settings): ApiDescription {
  const { info, paths, components } = description;
  const scopes = describeScopes(settings.scopes, nameNeeded(settings.scopes, [...settings.scopes.keys()]));
  const dpop = { type: "http", scheme: "DPoP", description: "A Session Token, with a proof in the DPoP header." };
  return {
    ...description,
    info: { ...info, description: "Every request carries a Session Token of the Personal Agent Protocol." },
    paths: mapValues(paths, (methods) => mapValues(methods, (operation) => withSecurity(settings, operation))),
    components: { ...components, securitySchemes: { dpop, oauth: describeOAuth(settings, scopes) } },
  };
}

function withSecurity({ actions, scopes }: Settings, operation: ApiOperation): ApiOperation {
  const needed = nameNeeded(scopes, actions.get(operation.operationId)?.scopes ?? []);
  const failure = (description: string): object => ({
    description: `${description} See WWW-Authenticate.`,
    content: { "application/json": { schema: reference("Error") } },
  });
  return {
    ...operation,
    security: [{ dpop: [], ...(needed.length > 0 && { oauth: needed }) }],
    responses: {
      ...operation.responses,
      401: failure("The Session Token or its proof is missing or invalid."),
      403: failure("Nothing happened: sign_in_required, insufficient_scope or extension_required."),
    },
  };
}
