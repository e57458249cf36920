import { ID_PATTERN, randomId, randomSecret, sha256 } from "../../../protocol/ids.ts";
import { after, SECOND } from "../../../protocol/time.ts";
import type { Grant } from "../../../storage/company/grants.ts";
import type { IssuedSession, LiveSession } from "../../../storage/company/session-tokens.ts";
import type { Context } from "../../context.ts";
import type { ProtocolError } from "../../http/errors.ts";
import type { Exchange } from "../../http/exchange.ts";
import { oauthError } from "../../oauth/errors.ts";
import type { TokenResponse } from "../../oauth/tokens.ts";
import { type Draft, isOf, prefixOf } from "./draft.ts";
import { nameHeld } from "./scopes.ts";

/** Where a Session Token works, and with which key. It has no key at an MCP server. */
export interface Binding {
  resource: string | undefined;
  jkt: string | undefined;
}

/** 4.2. */
interface SessionTokenResponse extends TokenResponse {
  session_id: string;
  signed_in: boolean;
}

/** One answer for every cause, so that it tells nothing of another's Session. */
export function invalidSession(): ProtocolError {
  const description = "The Session has ended, or is of another Agent, User or version. Start a new one.";
  return oauthError("session", "invalid_session", description);
}

export function accountMismatch(): ProtocolError {
  return oauthError("session", "account_mismatch", "This Session has used another account. Start a new one.");
}

/** A live Session of this draft and client and, if one is given, of this User. */
export async function findOwnSession(
  draft: Draft,
  { store, clock }: Context,
  { id, clientId, userId }: { id: string; clientId: string; userId: string | undefined },
): Promise<LiveSession> {
  const isWellFormed = isOf(draft, "session", id) && ID_PATTERN.test(id);
  const session = isWellFormed ? await store.sessionTokens.findSession(id, clock()) : undefined;
  if (session?.clientId !== clientId || (userId ?? session.userId) !== session.userId) throw invalidSession();
  return session;
}

export async function startSession(
  draft: Draft,
  { store, settings, clock }: Context,
  owner: Omit<IssuedSession, "id">,
): Promise<IssuedSession> {
  const session = { ...owner, id: randomId(prefixOf(draft, "session")) };
  await store.sessionTokens.startSession(session, after(clock(), settings.lifetimes.session));
  return session;
}

/** 4.4: of several accounts at once, one gets the Session. */
export async function tieSession(company: Context, { id, account: tied }: LiveSession, account: string): Promise<void> {
  if (tied === account || (await company.store.sessionTokens.tieSession(id, account, company.clock()))) return;
  throw await whyChanged(company, id);
}

/** For a Session that another request changed after it was checked. */
async function whyChanged({ store, clock }: Context, id: string): Promise<ProtocolError> {
  return (await store.sessionTokens.findSession(id, clock())) ? accountMismatch() : invalidSession();
}

/** With a sign-in, this also signs the Session in. */
export async function issueSessionToken(
  draft: Draft,
  exchange: Exchange,
  session: IssuedSession,
  binding: Binding,
  { grant, scopes }: { grant?: Grant; scopes: readonly string[] } = { scopes: [] },
): Promise<SessionTokenResponse> {
  const { store, settings, clock } = exchange.company;
  const now = clock();
  const sessionExpiresAt = after(now, settings.lifetimes.session);
  const expiresAt = after(now, settings.lifetimes.accessToken);
  const access_token = randomSecret(prefixOf(draft, "sessionToken"));
  const token = { ...binding, hash: await sha256(access_token), grant, scopes, expiresAt };
  if (!(await store.sessionTokens.issueToken(session.id, token, now, sessionExpiresAt))) {
    throw await whyChanged(exchange.company, session.id);
  }
  const token_type = binding.jkt ? "DPoP" : "Bearer";
  exchange.trace = exchange.trace.about({ sessionId: session.id });
  exchange.trace.ok("session", `Issued a Session Token, signed ${grant ? "in" : "out"}`, {
    token_type,
    version: draft.version,
  });
  return {
    access_token,
    token_type,
    expires_in: Math.ceil((expiresAt - now) / SECOND),
    scope: nameHeld(settings.scopes, scopes).join(" "),
    session_id: session.id,
    signed_in: !!grant,
  };
}
