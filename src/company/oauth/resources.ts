import type { Step } from "../../protocol/trace.ts";
import { parseUrl } from "../../protocol/urls.ts";
import type { Consent } from "../../storage/company/grants.ts";
import type { Client } from "../clients/metadata.ts";
import type { Parameters } from "../http/body.ts";
import { servedOrigins } from "../settings/origins.ts";
import type { Service } from "../settings/services.ts";
import type { Settings } from "../settings.ts";
import { oauthError } from "./errors.ts";

/* 4.5 and RFC 8707. In a grant, the main origin stands for the default token. */

/** Gives the service, or nothing for a domain, which means the default token. */
function findService(settings: Settings, resource: string, step: Step): Service | undefined {
  const isNamed = (own: string | undefined): boolean => !!own && parseUrl(resource)?.href === new URL(own).href;
  const service = settings.services.find((each) => isNamed(each.resource));
  if (service || servedOrigins(settings).some(isNamed)) return service;
  const known = [settings.origin, ...settings.services.flatMap((each) => each.resource ?? [])];
  throw oauthError(step, "invalid_target", `resource must be one of: ${known.join(", ")}.`);
}

/** The resources that a new sign-in is held to, if it names any. A client without a key gets only MCP servers. */
export function readResources(
  settings: Settings,
  client: Client,
  parameters: Parameters,
  step: Step,
): string[] | undefined {
  const services = parameters.all("resource").map((resource) => findService(settings, resource, step));
  if (client.authMethod === "none" && (services.length === 0 || services.some((service) => service?.type !== "mcp"))) {
    const description =
      "Without private_key_jwt as its token_endpoint_auth_method, a client must name an MCP server in resource.";
    throw oauthError(step, "unauthorized_client", description);
  }
  return services.length > 0
    ? [...new Set(services.map((service) => service?.resource ?? settings.origin))]
    : undefined;
}

/** The one service that a token request is for, or nothing for the default token. */
export function chooseService(
  settings: Settings,
  client: Client,
  { resources }: Pick<Consent, "resources">,
  form: Parameters,
  step: Step,
): Service | undefined {
  // Some MCP clients name the server only when they sign in.
  const [resource = client.authMethod === "none" ? resources?.[0] : undefined, ...more] = form.all("resource");
  if (more.length > 0) throw oauthError(step, "invalid_target", "A token request names one resource, or none.");
  const service = resource === undefined ? undefined : findService(settings, resource, step);
  // The client's metadata may have lost its key since the sign-in.
  if (client.authMethod === "none" && (!resources || service?.type !== "mcp")) {
    throw oauthError(
      step,
      resources ? "invalid_target" : "invalid_grant",
      "Without an assertion, only a sign-in for an MCP server can be used.",
    );
  }
  if (resources && !resources.includes(service?.resource ?? settings.origin)) {
    throw oauthError(step, "invalid_target", `This sign-in covers only ${resources.join(", ")}.`);
  }
  return service;
}
