import { parseScopes } from "../../protocol/scopes.ts";
import { printable } from "../../protocol/text.ts";
import type { Step } from "../../protocol/trace.ts";
import { isSameRedirect, parseUrl } from "../../protocol/urls.ts";
import type { Client } from "../clients/metadata.ts";
import { admit, verifying } from "../clients/verification.ts";
import type { Parameters } from "../http/body.ts";
import { invalidRequest } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { redirect } from "../http/responses.ts";
import type { Admission } from "../options.ts";
import type { Settings } from "../settings.ts";
import { checkMaySignIn, oauthError } from "./errors.ts";
import { checkResources } from "./resources.ts";

const MAX_STATE_LENGTH = 2048;

/** A client and a redirect URI that it lists. Until both are known, no error may be sent there (RFC 6749 §4.1.2.1). */
export interface Recipient {
  client: Client;
  admission: Admission;
  redirectUri: string;
  state: string | undefined;
}

export interface AuthorizationRequest extends Recipient {
  scopes: string[];
  codeChallenge: string;
}

export async function readRecipient(exchange: Exchange, parameters: Parameters): Promise<Recipient> {
  const clientId = parameters.required("client_id");
  const redirectUri = parameters.required("redirect_uri");
  const { client, admission } = await verifying(
    exchange,
    { step: "client", status: 400, code: "invalid_client" },
    async () => {
      const client = await exchange.company.clients.find(clientId, exchange.source);
      return { client, admission: await admit(exchange, client) };
    },
  );
  if (!parseUrl(redirectUri) || !client.redirectUris.some((listed) => isSameRedirect(listed, redirectUri))) {
    const rule = "exactly as the Agent's metadata lists it, and be HTTPS on the Agent's own domain or loopback";
    throw invalidRequest("sign_in", `redirect_uri must be ${rule}.`);
  }
  const [state] = parameters.all("state");
  if (state && state.length > MAX_STATE_LENGTH) {
    throw invalidRequest("sign_in", `state is longer than ${MAX_STATE_LENGTH} characters.`);
  }
  return { client, admission, redirectUri, state };
}

/** 4.2. `prompt` needs no reading, since the consent page is always shown. */
export function readAuthorizationRequest(
  settings: Settings,
  recipient: Recipient,
  parameters: Parameters,
): AuthorizationRequest {
  checkMaySignIn(recipient.admission, "sign_in");
  // Its code could never be redeemed, so the customer is not asked for one.
  if (recipient.client.authMethod !== "private_key_jwt") {
    throw oauthError("sign_in", "unauthorized_client", "token_endpoint_auth_method must be private_key_jwt.");
  }
  if (parameters.required("response_type") !== "code") {
    throw oauthError("sign_in", "unsupported_response_type", "response_type must be code.");
  }
  if ((parameters.optional("response_mode") ?? "query") !== "query") {
    throw invalidRequest("sign_in", "response_mode must be query.");
  }
  const codeChallenge = parameters.required("code_challenge");
  if (parameters.optional("code_challenge_method") !== "S256" || !/^[\w-]{43}$/.test(codeChallenge)) {
    throw invalidRequest("sign_in", "code_challenge must be a SHA-256 hash, with code_challenge_method S256.");
  }
  const scopes = readRequestedScopes(settings, parameters, "sign_in");
  checkResources(settings, parameters, "sign_in");
  return { ...recipient, state: parameters.optional("state"), scopes, codeChallenge };
}

/** 4.7. */
export function readRequestedScopes(settings: Settings, parameters: Parameters, step: Step): string[] {
  const scopes = parseScopes(parameters.optional("scope"));
  if (scopes.length === 0) throw oauthError(step, "invalid_scope", "scope is missing.");
  const unknown = scopes.find((scope) => !settings.scopes.has(scope));
  if (unknown) throw oauthError(step, "invalid_scope", `There is no scope ${printable(unknown, 60)}.`);
  return scopes;
}

/** Sends the browser back. Errors carry `iss` too (RFC 9207), and the URI's own query stays as it was written. */
export function returnTo(
  settings: Settings,
  { redirectUri, state }: Recipient,
  answer: Record<string, string>,
): Response {
  const query = new URLSearchParams({ ...answer, ...(state && { state }), iss: settings.origin });
  return redirect(`${redirectUri}${redirectUri.includes("?") ? "&" : "?"}${query}`);
}
