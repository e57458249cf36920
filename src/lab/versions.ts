import type { CompanyOptions } from "papaver/company";

export const VERSIONS = ["1.0", "0.4", "0.3", "0.2", "0.1"] as const;

/** An Agent of these drafts reads only the well-known document, so each gets a domain: the store's, with this suffix. */
const DRAFT_DOMAINS = [
  { suffix: "-v03", version: "0.3" },
  { suffix: "-v02", version: "0.2" },
  { suffix: "-v01", version: "0.1" },
] as const;

/** The drafts with Session Tokens and Operations v1. */
const EARLY_DRAFTS: readonly string[] = ["0.2", "0.1"];

export function isEarlyDraft(version: string): boolean {
  return EARLY_DRAFTS.includes(version);
}

/** A store's further hosts, from its own. */
export function draftHostsOf(host: string): string[] {
  return DRAFT_DOMAINS.map(({ suffix }) => withSuffix(host, suffix));
}

/** The options with which a store serves every version. */
export function everyVersionAt(origin: string): Pick<CompanyOptions, "versions" | "domains"> {
  const { host } = new URL(origin);
  const domains = DRAFT_DOMAINS.map(({ suffix, version }) => [withSuffix(host, suffix), { version }] as const);
  return { versions: VERSIONS, domains: Object.fromEntries(domains) };
}

function withSuffix(host: string, suffix: string): string {
  return host.replace(".", `${suffix}.`);
}
