import { base64url, calculateJwkThumbprint, type JWK } from "jose";
import { type InnerList, type Item, serializeDictionary } from "structured-headers";
import { randomId } from "../../protocol/ids.ts";
import type { Keyring } from "../../protocol/keyring.ts";
import {
  AGENT_HEADER,
  boundFields,
  component,
  DIRECTORY_PATH,
  DIRECTORY_TAG,
  DIRECTORY_TYPE,
  type Message,
  REQUEST_TAG,
  signatureBase,
  signatureHeaders,
} from "../../protocol/operator-signatures.ts";
import { type Clock, unixSeconds } from "../../protocol/time.ts";

const LABEL = "sig1";
/** In seconds. A request's signature lasts no longer than its Session JWT is commonly accepted. */
const REQUEST_LIFETIME = 60;
/** Lists of operators pass a directory on for days. Whoever fetches it asks again within minutes. */
const DIRECTORY_LIFETIME = 7 * 86_400;
/** RFC 8410 §7: what comes before the 32-byte seed in an Ed25519 private key. */
const PKCS8_PREFIX = [0x30, 0x2e, 0x02, 0x01, 0x00, 0x30, 0x05, 0x06, 0x03, 0x2b, 0x65, 0x70, 0x04, 0x22, 0x04, 0x20];

interface OperatorKey {
  key: CryptoKey;
  label: string;
  jwk: JWK & { kid: string };
}

/**
 * Operator signatures (5.3). A key is derived from each secret, so replicas share them and nothing is stored. The first
 * signs requests, and all are published.
 *
 * With `operatorSignatures: true`, the Agent holds one `new OperatorSigner(settings.origin, keyring, clock)`, and:
 * - answers GET and HEAD of `directoryUrl` with `directory()`;
 * - for each copy of a request with a Session header, once all its other headers are set, sends
 *   `{ ...headers, ...(await operator.sign({ method, url, headers })) }`.
 */
export class OperatorSigner {
  readonly directoryUrl: string;
  readonly #origin: string;
  readonly #keyring: Keyring;
  readonly #clock: Clock;
  #keys: Promise<OperatorKey[]> | undefined;

  constructor(origin: string, keyring: Keyring, clock: Clock) {
    this.directoryUrl = origin + DIRECTORY_PATH;
    this.#origin = origin;
    this.#keyring = keyring;
    this.#clock = clock;
  }

  /** The headers to add to a request that has its Session header, and its access token if it is to have one. */
  async sign(request: { method: string; url: string | URL; headers: HeadersInit }): Promise<Record<string, string>> {
    const agent = serializeDictionary({ [LABEL]: this.#origin });
    const headers = new Headers(request.headers);
    headers.set(AGENT_HEADER, agent);
    const covered = [
      ...["@authority", "@method", "@path"].map((name) => component(name)),
      component(AGENT_HEADER, { key: LABEL }),
      ...boundFields(headers).map((name) => component(name)),
    ];
    const message = { method: request.method, url: new URL(request.url), headers };
    const first = (await this.#operatorKeys())[0] as OperatorKey;
    return { [AGENT_HEADER]: agent, ...(await this.#sign(first, message, covered, REQUEST_TAG, REQUEST_LIFETIME)) };
  }

  /** The key directory. Each key signs it, so that whoever passes it on can show that the key is this origin's. */
  async directory(): Promise<Response> {
    const keys = await this.#operatorKeys();
    const body = new TextEncoder().encode(JSON.stringify({ keys: keys.map(({ jwk }) => jwk) }));
    const headers = {
      "content-type": DIRECTORY_TYPE,
      "content-digest": serializeDictionary({ "sha-256": await crypto.subtle.digest("SHA-256", body) }),
      "cache-control": "public, max-age=300",
    };
    const message = { method: "GET", url: new URL(this.directoryUrl), headers: new Headers(headers) };
    const covered = [component("@authority", { req: true }), component("content-digest")];
    const signed = await Promise.all(
      keys.map((key) => this.#sign(key, message, covered, DIRECTORY_TAG, DIRECTORY_LIFETIME)),
    );
    return new Response(body, { headers: [headers, ...signed].flatMap((each) => Object.entries(each)) });
  }

  async #sign(
    { key, jwk, label }: OperatorKey,
    message: Message,
    covered: Item[],
    tag: string,
    lifetime: number,
  ): Promise<Record<string, string>> {
    const created = unixSeconds(this.#clock());
    const parameters = {
      created,
      expires: created + lifetime,
      keyid: jwk.kid,
      alg: "ed25519",
      nonce: randomId("n"),
      tag,
    };
    const input: InnerList = [covered, new Map(Object.entries(parameters))];
    const value = await crypto.subtle.sign("Ed25519", key, signatureBase(message, input));
    return signatureHeaders({ label, input, value });
  }

  #operatorKeys(): Promise<OperatorKey[]> {
    this.#keys ??= this.#keyring
      .signWithEach("operator key", "Ed25519")
      .then((seeds) => Promise.all(seeds.map(deriveKey)));
    return this.#keys;
  }
}

async function deriveKey(encoded: string, index: number): Promise<OperatorKey> {
  const seed = base64url.decode(encoded);
  const key = await crypto.subtle.importKey("pkcs8", Uint8Array.of(...PKCS8_PREFIX, ...seed), "Ed25519", true, [
    "sign",
  ]);
  const jwk = { kty: "OKP", crv: "Ed25519", x: (await crypto.subtle.exportKey("jwk", key)).x };
  return { key, label: `sig${index + 1}`, jwk: { ...jwk, kid: await calculateJwkThumbprint(jwk), use: "sig" } };
}
