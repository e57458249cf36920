import { sha256 } from "../../protocol/ids.ts";
import { after } from "../../protocol/time.ts";
import { isCompatible, VERSION, VERSION_HEADER } from "../../protocol/versions.ts";
import type { AccessToken } from "../../storage/company/grants.ts";
import type { Caller } from "../caller.ts";
import { admit, spendJti, verifying } from "../clients/verification.ts";
import { ProtocolError, Unverified } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Allowance } from "../rate-limits.ts";
import { invalidToken } from "./challenges.ts";
import { ACCEPTANCE_WINDOW } from "./request-binding.ts";
import { type VerifiedSessionJwt, verifySessionJwt } from "./session-jwt.ts";

const INVALID_SESSION = { step: "session", status: 400, code: "invalid_session" } as const;

/** Checks version, Session and token, in that order. Scopes are left to whoever knows what the request needs. */
export async function identifyCaller(exchange: Exchange): Promise<Caller> {
  checkVersion(exchange);
  const [, scheme, presented = ""] =
    /^(bearer|dpop)(?: +(.*))?$/i.exec(exchange.request.headers.get("authorization") ?? "") ?? [];
  const tokenHash = scheme && (await sha256(presented));

  const caller = await verifying(exchange, INVALID_SESSION, async () => {
    const verified = await verifySessionJwt(exchange, tokenHash);
    await admit(exchange, verified.client);
    await countRequest(exchange, verified);
    const isBearer = tokenHash && scheme?.toLowerCase() === "bearer";
    return enterSession(exchange, verified, isBearer ? await findToken(exchange, verified, tokenHash) : undefined);
  });
  if (scheme && caller.account === undefined) throw invalidToken(exchange);
  return caller;
}

/** 3.4. */
function checkVersion({ request }: Exchange): void {
  if (isCompatible(request.headers.get(VERSION_HEADER) ?? "", VERSION)) return;
  const description = `Send ${VERSION_HEADER} with a version compatible with ${VERSION}.`;
  throw new ProtocolError("version", 400, "version_unsupported", description);
}

/** A replay is refused before it counts, so that a copied JWT cannot use up its User's allowance. */
async function countRequest(exchange: Exchange, { jwt }: VerifiedSessionJwt): Promise<void> {
  const { iss, sub, iat } = jwt.claims;
  const { limiter } = exchange.company;
  exchange.trace = exchange.trace.about({ clientId: iss });
  const allowances: Allowance[] = [
    ["requestsPerUser", iss, sub],
    ["requestsPerClient", iss],
  ];
  limiter.check(...allowances);
  await spendJti(exchange, iss, jwt, iat + ACCEPTANCE_WINDOW);
  await limiter.spend(...allowances);
}

/** 5.3, step 3. */
async function findToken(
  { company }: Exchange,
  { jwt }: VerifiedSessionJwt,
  hash: string,
): Promise<AccessToken | undefined> {
  const token = await company.store.grants.findAccessToken(hash, company.clock());
  if (token && token.grant.clientId !== jwt.claims.iss) throw new Unverified("The access token is another Agent's.");
  return token;
}

/** 5.3, step 4. */
async function enterSession(
  exchange: Exchange,
  verified: VerifiedSessionJwt,
  token: AccessToken | undefined,
): Promise<Caller> {
  const { store, settings, clock } = exchange.company;
  const { iss: clientId, sub: userId, sid, agent_id: agentId } = verified.jwt.claims;
  const account = token?.grant.account;
  const now = clock();
  const expiresAt = after(now, settings.lifetimes.session);
  const entry = await store.sessions.enterSession({ clientId, userId, sid, agentId, account }, now, expiresAt);
  switch (entry.status) {
    case "ended":
      throw new ProtocolError("session", 400, "session_ended", "This Session has ended. Start one with a new sid.");
    case "other_account":
      throw new ProtocolError("session", 400, "session_ended", "This Session used another account. Start a new one.");
    case "other_agent":
      throw new Unverified("The Session JWT's agent_id is not the one that this Session began with.");
  }
  const scopes = token?.scopes ?? [];
  exchange.trace = exchange.trace.about({ sessionId: entry.id });
  exchange.trace.ok("session", `Session ${entry.status}, signed ${token ? "in" : "out"}`, { scopes });
  return { agent: verified.client.identity, session: { id: entry.id, userId, agentId }, account, scopes };
}
