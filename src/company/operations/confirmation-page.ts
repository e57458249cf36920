import { OPERATIONS, OPERATIONS_VERSION } from "../../protocol/operations.ts";
import { unixSeconds } from "../../protocol/time.ts";
import type { OperationRecord, Outcome } from "../../storage/company/operations.ts";
import type { Definition } from "../actions/definition.ts";
import { outcomeOfRefusal, reasonForDecline } from "../actions/invocation.ts";
import type { Context } from "../context.ts";
import { reportOutcome } from "../conversations/outcomes.ts";
import { readForm } from "../http/body.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { redirect } from "../http/responses.ts";
import type { Route } from "../http/router.ts";
import { forPeopleOnly, type Login } from "../login/login.ts";
import { pageRoute } from "../pages/error.ts";
import { readTicket } from "../pages/tickets.ts";
import type { Account } from "../sign-in-options.ts";
import { operate } from "./approval.ts";
import { PAGE_CHANNEL, type Requester, requesterOf } from "./confirmation.ts";
import { DECLINED, isVoid, outcomePage, termsPage, voidPage } from "./pages.ts";
import { recoverOperation } from "./recovery.ts";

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

async function show(exchange: Exchange, login: Login, id: string): Promise<Response> {
  const { company, trace } = exchange;
  const { settings } = company;
  const account = await login.current(exchange);
  if (!account) return login.start(exchange);
  const { record, requester } = await find(exchange, account, id);
  if (record.state !== "proposed")
    return outcomePage(settings, await recoverOperation(company, record, trace), requester);
  return (await isVoid(exchange, requester)) ? voidPage(settings) : termsPage(exchange, record, account);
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
  const { record, action, requester } = await find(exchange, account, id);
  const again = url.origin + url.pathname;
  const dismiss = async (outcome: Outcome): Promise<void> => {
    // Read again, since a refusal withdraws the revision.
    const { record: latest } = await find(exchange, account, id);
    if (await company.store.operations.dismissOperation(latest, outcome)) await reportOutcome(company, latest, outcome);
  };
  if (await isVoid(exchange, requester)) return redirect(again);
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
      message: reasonForDecline(answer),
    });
  }
  return redirect(answer.kind === "needs_approval" ? `${again}?changed` : again);
}
