import { createECDH, createPrivateKey, hkdfSync } from "node:crypto";
import { calculateJwkThumbprint, type JSONWebKeySet, SignJWT } from "jose";
import type { ApiRequest } from "../../openapi/requests.ts";
import { randomId, sha256 } from "../../protocol/ids.ts";
import { type Clock, unixSeconds } from "../../protocol/time.ts";

export const JWKS_PATH = "/.well-known/jwks.json";
const TYPE = "papaver-identity+jwt";
const LIFETIME_SECONDS = 60;
const P256_ORDER = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n;

/** On whose behalf a request goes to the upstream. */
export interface Principal {
  agent: { clientId: string; verified: boolean } | undefined;
  account: string | undefined;
  scopes: readonly string[];
  operationId?: string | undefined;
}

export interface Signer {
  jwks: JSONWebKeySet;
  sign(request: ApiRequest, principal: Principal): Promise<string>;
}

/** A key follows from a secret and the origin, so every restart and replica has the same. The first signs, and all are published. */
export async function createSigner(
  secrets: readonly string[],
  origin: string,
  audience: string,
  clock: Clock,
): Promise<Signer> {
  const pairs = secrets.map((secret) => deriveKey(secret, origin));
  const keys = await Promise.all(
    pairs.map(async ({ d: _, ...jwk }) => ({
      ...jwk,
      kid: await calculateJwkThumbprint(jwk),
      alg: "ES256",
      use: "sig",
    })),
  );
  const key = createPrivateKey({ format: "jwk", key: { ...pairs[0] } });
  const kid = keys[0]?.kid as string;
  return {
    jwks: { keys },
    async sign({ method, url, body = "" }, { agent, account, scopes, operationId }) {
      const iat = unixSeconds(clock());
      return new SignJWT({
        ...{ iss: origin, aud: audience, iat, exp: iat + LIFETIME_SECONDS, jti: randomId("idn") },
        ...{ htm: method, htu: url, body_sha256: await sha256(body) },
        ...(account !== undefined && { sub: account }),
        scope: scopes.join(" "),
        client_id: agent?.clientId,
        agent_verified: agent?.verified ?? false,
        operation_id: operationId,
      })
        .setProtectedHeader({ alg: "ES256", typ: TYPE, kid })
        .sign(key);
    },
  };
}

/** FIPS 186-5 A.2.1: the extra bits make the reduction's bias negligible. */
function deriveKey(secret: string, origin: string): { kty: "EC"; crv: "P-256"; x: string; y: string; d: string } {
  const bits = Buffer.from(hkdfSync("sha256", secret, origin, TYPE, 48));
  const scalar = (BigInt(`0x${bits.toString("hex")}`) % (P256_ORDER - 1n)) + 1n;
  const d = Buffer.from(scalar.toString(16).padStart(64, "0"), "hex");
  const curve = createECDH("prime256v1");
  curve.setPrivateKey(d);
  const point = curve.getPublicKey();
  const [x, y] = [point.toString("base64url", 1, 33), point.toString("base64url", 33)];
  return { kty: "EC", crv: "P-256", x, y, d: d.toString("base64url") };
}
