import { z } from "zod";
import { Id } from "../../store/ids.ts";
import { dateOf, toolsFor } from "../../store/index.ts";
import { accountOf, checkRoom } from "../accounts.ts";
import { byId, type State, type SupportCase } from "../state.ts";

const { read, write } = toolsFor<State>();
const MAX_CASES = 20;
const RECEIPT = "Thank you, we have your message. This is a practice store, so no person will read it.";

const Case = z.object({
  id: z.string(),
  subject: z.string(),
  order_id: z.string().nullable(),
  status: z.enum(["open", "closed"]),
  messages: z.array(z.object({ from: z.enum(["customer", "store"]), date: z.iso.date(), text: z.string() })),
});

export const SUPPORT = [
  read({
    name: "my_support_cases",
    description: "List the customer's support cases and their messages, newest case first.",
    http: "GET /cases",
    scopes: ["account:read"],
    output: z.object({ cases: z.array(Case) }),
    run: (state, customer) => ({ cases: accountOf(state, customer).cases }),
  }),
  write({
    name: "open_support_case",
    description: "Tell the store of a problem, with an order or with anything else.",
    http: "POST /cases",
    scopes: ["support:write"],
    input: z.object({
      subject: z.string().trim().min(1).max(80),
      message: z.string().trim().min(1).max(1000),
      order_id: Id.optional().describe("From my_orders"),
    }),
    output: Case,
    apply(state, customer, { subject, message, order_id }, now) {
      const { cases, orders } = accountOf(state, customer);
      checkRoom(cases, MAX_CASES, "support cases");
      const date = dateOf(now);
      const opened: SupportCase = {
        id: `CASE-${state.serial++}`,
        subject,
        order_id: order_id ? byId(orders, order_id, "order").id : null,
        status: "open",
        messages: [
          { from: "customer", date, text: message },
          { from: "store", date, text: RECEIPT },
        ],
      };
      cases.unshift(opened);
      return { next: state, result: opened };
    },
  }),
  write({
    name: "close_support_case",
    description: "Close a support case that needs nothing more.",
    http: "POST /cases/{case_id}/close",
    scopes: ["support:write"],
    input: z.object({ case_id: Id.describe("From my_support_cases") }),
    output: Case.pick({ id: true, status: true }),
    apply(state, customer, { case_id }) {
      const closed = byId(accountOf(state, customer).cases, case_id, "support_case");
      closed.status = "closed";
      return { next: state, result: { id: closed.id, status: closed.status } };
    },
  }),
];
