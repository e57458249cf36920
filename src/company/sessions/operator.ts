import { calculateJwkThumbprint, type JWK } from "jose";
import { type Item, parseItem, Token } from "structured-headers";
import { DocumentCache, type Loaded } from "../../net/cache.ts";
import { type Budget, documentIn, type Network } from "../../net/network.ts";
import { PapaverError } from "../../protocol/errors.ts";
import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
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

/** Each signature can cost a fetch and each key an import, so these bound what a request can cost. */
const MAX_SIGNATURES = 2;
const MAX_KEYS = 16;

/** RFC 9421 §3.3, by the key's curve or type. A key has one algorithm, so a signature cannot choose another. */
const ALGORITHMS = new Map([
  ["Ed25519", { alg: "ed25519", parameters: { name: "Ed25519" } }],
  ["P-256", { alg: "ecdsa-p256-sha256", parameters: { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" } }],
  ["P-384", { alg: "ecdsa-p384-sha384", parameters: { name: "ECDSA", namedCurve: "P-384", hash: "SHA-384" } }],
  ["RSA", { alg: "rsa-pss-sha512", parameters: { name: "RSA-PSS", hash: "SHA-512", saltLength: 64 } }],
]);

interface OperatorKey {
  alg: string;
  verifies(signature: BufferSource, base: BufferSource): Promise<boolean>;
  /** In Unix seconds. */
  from: number;
  until: number;
}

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
      const keys = await readKeys(documentIn(reply, this.#limits.jsonDepth));
      return { value: { keys, askedAt: this.#clock() }, replies: [reply] };
    } catch (cause) {
      if (!(cause instanceof PapaverError)) throw cause;
      throw new BadSignature(`Its key directory cannot be read: ${cause.message}`, { cause });
    }
  }
}

function checkCoverage({ input: [components] }: Signature, headers: Headers): void {
  // With a parameter, a component is only a part of its field, or another message's.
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

async function readKeys(document: Json): Promise<Map<string, OperatorKey>> {
  const listed = isObject(document) && Array.isArray(document.keys) ? document.keys.filter(isObject) : [];
  const entries = await Promise.all(listed.slice(0, MAX_KEYS).map(readKey));
  return new Map(entries.filter((entry) => entry !== undefined));
}

/** Gives `undefined` for an entry that is no public key of ours to use. Its `kid` is not believed. */
async function readKey(entry: JsonObject): Promise<[string, OperatorKey] | undefined> {
  const { kty, crv, x, y, n, e } = entry as JWK;
  const algorithm = ALGORITHMS.get(crv ?? kty ?? "");
  if (!algorithm || "d" in entry || (entry.use ?? "sig") !== "sig") return undefined;
  const { alg, parameters } = algorithm;
  const jwk = { kty, crv, x, y, n, e };
  const key = await crypto.subtle.importKey("jwk", jwk, parameters, false, ["verify"]).catch(() => undefined);
  const thumbprint = await calculateJwkThumbprint(jwk).catch(() => undefined);
  if (!key || !thumbprint || (kty === "RSA" && (key.algorithm as RsaKeyAlgorithm).modulusLength < MIN_RSA_BITS))
    return undefined;
  const verifies: OperatorKey["verifies"] = (signature, base) =>
    crypto.subtle.verify(parameters, key, signature, base).catch(() => false);
  const from = typeof entry.nbf === "number" ? entry.nbf - CLOCK_SKEW : 0;
  return [thumbprint, { alg, verifies, from, until: typeof entry.exp === "number" ? entry.exp : Infinity }];
}
