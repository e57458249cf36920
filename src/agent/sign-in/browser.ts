import { PapaverError } from "../../protocol/errors.ts";
import { ID_PATTERN } from "../../protocol/ids.ts";
import type { Context } from "../context.ts";
import { discover } from "../discovery/profile.ts";
import { isPeerFailure } from "../failures.ts";
import { type Link, openLink } from "../link.ts";
import { Refusal } from "../oauth/issuer-client.ts";
import type { SignInResult } from "./api.ts";
import { authorizationUrl, redeemCode, signInId } from "./direct.ts";
import { endSignIn, type Owner, recordResult, resultFor, takeSignIn } from "./endings.ts";
import { noticePage, redirect } from "./notices.ts";
import { signInTypes } from "./offers.ts";
import { type DirectSignIn, linkFor, openSignIn } from "./records.ts";

type Handler = (owner: Owner, started: DirectSignIn) => Promise<Response>;

/** The page that pushes the authorization request when it is opened (4.2). */
export function handleStart(agent: Context, query: URLSearchParams, original: unknown): Promise<Response> {
  return forItsUser(agent, query.get("id") ?? "", original, async (owner, started) => {
    try {
      const link = await linkAgain(owner, started);
      if (signInTypes(link).includes("direct")) return redirect(await authorizationUrl(link, started));
      throw new PapaverError("sign_in_unavailable", `${link.company.domain} no longer offers Direct Sign-In.`);
    } catch (error) {
      if (!isPeerFailure(error)) throw error;
      if (error instanceof Refusal || error.code === "sign_in_unavailable") {
        const result = resultFor(error);
        return (await endSignIn(owner, started, result)) ? backToApp(started, result) : noticePage("unknown");
      }
      owner.trace.refused("sign_in", error.message);
      return noticePage("unreachable");
    }
  });
}

/** Where a Company sends the browser back to (4.2). */
export async function handleCallback(agent: Context, query: URLSearchParams, original: unknown): Promise<Response> {
  return forItsUser(agent, await signInId(query.get("state") ?? ""), original, async (owner, started) => {
    if (!(await takeSignIn(agent, started))) return noticePage("unknown");
    let result: SignInResult;
    try {
      result = await redeemCode(await linkAgain(owner, started), started, query);
    } catch (error) {
      if (!isPeerFailure(error)) throw error;
      result = resultFor(error);
    }
    await recordResult(owner, started, result);
    return backToApp(started, result);
  });
}

async function forItsUser(agent: Context, id: string, original: unknown, handle: Handler): Promise<Response> {
  const row = ID_PATTERN.test(id) ? await agent.store.signIns.findSignIn(id, agent.clock()) : undefined;
  const started = row?.state === "pending" ? await openSignIn(agent, row) : undefined;
  if (!row || started?.type !== "direct") return noticePage("unknown");
  const appUser = row.app_user;
  const trace = agent.trace.about({ user: appUser, company: started.pending.company.domain });

  // 10.8: else whoever began could send the link to another person, and get that person's account.
  if ((await agent.settings.currentUser?.(original)) === appUser) return handle({ agent, appUser, trace }, started);
  trace.refused("sign_in", "This browser is not that of the User who began");
  return noticePage("stranger");
}

async function linkAgain({ agent, appUser }: Owner, started: DirectSignIn): Promise<Link> {
  // The trace already has this Company's discovery, from when the sign-in began.
  const company = await discover(agent, started.origin);
  if (company.identifier === started.issuer) return linkFor(await openLink(agent, appUser, company), started);
  throw new PapaverError("sign_in_unavailable", "The Company changed its issuer during the sign-in.");
}

async function backToApp({ returnTo }: DirectSignIn, { status }: SignInResult): Promise<Response> {
  const ending = status === "done" || status === "declined" ? status : "failed";
  if (!returnTo) return noticePage(ending);
  const location = new URL(returnTo);
  location.searchParams.set("sign_in", ending);
  return redirect(location.href);
}
