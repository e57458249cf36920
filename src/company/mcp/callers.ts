import { SESSION_HEADER } from "../../protocol/session-jwt.ts";
import type { Caller } from "../caller.ts";
import { identityOf } from "../clients/identities.ts";
import { isAdmitted } from "../clients/verification.ts";
import type { Exchange } from "../http/exchange.ts";
import { identifyCaller } from "../sessions/identify.ts";
import { findAccess, objectionTo, presentedToken } from "../tokens/access.ts";
import { invalidToken } from "../tokens/challenges.ts";

/** 7: a Personal Agent in its Session, or an ordinary MCP client, which has none and is known only by its token. */
export async function identifyMcpCaller(exchange: Exchange): Promise<Caller> {
  const { request, source, company } = exchange;
  const { settings, limiter } = company;
  const presented = await presentedToken(exchange);
  const isAgent = exchange.edition.callers?.isAgent(presented) ?? request.headers.has(SESSION_HEADER);
  if (isAgent || !settings.servesMcpClients) return identifyCaller(exchange);

  if (!presented) {
    await limiter.spend(["unverifiedRequests", "mcp", source]);
    return { agent: undefined, session: undefined, account: undefined, scopes: [] };
  }
  // An external issuer may be asked about each token, so guesses must not be free.
  if (company.externalTokens) limiter.check(["unverifiedRequests", "mcp token", source]);
  const access = await findAccess(exchange, presented);
  const objection = await objectionTo(exchange, presented, access);
  if (objection || !access) {
    await limiter.spend(["unverifiedRequests", "mcp token", source]);
    throw objection;
  }

  const { clientId, account, scopes, grantId } = access;
  const agent = identityOf(clientId, access.clientName, !!grantId);
  if (!(await isAdmitted(exchange, agent))) throw invalidToken(exchange, "The Company does not accept this client.");
  await limiter.spend(["requestsPerUser", "mcp", account], ["requestsPerClient", clientId]);
  exchange.grantId = grantId;
  exchange.trace = exchange.trace.about({ clientId });
  exchange.trace.ok("token", "Accepted the token of an MCP client without a Session", { scopes });
  return { agent, session: undefined, account, scopes };
}
