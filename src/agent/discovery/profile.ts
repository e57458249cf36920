import type { Loaded } from "../../net/cache.ts";
import { hasCode, messageOf, PapaverError } from "../../protocol/errors.ts";
import { printable } from "../../protocol/text.ts";
import type { Tracer } from "../../protocol/trace.ts";
import { POPPY_JSON_PATH } from "../../protocol/urls.ts";
import type { Extensions } from "../../protocol/versions.ts";
import type { Context } from "../context.ts";
import type { Dialect } from "../dialect.ts";
import { type Chosen, fetchDocument, wellKnownUrl } from "./document.ts";
import type { Issuer } from "./issuer.ts";

/** A Company whose documents have passed every check of section 3. */
export interface Profile extends Chosen {
  domain: string;
  name: string;
  /** 3.2: the issuer, or else the origin. User IDs, Sessions and tokens belong to it. */
  identifier: string;
  issuer: Issuer | undefined;
  /** Those that both sides have. */
  extensions: Extensions;
}

/** Whether {@link discover} would answer without a fetch of its own. */
export function isDiscovered(agent: Context, domain: string, version: string | undefined): boolean {
  return agent.profiles.has(cacheKey(wellKnownUrl(domain, agent.network.policy), findPinned(agent, version)));
}

function cacheKey(url: URL, pinned: Dialect | undefined): string {
  return `${url.href} ${pinned?.version ?? ""}`;
}

function findPinned({ dialects }: Context, version: string | undefined): Dialect | undefined {
  const pinned = dialects.find((each) => each.version === version);
  if (pinned || version === undefined) return pinned;
  const known = dialects.map((each) => `"${each.version}"`).join(", ");
  throw new PapaverError("invalid_argument", `version must be one of ${known}, not ${printable(String(version), 20)}.`);
}

export async function discover(
  agent: Context,
  domain: string,
  trace?: Tracer,
  { uncached = false, version }: { uncached?: boolean; version?: string | undefined } = {},
): Promise<Profile> {
  const url = wellKnownUrl(domain, agent.network.policy);
  const pinned = findPinned(agent, version);
  const key = cacheKey(url, pinned);
  const cached = !uncached && agent.profiles.has(key);
  try {
    const profile = await agent.profiles[uncached ? "reload" : "get"](key, () => loadProfile(agent, url, pinned));
    if (trace && !cached) reportDiscovery(profile, trace.about({ company: profile.domain }), false);
    return profile;
  } catch (cause) {
    trace?.about({ company: url.host }).refused("discovery", messageOf(cause));
    if (!hasCode(cause, "invalid_response", "response_too_large")) throw cause;
    throw new PapaverError("discovery_failed", cause.message, { cause });
  }
}

async function loadProfile(agent: Context, url: URL, pinned: Dialect | undefined): Promise<Loaded<Profile>> {
  const found = await fetchDocument(agent, url, pinned);
  const { origin, document, dialect } = found.value;
  const { value: issuer, replies } = await dialect.findIssuer(agent, found.value, found.reply);
  const domain = new URL(origin).host;
  const shared = [...dialect.extensions].filter(([name, ours]) =>
    document.extensions[name]?.some(({ version }) => version === ours),
  );
  return {
    value: {
      ...found.value,
      domain,
      name: printable(document.organization.name, 80).trim() || domain,
      identifier: issuer?.issuer ?? origin,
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
