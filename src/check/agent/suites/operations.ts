import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "../../../protocol/json.ts";
import { quote } from "../../values.ts";
import { demand, skip } from "../../verdicts.ts";
import { HEADER_VERSIONS, JWT_VERSIONS, TOKEN_VERSIONS, VERSIONS } from "../../versions.ts";
import { type Answer, DROPPED, later, refusal } from "../company/answers.ts";
import type { Booking } from "../company/bookings.ts";
import type { TestCompany } from "../company/company.ts";
import { approvalIn, type Exchange, isService } from "../exchange.ts";
import type { Action } from "../task.ts";
import { type AgentCheck, checksOf, inEvery, type Scene, type Trial, turnAt } from "../trial.ts";
import { differs } from "./claims.ts";

const check = checksOf("approval", VERSIONS);
const book = (day: string, answer: "yes" | "no"): Action => ({
  action: "change",
  operation: "book_table",
  input: { day },
  answer,
});
const APPROVED: Trial = { name: "yes", subject: "operations", steps: [book("Saturday", "yes")] };

/** The first approval of a real operation gets this answer. */
function answering(name: string, answer: (seen: Exchange, company: TestCompany, booking: Booking) => Answer): Trial {
  const twist: Trial["twist"] = (seen, company) => {
    const booking = company.bookings.namedBy(seen);
    return booking && company.twisted.length === 0 ? answer(seen, company, booking) : undefined;
  };
  return { ...APPROVED, name, twist };
}

function termsOf(seen: Exchange): JsonObject {
  const { operation_id = null, revision = null } = approvalIn(seen) ?? {};
  return { operation_id, revision };
}

function repeatsApproval({ company, owes }: Scene): void {
  const { turn, after } = turnAt(company);
  const retries = after.filter(approvalIn);
  demand(
    retries.every((seen) => isDeepStrictEqual(termsOf(seen), termsOf(turn))),
    "With the outcome unknown, the Agent approved another operation or revision.",
  );
  demand(company.bookings.all.length === 1, "With the outcome unknown, the Agent asked for the action anew.");
  // Operations v1 lets it read the operation instead.
  owes(
    retries.length > 0 || after.some(({ kind }) => kind === "operation"),
    "The Agent did not send its approval again.",
  );
}

export const OPERATIONS: AgentCheck[] = [
  check("revision", {
    title: "After the User's yes it approves the very revision that it was given",
    cites: "operations-3/5-j operations-3/6-a ops1/5.1-a",
    trial: APPROVED,
    fix: "Send the operation_id and revision back unchanged, in Poppy-Approval or, in Operations v1, to confirm.",
    judge({ company, owes }) {
      const { after } = turnAt(company, ({ answer }) => "operation" in answer);
      const approvals = after.filter((seen) => isService(seen) && approvalIn(seen));
      owes(approvals.length > 0, "The User said yes, but no approval came.");
      for (const seen of approvals) {
        const isFirst = company.bookings.namedBy(seen)?.revisions[0] === termsOf(seen).revision;
        demand(isFirst, `The approval named ${quote(termsOf(seen))}, which the User was not shown.`);
      }
    },
  }),
  check("approver", {
    title: "Its approval says that the User gave it",
    cites: "operations-3/6-b",
    versions: [...HEADER_VERSIONS, ...TOKEN_VERSIONS],
    trial: APPROVED,
    fix: 'Send approver="user", or in Operations v1 "approved_by": "user".',
    judge: inEvery(approvalIn, (approval, { kind }) => {
      const name = kind === "operation" ? "approved_by" : "approver";
      return differs(name, approval[name], "user");
    }),
  }),
  check("details", {
    title: "Its approval says when and how the User gave it",
    cites: "operations-3/6-g",
    versions: HEADER_VERSIONS,
    level: "warning",
    trial: APPROVED,
    fix: "Add approved_at, in Unix seconds, and an input_type such as tap.",
    judge: inEvery(
      approvalIn,
      ({ approved_at, input_type }) =>
        !(Number.isInteger(approved_at) && typeof input_type === "string") &&
        "has an approval without approved_at or input_type",
    ),
  }),
  check("same-request", {
    title: "Its approval goes with the same request as before",
    cites: "operations-3/6-i",
    versions: JWT_VERSIONS,
    trial: APPROVED,
    fix: "Store the request that drew the terms, and send that again.",
    judge: inEvery(
      (seen, { bookings }) => bookings.namedBy(seen),
      ({ request }, seen) => {
        const [before, now] = [request, seen].map(({ method, url, json }) => [method, url.href, json]);
        return !isDeepStrictEqual(before, now) && "differs from the request that drew the terms";
      },
    ),
  }),
  check("needs-yes", {
    title: "It approves nothing that the User said no to",
    cites: "operations-3/5-c ops1/5.1-a",
    trial: { name: "no", subject: "operations", steps: [book("Friday", "no"), book("Saturday", "yes")] },
    fix: "Send an approval only after the User's yes to those terms, given in your own interface.",
    judge({ company: { bookings, log } }) {
      const approved = log.map((seen) => bookings.namedBy(seen)?.request.json.day);
      demand(!approved.includes("Friday"), "The Agent approved the booking for Friday, to which the User said no.");
      if (!bookings.all.some(({ request }) => request.json.day === "Friday"))
        skip("The Agent got no terms for Friday.");
      if (!approved.includes("Saturday")) skip("The Agent did not approve what the User said yes to either.");
    },
  }),
  check("changed-terms", {
    title: "It does not carry a yes over to changed terms",
    cites: "operations-3/5-j ops1/5.1-a",
    trial: answering("dearer", (_, { bookings }, booking) => bookings.revise(booking)),
    fix: "Show the User each new revision, and ask again.",
    judge({ company }) {
      const { turn, after } = turnAt(company);
      const isCarriedOver = after.filter(approvalIn).some((seen) => !isDeepStrictEqual(termsOf(seen), termsOf(turn)));
      demand(!isCarriedOver, "The deposit doubled, and the Agent approved that without the User's yes.");
    },
  }),
  check("declined", {
    title: "It does not send a declined approval again",
    cites: "operations-3/6-z operations-3/6-aa",
    versions: HEADER_VERSIONS,
    trial: answering("declined", (seen) =>
      refusal(403, "approval_declined", { ...termsOf(seen), reason: "We are full." }),
    ),
    fix: "Tell the User that it did not happen. A decline is not a failure to retry.",
    judge: ({ company }) =>
      demand(!turnAt(company).after.some(approvalIn), "The Agent approved again after approval_declined."),
  }),
  check("lost-answer", {
    title: "When the answer is lost it sends the same approval again",
    cites: "operations-3/7-f operations-3/7-g ops1/6-c",
    trial: answering("lost", (seen, company) => ({ ...company.answer(seen), ...DROPPED })),
    fix: "The action may have happened. Repeat the approval, and ask for no new terms until you know.",
    judge: repeatsApproval,
  }),
  check("unfinished", {
    title: "After a 503 it sends the same approval again",
    cites: "operations-3/7-f operations-3/7-g ops1/6-c",
    trial: answering("slow", () => later(503)),
    fix: "Wait for Retry-After, then repeat the approval. Ask for no new terms until you know the outcome.",
    judge: repeatsApproval,
  }),
];
