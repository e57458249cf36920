import { serializeChallenge } from "../../protocol/challenges.ts";
import type { Step } from "../../protocol/trace.ts";
import { resourceMetadataUrl } from "../../protocol/urls.ts";
import type { Caller } from "../caller.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Service } from "../settings/services.ts";
import type { Settings } from "../settings.ts";
import { type BadProof, DPOP_ALGORITHMS } from "./dpop.ts";

interface Challenged {
  step: Step;
  status: number;
  error?: string;
  scope?: string | undefined;
  description: string;
  headers?: Record<string, string>;
}

/** 7: ordinary MCP clients know no DPoP, so our issuer gives MCP servers Bearer tokens whatever else it demands. */
export function acceptedSchemes({ auth }: Settings, service: Service | undefined): ("Bearer" | "DPoP")[] {
  if (!auth.issuer || auth.dpop === "off" || (service?.type === "mcp" && !auth.external)) return ["Bearer"];
  return auth.dpop === "required" ? ["DPoP"] : ["Bearer", "DPoP"];
}

/** 7: access token errors go in `WWW-Authenticate`, with a challenge for each scheme. The body repeats them for people. */
export function challenge(
  exchange: Exchange,
  { step, status, error, scope, description, headers }: Challenged,
): ProtocolError {
  const { company, request, service, edition } = exchange;
  const { settings } = company;
  const resource_metadata = settings.auth.issuer && resourceMetadataUrl(service?.resource ?? settings.origin);
  const schemes = edition.callers ? [edition.callers.schemeAt(service)] : acceptedSchemes(settings, service);
  // RFC 9449 §7.2: the error goes with the scheme that was used.
  if (/^dpop /i.test(request.headers.get("authorization") ?? "")) schemes.reverse();
  const challenges = schemes.map((scheme, index) => {
    const algs = scheme === "DPoP" ? DPOP_ALGORITHMS.join(" ") : undefined;
    return serializeChallenge(scheme, { error: index === 0 ? error : undefined, scope, algs, resource_metadata });
  });
  return new ProtocolError(step, status, error, description, {
    headers: { ...headers, "www-authenticate": challenges.join(", ") },
  });
}

export function invalidToken(exchange: Exchange, description: string): ProtocolError {
  return challenge(exchange, { step: "token", status: 401, error: "invalid_token", description });
}

export function invalidProof(exchange: Exchange, { code, message, headers }: BadProof): ProtocolError {
  return challenge(exchange, { step: "dpop", status: 401, error: code, description: message, headers });
}

/** Names all the scopes that the request needs, not only the missing ones, since a new sign-in asks for all (4.7). */
export function scopesNeeded(exchange: Exchange, caller: Caller, scopes: readonly string[]): ProtocolError {
  const { callers } = exchange.edition;
  if (callers && caller.session) return callers.scopesNeeded(exchange, caller, scopes);
  // An ordinary MCP client asks for exactly what is named, and would lose what it has.
  const scope = [...new Set([...(caller.session ? [] : caller.scopes), ...scopes])].join(" ") || undefined;
  return challenge(
    exchange,
    caller.account === undefined
      ? { step: "scope", status: 401, scope, description: "This needs the User's account. Sign in first." }
      : { step: "scope", status: 403, scope, error: "insufficient_scope", description: `This needs ${scope}.` },
  );
}
