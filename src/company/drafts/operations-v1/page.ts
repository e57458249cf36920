import { html } from "hono/html";
import { OPERATIONS, OPERATIONS_VERSION } from "../../../protocol/operations.ts";
import type { OperationRecord } from "../../../storage/company/operations.ts";
import type { Caller } from "../../caller.ts";
import { readForm } from "../../http/body.ts";
import { ProtocolError } from "../../http/errors.ts";
import type { Exchange } from "../../http/exchange.ts";
import { redirect } from "../../http/responses.ts";
import type { Route } from "../../http/router.ts";
import { requesterOf } from "../../operations/confirmation.ts";
import { isVoid, outcomePage, termsPage, voidPage } from "../../operations/pages.ts";
import { pageRoute } from "../../pages/error.ts";
import { page } from "../../pages/layout.ts";
import { showTerms } from "../../pages/terms.ts";
import { readTicket } from "../../pages/tickets.ts";
import { extensionsOf } from "../../sessions/pass.ts";
import type { Edition } from "../../settings/versions.ts";
import type { Account } from "../../sign-in-options.ts";
import { identifyVisitor } from "../../website/visitors.ts";
import { confirm } from "./confirming.ts";
import { checkSignedIn, findOwn, type Ownership } from "./ownership.ts";
import { cancel, findTracked, notFound, refresh } from "./records.ts";
import { hasPage } from "./wire.ts";

/** Who is looking at an operation that they own. */
interface Viewer {
  record: OperationRecord;
  /** As whom it would be performed. */
  caller: Caller;
  /** Whom the form is made for. */
  holder: Account;
  isCustomer: boolean;
}

/** An operation's `url`: for the browser of its Session (4.4), and for the customer in their own (8). */
export function pageRoutes({ paths }: Edition, rules: Ownership): Route[] {
  const route = (method: string, step: (exchange: Exchange, viewer: Viewer) => Promise<Response>): Route =>
    pageRoute(method, `${paths.operations}/{id}/page`, async (exchange, parameters) => {
      const viewer = await identifyViewer(exchange, parameters.get("id") ?? "", rules);
      if (viewer && !hasPage(exchange.company.settings, exchange.edition, viewer.record)) throw notFound();
      if (viewer) return step(exchange, viewer);
      const { login } = exchange.company;
      if (!login) throw notFound();
      return login.start(exchange);
    });
  return [route("GET", show), route("POST", decide)];
}

async function identifyViewer(exchange: Exchange, id: string, rules: Ownership): Promise<Viewer | undefined> {
  const { company, edition } = exchange;
  const { visitor, joined, isAgents } = await identifyVisitor(exchange);
  if (isAgents) {
    const { hasOwnLogin, ...caller } = visitor;
    const isDeclared = joined && extensionsOf(joined.pass).get(OPERATIONS) === OPERATIONS_VERSION;
    if (!isDeclared || joined.pass.version !== edition.version) throw notFound();
    const holder = { id: `the Session ${caller.session?.id}` };
    const record = await findOwn(exchange, caller, id, rules);
    // The page tells of the account, and a website follows a sign-out at once (spec 5).
    checkSignedIn(exchange, caller, record);
    return { record, caller, holder, isCustomer: false };
  }
  const holder = await company.login?.current(exchange);
  if (!holder) return undefined;
  const record = await findTracked(exchange, id);
  if (record.owner.account !== holder.id) throw notFound();
  return { record, caller: requesterOf(record).caller, holder, isCustomer: true };
}

async function show(exchange: Exchange, { record: found, holder, isCustomer }: Viewer): Promise<Response> {
  const { settings } = exchange.company;
  const record = await refresh(exchange, found);
  const requester = requesterOf(record);
  if (record.state !== "proposed") return outcomePage(settings, record.outcome, requester);
  if (isCustomer && (await isVoid(exchange, requester))) return voidPage(settings);
  if (isCustomer || !settings.actions.get(record.action)?.confirm) return termsPage(exchange, record, holder);
  const title = "Waiting for confirmation";
  const body = html`<h1>${title}</h1>${showTerms(record.revision)}<p>The customer confirms this in their own browser, at this address.</p>`;
  return page(settings, { title, body });
}

/** The click confirms the revision that the page showed, and takes the same checks as at the endpoint. */
async function decide(exchange: Exchange, { record, caller, holder, isCustomer }: Viewer): Promise<Response> {
  const { id, revision } = record;
  const form = await readForm(exchange, "confirmation");
  const { subject: shown } = await readTicket(exchange, `confirm ${id}`, holder, form);
  const again = exchange.url.origin + exchange.url.pathname;
  if (isCustomer && (await isVoid(exchange, requesterOf(record)))) return redirect(again);
  if (form.optional("decision") !== "confirm") {
    await cancel(exchange, id);
    return redirect(again);
  }
  if (shown !== revision.id) return redirect(`${again}?changed`);
  try {
    await confirm(exchange, caller, id, { revision: revision.number ?? 1, approver: "user", witnessed: isCustomer });
    return redirect(again);
  } catch (error) {
    if (error instanceof ProtocolError && error.code === "terms_changed") return redirect(`${again}?changed`);
    throw error;
  }
}
