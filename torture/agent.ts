/* A Personal Agent's identity, made from the text of the protocol. It shares no code with the product. */
import { createHash, generateKeyPairSync, type KeyObject, randomBytes, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export const random = (): string => randomBytes(32).toString("base64url");
export const hash = (text: string): string => createHash("sha256").update(text).digest("base64url");

export class Key {
  readonly jwk: object;
  readonly kid: string;
  readonly #secret: KeyObject;

  constructor() {
    const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
    const { crv, kty, x, y } = publicKey.export({ format: "jwk" });
    // RFC 7638 hashes the members in this order.
    this.jwk = { crv, kty, x, y };
    this.kid = hash(JSON.stringify(this.jwk));
    this.#secret = privateKey;
  }

  /** A JWT with a new `jti`, and with an `exp` if it has a lifetime. */
  sign(header: object, claims: object, seconds?: number): string {
    const iat = Math.floor(Date.now() / 1000);
    const input = [
      { alg: "ES256", kid: this.kid, ...header },
      { iat, exp: seconds && iat + seconds, jti: random(), ...claims },
    ]
      .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
      .join(".");
    const signature = sign("sha256", Buffer.from(input), { key: this.#secret, dsaEncoding: "ieee-p1363" });
    return `${input}.${signature.toString("base64url")}`;
  }
}

export interface Agent {
  port: number;
  clientId: string;
  redirectUri: string;
  key: Key;
  close(): void;
}

/** 4.1: serves its metadata and its keys. */
export async function startAgent(): Promise<Agent> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  const origin = `http://agent.localhost:${port}`;
  const [clientId, redirectUri, key] = [`${origin}/client.json`, `${origin}/callback`, new Key()];
  const documents: Record<string, object> = {
    "/jwks.json": { keys: [{ ...key.jwk, kid: key.kid }] },
    "/client.json": {
      client_id: clientId,
      client_name: "Torture",
      jwks_uri: `${origin}/jwks.json`,
      redirect_uris: [redirectUri],
      token_endpoint_auth_method: "private_key_jwt",
    },
  };
  server.on("request", ({ url = "" }, response) => {
    response.writeHead(documents[url] ? 200 : 404, { "content-type": "application/json" });
    response.end(JSON.stringify(documents[url]));
  });
  return { port, clientId, redirectUri, key, close: () => server.close().closeAllConnections() };
}
