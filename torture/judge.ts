import { isDeepStrictEqual } from "node:util";
import type { ChatRecord } from "./chats.ts";
import type { Findings } from "./findings.ts";
import type { Effect } from "./ledger.ts";
import type { PaymentRecord } from "./payments.ts";
import { KILL_POINTS, type Plan } from "./plan.ts";

/** Holds what the driver approved and was told against what the ledger did. */
export function judgePayments(findings: Findings, payments: PaymentRecord[], effects: Effect[]): void {
  const byInvoice = new Map(payments.map((payment) => [payment.invoice, payment]));
  for (const effect of effects) {
    const { operationId, terms } = effect;
    findings.check("unapproved", `${terms.invoice} (${operationId})`, isApproved(effect, byInvoice.get(terms.invoice)));
  }
  const effectsOf = Map.groupBy(effects, ({ terms }) => terms.invoice);
  for (const { invoice, operationId, approvals, told, newTermsAt, isOpen } of payments) {
    const name = `${invoice} (${operationId})`;
    const own = effectsOf.get(invoice) ?? [];
    if (own.length > 0) {
      const isDenied = told.includes("failed") || own.some(({ at }) => newTermsAt.some((time) => at < time));
      findings.check("twice", name, own.length === 1);
      findings.check("falseFailure", name, !isDenied);
    }
    if (told.includes("done")) findings.check("falseSuccess", name, own.length > 0);
    if (approvals.length === 0) continue;
    findings.check("unsettled", name, !isOpen);
    if (!isOpen) findings.count(own.length > 0 ? "approvals: performed" : "approvals: refused");
  }
}

/** Only the latest approval counts: the Company had said of each earlier one that its terms were gone. */
function isApproved({ operationId, account, terms, at }: Effect, payment: PaymentRecord | undefined): boolean {
  if (payment?.operationId !== operationId || payment.account !== account) return false;
  return isDeepStrictEqual(payment.approvals.findLast((approval) => approval.at <= at)?.terms, terms);
}

/** Each accepted message is in the log once and in order, and so is its reply. */
export function judgeChat(findings: Findings, { name, bursts, followed, log }: ChatRecord): void {
  const messages = log.flatMap(({ message }) => message ?? []);
  const said = messages.filter(({ role }) => role === "user");
  const replies = messages.filter(({ role }) => role === "company");
  for (const text of bursts.flat()) {
    const copies = said.filter((message) => message.text === text);
    const answers = replies.filter((reply) => reply.as_of_request === copies[0]?.id);
    const echoes = answers.filter((reply) => reply.text === `Heard ${text}`);
    // A turn that was cut off three times is given up with an apology, which may follow its echo.
    const apologies = answers.filter((reply) => reply.text.startsWith("Something went wrong"));
    if (echoes.length > 0) findings.count("messages: answered");
    if (apologies.length > 0) findings.count("messages: turns given up");
    findings.check("messageLost", text, copies.length > 0 && echoes.length + apologies.length > 0);
    findings.check("messageRepeated", text, Math.max(copies.length, echoes.length, apologies.length) <= 1);
  }

  const burstOfEach = said.map(({ text }) => bursts.findIndex((burst) => burst.includes(text)));
  const askedBy = replies.map((reply) => messages.findIndex(({ id }) => id === reply.as_of_request));
  const followsItsMessage = replies.every((reply, index) => (askedBy[index] ?? 0) < messages.indexOf(reply));
  findings.check("messageOrder", name, isSorted(burstOfEach) && isSorted(askedBy) && followsItsMessage);
  findings.check("messageOrder", `${name} as followed by cursor`, isDeepStrictEqual(followed, log));
}

function isSorted(numbers: number[]): boolean {
  return numbers.every((number, index) => number >= (numbers[index - 1] ?? number));
}

/** A run that was too gentle proves nothing, and nor does a Company that keeps its promises by refusing everything. */
export function judgeFaults(findings: Findings, { approvals, messages, refreshes, kills, restarts }: Plan): void {
  const least = {
    ...{ approvals, messages, refreshes, kills, restarts },
    ...Object.fromEntries(KILL_POINTS.map((point) => [`kills: ${point}`, Math.floor(kills / KILL_POINTS.length)])),
    "restarts: crash": Math.ceil(restarts / 2),
    ...Object.fromEntries(
      ["approvals", "messages", "refreshes"].flatMap((kind) => [
        [`${kind}: duplicates`, 1],
        [`${kind}: responses dropped`, 1],
      ]),
    ),
    "approvals: performed": Math.ceil(approvals / 2),
    "messages: answered": Math.ceil(messages / 2),
    "approvals of stale terms": 1,
    "proposals never approved": 1,
    revocations: 1,
  };
  for (const [name, wanted] of Object.entries(least)) {
    const count = findings.countOf(name);
    findings.check("tooFewFaults", `${name}: ${count} of ${wanted}`, count >= wanted);
  }
}
