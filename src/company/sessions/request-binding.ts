import { SECOND } from "../../protocol/time.ts";
import { normalizeTarget, parseUrl } from "../../protocol/urls.ts";
import { CLOCK_SKEW, checkTimes, type Jwt, type Times } from "../clients/jwt.ts";
import { Unverified } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";

/** 5.3 lets the Company choose. A JWT passes for this many seconds after its `iat`. */
export const ACCEPTANCE_WINDOW: number = 60 + CLOCK_SKEW;

interface Binding extends Times {
  htm: string;
  htu: string;
  ath?: string | undefined;
}

/** Checks that a JWT was made just now, for this request and this token (RFC 9449 §4.3). */
export function checkBinding(exchange: Exchange, { name, claims }: Jwt<Binding>, tokenHash: string | undefined): void {
  const { request, url, company } = exchange;
  if (claims.htm !== request.method) throw new Unverified(`${name}'s htm must be ${request.method}.`);

  const target = normalizeTarget(url);
  if (claims.htu !== target && targetOf(claims.htu) !== target) {
    throw new Unverified(`${name}'s htu must be ${target.slice(0, 300)}.`);
  }

  const now = company.clock();
  checkTimes(name, claims, now);
  if (claims.iat < now / SECOND - ACCEPTANCE_WINDOW) {
    throw new Unverified(`${name}'s iat is more than ${ACCEPTANCE_WINDOW} seconds ago.`);
  }

  if (claims.ath === tokenHash) return;
  throw new Unverified(
    tokenHash ? `${name}'s ath must be the hash of the access token.` : `${name} has an ath, but no access token came.`,
  );
}

function targetOf(htu: string): string | undefined {
  const url = parseUrl(htu);
  return url && !url.username && !url.password ? normalizeTarget(url) : undefined;
}
