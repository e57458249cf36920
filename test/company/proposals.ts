import type { CompanyOptions } from "papaver/company";
import { expect } from "vitest";
import { approvalOf, type CallOptions, type Reply } from "../support/raw-agent.ts";
import { signInAtShop } from "../support/shop.ts";

export const CHANGE = "PATCH /orders/o1";
export const SATURDAY = { slot_id: "saturday" };
export const MOVED = { status: 200, body: { id: "o1", slot_id: "saturday" } };

/** The operation in an answer that asks for approval. */
export function operationIn(reply: Reply) {
  expect({ status: reply.status, error: reply.body?.error }, reply.text).toEqual({
    status: 403,
    error: "approval_required",
  });
  return reply.body.operation;
}

/** Alice has been given terms for moving her delivery to Saturday. */
export async function proposeChange(overrides?: Partial<CompanyOptions>) {
  const visit = await signInAtShop(overrides);
  const operation = operationIn(await visit.user.call(CHANGE, { json: SATURDAY }));
  const approve = (approved = operation, options: CallOptions = {}) =>
    visit.user.call(CHANGE, { json: SATURDAY, ...options, headers: { ...approvalOf(approved), ...options.headers } });
  return { ...visit, operation, approve };
}

export function expectUnsettled(reply: Reply) {
  expect([reply.status, reply.headers.get("retry-after")], reply.text).toEqual([503, expect.stringMatching(/^\d+$/)]);
}

/** A place where an action waits until the test lets it go on. */
export function gate() {
  const [reached, opened] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const wait = () => {
    reached.resolve();
    return opened.promise;
  };
  return { wait, reached: reached.promise, open: opened.resolve };
}
