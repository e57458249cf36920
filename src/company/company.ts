import { coversScopes } from "../protocol/scopes.ts";
import { MINUTE } from "../protocol/time.ts";
import { Upkeep } from "../protocol/upkeep.ts";
import { parseUrl } from "../protocol/urls.ts";
import type { AgentIdentity, Caller } from "./caller.ts";
import { createContext } from "./context.ts";
import { discoveryRoutes } from "./discovery/routes.ts";
import { beginExchange, type Exchange, refusalFor } from "./http/exchange.ts";
import { Router } from "./http/router.ts";
import { agentSigningIn } from "./oauth/authorize.ts";
import { issuerRoutes } from "./oauth/routes.ts";
import { apiRoutes } from "./openapi/routes.ts";
import { recoverOverdue } from "./operations/recovery.ts";
import type { CompanyOptions, RequestInfo } from "./options.ts";
import { scopesNeeded } from "./sessions/challenges.ts";
import { identifyCaller } from "./sessions/identify.ts";
import { checkScopesExist } from "./settings.ts";

/** Options of {@link Company.verify}. */
export interface VerifyOptions extends RequestInfo {
  /** All of them are needed. With none, a signed-out Session passes too. */
  scopes?: readonly string[] | undefined;
}

/** The caller, or the protocol's answer to send in place of your own. */
export type Verification = { ok: true; caller: Caller } | { ok: false; response: Response };

/** A Company that serves the Personal Agent Protocol. Its functions can be passed on without binding. */
export interface Company {
  /** Answers a request of the protocol, or with 404 if the path is not one of its own. It never throws. */
  fetch(request: Request, info?: RequestInfo): Promise<Response>;
  /** Whether the path of this URL is one of the Company's own, so that your site can serve all others. */
  handles(url: string | URL): boolean;
  /** Guards a route of your own: checks version, Session, token, scopes and rate limits. It leaves the body unread. */
  verify(request: Request, options?: VerifyOptions): Promise<Verification>;
  /** For your login page, which should name the Agent (10.8): the one whose sign-in led there with this `next`. */
  agentSigningIn(next: string, info?: RequestInfo): Promise<AgentIdentity | undefined>;
  /** Ends the Session with this `session.id`. Its Agent starts a new one. Gives whether it was live. */
  endSession(id: string): Promise<boolean>;
  /** Sweeps what has expired and recovers interrupted operations. On Node a timer calls it; elsewhere use a cron job. */
  maintain(): Promise<void>;
  /** Stops the timer and closes connections to Agents. The storage stays open. */
  close(): Promise<void>;
}

/** Makes a Company from one configuration. A mistake in it throws here, with the code `invalid_configuration`. */
export function createCompany(options: CompanyOptions): Company {
  const company = createContext(options);
  const { settings, store, clock } = company;
  const router = new Router([...discoveryRoutes(settings), ...issuerRoutes(settings), ...apiRoutes(settings)]);
  const upkeep = new Upkeep(() => maintain().catch((error: unknown) => company.trace.fault(error)));

  async function maintain(): Promise<void> {
    await store.sweep(clock());
    if (await recoverOverdue(company)) upkeep.schedule();
  }

  function begin(request: Request, info: RequestInfo | undefined): Exchange {
    upkeep.schedule();
    return beginExchange(company, request, info);
  }

  return {
    fetch: (request, info) => router.dispatch(begin(request, info)),
    handles(target) {
      const url = parseUrl(String(target).startsWith("/") ? settings.origin + target : String(target));
      return !!url && router.handles(url);
    },
    async verify(request, options = {}) {
      const { scopes = [] } = options;
      checkScopesExist("verify()", scopes, settings.scopes);
      const exchange = begin(request, options);
      try {
        const caller = await identifyCaller(exchange);
        if (!coversScopes(caller.scopes, scopes)) throw scopesNeeded(exchange, caller, scopes);
        return { ok: true, caller };
      } catch (error) {
        return { ok: false, response: refusalFor(exchange, error).toResponse() };
      }
    },
    agentSigningIn: (next, info) => agentSigningIn(begin(new Request(settings.origin), info), next),
    // Ended as of a minute ago, so that a replica whose clock is behind agrees.
    endSession: (id) => store.sessions.endSession(id, clock(), clock() - MINUTE),
    maintain,
    async close() {
      upkeep.stop();
      await company.network.close();
    },
  };
}
