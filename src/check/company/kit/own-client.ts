import { calculateJwkThumbprint, importJWK, type JWK } from "jose";
import { messageOf, misconfigured } from "../../../protocol/errors.ts";
import type { Json, JsonObject } from "../../../protocol/json.ts";
import type { Key } from "../../jwt.ts";
import { PUBLIC_MEMBERS } from "../../jwt.ts";
import { at, listAt, textAt, textsAt } from "../../values.ts";
import type { Client } from "./identity.ts";
import type { Probe } from "./probe.ts";

/**
 * The identity that the user hosts. It is tried here, since a Company rightly refuses a broken one, and every check
 * would then blame the Company.
 */
export async function readOwnClient(probe: Probe, id: string, secret: JsonObject): Promise<Client> {
  const held = (await Promise.all((secret.keys ? listAt(secret, "keys") : [secret]).map(importKey))).flat();
  if (held.length === 0) throw misconfigured("The key must be a private one: P-256, or RSA for PS384.");
  const metadata = await fetchJson(probe, id, "The client ID");
  if (textAt(metadata, "client_id") !== id)
    throw misconfigured(`The client ID must serve metadata whose client_id is exactly ${id}.`);
  const uri = textAt(metadata, "jwks_uri");
  const published = listAt(uri ? await fetchJson(probe, uri, "The client's jwks_uri") : at(metadata, "jwks"), "keys");
  for (const key of held) {
    const match = published.find((jwk) => PUBLIC_MEMBERS.every((name) => at(jwk, name) === key.jwk[name as "x"]));
    const redirectUris = textsAt(metadata, "redirect_uris");
    if (match) return { id, key: { ...key, kid: textAt(match, "kid") ?? key.kid }, redirectUris };
  }
  throw misconfigured(`The key's public half is not among the keys that ${id} publishes.`);
}

async function importKey(given: Json): Promise<Key[]> {
  const pick = (names: string[]): JWK =>
    Object.fromEntries(names.flatMap((name) => (textAt(given, name) ? [[name, textAt(given, name)]] : [])));
  const jwk = pick(PUBLIC_MEMBERS);
  const alg = jwk.kty === "RSA" ? "PS384" : "ES256";
  const privateKey = await importJWK({ ...jwk, ...pick(["d", "p", "q", "dp", "dq", "qi"]) }, alg).catch(
    () => undefined,
  );
  if (!privateKey || privateKey instanceof Uint8Array || privateKey.type !== "private") return [];
  return [{ alg, kid: await calculateJwkThumbprint(jwk), jwk, privateKey }];
}

async function fetchJson(probe: Probe, url: string, name: string): Promise<Json> {
  const { status, json } = await probe.send({ url }).catch((error: unknown) => {
    throw misconfigured(`${name} could not be fetched. ${messageOf(error)}`);
  });
  if (status !== 200 || json === undefined)
    throw misconfigured(`${name} must answer 200 with JSON. It answered ${status}.`);
  return json;
}
