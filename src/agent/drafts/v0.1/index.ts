import { invalidReply, type Reply } from "../../../net/network.ts";
import { printable } from "../../../protocol/text.ts";
import type { Dialect } from "../../dialect.ts";
import { sessionTokenDialect } from "../session-tokens/index.ts";

/** Section numbers here are those of Spec 0.1. */
export const V0_1: Dialect = {
  // 4.2 and 4.3.
  ...sessionTokenDialect("0.1", { audience: (issuer) => issuer.token_endpoint, provesForMcp: false }),
  findOrigin,
};

/** 3.1: a document speaks for the host that was asked, a leading `www.` aside, wherever the redirects led. */
function findOrigin(domain: string, start: URL, wellKnown: Reply): string {
  const bare = (host: string): string => host.toLowerCase().replace(/^www\./, "");
  if (bare(domain) === bare(start.host)) return start.origin;
  throw invalidReply(wellKnown, `speaks for "${printable(domain)}", but was asked of ${start.host}`);
}
