import { calculateJwkThumbprint, compactVerify, importJWK } from "jose";
import type { Network } from "../../net/network.ts";
import { messageOf } from "../../protocol/errors.ts";
import type { Json, JsonObject } from "../../protocol/json.ts";
import { PUBLIC_MEMBERS } from "../jwt.ts";
import { listAt, objectAt, textAt } from "../values.ts";
import { type Client, type Exchange, type Jwt, objectIn } from "./exchange.ts";

const BUDGET = { name: "client metadata", maxBytes: 100_000, timeoutMs: 10_000 };
const MAX_LOOKUPS = 30;
const MAX_KEYS = 20;

/** The identities that one task's Agent shows. They are read while it runs, since it may serve them itself. */
export class Clients {
  readonly #network: Network;
  readonly #known = new Map<string, Promise<Client>>();

  constructor(network: Network) {
    this.#network = network;
  }

  /** Notes who sent it, and which of its signatures hold. */
  async identify(seen: Exchange): Promise<void> {
    const { session, delegation, clientAssertion, sessionAssertion, proof, form, url } = seen;
    const named = seen.kind === "authorize" ? url.searchParams : form;
    const id = textAt(session?.claims, "iss") ?? named.get("client_id") ?? textAt(clientAssertion?.claims, "iss");
    const published = [delegation, clientAssertion, sessionAssertion].filter((jwt) => jwt !== undefined);
    if (id !== undefined) seen.client = await this.#find(id, published[0]?.header.kid);
    const keys = listAt(seen.client?.keySet, "keys").slice(0, MAX_KEYS);
    for (const jwt of published) {
      const { kid } = jwt.header;
      await verify(
        jwt,
        keys.filter((key) => kid === undefined || textAt(key, "kid") === kid),
      );
    }
    if (session) await verify(session, [objectAt(delegation?.claims, "cnf", "jwk")]);
    if (proof) await verify(proof, [objectAt(proof.header, "jwk")]);
  }

  /** A new `kid` is looked up anew, as keys may have been rotated. */
  #find(id: string, kid: Json | undefined): Promise<Client> | undefined {
    const key = JSON.stringify([id, kid]);
    if (!this.#known.has(key) && this.#known.size < MAX_LOOKUPS) this.#known.set(key, this.#read(id));
    return this.#known.get(key);
  }

  async #read(id: string): Promise<Client> {
    const client: Client = { id };
    try {
      client.metadata = await this.#fetch(id);
      client.keySet = await this.#fetch(textAt(client.metadata, "jwks_uri") ?? "jwks_uri");
    } catch (error) {
      client.problem = messageOf(error);
    }
    return client;
  }

  async #fetch(url: string): Promise<JsonObject> {
    const { status, text } = await this.#network.send({ url, headers: { accept: "application/json" } }, BUDGET);
    const document = objectIn(text);
    if (status !== 200) throw new Error(`${url} answered ${status}.`);
    if (Object.keys(document).length === 0) throw new Error(`${url} gave no JSON object.`);
    return document;
  }
}

async function verify(jwt: Jwt, keys: readonly Json[]): Promise<void> {
  for (const key of keys) {
    try {
      if (textAt(key, "kty") === "oct") continue;
      await compactVerify(jwt.compact, await importJWK(publicHalf(key), textAt(jwt.header, "alg")));
      jwt.isSigned = true;
    } catch {
      // Not this key, or no key at all.
    }
  }
}

function publicHalf(key: Json): Record<string, string | undefined> {
  return Object.fromEntries(PUBLIC_MEMBERS.map((name) => [name, textAt(key, name)]).filter(([, value]) => value));
}

/** RFC 7638. Nothing for what is no key. */
export function thumbprintOf(key: Json): Promise<string | undefined> {
  return calculateJwkThumbprint(publicHalf(key)).catch(() => undefined);
}

export function isPrivateKey(key: Json): boolean {
  return ["d", "p", "q", "k"].some((name) => name in objectAt(key));
}
