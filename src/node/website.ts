import type { IncomingMessage, ServerResponse } from "node:http";
import type { ActResult, Company, RequestContext, VisitOptions, Visitor } from "papaver/company";
import { headOf } from "./request.ts";
import { refuseMethod, sendResponse } from "./response.ts";

/** `company.website`, for Node's own `req` and `res`. Where it gives undefined, it has answered the request. */
export interface NodeWebsite {
  identify(
    req: IncomingMessage,
    res: ServerResponse,
    options?: Pick<VisitOptions, "scopes">,
  ): Promise<Visitor | undefined>;
  /** Give the form's `fields`, and the page that waits for an approval gets a button that sends them again. */
  act(
    req: IncomingMessage,
    res: ServerResponse,
    action: string,
    input: Record<string, unknown>,
    options?: { fields?: Iterable<[string, unknown]> | undefined },
  ): Promise<Exclude<ActResult, { status: "answered" }> | undefined>;
  signOut(req: IncomingMessage): Promise<void>;
}

/** Lets your own pages serve an Agent's browser. `signIn.account` is given Node's own `req`. */
export function website(company: Pick<Company, "website">): NodeWebsite {
  return {
    async identify(req, res, { scopes } = {}) {
      const request = headOf(req);
      if (!request) return refuseMethod(res);
      const visit = await company.website.identify(request, { ...infoOf(req), scopes });
      return visit.ok ? visit.visitor : sendResponse(res, visit.response);
    },
    async act(req, res, action, input, { fields } = {}) {
      const request = headOf(req);
      if (!request) return refuseMethod(res);
      const acted = await company.website.act(request, action, input, { ...infoOf(req), fields });
      return acted.status === "answered" ? sendResponse(res, acted.response) : acted;
    },
    async signOut(req) {
      const request = headOf(req);
      if (request) await company.website.signOut(request);
    },
  };
}

function infoOf(req: IncomingMessage): RequestContext {
  return { address: req.socket.remoteAddress, original: req };
}
