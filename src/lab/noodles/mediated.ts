import type { MediatedSignIn } from "papaver/company";
import { CUSTOMERS, findCustomer } from "./customers.ts";
import type { Inbox } from "./inbox.ts";

/** The passwords are public, so they are simply compared. Yours would be checked against a hash. */
export function mediatedSignIn(inbox: Inbox): MediatedSignIn {
  return {
    fields: [
      { name: "email", label: "Email address", secret: false },
      { name: "password", label: "Password", secret: true },
    ],
    check: ({ email, password }) =>
      CUSTOMERS.find((customer) => customer.email === email?.trim().toLowerCase() && customer.password === password),
    async sendCode(account, code, agent) {
      const email = findCustomer(account)?.email ?? account;
      await inbox.deliver({ email, code, agent: agent.domain });
      return `A made-up email to ${email}, shown on our page /for-agents`;
    },
  };
}
