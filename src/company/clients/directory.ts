import { DocumentCache, type Loaded } from "../../net/cache.ts";
import { type Budget, documentIn, type Network, nameOf, type Reply } from "../../net/network.ts";
import { getFollowing } from "../../net/redirects.ts";
import { hasCode, PapaverError } from "../../protocol/errors.ts";
import type { Json } from "../../protocol/json.ts";
import { type Clock, SECOND } from "../../protocol/time.ts";
import { Unverifiable, Unverified } from "../http/errors.ts";
import type { Limits } from "../options.ts";
import { Places } from "../places.ts";
import { type RateLimiter, tooManyAtOnce } from "../rate-limits.ts";
import { metadataBudget } from "../settings/numbers.ts";
import type { Jwt } from "./jwt.ts";
import { KeySet } from "./key-set.ts";
import { Logos } from "./logos.ts";
import { type Client, checkClientId, readClient } from "./metadata.ts";

/** Anyone can name an unknown key, so that makes us fetch a peer's keys again only this often. */
export const REFETCH_INTERVAL = 30 * SECOND;
const ACCEPT = { accept: "application/json" };

/** Agents' metadata and keys (4.1, 5.3), fetched through the guard and cached. */
export class ClientDirectory {
  readonly logos: Logos;
  readonly #network: Network;
  readonly #limiter: RateLimiter;
  readonly #limits: Limits;
  readonly #clock: Clock;
  readonly #budget: Budget;
  readonly #clients: DocumentCache<Client>;
  readonly #keySets: DocumentCache<KeySet>;
  readonly #refetches = new WeakMap<KeySet, { at: number; result: Promise<KeySet> }>();
  readonly #fetches = new Places();

  constructor(network: Network, limiter: RateLimiter, limits: Limits, clock: Clock) {
    this.#network = network;
    this.#limiter = limiter;
    this.#limits = limits;
    this.#clock = clock;
    this.#budget = metadataBudget(limits);
    const remembers = (error: unknown): boolean => error instanceof Unverified;
    const options = { clock, maxEntries: 1000, maxBytes: 8_000_000, remembers };
    this.#clients = new DocumentCache(options);
    this.#keySets = new DocumentCache(options);
    this.logos = new Logos(network, limiter, this.#budget, clock);
  }

  /** `source` is the caller's network, which pays for any fetch. */
  async find(clientId: string, source: string): Promise<Client> {
    const { policy } = this.#network;
    if (!this.#clients.has(clientId)) {
      checkClientId(clientId, policy);
      await this.#limiter.spend(["unverifiedRequests", "fetch", source]);
      this.#checkRoom(this.#clients, clientId);
    }
    return this.#clients.get(clientId, () =>
      this.#load(
        "The client metadata",
        this.#network.send({ url: clientId, headers: ACCEPT }, this.#budget),
        (document) => readClient(clientId, document, policy),
      ),
    );
  }

  async keysOf(client: Client, source: string): Promise<KeySet> {
    const jwksUri = jwksUriOf(client);
    if (!this.#keySets.has(jwksUri)) {
      await this.#limiter.spend(["unverifiedRequests", "fetch", source]);
      this.#checkRoom(this.#keySets, jwksUri);
    }
    return this.#keySets.get(jwksUri, () => this.#loadKeys(jwksUri));
  }

  /** Checks that one of the client's published keys signed the JWT, and gives the key set that has it. */
  async checkSignature(client: Client, jwt: Jwt<unknown>, source: string): Promise<KeySet> {
    const known = await this.keysOf(client, source);
    if (await known.verifies(jwt)) return known;
    // Without a kid, a new key shows only as a signature that fails.
    const keys =
      known.knows(jwt) && jwt.header.kid !== undefined ? known : await this.#refetch(jwksUriOf(client), known);
    if (keys !== known && (await keys.verifies(jwt))) return keys;
    throw new Unverified(
      keys.knows(jwt)
        ? `${jwt.name}'s signature is wrong.`
        : `${jwt.name}'s kid names no ${jwt.header.alg} key at jwks_uri.`,
    );
  }

  /** Bounds a flood from many addresses. It cannot keep an Agent that we know from having its documents renewed. */
  #checkRoom(cache: DocumentCache<Client> | DocumentCache<KeySet>, url: string): void {
    const { metadataFetches } = this.#limits;
    if (!this.#fetches.isFull("", metadataFetches) || cache.has(url) || cache.knows(url)) return;
    throw tooManyAtOnce(`${metadataFetches} documents of Agents are being fetched`, "metadataFetches");
  }

  /** A failed fetch counts too, and leaves the known keys in use. */
  #refetch(jwksUri: string, known: KeySet): Promise<KeySet> {
    const at = this.#clock();
    const last = this.#refetches.get(known);
    if (last && at - last.at < REFETCH_INTERVAL) return last.result;
    const load = async (): Promise<Loaded<KeySet>> => {
      const loaded = await this.#loadKeys(jwksUri);
      this.#refetches.set(loaded.value, { at, result: Promise.resolve(loaded.value) });
      return loaded;
    };
    const result = this.#keySets.reload(jwksUri, load).catch(() => known);
    this.#refetches.set(known, { at, result });
    return result;
  }

  #loadKeys(jwksUri: string): Promise<Loaded<KeySet>> {
    const fetched = getFollowing(this.#network, jwksUri, this.#budget, { headers: ACCEPT });
    return this.#load("The key set", fetched, (document) => new KeySet(document));
  }

  async #load<Value>(what: string, fetched: Promise<Reply>, read: (document: Json) => Value): Promise<Loaded<Value>> {
    const leave = this.#fetches.take("", this.#budget.timeoutMs);
    try {
      const reply = await fetched;
      if (reply.status >= 500 || reply.status === 429)
        throw new Unverifiable(`${what} at ${nameOf(reply.url)} answered with status ${reply.status}.`);
      return { value: read(documentIn(reply, this.#limits.jsonDepth)), replies: [reply] };
    } catch (cause) {
      if (hasCode(cause, "invalid_response", "response_too_large")) throw new Unverified(`${what} at ${cause.message}`);
      if (!(cause instanceof PapaverError)) throw cause;
      // Which of these it was would tell the peer about our network.
      const limit = `${this.#limits.metadataSeconds} s (limit metadataSeconds)`;
      throw new Unverifiable(`${what} could not be fetched over HTTPS from a public address within ${limit}.`, {
        cause,
      });
    } finally {
      leave();
    }
  }
}

function jwksUriOf({ jwksUri }: Client): string {
  if (jwksUri) return jwksUri;
  throw new Unverified("In the client metadata, jwks_uri is missing.");
}
