import { misconfigured } from "../../protocol/errors.ts";
import { isLongerThan, isStorable } from "../../protocol/text.ts";
import type { Exchange } from "../http/exchange.ts";
import { redirect } from "../http/responses.ts";
import type { Account, SiteSignIn } from "../options.ts";

/** Who is logged in to the site in this browser. */
export async function currentAccount({ request }: Exchange, signIn: SiteSignIn): Promise<Account | undefined> {
  const found = await signIn.account(request);
  if (!found) return undefined;
  const { id, name } = typeof found === "string" ? { id: found, name: undefined } : found;
  if (typeof id !== "string" || id === "" || isLongerThan(id, 256) || !isStorable(id)) {
    throw misconfigured("signIn.account must give an ID that is a string of 1 to 256 characters, or nothing.");
  }
  return { id, name: typeof name === "string" ? name : undefined };
}

export function sendToLogin({ url }: Exchange, signIn: SiteSignIn): Response {
  return redirect(new URL(signIn.loginUrl(url.pathname + url.search), url.origin));
}
