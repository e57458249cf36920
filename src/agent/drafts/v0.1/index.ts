import { invalidReply, type Reply } from "../../../net/network.ts";
import { isObject, type JsonObject } from "../../../protocol/json.ts";
import { printable } from "../../../protocol/text.ts";
import type { Dialect } from "../../dialect.ts";
import type { Issuer } from "../../discovery/issuer.ts";
import { scopesIn } from "../session-tokens/document.ts";
import { sessionTokenDialect } from "../session-tokens/index.ts";

/** Section numbers here are those of Spec 0.1. */
export const V0_1: Dialect = {
  // 4.2 and 4.3.
  ...sessionTokenDialect("0.1", { audience: (issuer) => issuer.token_endpoint, provesForMcp: false }),
  findOrigin,
  secondAudience,
  readsUnknown: isNewerMinor,
};

/**
 * 3.1: a newer minor version is used like 0.1. Later drafts want an exact match, so that holds only for a document
 * that lists its types of sign-in as 0.1 does, and has none of their members.
 */
function isNewerMinor(published: JsonObject): boolean {
  const { protocol_version: version, supported_versions: others, auth } = published;
  const isLaterShape = others !== undefined || (isObject(auth) && auth.scopes !== undefined);
  return /^0\.[1-9]\d*$/.test(String(version)) && !isLaterShape && scopesIn(published).length > 0;
}

/** 3.1: a document speaks for the host that was asked, a leading `www.` aside, wherever the redirects led. */
function findOrigin(domain: string, start: URL, wellKnown: Reply): string {
  const bare = (host: string): string => host.toLowerCase().replace(/^www\./, "");
  if (bare(domain) === bare(start.host)) return start.origin;
  throw invalidReply(wellKnown, `speaks for "${printable(domain)}", but was asked of ${start.host}`);
}

/**
 * 4.1 leaves a client assertion's `aud` to RFC 7523, by which a Company may take only its token endpoint. Nobody
 * checks that URL, so it is used only if it lies under the issuer's, where it cannot be another Company's.
 */
function secondAudience({ issuer, token_endpoint }: Issuer): string | undefined {
  const home = new URL(issuer).href.replace(/\/?$/, "/");
  return new URL(token_endpoint).href.startsWith(home) ? token_endpoint : undefined;
}
