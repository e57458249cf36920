import { isWithin } from "../../../protocol/urls.ts";
import type { Profile } from "../../discovery/profile.ts";
import { isPeerFailure } from "../../failures.ts";
import type { Link } from "../../link.ts";
import { failed } from "../../results.ts";
import { leaveSession } from "../../sessions/headers.ts";
import { postForm } from "../../website/join-page.ts";
import { type JoinPass, signInNeeded } from "../../website/passes.ts";
import { signAssertion } from "./assertions.ts";
import type { Rules } from "./grants.ts";
import { findTicket, type Need, type Ticket } from "./sessions.ts";

const BROWSER_ASSERTION = "poppy-browser+jwt";

/** 5: the Agent's browser posts an assertion that names the Session. */
export function joinByAssertion(rules: Rules): JoinPass {
  return async (link, page, endpoint, options) => {
    let ticket: Ticket;
    try {
      ticket = await findLiveSession(link, { rules, account: options.signedIn === false ? "aside" : "wanted" });
    } catch (error) {
      if (!isPeerFailure(error)) throw error;
      return failed(error.code, error.message);
    }
    const { sid, session } = ticket;
    if (options.signedIn && !session.grantId) return signInNeeded(link);

    const claims = { aud: endpoint, session_id: session.id, return_to: homePage(link.company) };
    const script = formScript(endpoint, await signAssertion(link, claims, BROWSER_ASSERTION));
    // On a blank page no site's script can read the form. The browser's errors could quote it, so none is passed on.
    const posted = page.goto("about:blank").then(() => postForm(page, endpoint, script));
    if (await posted.catch(() => false)) return { status: "joined", sid, signedIn: !!session.grantId };
    return failed("join_failed", "The Company did not accept the browser's assertion.");
  };
}

/** The cookie follows the Session and not a token, so only a renewal tells what the browser is about to get. */
async function findLiveSession(link: Link, need: Need): Promise<Ticket> {
  const held = await findTicket(link, need);
  const { grants } = link.agent.store;
  // Until its Account Token is revoked, the Company takes the Session for signed in.
  const mayBeSignedIn =
    held.session.wasSignedIn && !held.session.grantId && (await grants.listRetired(link.userId)).length > 0;
  if (mayBeSignedIn) await leaveSession(link, held.sid);
  else if (held.isNew) return held;
  return findTicket(link, { ...need, rejected: held.token.value });
}

/** `return_to` must be on `organization.domain`, which in 0.1 may have a `www.` that the origin lacks. */
function homePage({ origin, document }: Profile): string {
  const asked = new URL(origin);
  const stated = new URL(`${asked.protocol}//${document.organization.domain}`);
  return (isWithin(asked.hostname, stated.hostname) ? asked : stated).href;
}

/** It submits later, or the navigation could end the script before it has answered. */
function formScript(action: string, assertion: string): string {
  return `((form, field) => {
  form.append(field);
  document.documentElement.append(form);
  setTimeout(() => form.submit());
})(
  Object.assign(document.createElement("form"), ${JSON.stringify({ method: "post", action })}),
  Object.assign(document.createElement("input"), ${JSON.stringify({ type: "hidden", name: "assertion", value: assertion })}),
)`;
}
