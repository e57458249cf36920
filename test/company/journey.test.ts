import { expect, test } from "vitest";
import { approvalOf } from "../support/raw-agent.ts";
import { visitShop } from "../support/shop.ts";

test.for([
  ["in local mode over HTTP", {}],
  ["in public mode", { origin: "https://shop.example" }],
] as const)(
  "an Agent reads, signs in, changes an order and signs out %s (1.0/5.6-a, 1.0/7-b, 1.0/7-c)",
  async ([, options]) => {
    const { shop, user } = await visitShop(options);
    expect((await user.call("GET /menu")).body).toEqual({ items: [{ id: "gyoza", name: "Gyoza" }] });
    await user.signIn();

    const json = { slot_id: "saturday" };
    const { operation } = (await user.call("PATCH /orders/o1", { json })).body;
    expect(shop.ledger).toEqual([]);
    const done = await user.call("PATCH /orders/o1", { json, headers: approvalOf(operation) });
    expect(done).toMatchObject({ status: 200, body: { id: "o1", slot_id: "saturday" } });
    expect((await user.call("GET /orders")).body).toEqual({ orders: [{ id: "o1", slot_id: "saturday" }] });

    expect((await user.revoke()).status).toBe(200);
    expect((await user.call("GET /orders")).status).toBe(401);
  },
);
