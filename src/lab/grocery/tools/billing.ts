import { z } from "zod";
import { Id } from "../../store/ids.ts";
import { dateOf, toolsFor } from "../../store/index.ts";
import { accountOf } from "../accounts.ts";
import { checkCard, hasExpired } from "../pricing.ts";
import { type Account, byId, type State } from "../state.ts";
import { Invoice, invoicesOf } from "../views.ts";

const { read, write } = toolsFor<State>();

const Method = z.object({
  id: z.string(),
  label: z.string().describe("Masked"),
  expires: z.string(),
  expired: z.boolean(),
});
const Methods = z.object({ payment_methods: z.array(Method).describe("The first is the default") });

function methodsOf({ cards }: Account, now: number): z.infer<typeof Methods> {
  return { payment_methods: cards.map((card) => ({ ...card, expired: hasExpired(card, dateOf(now)) })) };
}

export const BILLING = [
  read({
    name: "my_invoices",
    description: "List the customer's invoices, newest first. An order is invoiced at its cut-off.",
    http: "GET /invoices",
    scopes: ["billing:read"],
    output: z.object({ invoices: z.array(Invoice) }),
    run: (state, customer, _, now) => ({ invoices: invoicesOf(accountOf(state, customer), now) }),
  }),
  read({
    name: "my_payment_methods",
    description: "List the customer's cards, which are fictional and masked.",
    http: "GET /payment-methods",
    scopes: ["billing:read"],
    output: Methods,
    run: (state, customer, _, now) => methodsOf(accountOf(state, customer), now),
  }),
  write({
    name: "set_default_payment_method",
    description: "Choose the card that a checkout offers. Orders and the weekly delivery keep the card that they have.",
    http: "PUT /payment-methods/default",
    scopes: ["account:write", "billing:read"],
    input: z.object({ payment_method_id: Id.describe("From my_payment_methods") }),
    output: Methods,
    apply(state, customer, { payment_method_id }, now) {
      const account = accountOf(state, customer);
      const card = checkCard(byId(account.cards, payment_method_id, "payment_method"), dateOf(now));
      account.cards = [card, ...account.cards.filter((other) => other !== card)];
      return { next: state, result: methodsOf(account, now) };
    },
  }),
];
