/* Operations 3.2, which is not the same in 0.1 and 0.2. */
import { expect, test } from "vitest";
import { expectError } from "../company/expectations.ts";
import { expectChallenge } from "./company-v01-support.ts";
import { operationsOf, proposeChange } from "./company-v01-talk.ts";

test("in 0.1 only the Session that proposed can read and cancel after a sign-out, and it cannot confirm", async () => {
  const { shop, user, visit, ops, operation } = await proposeChange();
  const second = await visit({ userId: user.userId, customer: "alice" });
  expect((await operationsOf(second).propose()).operation_id).toBe(operation.operation_id);
  await Promise.all([user.revoke(), second.revoke()]);
  for (const step of ["read", "confirm", "cancel"] as const)
    expectError(await operationsOf(second)[step](operation), 404, "operation_not_found");
  expect((await ops.read(operation)).body).toEqual(operation);
  expectChallenge(await ops.confirm(operation), 403, "sign_in_required");
  expect((await ops.cancel(operation)).body.state).toBe("cancelled");
  expect(shop.ledger).toEqual([]);
});

test("in 0.1 that Session learns the outcome, without what the action gave back", async () => {
  const { user, ops, operation } = await proposeChange();
  const { result } = (await ops.confirm(operation)).body;
  expect(result.data).toBeDefined();
  await user.revoke();
  expect((await ops.read(operation)).body.result).toEqual({ summary: result.summary });
});

test("in 0.2 every signed-out Session of the User is asked to sign in", async () => {
  const { user, visit, ops, operation } = await proposeChange({ version: "0.2" });
  await user.revoke();
  for (const each of [ops, operationsOf(await visit({ userId: user.userId }))])
    for (const step of [each.read, each.confirm, each.cancel])
      expectChallenge(await step(operation), 403, "sign_in_required");
});
