import { FAILURE_FRESHNESS } from "../../net/cache.ts";
import { sha256 } from "../../protocol/ids.ts";
import { SECOND } from "../../protocol/time.ts";
import type { Step } from "../../protocol/trace.ts";
import type { AgentIdentity } from "../caller.ts";
import { ProtocolError, Unverifiable, Unverified } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Allowance } from "../rate-limits.ts";
import type { Jwt } from "./jwt.ts";

/** How an endpoint reports a caller whose identity does not check out. */
export interface Failure {
  step: Step;
  status: number;
  code: string;
  headers?: Record<string, string>;
  /** Whether an outage at the caller's server gets 503, and not the refusal on which a client gives up. */
  tellsOutage?: boolean;
}

/** Runs checks of the caller's identity. A failure counts against the caller's address, never against whom it names. */
export async function verifying<Result>(
  exchange: Exchange,
  { step, status, code, headers, tellsOutage }: Failure,
  checks: () => Promise<Result>,
): Promise<Result> {
  try {
    return await checks();
  } catch (error) {
    if (!(error instanceof Unverified)) throw error;
    await exchange.company.limiter.spend(["unverifiedRequests", "failure", exchange.source]);
    if (tellsOutage && error instanceof Unverifiable) {
      const extras = { headers: { "retry-after": String(FAILURE_FRESHNESS / SECOND) }, cause: error.cause };
      throw new ProtocolError(step, 503, "temporarily_unavailable", error.message, extras);
    }
    throw new ProtocolError(step, status, code, error.message, { headers, cause: error.cause });
  }
}

/** 4.1: the Company decides which Agents it accepts. */
export async function admit(exchange: Exchange, agent: AgentIdentity): Promise<void> {
  if (!(await isAdmitted(exchange, agent))) throw new Unverified("The Company does not accept this Agent.");
}

/** Any answer but these two refuses, such as the `undefined` of a forgotten `return`. */
export async function isAdmitted({ company }: Pick<Exchange, "company">, agent: AgentIdentity): Promise<boolean> {
  if (await company.blocklist.has(agent)) return false;
  const admission = await company.settings.admit(agent);
  return admission === "accept" || admission === "signed_out";
}

/**
 * Refuses a JWT that any replica has seen. `passesUntil` is the last Unix second at which its other checks pass. Only
 * a new one counts against `allowances`, so that a copy cannot use them up.
 */
export async function spendJti(
  { company }: Exchange,
  holder: string,
  { name, claims }: Jwt<{ jti: string }>,
  passesUntil: number,
  allowances?: readonly Allowance[],
): Promise<void> {
  const key = await sha256(JSON.stringify([name, holder, claims.jti]));
  const expiresAt = Math.ceil(passesUntil) * SECOND;
  const isNew = await (allowances
    ? company.limiter.spendOnce({ key, expiresAt }, allowances)
    : company.store.traffic.useOnce(key, expiresAt));
  if (!isNew) throw new Unverified(`${name}'s jti was used before. Sign a new one for each request.`);
  // Its times were checked before anything that may be slow, such as `admit`. An earlier record may be swept by now.
  if (company.clock() > expiresAt) throw new Unverified(`${name} expired while it was being checked.`);
}
