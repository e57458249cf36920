import { serializeChallenge } from "../../protocol/challenges.ts";
import type { Step } from "../../protocol/trace.ts";
import { resourceMetadataUrl } from "../../protocol/urls.ts";
import type { Caller } from "../caller.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";

interface Refusal {
  step: Step;
  status: number;
  error?: string;
  scope?: string | undefined;
  description: string;
}

/** 7: access token errors go in `WWW-Authenticate`. The body repeats them for people. */
function challenge({ company }: Exchange, { step, status, error, scope, description }: Refusal): ProtocolError {
  const { origin, signIn } = company.settings;
  const resource_metadata = signIn && resourceMetadataUrl(origin);
  const headers = { "www-authenticate": serializeChallenge("Bearer", { error, scope, resource_metadata }) };
  return new ProtocolError(step, status, error, description, { headers });
}

export function invalidToken(exchange: Exchange): ProtocolError {
  const description = "The access token is unknown, expired or revoked.";
  return challenge(exchange, { step: "token", status: 401, error: "invalid_token", description });
}

/** Names all the scopes that the request needs, not only the missing ones, since a new sign-in asks for all (4.7). */
export function scopesNeeded(exchange: Exchange, caller: Caller, scopes: readonly string[]): ProtocolError {
  const scope = scopes.join(" ") || undefined;
  return challenge(
    exchange,
    caller.account === undefined
      ? { step: "scope", status: 401, scope, description: "This needs the User's account. Sign in first." }
      : { step: "scope", status: 403, scope, error: "insufficient_scope", description: `This needs ${scope}.` },
  );
}
