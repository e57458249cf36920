import { sha256 } from "../../protocol/ids.ts";
import type { Incoming } from "../../protocol/messages.ts";
import { unixSeconds } from "../../protocol/time.ts";
import type { AccessToken } from "../../storage/company/grants.ts";
import { identityOf } from "../clients/identities.ts";
import { isAdmitted, verifying } from "../clients/verification.ts";
import { type Parameters, readForm } from "../http/body.ts";
import { Unverified } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { json } from "../http/responses.ts";
import type { Service } from "../settings/services.ts";

const INVALID_CLIENT = {
  step: "client",
  status: 401,
  code: "invalid_client",
  headers: { "www-authenticate": 'Basic realm="introspection"' },
} as const;

/** What an API is told of a live token. */
export interface Introspected extends Omit<AccessToken, "grant"> {
  clientId: string;
  clientName?: string;
  account: string | undefined;
  members?: object;
}

/** RFC 7662, for an API of the Company that is hosted elsewhere. It learns only of tokens that it may accept. */
export async function introspect(exchange: Exchange): Promise<Response> {
  const { settings } = exchange.company;
  const form = await readForm(exchange, "token");
  const service = await verifying(exchange, INVALID_CLIENT, () => findAsker(exchange, form));
  const hash = await sha256(form.required("token"));
  const draft = settings.editions.find(({ version }) => service.versions.includes(version))?.issuer;
  // Ordinary MCP clients have the core's tokens at the MCP server of any version.
  const takesCoreTokens = !draft || service.type === "mcp";
  const token =
    (await draft?.introspect(exchange, hash)) ?? (takesCoreTokens ? await findCoreToken(exchange, hash) : undefined);
  if (!token || token.resource !== service.resource) return json({ active: false });
  if (!(await isAdmitted(exchange, identityOf(token.clientId, token.clientName, true)))) return json({ active: false });
  return json({
    active: true,
    iss: settings.origin,
    aud: token.resource ?? settings.origin,
    sub: token.account,
    client_id: token.clientId,
    scope: token.scopes.join(" "),
    exp: unixSeconds(token.expiresAt),
    token_type: token.jkt ? "DPoP" : "Bearer",
    cnf: token.jkt && { jkt: token.jkt },
    ...token.members,
  });
}

async function findCoreToken({ company }: Exchange, hash: string): Promise<Introspected | undefined> {
  const token = await company.store.grants.findAccessToken(hash, company.clock());
  if (!token) return undefined;
  const { clientId, clientName, account } = token.grant;
  return { ...token, clientId, clientName, account };
}

/** The secret alone says which API asks, so any `client_id` will do. */
async function findAsker({ request, company }: Exchange, form: Parameters): Promise<Service> {
  const sent = await Promise.all([form.optional("client_secret") ?? [], basicSecrets(request)].flat().map(sha256));
  for (const service of company.settings.services) {
    // Hashes are compared, so the time that it takes says nothing of the secret.
    if (service.introspectionSecret && sent.includes(await sha256(service.introspectionSecret))) return service;
  }
  throw new Unverified("Send the API's introspectionSecret as the client secret.");
}

/** As it was sent, in Latin-1 or UTF-8, and form-decoded as RFC 6749 §2.3.1 asks, since clients differ. */
function basicSecrets(request: Incoming): string[] {
  const encoded = /^basic +([a-z0-9+/]+=*)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
  try {
    const latin1 = atob(encoded ?? "");
    const utf8 = new TextDecoder().decode(Uint8Array.from(latin1, (char) => char.charCodeAt(0)));
    return [...new Set([latin1, utf8])].flatMap((pair) => {
      const secret = pair.replace(/^[^:]*:/, "");
      const decoded = new URLSearchParams(`secret=${secret.replaceAll("&", "%26")}`).get("secret") ?? "";
      // A client that encodes nothing may have a colon in its secret, or in an ID that is a URL.
      return [secret, secret.replace(/^.*:/s, ""), decoded];
    });
  } catch {
    return [];
  }
}
