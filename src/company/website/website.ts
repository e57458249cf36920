import { hasCode } from "../../protocol/errors.ts";
import { coversScopes } from "../../protocol/scopes.ts";
import { SESSION_HEADER } from "../../protocol/session-jwt.ts";
import type { Context } from "../context.ts";
import { beginExchange, type Exchange, refusalFor } from "../http/exchange.ts";
import type { Route } from "../http/router.ts";
import { errorPage, pageRoute } from "../pages/error.ts";
import { checkScopesExist } from "../settings/scopes.ts";
import type { Edition } from "../settings/versions.ts";
import type { Settings } from "../settings.ts";
import { act } from "./acting.ts";
import { scopesMissing } from "./answers.ts";
import type { Website } from "./api.ts";
import { authorizeJoin, finishJoin, showJoinPage } from "./join.ts";
import { serveOperation } from "./operations.ts";
import { identifyVisitor, signOutBrowser } from "./visitors.ts";

export function websiteRoutes({ website }: Settings, edition: Edition): Route[] {
  const { paths, isJoinable } = edition;
  if (!website || !isJoinable) return [];
  if (edition.website.join) return [pageRoute("POST", paths.join, edition.website.join.take)];
  return [
    pageRoute("GET", paths.join, showJoinPage),
    pageRoute("POST", paths.join, finishJoin),
    { method: "POST", path: `${paths.join}/authorize`, handle: authorizeJoin },
    ...(website.operations && edition.website.returnsOperations
      ? [{ method: "POST", path: paths.operations, handle: serveOperation }]
      : []),
  ];
}

export function websiteApi(company: Context): Website {
  return {
    async identify(request, options = {}) {
      const { scopes = [] } = options;
      checkScopesExist("identify()", scopes, company.settings.scopes);
      const exchange = beginExchange(company, request, options);
      try {
        const { visitor, joined } = await identifyVisitor(exchange);
        if (!joined || coversScopes(visitor.scopes, scopes)) return { ok: true, visitor };
        return { ok: false, response: await scopesMissing(exchange, visitor, joined, scopes) };
      } catch (error) {
        return { ok: false, response: await refuse(exchange, error) };
      }
    },
    async act(request, action, input, options = {}) {
      const exchange = beginExchange(company, request, options);
      try {
        return await act(exchange, action, input, options.fields);
      } catch (error) {
        if (hasCode(error, "invalid_configuration")) throw error;
        return { status: "answered", response: await refuse(exchange, error) };
      }
    },
    signOut: (request) => signOutBrowser(beginExchange(company, request)),
  };
}

/** 5.2: an Agent that fetches a page gets the protocol's error, and a browser gets a page. */
async function refuse(exchange: Exchange, error: unknown): Promise<Response> {
  const refusal = refusalFor(exchange, error);
  return exchange.request.headers.has(SESSION_HEADER) ? refusal.toResponse() : errorPage(exchange, refusal);
}
