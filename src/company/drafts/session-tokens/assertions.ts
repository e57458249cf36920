import { decodeJwt } from "jose";
import { z } from "zod";
import { ASSERTION_ALGORITHMS, opaqueId } from "../../../protocol/session-jwt.ts";
import { CLOCK_SKEW, checkTimes, type Jwt, type JwtFormat, readJwt } from "../../clients/jwt.ts";
import { spendJti } from "../../clients/verification.ts";
import { Unverified } from "../../http/errors.ts";
import type { Exchange } from "../../http/exchange.ts";

export interface UserClaims {
  iss: string;
  sub: string;
  aud: string;
  iat: number;
  exp: number;
  nbf?: number | undefined;
  jti: string;
}

/** 4.2 and 5. */
export const userClaims: z.ZodType<UserClaims> = z.object({
  iss: z.string(),
  sub: opaqueId,
  aud: z.string(),
  iat: z.number(),
  exp: z.number(),
  nbf: z.number().optional(),
  jti: z.string().min(1),
});

interface AssertionFormat<Claims> extends Omit<JwtFormat<Claims>, "algorithms"> {
  audience: string;
  maxSeconds: number;
}

/** The checks of a Session or browser assertion that need no key. */
export function readAssertion<Claims extends UserClaims>(
  { company: { settings, clock } }: Exchange,
  compact: string | undefined,
  format: AssertionFormat<Claims>,
): Jwt<Claims> {
  const { name, audience, maxSeconds } = format;
  if (!compact) throw new Unverified(`${name} is missing.`);
  const jwt = readJwt(compact, { ...format, algorithms: ASSERTION_ALGORITHMS }, settings.limits.jwtBytes);
  const { aud, iat, exp } = jwt.claims;
  if (aud !== audience) throw new Unverified(`${name}'s aud must be ${audience}.`);
  checkTimes(name, jwt.claims, clock());
  if (exp - iat > maxSeconds) throw new Unverified(`${name}'s exp is over ${maxSeconds} seconds after its iat.`);
  return jwt;
}

export function spendAssertion(exchange: Exchange, jwt: Jwt<UserClaims>): Promise<void> {
  return spendJti(exchange, jwt.claims.iss, jwt, jwt.claims.exp + CLOCK_SKEW);
}

/** Unverified. */
export function audienceOf({ company }: Exchange, compact = ""): unknown {
  try {
    return compact.length > company.settings.limits.jwtBytes ? undefined : decodeJwt(compact).aud;
  } catch {
    return undefined;
  }
}
