import { misconfigured } from "../../protocol/errors.ts";
import { isLongerThan, isStorable } from "../../protocol/text.ts";
import type { AgentIdentity } from "../caller.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { redirect } from "../http/responses.ts";
import type { Route } from "../http/router.ts";
import type { Account, FoundAccount, SiteSignIn } from "../sign-in-options.ts";
import { findJoined } from "../website/browsers.ts";

/** How our own pages learn which customer is in the browser. */
export interface Login {
  current(exchange: Exchange): Promise<Account | undefined>;
  /** Has the customer log in, and then come back to this request's URL. */
  start(exchange: Exchange, agent?: AgentIdentity): Promise<Response>;
  /** The `Set-Cookie` lines that end a login which is ours to end. */
  end?(exchange: Exchange): string[];
  routes: Route[];
}

export function siteLogin(signIn: SiteSignIn<unknown>): Login {
  return {
    current: async ({ original }) => toAccount(await signIn.account(original), "signIn.account"),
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

/** For the pages on which a customer decides. An Agent must not grant itself scopes or confirm its own requests. */
export function forPeopleOnly(login: Login): Login {
  return {
    ...login,
    async current(exchange) {
      if (!(await findJoined(exchange))) return login.current(exchange);
      throw new ProtocolError(
        "consent",
        403,
        "access_denied",
        "This is an agent's browser. Only the customer may use this page, in their own.",
      );
    },
  };
}
