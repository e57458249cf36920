import type { Caller, SessionCaller } from "../caller.ts";
import type { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Service } from "../settings/services.ts";
import type { Presented } from "../tokens/access.ts";

/** How one version knows and challenges its callers, in place of sections 5 and 7. */
export interface CallerFormat {
  /** Makes every check but that of scopes, and fills in the exchange as the core does. */
  identify(exchange: Exchange): Promise<SessionCaller>;
  /** At an MCP server: whether to identify the caller as a Personal Agent, and not as an ordinary MCP client. */
  isAgent(presented: Presented | undefined): boolean;
  schemeAt(service: Service | undefined): "Bearer" | "DPoP";
  scopesNeeded(exchange: Exchange, caller: Caller, scopes: readonly string[]): ProtocolError;
}
