import type { Customer } from "./definition.ts";

/* An account is one customer in one copy, so an Agent changes what the browser that signed it in sees. */

export function accountId(copy: string, customer: Customer): string {
  return `${copy}.${customer.id}`;
}

export function copyOf(account: string): string {
  return account.slice(0, account.indexOf("."));
}

export function customerOf<Who extends Customer>(customers: readonly Who[], account?: string): Who | undefined {
  return account ? customers.find((customer) => accountId(copyOf(account), customer) === account) : undefined;
}
