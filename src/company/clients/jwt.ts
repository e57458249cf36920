import type { ProtectedHeaderParameters } from "jose";
import type { z } from "zod";
import { primitives } from "#crypto";
import { isObject } from "../../protocol/json.ts";
import type { PublicKey } from "../../protocol/jws.ts";
import { conform } from "../../protocol/schema.ts";
import { SECOND } from "../../protocol/time.ts";
import { Unverified } from "../http/errors.ts";
import type { JwtHeaders } from "./jwt-headers.ts";

/** How far a peer's clock may be from ours, in seconds. */
export const CLOCK_SKEW = 30;

/** A peer's JWT. Nothing in it is believed before its signature is checked. */
export interface Jwt<Claims> {
  /** What errors call it, such as "The delegation". Replay records are stored under it, so it must never change. */
  name: string;
  compact: string;
  header: Readonly<ProtectedHeaderParameters>;
  claims: Claims;
}

export interface JwtFormat<Claims> {
  name: string;
  algorithms: readonly string[];
  /** The required `typ`, if there is one. */
  type?: string;
  claims: z.ZodType<Claims>;
}

export function readJwt<Claims>(
  compact: string,
  format: JwtFormat<Claims>,
  maxBytes: number,
  known?: JwtHeaders,
): Jwt<Claims> {
  const { name, algorithms, type } = format;
  if (compact.length > maxBytes) throw new Unverified(`${name} is larger than ${maxBytes} bytes (limit jwtBytes).`);
  const { header, payload } = decode(compact, name, known);
  if (type && typeOf(header) !== type) throw new Unverified(`${name}'s typ must be ${type}.`);
  if (!algorithms.includes(header.alg ?? "")) throw new Unverified(`${name}'s alg must be ${algorithms.join(" or ")}.`);
  if (header.crit !== undefined) throw new Unverified(`${name} has a crit header, and no extension is understood.`);
  const claims = conform(format.claims, payload, (problem) => new Unverified(`${name}'s ${problem}.`));
  return { name, compact, header, claims };
}

function decode(
  compact: string,
  name: string,
  known?: JwtHeaders,
): { header: ProtectedHeaderParameters; payload: unknown } {
  const [first = "", second = "", signature, more] = compact.split(".", 4);
  try {
    const header = known ? known.decode(first, compact) : JSON.parse(primitives.decodeText(first));
    const payload = JSON.parse(primitives.decodeText(second));
    const isWhole = signature !== undefined && more === undefined && /^[\w-]*$/.test(signature);
    if (isWhole && isObject(header) && isObject(payload)) return { header, payload };
  } catch {
    // Reported below.
  }
  throw new Unverified(`${name} is not one JWT in compact form.`);
}

/** RFC 7515 §4.1.9: `typ` is a media type, whose case and "application/" do not matter. */
export function typeOf({ typ }: ProtectedHeaderParameters): string | undefined {
  if (typ === undefined) return undefined;
  return typeof typ === "string" ? typ.toLowerCase().replace(/^application\//, "") : "";
}

export async function isSignedBy({ compact, header }: Jwt<unknown>, key: PublicKey): Promise<boolean> {
  const dot = compact.lastIndexOf(".");
  return header.alg === key.alg && key.verify(compact.slice(0, dot), compact.slice(dot + 1));
}

export interface Times {
  iat: number;
  exp?: number | undefined;
  nbf?: number | undefined;
}

/** Refuses a JWT from the future, or one that has expired. */
export function checkTimes(name: string, { iat, exp, nbf }: Times, now: number): void {
  const seconds = now / SECOND;
  if (iat > seconds + CLOCK_SKEW) throw new Unverified(`${name}'s iat is in the future. Is it in seconds?`);
  if (nbf !== undefined && nbf > seconds + CLOCK_SKEW) throw new Unverified(`${name}'s nbf is in the future.`);
  if (exp !== undefined && (exp <= seconds - CLOCK_SKEW || exp <= iat)) throw new Unverified(`${name} has expired.`);
}
