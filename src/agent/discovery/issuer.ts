import { z } from "zod";
import type { Loaded } from "../../net/cache.ts";
import { invalidReply, type Reply } from "../../net/network.ts";
import type { UrlPolicy } from "../../net/policy.ts";
import { getFollowing } from "../../net/redirects.ts";
import { isObject, type JsonObject } from "../../protocol/json.ts";
import { isStorable, printable } from "../../protocol/text.ts";
import { issuerMetadataUrl, resourceMetadataUrl } from "../../protocol/urls.ts";
import type { Context } from "../context.ts";
import { type Chosen, checked, readReply } from "./document.ts";

const MAX_ISSUER_LENGTH = 512;

export const resourceMetadata = z.object({
  resource: z.string(),
  authorization_servers: z.array(z.string()).default([]),
  scopes_supported: z.array(z.string()).catch([]),
});

/** 3.2. An optional endpoint that we may not use counts as absent. */
function issuerMetadata(policy: UrlPolicy) {
  const endpoint = z.string().refine((url) => !policy.objection(url), "expected a public HTTPS URL");
  return z.object({
    issuer: z.string(),
    protected_resources: z.array(z.string()),
    token_endpoint: endpoint,
    revocation_endpoint: endpoint,
    grant_types_supported: z
      .array(z.string())
      .refine((grants) => grants.includes("refresh_token"), "expected refresh_token"),
    authorization_endpoint: endpoint.optional().catch(undefined),
    device_authorization_endpoint: endpoint.optional().catch(undefined),
    pushed_authorization_request_endpoint: endpoint.optional().catch(undefined),
    require_pushed_authorization_requests: z.boolean().catch(false),
    dpop_signing_alg_values_supported: z.array(z.string()).catch([]),
    scopes_supported: z.array(z.string()).catch([]),
  });
}
export type Issuer = z.infer<ReturnType<typeof issuerMetadata>>;

/**
 * 3.2: the domain names its issuer, and the issuer confirms the domain. Only a clear "none" gives no issuer. Every
 * failure throws, since falling back would give the Company another identifier, and the User another identity.
 */
export async function findIssuer(agent: Context, { origin, document }: Chosen): Promise<Loaded<Issuer | undefined>> {
  const { network, settings } = agent;
  const domainReply = await getFollowing(network, resourceMetadataUrl(origin), settings.budgets.metadata);
  const isAbsent = domainReply.status === 404 && domainReply.url.origin === origin;
  const domain = isAbsent ? undefined : readReply(agent, domainReply, resourceMetadata);
  if (domain && domain.resource.toLowerCase() !== origin)
    throw invalidReply(domainReply, `must have the resource ${origin}`);

  const issuer = chooseIssuer(domainReply, domain?.authorization_servers ?? [], document.auth.issuer);
  if (issuer === undefined) return { value: undefined, replies: [domainReply] };
  const { metadata, reply } = await fetchIssuer(agent, issuer, domainReply);
  if (!metadata.protected_resources.some((resource) => resource.toLowerCase() === origin)) {
    throw invalidReply(reply, `does not list ${origin} in protected_resources`);
  }
  const scopes_supported = [...new Set([...(domain?.scopes_supported ?? []), ...metadata.scopes_supported])];
  return { value: { ...metadata, scopes_supported }, replies: [domainReply, reply] };
}

/** RFC 8414 §3. `namedBy` is the document that names the issuer, and `translate` gives the form of 1.0. */
export async function fetchIssuer(
  agent: Context,
  issuer: string,
  namedBy: Reply,
  translate = (published: JsonObject): JsonObject => published,
): Promise<{ metadata: Issuer; reply: Reply }> {
  const { network, settings } = agent;
  network.policy.check(issuer);
  if (/[?#]/.test(issuer) || issuer.length > MAX_ISSUER_LENGTH || !isStorable(issuer)) {
    throw invalidReply(namedBy, `names an issuer with a query, a fragment or over ${MAX_ISSUER_LENGTH} characters`);
  }
  const reply = await getFollowing(network, issuerMetadataUrl(issuer), settings.budgets.metadata);
  const published = readReply(agent, reply, z.custom<JsonObject>(isObject));
  const metadata = checked(reply, issuerMetadata(network.policy), translate(published));
  if (metadata.issuer === issuer) return { metadata, reply };
  throw invalidReply(reply, `must have the issuer ${printable(issuer)}, to the character`);
}

function chooseIssuer(reply: Reply, listed: string[], named: string | undefined): string | undefined {
  if (named !== undefined && !listed.includes(named)) {
    throw invalidReply(reply, `does not list ${printable(named)}, which poppy.json names in auth.issuer`);
  }
  if (named === undefined && listed.length > 1) {
    throw invalidReply(reply, "lists several authorization servers, and poppy.json names none in auth.issuer");
  }
  return named ?? listed[0];
}
