import { discover } from "./discovery/profile.ts";
import { isPeerFailure } from "./failures.ts";
import type { Link } from "./link.ts";

/** Where something stored began. Its URLs, bodies and promises are those of that version, so it goes on in no other. */
export interface Beginning {
  domain: string;
  version: string;
}

export function beginningAt({ company }: Link): Beginning {
  return { domain: company.domain, version: company.dialect.version };
}

/** The link in the version in which something began, or nothing if the Company cannot be reached in that one now. */
export async function linkAsBegun(link: Link, { domain, version }: Beginning): Promise<Link | undefined> {
  if (version === link.company.dialect.version) return link;
  try {
    const origin = `${new URL(link.company.origin).protocol}//${domain}`;
    const company = await discover(link.agent, origin, link.trace, { version });
    return company.identifier === link.company.identifier ? { ...link, company } : undefined;
  } catch (error) {
    if (!isPeerFailure(error)) throw error;
    return undefined;
  }
}

export function versionLost({ domain, version }: Beginning): { status: "failed"; code: string; message: string } {
  const message = `This began in version ${version}, in which ${domain} cannot be reached now, so nothing was sent.`;
  return { status: "failed", code: "version_mismatch", message };
}
