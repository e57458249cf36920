import { z } from "zod";
import type { UrlPolicy } from "../../net/policy.ts";
import type { Json } from "../../protocol/json.ts";
import { conform } from "../../protocol/schema.ts";
import { printable } from "../../protocol/text.ts";
import { isLoopbackRedirect, isWithin } from "../../protocol/urls.ts";
import type { Extensions } from "../../protocol/versions.ts";
import type { AgentIdentity } from "../caller.ts";
import { Unverified } from "../http/errors.ts";

const MAX_CLIENT_ID_LENGTH = 512;
/** They are stored with each queued message. */
const MAX_EXTENSIONS = 32;

/** What an Agent's metadata document says, as far as it may be used. */
export interface Client {
  identity: AgentIdentity;
  /** An ordinary MCP client has no keys. */
  jwksUri: string | undefined;
  /** The listed redirect URIs that 4.1 allows. */
  redirectUris: readonly string[];
  authMethod: string;
  /** Those that it lists for every Company, as Agents did before there was a header for it. */
  extensions?: Extensions;
}

const clientMetadata = z.object({
  client_id: z.string(),
  client_name: z.string().catch(""),
  logo_uri: z.string().catch(""),
  jwks_uri: z.string().optional(),
  redirect_uris: z.array(z.string().catch("")).catch([]),
  token_endpoint_auth_method: z.string().optional(),
  token_endpoint_auth_methods_supported: z.array(z.string()).catch([]),
  extensions: z
    .record(
      z.string(),
      z
        .object({ version: z.string().max(16) })
        .nullable()
        .catch(null),
    )
    .catch({}),
});

/** Visible ASCII without "\" or "#": text that every URL parser reads the same way, with no fragment. */
function isPlainUrl(text: string): boolean {
  return /^https?:\/\/[\x21\x22\x24-\x5b\x5d-\x7e]+$/i.test(text);
}

/** Where a browser may be sent with a code: HTTPS, or an app on the customer's own computer. */
export function isSafeRedirect(uri: string, policy: UrlPolicy): boolean {
  return isPlainUrl(uri) && (isLoopbackRedirect(uri) || !policy.objection(uri));
}

/** Who gets what is sent to a redirect URI, in words for the customer. */
export function describeDestination(uri: string): string {
  return isLoopbackRedirect(uri) ? "an app on this computer" : new URL(uri).host;
}

export function checkClientId(clientId: string, policy: UrlPolicy): void {
  if (clientId.length > MAX_CLIENT_ID_LENGTH) {
    throw new Unverified(`The client_id is longer than ${MAX_CLIENT_ID_LENGTH} characters.`);
  }
  const objection = policy.objection(clientId);
  if (objection) throw new Unverified(`The client_id ${objection}.`);
  if (!isPlainUrl(clientId) || /^[^?]*\/(\.|%2e){1,2}([/?]|$)/i.test(clientId)) {
    throw new Unverified("The client_id must be a plain URL, with no fragment and no dot segments.");
  }
  // The Client ID Metadata Document draft, §3 and §10.1: a bare origin could be mistaken for an issuer or a resource.
  if (new URL(clientId).pathname === "/") throw new Unverified("The client_id must have a path, such as /agent.json.");
}

/** 4.1. Members that we do not use are ignored, and so is a logo or redirect URI that breaks a rule. */
export function readClient(clientId: string, document: Json, policy: UrlPolicy): Client {
  const metadata = conform(
    clientMetadata,
    document,
    (problem) => new Unverified(`In the client metadata, ${problem}.`),
  );
  if (metadata.client_id !== clientId) {
    throw new Unverified("The client metadata's client_id is not the URL that it was fetched from.");
  }
  const { host, hostname } = new URL(clientId);
  const isOnDomain = (uri: string): boolean => !policy.objection(uri) && isWithin(new URL(uri).hostname, hostname);
  const jwksUri = metadata.jwks_uri;
  const authMethod = authMethodOf(metadata);
  if (jwksUri === undefined && authMethod !== "none")
    throw new Unverified("In the client metadata, jwks_uri is missing.");
  if (jwksUri !== undefined && !isOnDomain(jwksUri)) {
    throw new Unverified(`The jwks_uri must be an HTTPS URL on ${hostname}.`);
  }
  // MCP does not hold a client's redirects to its domain. The consent page then says where they lead.
  const mayReturnTo = (uri: string): boolean => authMethod === "none" || isLoopbackRedirect(uri) || isOnDomain(uri);
  return {
    identity: {
      clientId,
      domain: host,
      verified: authMethod === "private_key_jwt",
      name: printable(metadata.client_name, 80).trim() || host,
      logoUrl: policy.objection(metadata.logo_uri) ? undefined : new URL(metadata.logo_uri).href,
    },
    jwksUri,
    redirectUris: metadata.redirect_uris.filter((uri) => isSafeRedirect(uri, policy) && mayReturnTo(uri)),
    authMethod,
    extensions: new Map(
      Object.entries(metadata.extensions)
        .flatMap(([name, entry]): [string, string][] => (entry && name.length <= 128 ? [[name, entry.version]] : []))
        .slice(0, MAX_EXTENSIONS),
    ),
  };
}

/** The strongest that the client offers and can use here. The list takes the place of the single member. */
function authMethodOf(metadata: z.infer<typeof clientMetadata>): string {
  const { token_endpoint_auth_methods_supported: listed, token_endpoint_auth_method: named, jwks_uri } = metadata;
  const usable: [string, ...string[]] = jwks_uri ? ["private_key_jwt", "none"] : ["none"];
  return usable.find((method) => listed.includes(method)) ?? listed[0] ?? named ?? usable[0];
}
