/* The floor of a call: `fetch`, and one ES256 signature with a key that is already imported. */
import { importJWK, type JWK, type JWTPayload, SignJWT } from "jose";
import type { Timing } from "../measure.ts";
import { type Reader, readAll } from "./reading.ts";

export interface Caller {
  account: string;
  url: string;
  headers: Record<string, string>;
  privateKey: JWK;
  /** All of a Session JWT that stays the same. */
  jwt: { header: object; claims: JWTPayload };
}

const readers: Reader[] = [];

export async function join({ account, url, headers, privateKey, jwt }: Caller): Promise<void> {
  const key = await importJWK(privateKey, "ES256");
  async function read(): Promise<unknown> {
    const session = await new SignJWT({ ...jwt.claims, jti: crypto.randomUUID() })
      .setProtectedHeader({ ...jwt.header, alg: "ES256" })
      .setIssuedAt()
      .sign(key);
    return (await fetch(url, { headers: { ...headers, "poppy-session": session } })).json();
  }
  readers.push({ account, read });
}

export function run(count: number): Promise<Timing> {
  return readAll(readers, count);
}
