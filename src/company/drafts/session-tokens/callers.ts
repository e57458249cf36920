import { after } from "../../../protocol/time.ts";
import type { LiveSession, SessionToken } from "../../../storage/company/session-tokens.ts";
import type { SessionCaller } from "../../caller.ts";
import type { Client } from "../../clients/metadata.ts";
import { admit } from "../../clients/verification.ts";
import type { Context } from "../../context.ts";
import { Unverified } from "../../http/errors.ts";
import type { Exchange } from "../../http/exchange.ts";
import { userAllowances } from "../../rate-limits.ts";
import type { CallerFormat } from "../../sessions/format.ts";
import { presentedToken } from "../../tokens/access.ts";
import { challenge, invalidProof, invalidToken } from "../../tokens/challenges.ts";
import { BadProof, readProof } from "../../tokens/dpop.ts";
import { type Draft, isOf } from "./draft.ts";
import { nameNeeded } from "./scopes.ts";

/** 4.3: MCP authorization has no proofs, and our MCP servers do not say that they take any. */
export const schemeAt: CallerFormat["schemeAt"] = (service) => (service?.type === "mcp" ? "Bearer" : "DPoP");

export function callersOf(draft: Draft): CallerFormat {
  return {
    identify: async (exchange) => (await identifyHolder(draft, exchange)).caller,
    // 6: a request with no token gets 401 here too, which is also what starts an ordinary client's sign-in.
    isAgent: (presented) => !presented || isOf(draft, "sessionToken", presented.value),
    schemeAt,
    scopesNeeded(exchange, { account }, needed) {
      const scope = nameNeeded(exchange.company.settings.scopes, needed).join(" ") || undefined;
      const [error, description] =
        account === undefined
          ? ["sign_in_required", "This needs the User's account. Sign in first."]
          : ["insufficient_scope", `This needs ${scope}.`];
      return challenge(exchange, { step: "scope", status: 403, error, scope, description });
    },
  };
}

export interface Holder {
  caller: SessionCaller;
  client: Client;
  token: SessionToken;
}

/** 4.3 and 6, in one read of the token with its Session and sign-in, then the proof's `jti` with the count. */
export async function identifyHolder(draft: Draft, exchange: Exchange): Promise<Holder> {
  const { company, edition, request } = exchange;
  const { token, client } = await verifyHolder(draft, exchange).catch((error) => refuse(exchange, error));
  const { session, account, scopes } = token;
  await keepAlive(company, session);

  exchange.grantId = token.grantId;
  exchange.extensions = edition.extensionsOf(request, client);
  exchange.trace = exchange.trace.about({ clientId: session.clientId, sessionId: session.id });
  exchange.trace.ok("session", `Accepted a Session Token, signed ${account === undefined ? "out" : "in"}`, { scopes });
  const operator = await company.operators?.verify(exchange);
  return { client, token, caller: { ...callerIn(session, client), account, scopes, operator } };
}

/** Signed out. */
export function callerIn({ id, userId }: LiveSession, { identity }: Client): SessionCaller {
  return { agent: identity, session: { id, userId, agentId: undefined }, account: undefined, scopes: [] };
}

async function verifyHolder(draft: Draft, exchange: Exchange): Promise<Omit<Holder, "caller">> {
  const { company, service, source } = exchange;
  const scheme = schemeAt(service);
  const presented = await presentedToken(exchange);
  if (!presented) throw new Unverified(`Send a Session Token in Authorization, with the scheme ${scheme}.`);
  if (!isOf(draft, "sessionToken", presented.value))
    throw new Unverified(`This is no Session Token of ${draft.version}.`);
  const token = await company.store.sessionTokens.findToken(presented.hash, company.clock());
  if (!token) throw new Unverified("The Session Token is unknown or has expired, or its Session has ended.");
  if (token.resource !== service?.resource) throw new Unverified("The Session Token was not issued for this service.");
  if (presented.isDpop !== (scheme === "DPoP")) throw new Unverified(`This service takes only the scheme ${scheme}.`);

  const { clientId, userId } = token.session;
  const allowances = userAllowances(clientId, userId);
  company.limiter.check(...allowances);
  const proof = presented.isDpop ? await readProof(exchange, presented.hash) : undefined;
  if (presented.isDpop && !proof) throw new BadProof("The DPoP header is missing.");
  if (proof && proof.thumbprint !== token.jkt) {
    throw new BadProof("The Session Token is bound to another key than the proof's.");
  }
  const client = await company.clients.find(clientId, source);
  await admit(exchange, client.identity);
  await (proof ? proof.spend(allowances) : company.limiter.spend(...allowances));
  return { token, client };
}

/** A failure counts against the address, never against the User whose token it copied. A nonce is no failure. */
async function refuse(exchange: Exchange, error: unknown): Promise<never> {
  if (!(error instanceof Unverified || error instanceof BadProof)) throw error;
  const refusal = error instanceof BadProof ? invalidProof(exchange, error) : invalidToken(exchange, error.message);
  if (refusal.code !== "use_dpop_nonce") {
    await exchange.company.limiter.spend(["unverifiedRequests", "failure", exchange.source]);
  }
  throw refusal;
}

/** Each new token prolongs the Session, so a request has to only where Sessions are short. */
async function keepAlive({ store, settings, clock }: Context, { id, expiresAt }: LiveSession): Promise<void> {
  const [now, lifetime] = [clock(), settings.lifetimes.session];
  if (expiresAt < after(now, lifetime / 2)) await store.sessionTokens.prolongSession(id, now, after(now, lifetime));
}
