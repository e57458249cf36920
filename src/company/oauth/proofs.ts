import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Service } from "../settings/services.ts";
import { acceptedSchemes } from "../tokens/challenges.ts";
import { BadProof, verifyProof } from "../tokens/dpop.ts";
import { oauthError } from "./errors.ts";

/** The key that a request to the issuer proves, if it has a proof (RFC 9449 §5). */
export async function provedKey(exchange: Exchange): Promise<string | undefined> {
  try {
    return await verifyProof(exchange);
  } catch (error) {
    throw error instanceof BadProof
      ? new ProtocolError("dpop", 400, error.code, error.message, { headers: error.headers })
      : error;
  }
}

/** The key of a token request. Unless it `mayChange`, it is the one that the code or grant is `boundTo` (4.4). */
export async function keyForTokens(
  exchange: Exchange,
  boundTo: string | undefined,
  service: Service | undefined,
  mayChange = false,
): Promise<string | undefined> {
  const { settings } = exchange.company;
  const key = await provedKey(exchange);
  if (boundTo && key !== boundTo && !(key && mayChange) && settings.auth.dpop !== "off") {
    throw oauthError("dpop", "invalid_grant", "This needs a DPoP proof from the key that the sign-in began with.");
  }
  if (!key && !acceptedSchemes(settings, service).includes("Bearer")) {
    throw oauthError("dpop", "invalid_dpop_proof", "The DPoP header is missing, and this Company requires it.");
  }
  return key;
}
