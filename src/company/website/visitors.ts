import { SESSION_HEADER } from "../../protocol/session-jwt.ts";
import { BROWSER_SCOPE } from "../../protocol/website.ts";
import { isAdmitted } from "../clients/verification.ts";
import type { Exchange } from "../http/exchange.ts";
import { userAllowances } from "../rate-limits.ts";
import { identifyCaller } from "../sessions/identify.ts";
import { currentCaller, signedOut } from "../sessions/pass.ts";
import type { Settings } from "../settings.ts";
import type { Visitor } from "./api.ts";
import { cookieHash, findJoined, type Joined } from "./browsers.ts";
import type { JoinFormat } from "./format.ts";

export interface Visit {
  visitor: Visitor;
  /** Set if the browser is handled as its Session, and so can get operations (Operations 4). */
  joined?: Joined | undefined;
  /** Whether an Agent is known to be behind the request, whatever login it has. Our pages for customers refuse it. */
  isAgents: boolean;
}

const NOBODY = { agent: undefined, session: undefined, account: undefined, scopes: [], hasOwnLogin: false };

/** The table of section 6. */
export async function identifyVisitor(exchange: Exchange): Promise<Visit> {
  const { company, request } = exchange;
  const { settings, store, login, limiter, clock } = company;
  // 5.2: a page that is fetched without a browser is always signed out.
  if (request.headers.has(SESSION_HEADER))
    return { visitor: { ...signedOut(await identifyCaller(exchange)), hasOwnLogin: false }, isAgents: true };

  const everyScope = [...settings.scopes.keys()];
  const joined = await followSession(exchange, await findJoined(exchange));
  const account = joined?.wasSignedIn ? undefined : (await login?.current(exchange))?.id;
  const own = account === undefined ? undefined : { account, scopes: everyScope, hasOwnLogin: true };
  const { agent, session } = joined?.pass.caller ?? {};
  // A Session ends with its version, whose rules the join was made under.
  const isServed = settings.editions.some(({ version }) => version === joined?.pass.version);
  const isInSession =
    isServed &&
    agent &&
    session &&
    (await store.sessions.endOf(session.id, clock())) &&
    (await isAdmitted(exchange, agent));
  if (!joined || !isInSession) return { visitor: { ...NOBODY, ...own }, isAgents: !!joined };

  exchange.trace = exchange.trace.about({ clientId: agent.clientId, sessionId: session.id });
  await limiter.spend(...userAllowances(agent.clientId, session.userId));
  const caller = await currentCaller(company, joined.pass);
  exchange.trace.ok("page", `A joined browser asked for ${exchange.url.pathname}`);
  if (own) return { visitor: { ...caller, ...own }, isAgents: true };
  // The website may have stopped applying scopes since a join that needed none, and the account would be wide open.
  if (settings.website?.unscoped && !caller.scopes.includes(BROWSER_SCOPE))
    return { visitor: { ...signedOut(caller), hasOwnLogin: false }, joined, isAgents: true };
  const scopes = settings.website?.unscoped ? everyScope : caller.scopes;
  return { visitor: { ...caller, scopes, hasOwnLogin: false }, joined, isAgents: true };
}

/** Where a version has the cookie follow its Session, the sign-in is that of the Session now. */
async function followSession({ company }: Exchange, joined: Joined | undefined): Promise<Joined | undefined> {
  const format = joined && joinFormatOf(company.settings, joined);
  return joined && format ? { ...joined, pass: await format.currentPass(company, joined.pass) } : joined;
}

function joinFormatOf({ editions }: Settings, { pass }: Joined): JoinFormat | undefined {
  return editions.find(({ version }) => version === pass.version)?.website.join;
}

export async function signOutBrowser(exchange: Exchange): Promise<void> {
  const [joined, hash] = [await findJoined(exchange), await cookieHash(exchange)];
  if (!joined || !hash) return;
  await joinFormatOf(exchange.company.settings, joined)?.signOut(exchange.company, joined.pass);
  const pass = {
    caller: signedOut(joined.pass.caller),
    version: joined.pass.version,
    extensions: joined.pass.extensions,
  };
  await exchange.company.store.browsers.updateBrowser(hash, { ...joined, pass } satisfies Joined);
}
