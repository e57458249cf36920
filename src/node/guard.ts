import type { IncomingMessage, ServerResponse } from "node:http";
import type { Caller, Company, VerifyOptions } from "papaver/company";
import { misconfigured } from "../protocol/errors.ts";
import { headOf } from "./request.ts";
import { fail, refuseMethod, sendResponse } from "./response.ts";

const callers = new WeakMap<IncomingMessage, Caller>();

/**
 * Middleware that guards a route of your own with `company.verify`. It answers the protocol's error, or calls `next`,
 * after which {@link callerOf} gives the caller. It leaves the body unread.
 */
export function guard(
  company: Pick<Company, "verify">,
  { scopes, api }: Pick<VerifyOptions, "scopes" | "api"> = {},
): (req: IncomingMessage, res: ServerResponse, next: () => void) => void {
  async function admit(req: IncomingMessage, res: ServerResponse): Promise<boolean> {
    const request = headOf(req);
    if (!request) {
      refuseMethod(res);
      return false;
    }
    const verified = await company.verify(request, { scopes, api, address: req.socket.remoteAddress });
    if (verified.ok) callers.set(req, verified.caller);
    else await sendResponse(res, verified.response);
    return verified.ok;
  }

  return (req, res, next) => {
    admit(req, res).then(
      (isAdmitted) => isAdmitted && next(),
      (error: unknown) => fail(res, error),
    );
  };
}

/** Who sent a request that {@link guard} let through. It throws for any other, so a forgotten guard opens nothing. */
export function callerOf(req: IncomingMessage): Caller {
  const caller = callers.get(req);
  if (!caller) throw misconfigured("callerOf() needs guard(company) before this route.");
  return caller;
}
