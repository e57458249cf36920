import { parseUrl } from "../../protocol/urls.ts";
import type { AgentIdentity } from "../caller.ts";
import { Unverified } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Client } from "./metadata.ts";
import { identityOfRegistered, isRegistered, readRegistered } from "./registration.ts";

/** Any client of our issuer: a Personal Agent, or an ordinary MCP client if those are served. */
export function findClient({ company, source }: Exchange, clientId: string): Promise<Client> {
  if (!isRegistered(clientId)) return company.clients.find(clientId, source);
  if (!company.settings.servesMcpClients) throw new Unverified("Only Personal Agents are served here.");
  return readRegistered(clientId, company);
}

/** Whom a stored grant or a token was issued to, without a fetch. Nothing in this request has proved it. */
export function identityOf(clientId: string, name: string | undefined, isOurs: boolean): AgentIdentity {
  if (isOurs && isRegistered(clientId)) return identityOfRegistered(clientId);
  const domain = parseUrl(clientId)?.host || clientId;
  return { clientId, domain, verified: false, name: name ?? domain, logoUrl: undefined };
}
