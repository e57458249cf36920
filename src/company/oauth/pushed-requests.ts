import { randomSecret } from "../../protocol/ids.ts";
import { after } from "../../protocol/time.ts";
import { Parameters, readForm } from "../http/body.ts";
import { invalidRequest } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { json } from "../http/responses.ts";
import { authenticateClient } from "./authenticate.ts";
import { type AuthorizationRequest, readAuthorizationRequest, readRecipient } from "./authorization-request.ts";
import { oauthError } from "./errors.ts";
import { provedKey } from "./proofs.ts";
import { hashOf } from "./tokens.ts";

const REQUEST_URI = "urn:ietf:params:oauth:request_uri:";

/** RFC 9126 §2. */
export async function pushRequest(exchange: Exchange): Promise<Response> {
  const { store, settings, clock, limiter } = exchange.company;
  const form = await readForm(exchange, "sign_in");
  const client = await authenticateClient(exchange, form);
  if (form.optional("request_uri")) throw invalidRequest("sign_in", "A pushed request cannot have a request_uri.");
  const request = await readAuthorizationRequest(exchange, await readRecipient(exchange, form), form);
  const proved = await provedKey(exchange);
  if (proved && request.jkt && proved !== request.jkt)
    throw oauthError("dpop", "invalid_dpop_proof", "The proof's key is not that of dpop_jkt.");

  await limiter.spend(["newSignIns", exchange.source]);
  const request_uri = REQUEST_URI + randomSecret("par");
  const query = toQuery({ ...request, jkt: proved ?? request.jkt });
  const { code: seconds } = settings.lifetimes;
  await store.signIns.openSignIn(
    await hashOf("request", request_uri),
    client.identity.clientId,
    { query },
    after(clock(), seconds),
  );
  exchange.trace.ok("sign_in", "Took a pushed authorization request", { scopes: request.scopes });
  return json({ request_uri, expires_in: Math.ceil(seconds) }, 201);
}

/** Only what was checked is kept: not the assertion, and nothing that we do not know. */
function toQuery({
  client,
  redirectUri,
  state,
  scopes,
  resources = [],
  codeChallenge,
  jkt,
}: AuthorizationRequest): string {
  return new URLSearchParams([
    ...Object.entries({ response_type: "code", client_id: client.identity.clientId, redirect_uri: redirectUri }),
    ...Object.entries({ state: state ?? "", scope: scopes.join(" "), dpop_jkt: jkt ?? "" }),
    ...Object.entries({ code_challenge: codeChallenge, code_challenge_method: "S256" }),
    ...resources.map((resource) => ["resource", resource]),
  ]).toString();
}

/** The parameters that an authorization URL stands for. With a `request_uri`, all others in the URL are ignored. */
export async function resolveRequest(
  { company }: Exchange,
  query: string,
): Promise<{ parameters: Parameters; pushed?: string }> {
  const { store, settings, clock } = company;
  const parameters = new Parameters(query, "sign_in");
  const uri = parameters.optional("request_uri");
  if (!uri) return { parameters };

  const now = clock();
  const found = await store.signIns.findSignIn<{ query: string }>("hash", await hashOf("request", uri));
  if (found?.state !== "pending" || found.expiresAt <= now || found.clientId !== parameters.required("client_id")) {
    throw oauthError("sign_in", "invalid_request_uri", "This sign-in link is unknown, has expired or has been used.");
  }
  await store.signIns.extendOnce(found.hash, now, after(now, settings.lifetimes.signIn));
  return { parameters: new Parameters(found.content.query, "sign_in"), pushed: found.hash };
}
