import { parseUrl } from "../../protocol/urls.ts";
import type { AgentIdentity } from "../caller.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { readRecipient } from "./authorization-request.ts";
import { findDeviceRequest } from "./device-pages.ts";
import { resolveRequest } from "./pushed-requests.ts";

/** The Agent whose sign-in sent the browser to the login page with this `next`. */
export async function agentSigningIn(exchange: Exchange, next: string): Promise<AgentIdentity | undefined> {
  const { origin, paths } = exchange.company.settings;
  const url = parseUrl(next, origin);
  if (url?.origin !== origin) return undefined;
  try {
    if (url.pathname === paths.authorize) {
      return (await readRecipient(exchange, (await resolveRequest(exchange, url.search)).parameters)).agent;
    }
    const userCode = url.pathname === paths.device && url.searchParams.get("user_code");
    return userCode ? (await findDeviceRequest(exchange, userCode))?.client.identity : undefined;
  } catch (error) {
    if (error instanceof ProtocolError) return undefined;
    throw error;
  }
}
