import { isPlainPort } from "../net/handshake.ts";
import { type Budget, documentIn, Network, type NetworkOptions, type Reply } from "../net/network.ts";
import { getFollowing } from "../net/redirects.ts";
import { hasCode, PapaverError } from "../protocol/errors.ts";
import { printable } from "../protocol/text.ts";
import { isLocalName, POPPY_JSON_PATH, parseUrl } from "../protocol/urls.ts";

/** What a Company allows for an Agent's documents, and an Agent for a Company's. */
export const METADATA: Budget = { name: "metadataBytes", maxBytes: 100_000, timeoutMs: 5000 };
/** A development server compiles a route when it is first asked for it. */
export const FIRST_LOCAL_LOOK: Budget = { ...METADATA, timeoutMs: 30_000 };
const MAX_DEPTH = 64;

/** A domain as someone wrote it. */
export interface Target {
  host: string;
  isLocal: boolean;
  /** Where it may be, in the order to try. A local name without a scheme may be served either way. */
  origins: string[];
}

export function readTarget(domain: string): Target {
  const text = domain.trim();
  const hasScheme = /^[a-z][a-z0-9+.-]*:\/\//i.test(text);
  const url = parseUrl(hasScheme ? text : `https://${text}`);
  if (!url || ![`${url.origin}/`, url.origin + POPPY_JSON_PATH].includes(url.href)) {
    throw new PapaverError("invalid_argument", `"${printable(text)}" is not a domain, such as shop.example.`);
  }
  const isLocal = isLocalName(url.hostname);
  const plain = isLocal && !hasScheme ? [new URL(`http://${text}`).origin] : [];
  return { host: url.host, isLocal, origins: [...plain, url.origin] };
}

/** Does some work on a guarded network, which is in local mode if `ownOrigin` is. */
export async function withNetwork<Result>(
  ownOrigin: string,
  options: NetworkOptions | undefined,
  work: (network: Network) => Promise<Result>,
): Promise<Result> {
  const network = new Network(new URL(ownOrigin), options);
  return work(network).finally(() => network.close());
}

/** Gets a path from the first of the target's origins that answers at all. */
export async function firstAnswer(
  network: Network,
  target: Target,
  path: string,
  budget = METADATA,
): Promise<[origin: string, Reply]> {
  const failures: PapaverError[] = [];
  for (const origin of target.origins) {
    try {
      return [origin, await getFollowing(network, new URL(path, origin), budget, { checkHop: sameRules(network) })];
    } catch (error) {
      if (!hasCode(error, "unreachable", "connection_lost")) throw error;
      failures.push(error);
    }
  }
  const [first, second = first] = failures;
  // A TLS server hangs up on plain HTTP, and only then does the second failure say what is wrong.
  throw first?.code === "unreachable" || isPlainPort(second?.cause) ? first : second;
}

/** 3.1: no other port than 443, off this machine. */
function sameRules({ policy }: Network): (url: URL) => void {
  return (url) => {
    if (url.port && !policy.isExempt(url.hostname)) {
      throw new PapaverError("url_refused", `${url.host} is not on port 443, where a public Company must be.`);
    }
  };
}

/** The JSON of a 200 reply. */
export function jsonOf(reply: Reply): unknown {
  return documentIn(reply, MAX_DEPTH);
}
