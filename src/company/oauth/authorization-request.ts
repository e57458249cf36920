import { isSameRedirect, parseUrl } from "../../protocol/urls.ts";
import type { AgentIdentity } from "../caller.ts";
import { findClient } from "../clients/identities.ts";
import { type Client, describeDestination } from "../clients/metadata.ts";
import { isRegistered } from "../clients/registration.ts";
import { admit, verifying } from "../clients/verification.ts";
import type { Parameters } from "../http/body.ts";
import { invalidRequest } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { redirect } from "../http/responses.ts";
import type { Settings } from "../settings.ts";
import { oauthError } from "./errors.ts";
import { readResources } from "./resources.ts";
import { checkMaySignIn, readRequestedScopes } from "./sign-in-rules.ts";

const MAX_STATE_LENGTH = 2048;
const SHA_256 = /^[\w-]{43}$/;

/** A client and a redirect URI that it lists. Until both are known, no error may be sent there (RFC 6749 §4.1.2.1). */
export interface Recipient {
  client: Client;
  /** Who the customer is told is asking. */
  agent: AgentIdentity;
  redirectUri: string;
  state: string | undefined;
}

export interface AuthorizationRequest extends Recipient {
  scopes: string[];
  resources: string[] | undefined;
  codeChallenge: string;
  /** RFC 9449 §10. */
  jkt: string | undefined;
}

/** A client that only names itself, as in a browser's request. */
export function findNamedClient(exchange: Exchange, clientId: string): Promise<Client> {
  return verifying(exchange, { step: "client", status: 400, code: "invalid_client" }, async () => {
    const client = await findClient(exchange, clientId);
    await admit(exchange, client.identity);
    return client;
  });
}

export async function readRecipient(exchange: Exchange, parameters: Parameters): Promise<Recipient> {
  const clientId = parameters.required("client_id");
  const redirectUri = parameters.required("redirect_uri");
  const client = await findNamedClient(exchange, clientId);
  if (!parseUrl(redirectUri) || !client.redirectUris.some((listed) => isSameRedirect(listed, redirectUri))) {
    const rule = "exactly as the Agent's metadata lists it, and be HTTPS on the Agent's own domain or loopback";
    throw invalidRequest("sign_in", `redirect_uri must be ${rule}.`);
  }
  const [state] = parameters.all("state");
  if (state && state.length > MAX_STATE_LENGTH) {
    throw invalidRequest("sign_in", `state is longer than ${MAX_STATE_LENGTH} characters.`);
  }
  // A registered client can list any site's URL first. Only the one in use says who will get the code.
  const agent = isRegistered(clientId)
    ? { ...client.identity, domain: describeDestination(redirectUri) }
    : client.identity;
  return { client, agent, redirectUri, state };
}

/** 4.2. `prompt` needs no reading, since the consent page is always shown. */
export async function readAuthorizationRequest(
  exchange: Exchange,
  recipient: Recipient,
  parameters: Parameters,
): Promise<AuthorizationRequest> {
  const { settings } = exchange.company;
  await checkMaySignIn(exchange, recipient.client, "direct");
  const resources = readResources(settings, recipient.client, parameters, "sign_in");
  if (parameters.required("response_type") !== "code") {
    throw oauthError("sign_in", "unsupported_response_type", "response_type must be code.");
  }
  if ((parameters.optional("response_mode") ?? "query") !== "query")
    throw invalidRequest("sign_in", "response_mode must be query.");
  const codeChallenge = parameters.required("code_challenge");
  if (parameters.optional("code_challenge_method") !== "S256" || !SHA_256.test(codeChallenge)) {
    throw invalidRequest("sign_in", "code_challenge must be a SHA-256 hash, with code_challenge_method S256.");
  }
  const jkt = parameters.optional("dpop_jkt");
  if (jkt && !SHA_256.test(jkt)) throw invalidRequest("sign_in", "dpop_jkt must be a SHA-256 thumbprint.");
  const scopes = readRequestedScopes(settings, parameters, "direct");
  return { ...recipient, state: parameters.optional("state"), scopes, resources, codeChallenge, jkt };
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
