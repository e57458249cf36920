import { createHash } from "node:crypto";
import type { MediatedSignIn } from "papaver/company";
import { accountId, copyOf, customerOf } from "./accounts.ts";
import type { Customer } from "./definition.ts";
import type { Inbox } from "./inbox.ts";

/** Where the codes for plain addresses go in local mode, in which the machine's owner is the only visitor. */
export const SHARED_INBOX = "shared";

const AGENTS_COPY = "agent-";
const TAG = /\+([0-9a-f]{20})(?=@)/;

/** The address that leads Mediated Sign-In to a visitor's copy. */
export function taggedEmail({ email }: Customer, copy: string): string {
  return email.replace("@", `+${copy}@`);
}

/**
 * It has no browser, so a tag in the address names the copy, and only that copy's browser is shown the code. A plain
 * address opens a copy of the Agent's own, which its Users can share because this sign-in allows no change.
 * The passwords are public, so they are simply compared. Yours would be checked against a hash.
 */
export function mediatedSignIn(customers: readonly Customer[], inbox: Inbox, isLocal: boolean): MediatedSignIn {
  return {
    fields: [
      { name: "email", label: "Email address", secret: false },
      { name: "password", label: "Password", secret: true },
    ],
    check({ email = "", password }, { clientId }) {
      const address = email.trim().toLowerCase();
      const customer = customers.find((each) => each.email === address.replace(TAG, "") && each.password === password);
      const copy = TAG.exec(address)?.[1] ?? AGENTS_COPY + createHash("sha256").update(clientId).digest("hex");
      return customer && { id: accountId(copy, customer), name: customer.name };
    },
    async sendCode(account, code, agent) {
      const email = customerOf(customers, account)?.email ?? account;
      const isPlain = account.startsWith(AGENTS_COPY);
      if (isPlain && !isLocal) return `Nowhere, as ${email} is made up. The code is ${code}`;
      await inbox.deliver(isPlain ? SHARED_INBOX : copyOf(account), { email, code, agent: agent.domain });
      return `A made-up email to ${email}, shown on our page /for-agents`;
    },
  };
}
