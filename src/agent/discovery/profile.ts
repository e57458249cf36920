import type { Loaded } from "../../net/cache.ts";
import { CONTENT_VERSION, DISCLOSURES, LINKS } from "../../protocol/conversations.ts";
import { hasCode, messageOf, PapaverError } from "../../protocol/errors.ts";
import { OPERATIONS, OPERATIONS_VERSION } from "../../protocol/operations.ts";
import { printable } from "../../protocol/text.ts";
import type { Tracer } from "../../protocol/trace.ts";
import { POPPY_JSON_PATH } from "../../protocol/urls.ts";
import type { Extensions } from "../../protocol/versions.ts";
import type { Context } from "../context.ts";
import { fetchDocument, type PoppyDocument, wellKnownUrl } from "./document.ts";
import { findIssuer, type Issuer } from "./issuer.ts";

/** The extensions that this Agent uses where a Company lists them. */
const IMPLEMENTED: Extensions = new Map([
  [OPERATIONS, OPERATIONS_VERSION],
  [LINKS, CONTENT_VERSION],
  [DISCLOSURES, CONTENT_VERSION],
]);

/** A Company whose documents have passed every check of section 3. */
export interface Profile {
  origin: string;
  domain: string;
  name: string;
  /** 3.2: the issuer, or else the origin. User IDs, Sessions and tokens belong to it. */
  identifier: string;
  document: PoppyDocument;
  issuer: Issuer | undefined;
  /** Those that both sides have. */
  extensions: Extensions;
}

/** Whether {@link discover} would answer without a fetch of its own. */
export function isDiscovered(agent: Context, domain: string): boolean {
  return agent.profiles.has(wellKnownUrl(domain, agent.network.policy).href);
}

export async function discover(
  agent: Context,
  domain: string,
  trace?: Tracer,
  { uncached = false } = {},
): Promise<Profile> {
  const url = wellKnownUrl(domain, agent.network.policy);
  const cached = !uncached && agent.profiles.has(url.href);
  try {
    const profile = await agent.profiles[uncached ? "reload" : "get"](url.href, () => loadProfile(agent, url));
    if (trace && !cached) reportDiscovery(profile, trace.about({ company: profile.domain }), false);
    return profile;
  } catch (cause) {
    trace?.about({ company: url.host }).refused("discovery", messageOf(cause));
    if (!hasCode(cause, "invalid_response", "response_too_large")) throw cause;
    throw new PapaverError("discovery_failed", cause.message, { cause });
  }
}

async function loadProfile(agent: Context, url: URL): Promise<Loaded<Profile>> {
  const found = await fetchDocument(agent, url);
  const { origin, document } = found.value;
  const { value: issuer, replies } = await findIssuer(agent, origin, document.auth.issuer);
  const domain = new URL(origin).host;
  const shared = [...IMPLEMENTED].filter(([name, ours]) =>
    document.extensions[name]?.some(({ version }) => version === ours),
  );
  return {
    value: {
      origin,
      domain,
      name: printable(document.organization.name, 80).trim() || domain,
      identifier: issuer?.issuer ?? origin,
      document,
      issuer,
      extensions: new Map(shared),
    },
    replies: [...found.replies, ...replies],
  };
}

export function reportDiscovery({ name, domain, document, issuer }: Profile, trace: Tracer, cached: boolean): void {
  const version = document.protocol_version;
  trace.ok("discovery", `Read ${POPPY_JSON_PATH} of ${domain}: ${name}, version ${version}`, { version, cached });
  const message = issuer ? `The issuer ${issuer.issuer} confirms the domain` : "No issuer: signed-out Sessions only";
  trace.ok("issuer", message, { issuer: issuer?.issuer ?? null, cached });
}
