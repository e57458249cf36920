import { expect, test } from "vitest";
import { having, openAppAndShop } from "../support/app.ts";

const MOVE = { order_id: "o1", slot_id: "saturday" };

async function throughMcp() {
  const app = await openAppAndShop();
  return { ...app, both: app.connection, connection: await app.agent.user("ada").connect(app.domain, { via: "mcp" }) };
}

test("our Company's MCP server offers the tools that its OpenAPI description does", async () => {
  const { both, connection } = await throughMcp();
  const listed = ({ tools }: typeof both) =>
    Object.fromEntries(tools.map(({ name, scopes, readOnly }) => [name, { scopes, readOnly }]));
  expect([both.warnings, connection.warnings]).toEqual([[], []]);
  expect(listed(connection)).toEqual(listed(both));
});

test("1.0/7-f our Agent changes an order at our Company through MCP, with one effect", async () => {
  const { connection, shop, signIn, replica, domain } = await throughMcp();
  await signIn(connection, having("needs_sign_in", await connection.call("change_order", MOVE)));
  expect(await connection.call("change_order", { ...MOVE, order_id: "o9" })).toMatchObject({
    status: "failed",
    code: "no_such_order",
  });
  const { pending } = having("needs_approval", await connection.call("change_order", MOVE));
  expect(shop.ledger).toEqual([]);

  const shops = [connection, await replica().user("ada").connect(domain)];
  const done = { status: "done", result: { id: "o1", slot_id: "saturday" } };
  expect(await Promise.all(shops.map((each) => each.approve(pending.id, { approver: "user" })))).toEqual([done, done]);
  expect(shop.ledger).toMatchObject([{ account: "alice", terms: pending.terms }]);
});

test("a change through MCP that fails after its effect is found to be done, and happens once", async () => {
  const { connection, shop, signIn } = await throughMcp();
  await signIn(connection);
  const { pending } = having("needs_approval", await connection.call("change_order", MOVE));
  shop.hooks.afterEffect = () => Promise.reject(new Error("the kitchen's printer timed out"));
  having("done", await connection.approve(pending.id, { approver: "user" }));
  expect([shop.ledger.length, shop.takeFaults().length]).toEqual([1, 1]);
});
