import { html } from "hono/html";
import type { OperationRecord, Outcome } from "../../storage/company/operations.ts";
import { isAdmitted } from "../clients/verification.ts";
import type { Exchange } from "../http/exchange.ts";
import { noticePage, page } from "../pages/layout.ts";
import { showTerms } from "../pages/terms.ts";
import { issueTicket } from "../pages/tickets.ts";
import type { Settings } from "../settings.ts";
import type { Account } from "../sign-in-options.ts";
import { type Requester, requesterOf } from "./confirmation.ts";

/* What the pages on which an operation is confirmed have in common. */

export const DECLINED = {
  kind: "refused",
  status: 403,
  code: "user_declined",
  message: "The customer declined this.",
} as const;

/** A request is void once the customer has disconnected its Agent, or the Company refuses it. */
export async function isVoid(exchange: Exchange, { caller, grantId }: Requester): Promise<boolean> {
  const { store, clock } = exchange.company;
  if (caller.agent && !(await isAdmitted(exchange, caller.agent))) return true;
  return !!grantId && !(await store.grants.isLive(grantId, clock()));
}

export function voidPage(settings: Settings): Promise<Response> {
  return noticePage(settings, "Nothing was changed", "The agent that asked is no longer connected.");
}

/** Its ticket is for the form `confirm <id>`, and names the revision that it shows. */
export async function termsPage(exchange: Exchange, record: OperationRecord, account: Account): Promise<Response> {
  const { company, url } = exchange;
  const requester = requesterOf(record);
  const ticket = await issueTicket(exchange, `confirm ${record.id}`, account, record.revision.id);
  return page(company.settings, {
    title: "Confirm a change",
    body: html`<h1>Confirm this change?</h1>
<p class="soft">${requester.caller.agent ? html`Asked for through <strong>${requester.caller.agent.domain}</strong>. ` : ""}Go on only if you asked for it.</p>
${url.searchParams.has("changed") ? html`<p class="note" role="alert">Nothing has happened yet: the terms had expired or changed. These are the new ones.</p>` : ""}
${showTerms(record.revision)}
${account.name ? html`<p class="soft">You are logged in as <strong><bdi>${account.name}</bdi></strong>.</p>` : ""}
<form method="post" action="${url.pathname}">
<input type="hidden" name="ticket" value="${ticket}">
<div class="buttons">
<button type="submit" class="primary" name="decision" value="confirm">Confirm</button>
<button type="submit" name="decision" value="decline">Decline</button>
</div>
</form>`,
  });
}

export function outcomePage(
  settings: Settings,
  outcome: Outcome | undefined,
  { caller }: Requester,
): Promise<Response> {
  if (!outcome)
    return noticePage(
      settings,
      "This is under way",
      "Reload this page in a moment to see how it went. Do not ask for it again.",
    );
  const title = outcome.kind === "done" ? "Done" : "Nothing was changed";
  const done = caller.agent ? "You can close this page and tell your agent." : "The change has been made.";
  const text = outcome.kind === "done" ? done : outcome.code === DECLINED.code ? "You declined this." : outcome.message;
  // A customer who asked on the website has no agent to go back to.
  const back = caller.agent ? "" : html`<p><a href="${settings.website?.home ?? "/"}">Back to ${settings.name}</a></p>`;
  return page(settings, { title, body: html`<h1>${title}</h1><p>${text}</p>${back}` });
}
