import { html } from "hono/html";
import type { Context } from "../context.ts";
import { discover } from "../discovery/profile.ts";
import { isPeerFailure } from "../failures.ts";
import { openLink } from "../link.ts";
import { finishSignIn, type StartedSignIn, signInId } from "./sign-in.ts";

const HEADERS = { "cache-control": "no-store", "referrer-policy": "no-referrer" };

const ENDINGS = {
  done: [200, "You are signed in", "You can close this page and go back to your agent."],
  declined: [200, "Nothing was shared", "You declined the sign-in. You can close this page."],
  failed: [400, "The sign-in did not work", "Go back to your agent and start again."],
  unknown: [400, "This sign-in is over", "It was finished or cancelled, or it has expired. Go back to your agent."],
  stranger: [
    403,
    "This sign-in is not yours",
    "Finish it in a browser where you are logged in as the user who began it.",
  ],
} as const;

/** Where a Company sends the browser back to (4.2). */
export async function handleCallback(agent: Context, request: Request): Promise<Response> {
  const query = new URL(request.url).searchParams;
  const stored = await agent.store.signIns.findSignIn(await signInId(query.get("state") ?? ""), agent.clock());
  if (!stored) return endingPage("unknown");
  const { id, app_user: appUser, sealed } = stored;
  const started = await agent.keyring.open<StartedSignIn>(`sign-in ${id} of ${appUser}`, sealed);
  const trace = agent.trace.about({ user: appUser, company: new URL(started.origin).host });

  // 10.8: else whoever began could send the link to another person, and get that person's account.
  if ((await agent.settings.currentUser?.(request)) !== appUser) {
    trace.refused("sign_in", "The browser that came back is not that of the User who began");
    return endingPage("stranger");
  }
  if (!(await agent.store.signIns.takeSignIn(id, appUser))) return endingPage("unknown");

  let ending: keyof typeof ENDINGS;
  try {
    // The trace already has this Company's discovery, from when the sign-in began.
    const link = await openLink(agent, appUser, await discover(agent, started.origin));
    ending = await finishSignIn(link, started, query);
    if (ending === "declined") trace.refused("consent", "The User declined at the Company");
  } catch (error) {
    if (!isPeerFailure(error)) throw error;
    trace.refused("code", error.message);
    ending = "failed";
  }
  if (!started.returnTo) return endingPage(ending);
  const location = new URL(started.returnTo);
  location.searchParams.set("sign_in", ending);
  return new Response(null, { status: 303, headers: { ...HEADERS, location: location.href } });
}

async function endingPage(ending: keyof typeof ENDINGS): Promise<Response> {
  const [status, title, text] = ENDINGS[ending];
  const markup = await html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<main style="max-width: 28rem; margin: 15vh auto; padding: 1rem; font: 1rem/1.5 system-ui, sans-serif">
<h1 style="font-size: 1.4rem">${title}</h1>
<p>${text}</p>
</main>
</html>`;
  const policy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";
  return new Response(String(markup), {
    status,
    headers: { ...HEADERS, "content-type": "text/html; charset=utf-8", "content-security-policy": policy },
  });
}
