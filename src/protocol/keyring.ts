import { base64url } from "jose";
import { primitives } from "#crypto";
import type { Mac } from "./crypto/primitives.ts";
import { PapaverError } from "./errors.ts";
import { missingSecret, readSecrets, type Secret } from "./secrets.ts";

const IV_BYTES = 12;
const encoder = new TextEncoder();

interface Keys {
  mac: Mac;
  seal: CryptoKey;
  /** Ends what it seals, so that a database can find what an older secret sealed. */
  ending: string;
}

/**
 * The keys derived from the configured secrets. The first secret signs and seals, and any of them verifies and opens.
 * Each call names a `context`, so that a value made for one purpose or row is worthless for another.
 */
export class Keyring {
  readonly #secrets: readonly string[];
  readonly #owner: string;
  #keys: Promise<Keys[]> | undefined;

  constructor(secret: Secret, owner: string) {
    this.#secrets = readSecrets(secret);
    this.#owner = owner;
  }

  async sign(context: string, text: string): Promise<string> {
    return (await this.#current()).mac.sign(message(context, text));
  }

  /** What each of the secrets makes of it, in their order. */
  async signWithEach(context: string, text: string): Promise<string[]> {
    return Promise.all((await this.#all()).map(({ mac }) => mac.sign(message(context, text))));
  }

  async verify(context: string, text: string, signature: string): Promise<boolean> {
    // The last character has two spare bits. They must be zero, or each signature would have four spellings.
    if (!/^[\w-]{42}[AEIMQUYcgkosw048]$/.test(signature)) return false;
    for (const { mac } of await this.#all()) {
      if (await mac.verify(message(context, text), signature)) return true;
    }
    return false;
  }

  async seal(context: string, value: unknown): Promise<string> {
    const { seal, ending } = await this.#current();
    const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
    const sealed = await crypto.subtle.encrypt(gcm(iv, context), seal, encoder.encode(JSON.stringify(value)));
    return `${base64url.encode(iv)}.${base64url.encode(new Uint8Array(sealed))}${ending}`;
  }

  /** Opens what {@link seal} made. The seal vouches for the type. */
  async open<Value>(context: string, sealed: string): Promise<Value> {
    const [iv = "", data = ""] = sealed.split(".");
    for (const { seal, ending } of await this.#all()) {
      if (sealed !== `${iv}.${data}${ending}`) continue;
      try {
        const bytes = decode(data);
        // The decoder ignores the spare bits of the last character, so other spellings give the same bytes.
        if (base64url.encode(bytes) !== data) break;
        return JSON.parse(new TextDecoder().decode(await crypto.subtle.decrypt(gcm(decode(iv), context), seal, bytes)));
      } catch {
        // It was changed, or is for another context.
      }
    }
    throw new PapaverError(
      "secret_mismatch",
      "Stored data was sealed with another secret. To change the secret, list the new one first and keep the old one.",
    );
  }

  /** How the values end that were sealed with another secret than the first. */
  async olderEndings(): Promise<string[]> {
    if (this.#secrets.length === 1) return [];
    return (await this.#all()).slice(1).map(({ ending }) => ending);
  }

  #all(): Promise<Keys[]> {
    if (this.#secrets.length === 0) throw missingSecret();
    this.#keys ??= Promise.all(this.#secrets.map((secret) => deriveKeys(secret, this.#owner)));
    return this.#keys;
  }

  async #current(): Promise<Keys> {
    return (await this.#all())[0] as Keys;
  }
}

async function deriveKeys(secret: string, owner: string): Promise<Keys> {
  const root = await crypto.subtle.importKey("raw", encoder.encode(secret), "HKDF", false, ["deriveBits"]);
  const derive = async (use: string): Promise<Uint8Array<ArrayBuffer>> => {
    const hkdf = { name: "HKDF", hash: "SHA-256", salt: encoder.encode(owner), info: encoder.encode(`papaver ${use}`) };
    return new Uint8Array(await crypto.subtle.deriveBits(hkdf, root, 256));
  };
  const mac = await primitives.createMac(await derive("mac"));
  // In ten digits, which mean the same to every database's `like`.
  const name = new DataView(decode(await mac.sign(message("ending", ""))).buffer).getUint32(0);
  return {
    mac,
    ending: `.${String(name).padStart(10, "0")}`,
    seal: await crypto.subtle.importKey("raw", await derive("seal"), "AES-GCM", false, ["encrypt", "decrypt"]),
  };
}

function message(context: string, text: string): string {
  return JSON.stringify([context, text]);
}

function gcm(iv: Uint8Array<ArrayBuffer>, context: string): AesGcmParams {
  return { name: "AES-GCM", iv, additionalData: encoder.encode(message(context, "")) };
}

function decode(text: string): Uint8Array<ArrayBuffer> {
  return new Uint8Array(base64url.decode(text));
}
