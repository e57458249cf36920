import { html } from "hono/html";
import { OPERATIONS, OPERATIONS_VERSION } from "../../protocol/operations.ts";
import { unixSeconds } from "../../protocol/time.ts";
import type { OperationRecord, Outcome } from "../../storage/company/operations.ts";
import type { Definition } from "../actions/definition.ts";
import { outcomeOfRefusal } from "../actions/invocation.ts";
import { isAdmitted } from "../clients/verification.ts";
import type { Context } from "../context.ts";
import { readForm } from "../http/body.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { redirect } from "../http/responses.ts";
import type { Route } from "../http/router.ts";
import { forPeopleOnly, type Login } from "../login/login.ts";
import { pageRoute } from "../pages/error.ts";
import { noticePage, page } from "../pages/layout.ts";
import { showTerms } from "../pages/terms.ts";
import { issueTicket, readTicket } from "../pages/tickets.ts";
import type { Settings } from "../settings.ts";
import type { Account } from "../sign-in-options.ts";
import { operate } from "./approval.ts";
import { PAGE_CHANNEL, type Requester, requesterOf } from "./confirmation.ts";
import { recoverOperation } from "./recovery.ts";

const DECLINED = {
  kind: "refused",
  status: 403,
  code: "user_declined",
  message: "The customer declined this.",
} as const;

interface Subject {
  record: OperationRecord;
  action: Definition;
  requester: Requester;
}

export function confirmationRoutes({ settings, login: anyLogin }: Context): Route[] {
  const login = anyLogin && forPeopleOnly(anyLogin);
  const path = `${settings.paths.confirm}/{id}`;
  if (!login) return [];
  return [
    pageRoute("GET", path, (exchange, parameters) => show(exchange, login, parameters.get("id") ?? "")),
    pageRoute("POST", path, (exchange, parameters) => decide(exchange, login, parameters.get("id") ?? "")),
  ];
}

async function find({ company }: Exchange, account: Account, id: string): Promise<Subject> {
  const record = await company.store.operations.findOperation(id);
  const action = record && company.settings.actions.get(record.action);
  if (!action || record?.owner.channel !== PAGE_CHANNEL || record.owner.account !== account.id) {
    throw new ProtocolError(
      "confirmation",
      404,
      "not_found",
      "The account that you are logged in to has no such request.",
    );
  }
  return { record, action, requester: requesterOf(record) };
}

/** A request is void once the customer has disconnected its Agent, or the Company refuses it. */
async function isVoid(exchange: Exchange, { requester: { caller, grantId } }: Subject): Promise<boolean> {
  const { store, clock } = exchange.company;
  if (caller.agent && !(await isAdmitted(exchange, caller.agent))) return true;
  return !!grantId && !(await store.grants.isLive(grantId, clock()));
}

async function show(exchange: Exchange, login: Login, id: string): Promise<Response> {
  const { company, url, trace } = exchange;
  const { settings } = company;
  const account = await login.current(exchange);
  if (!account) return login.start(exchange);
  const subject = await find(exchange, account, id);
  const { record, requester } = subject;

  if (record.state !== "proposed") {
    const outcome = record.outcome ?? (await recoverOperation(company, record, trace));
    if (!outcome)
      return noticePage(
        settings,
        "This is under way",
        "Reload this page in a moment to see how it went. Do not ask for it again.",
      );
    return outcomePage(settings, outcome, requester);
  }
  if (await isVoid(exchange, subject))
    return noticePage(settings, "Nothing was changed", "The agent that asked is no longer connected.");

  const ticket = await issueTicket(exchange, `confirm ${id}`, account, record.revision.id);
  return page(settings, {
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

function outcomePage(settings: Settings, outcome: Outcome, { caller }: Requester): Promise<Response> {
  const title = outcome.kind === "done" ? "Done" : "Nothing was changed";
  const done = caller.agent ? "You can close this page and tell your agent." : "The change has been made.";
  const text = outcome.kind === "done" ? done : outcome.code === DECLINED.code ? "You declined this." : outcome.message;
  // A customer who asked on the website has no agent to go back to.
  const back = caller.agent ? "" : html`<p><a href="${settings.website?.home ?? "/"}">Back to ${settings.name}</a></p>`;
  return page(settings, { title, body: html`<h1>${title}</h1><p>${text}</p>${back}` });
}

/** The click is an approval like any other, of the revision that the page showed, and takes the same checks. */
async function decide(exchange: Exchange, login: Login, id: string): Promise<Response> {
  const { company, url } = exchange;
  const form = await readForm(exchange, "confirmation");
  const { account, subject: revision } = await readTicket(
    exchange,
    `confirm ${id}`,
    await login.current(exchange),
    form,
  );
  const subject = await find(exchange, account, id);
  const { record, action, requester } = subject;
  const again = url.origin + url.pathname;
  // Read again, since a refusal withdraws the revision.
  const dismiss = async (outcome: Outcome): Promise<boolean> =>
    company.store.operations.dismissOperation((await find(exchange, account, id)).record, outcome);
  if (await isVoid(exchange, subject)) return redirect(again);
  if (form.optional("decision") !== "confirm") {
    await dismiss(DECLINED);
    return redirect(again);
  }

  const answer = await operate({
    ...exchange,
    channel: PAGE_CHANNEL,
    caller: requester.caller,
    action,
    extensions: new Map([[OPERATIONS, OPERATIONS_VERSION]]),
    readInput: () => record.revision.input,
    readApproval: () => ({ operation_id: id, revision, approver: "user", approved_at: unixSeconds(company.clock()) }),
  }).catch(outcomeOfRefusal);
  if (answer.kind === "refused") await dismiss(answer);
  if (answer.kind === "declined") {
    await dismiss({
      kind: "refused",
      status: 403,
      code: "declined",
      message: answer.reason ?? "The Company declined this.",
    });
  }
  return redirect(answer.kind === "needs_approval" ? `${again}?changed` : again);
}
