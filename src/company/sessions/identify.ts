import { after } from "../../protocol/time.ts";
import { isCompatible, VERSION_HEADER } from "../../protocol/versions.ts";
import type { SessionEntry, SessionVisit } from "../../storage/company/sessions.ts";
import type { SessionCaller } from "../caller.ts";
import { admit, spendJti, verifying } from "../clients/verification.ts";
import { ProtocolError, Unverified } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Allowance } from "../rate-limits.ts";
import { userAllowances } from "../rate-limits.ts";
import { type Access, findAccess, objectionTo, presentedToken } from "../tokens/access.ts";
import { ACCEPTANCE_WINDOW } from "./request-binding.ts";
import { type VerifiedSessionJwt, verifySessionJwt } from "./session-jwt.ts";

const INVALID_SESSION = { step: "session", status: 400, code: "invalid_session" } as const;
/**
 * The part of its lifetime that a Session may lose, so that not every request has to prolong it. 5.5 leaves the length
 * to the Company, whose idle limit is an upper bound: an early end only makes the Agent start another Session.
 */
const SLACK = 1 / 1000;

/** Checks version, Session and token, in that order. Scopes are left to whoever knows what the request needs. */
export async function identifyCaller(exchange: Exchange): Promise<SessionCaller> {
  if (exchange.edition.callers) return exchange.edition.callers.identify(exchange);
  checkVersion(exchange);
  const presented = await presentedToken(exchange);
  return verifying(exchange, INVALID_SESSION, async () => {
    const verified = await verifySessionJwt(exchange, presented?.hash);
    await admit(exchange, verified.client.identity);
    await countRequest(exchange, verified);

    // 5.3, step 3.
    const access = presented && (await findAccess(exchange, presented));
    if (access && access.clientId !== verified.jwt.claims.iss)
      throw new Unverified("The access token is another Agent's.");
    const objection = presented && (await objectionTo(exchange, presented, access));
    // An ended Session is told before a bad token, and a bad token binds the Session to no account.
    const caller = await enterSession(exchange, verified, objection ? undefined : access);
    if (objection) throw objection;
    exchange.grantId = access?.grantId;
    exchange.extensions = exchange.edition.extensionsOf(exchange.request, verified.client);
    return { ...caller, operator: await exchange.company.operators?.verify(exchange) };
  });
}

/** 3.4. */
function checkVersion({ request, edition: { version, isNamedInHeader } }: Exchange): void {
  if (!isNamedInHeader || isCompatible(request.headers.get(VERSION_HEADER) ?? "", version)) return;
  const description = `Send ${VERSION_HEADER} with a version compatible with ${version}.`;
  throw new ProtocolError("version", 400, "version_unsupported", description);
}

function countRequest(exchange: Exchange, { jwt }: VerifiedSessionJwt): Promise<void> {
  const { iss, sub, iat } = jwt.claims;
  exchange.trace = exchange.trace.about({ clientId: iss });
  return spendJti(exchange, iss, jwt, iat + ACCEPTANCE_WINDOW, userAllowances(iss, sub));
}

/**
 * Anyone can make up Agents and User IDs, and each Session is stored for days. A start is counted afterwards, so that a
 * Session which goes on costs nothing more, and is served even when the allowance is used up.
 */
async function enterCounted(
  { company: { store, limiter }, source }: Exchange,
  visit: SessionVisit,
  now: number,
  expiresAt: number,
): Promise<SessionEntry> {
  const starts: Allowance =
    visit.account === undefined ? ["newSessions", source] : ["newSessions", "account", visit.account];
  if (limiter.isExhausted(starts) && !(await store.sessions.knowsSession(visit))) limiter.check(starts);
  const entry = await store.sessions.enterSession(visit, now, expiresAt, Math.floor((expiresAt - now) * SLACK));
  if (entry.status === "started") await limiter.spend(starts);
  return entry;
}

/** 5.3, step 4. */
async function enterSession(
  exchange: Exchange,
  verified: VerifiedSessionJwt,
  access: Access | undefined,
): Promise<SessionCaller> {
  const { settings, clock } = exchange.company;
  const { iss: clientId, sub: userId, agent_id: agentId } = verified.jwt.claims;
  const { account, scopes = [] } = access ?? {};
  const now = clock();
  const expiresAt = after(now, settings.lifetimes.session);
  const named = exchange.edition.sessionOf(verified.jwt.claims);
  // 3.4: a Session keeps its version, so the same sid is another Session in each.
  const sid = `${exchange.edition.directory} ${named.sid}`;
  const entry = await enterCounted(exchange, { ...named, clientId, sid, account }, now, expiresAt);
  switch (entry.status) {
    case "ended":
      throw new ProtocolError("session", 400, "session_ended", "This Session has ended. Start one with a new sid.");
    case "other_account":
      throw new ProtocolError("session", 400, "session_ended", "This Session used another account. Start a new one.");
    case "other_agent":
      throw new Unverified("The Session JWT's sub or agent_id is not the one that this Session began with.");
  }
  exchange.trace = exchange.trace.about({ sessionId: entry.id });
  exchange.trace.ok("session", `Session ${entry.status}, signed ${access ? "in" : "out"}`, { scopes });
  return {
    agent: { ...verified.client.identity, verified: true },
    session: { id: entry.id, userId, agentId },
    account,
    scopes,
  };
}
