import { misconfigured } from "../protocol/errors.ts";
import { coversScopes } from "../protocol/scopes.ts";
import type { Caller, SessionCaller } from "./caller.ts";
import type { Context } from "./context.ts";
import { beginExchange, refusalFor } from "./http/exchange.ts";
import { identifyMcpCaller } from "./mcp/callers.ts";
import type { RequestContext } from "./options.ts";
import { identifyCaller } from "./sessions/identify.ts";
import { checkScopesExist } from "./settings/scopes.ts";
import { scopesNeeded } from "./tokens/challenges.ts";

/** Options of {@link Company.verify}. */
export interface VerifyOptions extends RequestContext {
  /** All of them are needed. With none, a signed-out Session passes too. */
  scopes?: readonly string[] | undefined;
  /** The `url` of the entry in `apis` that this route belongs to, if it is on another host or has its own tokens. */
  api?: string | undefined;
}

/** The caller, or the protocol's answer to send in place of your own. */
export type Verification<Who extends Caller = SessionCaller> =
  { ok: true; caller: Who } | { ok: false; response: Response };

export async function verify(
  company: Context,
  request: Request,
  options: VerifyOptions,
): Promise<Verification<Caller>> {
  const { scopes = [], api } = options;
  checkScopesExist("verify()", scopes, company.settings.scopes);
  const service = company.settings.services.find(({ url }) => url === api);
  if (api !== undefined && !service) throw misconfigured(`verify() names the API ${api}. Add it to the option apis.`);

  const exchange = beginExchange(company, request, options, { service });
  try {
    const caller = await (service?.type === "mcp" ? identifyMcpCaller(exchange) : identifyCaller(exchange));
    if (!coversScopes(caller.scopes, scopes)) throw scopesNeeded(exchange, caller, scopes);
    return { ok: true, caller };
  } catch (error) {
    return { ok: false, response: refusalFor(exchange, error).toResponse() };
  }
}
