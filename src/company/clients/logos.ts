import { DocumentCache, type Loaded } from "../../net/cache.ts";
import type { Budget, Network } from "../../net/network.ts";
import { getFollowing } from "../../net/redirects.ts";
import { PapaverError } from "../../protocol/errors.ts";
import { type Clock, SECOND } from "../../protocol/time.ts";
import { ProtocolError } from "../http/errors.ts";
import type { RateLimiter } from "../rate-limits.ts";

/** A customer waits for the page meanwhile, and can do without the logo. */
const PATIENCE = 2 * SECOND;

/** How a file of each type begins, read as Latin-1. In an `<img>`, an SVG runs no script and loads nothing. */
const TYPES: [type: string, start: RegExp][] = [
  ["image/png", /^\x89PNG\r\n/],
  ["image/jpeg", /^\xff\xd8\xff/],
  ["image/gif", /^GIF8[79]a/],
  ["image/webp", /^RIFF.{4}WEBP/s],
  ["image/svg+xml", /^(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg[\s>]/],
];

/**
 * Agents' logos, for a page to embed. The Client ID Metadata Document draft (§10.9) forbids a link, by which the
 * logo's host would learn who is signing in.
 */
export class Logos {
  readonly #network: Network;
  readonly #limiter: RateLimiter;
  readonly #budget: Budget;
  readonly #cache: DocumentCache<string | undefined>;

  constructor(network: Network, limiter: RateLimiter, budget: Budget, clock: Clock) {
    this.#network = network;
    this.#limiter = limiter;
    this.#budget = { ...budget, timeoutMs: Math.min(budget.timeoutMs, PATIENCE) };
    this.#cache = new DocumentCache({ clock, maxEntries: 200, maxBytes: 2_000_000 });
  }

  /** A `data:` URL, or nothing if there is no image to be had. `source` is the network that pays for any fetch. */
  async find(url: string | undefined, source: string): Promise<string | undefined> {
    if (!url) return undefined;
    try {
      if (!this.#cache.has(url)) await this.#limiter.spend(["unverifiedRequests", "logo", source]);
    } catch (error) {
      if (error instanceof ProtocolError) return undefined;
      throw error;
    }
    return this.#cache.get(url, () => this.#load(url));
  }

  async #load(url: string): Promise<Loaded<string | undefined>> {
    try {
      const reply = await getFollowing(this.#network, url, this.#budget, { headers: { accept: "image/*" } });
      return { value: reply.status === 200 ? embedded(reply.bytes) : undefined, replies: [reply] };
    } catch (error) {
      if (!(error instanceof PapaverError)) throw error;
      // Remembered, so that a host that is down does not hold up every page.
      return { value: undefined, replies: [], freshFor: 0 };
    }
  }
}

function embedded(bytes: Uint8Array): string | undefined {
  const file = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  const type = TYPES.find(([, start]) => start.test(file))?.[0];
  return type && `data:${type};base64,${btoa(file)}`;
}
