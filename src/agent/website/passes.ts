import type { Link } from "../link.ts";
import { grantedScopes } from "../oauth/tokens.ts";
import type { Result } from "../operations/verdicts.ts";
import { failed } from "../results.ts";
import { signInTypes } from "../sign-in/offers.ts";
import type { BrowserPage, JoinOptions } from "./api.ts";

/** How one pass through the steps of a join ended. */
export type Pass =
  | { status: "joined"; sid: string | undefined; signedIn: boolean }
  | Result<"needs_sign_in">
  | (Result<"failed"> & { mayRestart?: true });

export type JoinPass = (link: Link, page: BrowserPage, endpoint: string, options: JoinOptions) => Promise<Pass>;

export async function signInNeeded(link: Link): Promise<Result<"needs_sign_in" | "failed">> {
  if (signInTypes(link).length === 0) return failed("sign_in_unavailable", "This connection cannot sign in.");
  const { signedOut } = await link.agent.store.grants.accountState(link.userId);
  const { signIns, website } = link.company.dialect;
  const needed = signIns.scopesFor(link.company, website.joinScopes, "write");
  const scopes = [...new Set([...(await grantedScopes(link)), ...needed])];
  return { status: "needs_sign_in", scopes, signedOut };
}
