import { base64url } from "jose";
import { z } from "zod";
import { randomId } from "../../protocol/ids.ts";
import { conform } from "../../protocol/schema.ts";
import { printable } from "../../protocol/text.ts";
import { unixSeconds } from "../../protocol/time.ts";
import type { AgentIdentity } from "../caller.ts";
import type { Context } from "../context.ts";
import { parseJsonBody, readBody } from "../http/body.ts";
import { ProtocolError, Unverified } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { json } from "../http/responses.ts";
import { type Client, describeDestination, isSafeRedirect } from "./metadata.ts";

/*
 * Dynamic registration (RFC 7591) for ordinary MCP clients. Anyone may register, so nothing is stored: a client's
 * metadata is its `client_id`, signed.
 */

const PREFIX = "app.";
const MAX_CLIENT_ID_LENGTH = 1500;

const registration = z.object({ redirect_uris: z.array(z.string()), client_name: z.string().catch("") });
type Registered = [nonce: string, name: string, ...redirectUris: string[]];

export function isRegistered(clientId: string): boolean {
  return clientId.startsWith(PREFIX);
}

export async function register(exchange: Exchange): Promise<Response> {
  const { limiter, keyring, network, clock } = exchange.company;
  const refuse = (code: string, description: string): ProtocolError =>
    new ProtocolError("client", 400, code, description);
  const body = await readBody(exchange, "client");
  await limiter.spend(["unverifiedRequests", "registration", exchange.source]);
  const asked = conform(registration, parseJsonBody(exchange, body, "client"), (problem) =>
    refuse("invalid_client_metadata", `${problem}.`),
  );

  // RFC 7591 §3.2.1 lets the answer differ from the request. Apps often list a scheme of their own beside these.
  const redirectUris = [...new Set(asked.redirect_uris)].filter((uri) => isSafeRedirect(uri, network.policy));
  if (redirectUris.length === 0) throw refuse("invalid_redirect_uri", "redirect_uris needs an HTTPS or loopback URL.");
  const name = printable(asked.client_name, 80).trim();
  const content = base64url.encode(JSON.stringify([randomId("app"), name, ...redirectUris] satisfies Registered));
  const clientId = `${PREFIX}${content}.${await keyring.sign("client", content)}`;
  if (clientId.length > MAX_CLIENT_ID_LENGTH) throw refuse("invalid_client_metadata", "redirect_uris is too long.");

  exchange.trace.ok("client", `Registered an MCP client that calls itself ${name || "nothing"}`);
  return json(
    {
      client_id: clientId,
      client_id_issued_at: unixSeconds(clock()),
      client_name: name || undefined,
      redirect_uris: redirectUris,
      token_endpoint_auth_method: "none",
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
    },
    201,
  );
}

export async function readRegistered(clientId: string, { keyring, store, clock }: Context): Promise<Client> {
  const [, content = "", signature = "", ...more] = clientId.split(".");
  const isKnown =
    clientId.length <= MAX_CLIENT_ID_LENGTH &&
    more.length === 0 &&
    // The secret that signed it may have been dropped since. A grant shows that it was checked before.
    ((await keyring.verify("client", content, signature)) || (await store.grants.hasGrant(clientId, clock())));
  if (!isKnown) {
    throw new Unverified("The client_id is unknown. Register again.");
  }
  return {
    identity: identityOfRegistered(clientId),
    jwksUri: undefined,
    redirectUris: unpack(clientId).slice(2),
    authMethod: "none",
  };
}

/** For a `client_id` that has been checked before, such as a grant's. */
export function identityOfRegistered(clientId: string): AgentIdentity {
  const [, name, ...redirectUris] = unpack(clientId);
  // All of them, since anyone can list a trusted site's URL beside their own.
  const domain = [...new Set(redirectUris.map(describeDestination))].join(" or ");
  return { clientId, domain, verified: false, name: name || domain, logoUrl: undefined };
}

function unpack(clientId: string): Registered {
  return JSON.parse(new TextDecoder().decode(base64url.decode(clientId.split(".")[1] ?? "")));
}
