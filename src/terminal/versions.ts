import { z } from "zod";
import type { Reply } from "../net/network.ts";
import { isCompatible, VERSION } from "../protocol/versions.ts";
import type { ClientKind } from "./identity/documents.ts";
import { jsonOf } from "./target.ts";

const WITHOUT_SESSION_TOKENS = [VERSION, "0.4", "0.3"];

const versions = z.object({
  protocol_version: z.string(),
  supported_versions: z.record(z.string(), z.unknown()).catch({}),
});

/**
 * Which of our clients a Company is to see, from its well-known document. It has to be known before connecting, which
 * may already start a Session. Whatever is wrong with the document, connecting will say.
 */
export function clientKindFor(wellKnown: Reply, pinned: string | undefined): ClientKind {
  const offered = pinned ? [pinned] : offeredIn(wellKnown);
  const isCurrent = (version: string): boolean => WITHOUT_SESSION_TOKENS.some((ours) => isCompatible(ours, version));
  return offered.some(isCurrent) || !offered.some((version) => version.startsWith("0.")) ? "current" : "sessionTokens";
}

function offeredIn(wellKnown: Reply): string[] {
  try {
    const { protocol_version, supported_versions } = versions.parse(jsonOf(wellKnown));
    return [protocol_version, ...Object.keys(supported_versions)];
  } catch {
    return [];
  }
}
