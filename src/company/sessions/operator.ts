import { type Item, parseItem, Token } from "structured-headers";
import { DocumentCache, type Loaded } from "../../net/cache.ts";
import { type Budget, documentIn, type Network } from "../../net/network.ts";
import { PapaverError } from "../../protocol/errors.ts";
import { webHeaders } from "../../protocol/messages.ts";
import {
  AGENT_HEADER,
  BadSignature,
  boundFields,
  DIRECTORY_PATH,
  DIRECTORY_TYPE,
  dictionaryIn,
  readSignatures,
  type Signature,
  signatureBase,
} from "../../protocol/operator-signatures.ts";
import { type Clock, DAY, SECOND } from "../../protocol/time.ts";
import { parseUrl } from "../../protocol/urls.ts";
import { REFETCH_INTERVAL } from "../clients/directory.ts";
import { CLOCK_SKEW } from "../clients/jwt.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Limits } from "../options.ts";
import type { RateLimiter } from "../rate-limits.ts";
import { metadataBudget } from "../settings/numbers.ts";
import { type OperatorKey, readOperatorKeys } from "./operator-keys.ts";

/** Each can cost a fetch. */
const MAX_SIGNATURES = 2;

interface Directory {
  /** By thumbprint. */
  keys: ReadonlyMap<string, OperatorKey>;
  askedAt: number;
}

/** Verifies operator signatures (5.3). One names who runs the software, and says nothing of a `client_id`. */
export class Operators {
  readonly #network: Network;
  readonly #limiter: RateLimiter;
  readonly #limits: Limits;
  readonly #clock: Clock;
  readonly #budget: Budget;
  readonly #directories: DocumentCache<Directory>;

  constructor(network: Network, limiter: RateLimiter, limits: Limits, clock: Clock) {
    this.#network = network;
    this.#limiter = limiter;
    this.#limits = limits;
    this.#clock = clock;
    this.#budget = metadataBudget(limits);
    const remembers = (error: unknown): boolean => error instanceof BadSignature;
    this.#directories = new DocumentCache({ clock, maxEntries: 1000, maxBytes: 8_000_000, remembers });
  }

  /** The origin of the operator that signed the request. It never throws, since a request is as valid without one. */
  async verify(exchange: Exchange): Promise<string | undefined> {
    const sent = exchange.request.headers;
    if (!sent.has("signature") && !sent.has("signature-input")) return undefined;
    const headers = webHeaders(sent);
    try {
      const origin = await this.#firstVerified(exchange, readSignatures(headers).slice(0, MAX_SIGNATURES));
      exchange.trace.ok("operator", `The operator ${origin} signed the request`, { operator: origin });
      return origin;
    } catch (error) {
      const isExpected = error instanceof BadSignature || error instanceof ProtocolError;
      if (!isExpected) exchange.trace.fault(error);
      const reason = isExpected ? error.message : "It could not be checked.";
      exchange.trace.refused("operator", `The operator signature is ignored. ${reason}`);
      return undefined;
    }
  }

  async #firstVerified(exchange: Exchange, [signature, ...others]: Signature[]): Promise<string> {
    if (!signature) throw new BadSignature("No signature has the tag web-bot-auth.");
    try {
      return await this.#check(exchange, signature);
    } catch (error) {
      if (others.length === 0 || !(error instanceof BadSignature)) throw error;
      return this.#firstVerified(exchange, others);
    }
  }

  async #check({ request, url, source }: Exchange, signature: Signature): Promise<string> {
    const [method, headers] = [request.method, webHeaders(request.headers)];
    const now = this.#clock() / SECOND;
    const parameters = signature.input[1];
    checkCoverage(signature, headers);
    checkLifetime(signature, now);
    const origin = claimedOrigin(signature, headers);
    const base = signatureBase({ method, url, headers }, signature.input);
    const key = await this.#findKey(origin, String(parameters.get("keyid")), source);
    if (!key || now < key.from || now >= key.until) throw new BadSignature(`Its keyid is no current key of ${origin}.`);
    if ((parameters.get("alg") ?? key.alg) !== key.alg) throw new BadSignature(`Its alg must be ${key.alg}.`);
    if (!(await key.verifies(signature.value, base))) throw new BadSignature("It does not match the request.");
    return origin;
  }

  async #findKey(origin: string, keyId: string, source: string): Promise<OperatorKey | undefined> {
    // An allowance of its own, so that using it up cannot keep an Agent's metadata from being fetched.
    const pay = (): Promise<void> => this.#limiter.spend(["unverifiedRequests", "operator", source]);
    const load = (): Promise<Loaded<Directory>> => this.#load(origin);
    if (!this.#directories.has(origin)) await pay();
    const known = await this.#directories.get(origin, load);
    if (known.keys.has(keyId) || this.#clock() - known.askedAt < REFETCH_INTERVAL) return known.keys.get(keyId);
    known.askedAt = this.#clock();
    await pay();
    return (await this.#directories.reload(origin, load)).keys.get(keyId);
  }

  async #load(origin: string): Promise<Loaded<Directory>> {
    try {
      const request = { url: origin + DIRECTORY_PATH, headers: { accept: DIRECTORY_TYPE } };
      const reply = await this.#network.send(request, this.#budget);
      const keys = await readOperatorKeys(documentIn(reply, this.#limits.jsonDepth));
      return { value: { keys, askedAt: this.#clock() }, replies: [reply] };
    } catch (cause) {
      if (!(cause instanceof PapaverError)) throw cause;
      throw new BadSignature(`Its key directory cannot be read: ${cause.message}`, { cause });
    }
  }
}

function checkCoverage({ input: [components] }: Signature, headers: Headers): void {
  // RFC 9421 §2.5.
  if (components.some(([, parameters]) => parameters.has("req"))) {
    throw new BadSignature("It has a component with req, which only a response's signature may.");
  }
  // With a parameter, a component is only a part of its field.
  const whole = new Set(components.filter(([, parameters]) => parameters.size === 0).map(([name]) => name));
  const required = [whole.has("@target-uri") ? "@target-uri" : "@authority", ...boundFields(headers)];
  const missing = required.find((name) => !whole.has(name));
  if (missing) throw new BadSignature(`It must cover ${missing}.`);
}

function checkLifetime({ input: [, parameters] }: Signature, now: number): void {
  const [created, expires] = [parameters.get("created"), parameters.get("expires")];
  if (typeof created !== "number" || typeof expires !== "number")
    throw new BadSignature("It needs created and expires.");
  if (created > now + CLOCK_SKEW) throw new BadSignature("It was created in the future.");
  if (expires <= now - CLOCK_SKEW || expires <= created) throw new BadSignature("It has expired.");
  if (expires - created > DAY / SECOND) throw new BadSignature("It may last 24 hours at most.");
}

/** Of the draft's ways to find keys, only a directory at the well-known path speaks for a whole origin. */
function claimedOrigin(signature: Signature, headers: Headers): string {
  const [value, parameters] = coveredAgent(signature, headers) ?? [];
  const type = parameters?.get("type");
  const isDirectory = type === undefined || (type instanceof Token && String(type) === "directory");
  const url = isDirectory && typeof value === "string" ? parseUrl(value) : undefined;
  if (url && url.href === `${url.origin}/`) return url.origin;
  throw new BadSignature(`It must cover a member of ${AGENT_HEADER} that is an origin with a key directory.`);
}

function coveredAgent({ label, input }: Signature, headers: Headers): readonly [unknown, Item[1]] | undefined {
  const keys = input[0].filter(([name]) => name === AGENT_HEADER).map(([, parameters]) => parameters.get("key"));
  const field = headers.get(AGENT_HEADER) ?? "";
  // Earlier drafts had one bare string, and deployments still send it.
  if (/^"[ !#-[\]-~]*"$/.test(field)) return keys.includes(undefined) ? parseItem(field) : undefined;
  // A proxy may change a signature's label, but not the key of the member that it covers.
  const key = keys.includes(label) || keys.includes(undefined) ? label : keys[0];
  return typeof key === "string" ? dictionaryIn(headers, AGENT_HEADER).get(key) : undefined;
}
