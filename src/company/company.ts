import { misconfigured, PapaverError } from "../protocol/errors.ts";
import { CLOSE_SECONDS } from "../protocol/in-flight.ts";
import { type Incoming, type Outgoing, shortcuts, webResponse } from "../protocol/messages.ts";
import { MINUTE, SECOND } from "../protocol/time.ts";
import { Upkeep } from "../protocol/upkeep.ts";
import { parseUrl } from "../protocol/urls.ts";
import { reseal } from "../storage/resealing.ts";
import { adminApi } from "./admin/admin.ts";
import type { Admin } from "./admin/api.ts";
import { sweep } from "./admin/sweeping.ts";
import type { AgentIdentity, Caller } from "./caller.ts";
import { type Context, createContext } from "./context.ts";
import type { Conversations } from "./conversations/api.ts";
import { staffApi } from "./conversations/staff.ts";
import { drainOverdue } from "./conversations/worker.ts";
import { beginExchange } from "./http/exchange.ts";
import { Router } from "./http/router.ts";
import { SEALS } from "./login/kept-tokens.ts";
import { type ConnectedAgent, disconnect, listConnections } from "./oauth/connections.ts";
import { agentSigningIn } from "./oauth/signing-in.ts";
import { recoverOverdue } from "./operations/recovery.ts";
import type { CompanyOptions, RequestContext } from "./options.ts";
import { companyRoutes } from "./routes.ts";
import { type Verification, type VerifyOptions, verify } from "./verify.ts";
import type { Website } from "./website/api.ts";
import { websiteApi } from "./website/website.ts";

/** A Company that serves the Personal Agent Protocol. Its functions can be passed on without binding. */
export interface Company {
  /** Answers a request of the protocol, or with 404 if the path is not one of its own. It never throws. */
  fetch(request: Request, info?: RequestContext): Promise<Response>;
  /** Whether this URL is one of the Company's own, so that your site can serve all others. */
  handles(url: string | URL): boolean;
  /** Guards a route of your own: checks version, Session, token, scopes and rate limits. It leaves the body unread. */
  verify(request: Request, options?: VerifyOptions & { api?: undefined }): Promise<Verification>;
  /** At an MCP server, the caller may be an ordinary MCP client, which has no Session. */
  verify(request: Request, options: VerifyOptions): Promise<Verification<Caller>>;
  /** For the pages of your website. */
  readonly website: Website;
  /** For your staff, and for work that ends after its turn. */
  readonly conversations: Conversations;
  /** For whoever operates it: blocks, sign-ins, unknown operations, feedback and erasure. */
  readonly admin: Admin;
  /** For your login page, which should name the Agent (10.8): the one whose sign-in led there with this `next`. */
  agentSigningIn(next: string, info?: RequestContext): Promise<AgentIdentity | undefined>;
  /** Who can use an account, for account settings of your own. Customers also have the page `<prefix>/agents`. */
  connectedAgents(account: string): Promise<ConnectedAgent[]>;
  /** Ends all of one Agent's access to an account at once (5.5). Gives whether it had any. */
  disconnect(account: string, clientId: string): Promise<boolean>;
  /**
   * The customer's own access token from your provider, with `signIn.oidc.keepTokens`. Name one that your API
   * `refused` to have it renewed. In an action, call it before anything happens, and let what it throws pass: the
   * Agent is then told to try later, or to sign in again.
   */
  providerToken(account: string, options?: { refused?: string | undefined }): Promise<string>;
  /** Ends the Session with this `session.id`. Its Agent starts a new one. Gives whether it was live. */
  endSession(id: string): Promise<boolean>;
  /** Sweeps, and recovers interrupted operations and turns. On Node a timer calls it; elsewhere use a cron job. */
  maintain(): Promise<void>;
  /** For a readiness probe: whether the database answers and is migrated. False once `close` has been called. */
  ready(): Promise<boolean>;
  /**
   * Ends streams and held reads, waits at most `seconds` (default: 25) for the requests, operations and turns in
   * flight, and closes connections to Agents. The storage stays open.
   */
  close(options?: { seconds?: number | undefined }): Promise<void>;
}

/** Makes a Company from one configuration. A mistake in it throws here, with the code `invalid_configuration`. */
export function createCompany<SiteRequest = Request>(options: CompanyOptions<SiteRequest>): Company {
  return assembleCompany(createContext(options));
}

/** One of many has no timer, since its deployment does the upkeep. */
export function assembleCompany(company: Context, isOneOfMany = false): Company {
  const { settings, store, clock } = company;
  const router = new Router(company, companyRoutes(company));
  const upkeep = new Upkeep(() => maintain().catch((error: unknown) => company.trace.fault(error)));
  if (isOneOfMany) upkeep.stop();

  async function maintain(): Promise<void> {
    await company.blocklist.enrol();
    if ((await sweep(company)).hasMore) upkeep.schedule();
    const unfinished = [await recoverOverdue(company), await drainOverdue(company), await company.keptTokens?.sweep()];
    unfinished.push(await reseal(company, SEALS));
    if (unfinished.includes(true)) upkeep.schedule();
  }

  function dispatch(request: Incoming, url: URL, info: RequestContext | undefined): Promise<Outgoing> {
    upkeep.schedule();
    return company.inFlight.add(router.dispatch(request, url, info));
  }

  const fetch: Company["fetch"] = async (request, info) =>
    webResponse(await dispatch(request, new URL(request.url), info));
  shortcuts.set(fetch, dispatch);

  return {
    fetch,
    handles(target) {
      if (target instanceof URL) return router.handles(target);
      const url = parseUrl(String(target).startsWith("/") ? settings.origin + target : String(target));
      return !!url && router.handles(url);
    },
    verify(request: Request, how: VerifyOptions = {}) {
      upkeep.schedule();
      return verify(company, request, how) as Promise<Verification>;
    },
    website: websiteApi(company),
    conversations: staffApi(company),
    admin: adminApi(company),
    agentSigningIn: (next, info) => agentSigningIn(beginExchange(company, new Request(settings.origin), info), next),
    connectedAgents: (account) => listConnections(company, account),
    disconnect(account, clientId) {
      upkeep.schedule();
      return disconnect(company, account, clientId);
    },
    async providerToken(account, { refused } = {}) {
      if (!company.keptTokens) throw misconfigured("providerToken needs signIn.oidc.keepTokens: true.");
      if (!account)
        throw new PapaverError("invalid_argument", "providerToken needs an account. Give the action a scope.");
      return company.keptTokens.accessToken(account, refused);
    },
    // Ended as of a minute ago, so that a replica whose clock is behind agrees.
    endSession: (id) => store.sessions.endSession(id, clock(), clock() - MINUTE),
    maintain,
    ready: async () => !company.readers.isClosed && (await store.isReachable()) && !company.readers.isClosed,
    async close({ seconds = CLOSE_SECONDS } = {}) {
      upkeep.stop();
      company.readers.close();
      await company.inFlight.finish(seconds * SECOND);
      await Promise.all([company.network.close(), company.provider?.close()]);
    },
  };
}
