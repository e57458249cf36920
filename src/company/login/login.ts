import { misconfigured } from "../../protocol/errors.ts";
import { isLongerThan, isStorable } from "../../protocol/text.ts";
import type { AgentIdentity } from "../caller.ts";
import type { Exchange } from "../http/exchange.ts";
import { redirect } from "../http/responses.ts";
import type { Route } from "../http/router.ts";
import type { Account, FoundAccount, SiteSignIn } from "../sign-in-options.ts";

/** How our own pages learn which customer is in the browser. */
export interface Login {
  current(exchange: Exchange): Promise<Account | undefined>;
  /** Has the customer log in, and then come back to this request's URL. */
  start(exchange: Exchange, agent?: AgentIdentity): Promise<Response>;
  routes: Route[];
}

export function siteLogin(signIn: SiteSignIn<unknown>): Login {
  return {
    current: async ({ original, request }) => toAccount(await signIn.account(original ?? request), "signIn.account"),
    start: async ({ url }) => redirect(new URL(signIn.loginUrl(url.pathname + url.search), url.origin)),
    routes: [],
  };
}

/** Checks what one of the Company's own functions gave. */
export function toAccount(found: FoundAccount, source: string): Account | undefined {
  if (!found) return undefined;
  const { id, name } = typeof found === "string" ? { id: found, name: undefined } : found;
  if (typeof id !== "string" || id === "" || isLongerThan(id, 256) || !isStorable(id)) {
    throw misconfigured(`${source} must give an ID that is a string of 1 to 256 characters, or nothing.`);
  }
  return { id, name: typeof name === "string" ? name : undefined };
}
