import { action } from "papaver/company";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { approvalOf, random } from "../support/raw-agent.ts";
import { signInAtShop, visitShop } from "../support/shop.ts";
import { expectError } from "./expectations.ts";
import { CHANGE, MOVED, operationIn, proposeChange, SATURDAY } from "./proposals.ts";

type Proposed = Awaited<ReturnType<typeof proposeChange>>;
const TABLE = { json: { guests: 2 } };

describe("check 1", () => {
  const signedIn = async (
    agent: Proposed["agent"],
    { shop, user }: Proposed,
    customer: string,
    userId = user.userId,
  ) => {
    const other = Object.assign(await agent.visit(shop.origin), { userId });
    other.browser.cookies.set("customer", customer);
    await other.signIn();
    return other;
  };
  const strangers: [string, (proposed: Proposed) => Promise<Proposed["user"]>][] = [
    ["another Agent", async (proposed) => signedIn(await proposed.shop.agent(), proposed, "alice")],
    ["another User", (proposed) => signedIn(proposed.agent, proposed, "alice", random())],
    ["another account", (proposed) => signedIn(proposed.agent, proposed, "bob")],
  ];

  test.for(strangers)("treats an approval from %s as none (operations-3/3-i, operations-3/6-s)", async ([, make]) => {
    const proposed = await proposeChange();
    const { shop, operation, approve } = proposed;
    const reply = await (await make(proposed)).call(CHANGE, { json: SATURDAY, headers: approvalOf(operation) });
    expect(operationIn(reply).operation_id).not.toBe(operation.operation_id);
    expect(shop.ledger).toEqual([]);
    expect(await approve()).toMatchObject(MOVED);
  });

  test.for(strangers)("comes before check 2, so %s never sees the result (operations-3/6-r)", async ([, make]) => {
    const proposed = await proposeChange();
    await proposed.approve();
    const headers = approvalOf(proposed.operation);
    operationIn(await (await make(proposed)).call(CHANGE, { json: { slot_id: "sunday" }, headers }));
  });

  test("treats an unknown operation as none", async () => {
    const { shop, operation, approve } = await proposeChange();
    expect(operationIn(await approve({ ...operation, operation_id: "unknown" })).operation_id).not.toBe("unknown");
    expect(shop.ledger).toEqual([]);
  });

  test("lets only a signed-out request approve what was proposed signed out (operations-3/3-i)", async () => {
    const { shop, user } = await visitShop();
    const headers = approvalOf(operationIn(await user.call("POST /tables", TABLE)));
    await user.signIn();
    operationIn(await user.call("POST /tables", { ...TABLE, headers }));
    expect(shop.ledger).toEqual([]);
    user.accessToken = undefined;
    expect((await user.call("POST /tables", { ...TABLE, headers })).status).toBe(200);
  });

  test("challenges the owner of an account's operation who comes signed out (operations-3/3-j)", async () => {
    const { shop, user } = await signInAtShop();
    const headers = approvalOf(operationIn(await user.call("POST /tables", TABLE)));
    user.accessToken = undefined;
    const reply = await user.call("POST /tables", { ...TABLE, headers });
    expect([reply.status, reply.headers.get("www-authenticate")]).toEqual([401, expect.stringMatching(/^Bearer/)]);
    expect(shop.ledger).toEqual([]);
  });
});

describe("check 2", () => {
  test("repeats the first answer, also past expiry and a sweep (operations-3/7-b, operations-3/7-c)", async () => {
    const { shop, approve } = await proposeChange();
    await approve();
    shop.orderOf("alice").slot_id = "monday";
    shop.advance(1000);
    await shop.company.maintain();
    expect(await approve()).toMatchObject(MOVED);
    expect(shop.ledger).toHaveLength(1);
  });

  test("comes before check 3 (operations-3/6-r, operations-3/6-t)", async () => {
    const { shop, operation, approve } = await proposeChange();
    await approve();
    expect(await approve({ ...operation, revision: "other" })).toMatchObject(MOVED);
    expect(await approve(operation, { json: { slot_id: "sunday" } })).toMatchObject(MOVED);
    expect(await approve(operation, { body: "{" })).toMatchObject(MOVED);
    expect(shop.ledger).toHaveLength(1);
  });

  test("does not show a result through another action that needs fewer scopes", async () => {
    const { user, operation, approve } = await proposeChange();
    await approve();
    await user.refresh({ scope: "orders:read" });
    expectError(
      await user.call("POST /tables", { ...TABLE, headers: approvalOf(operation) }),
      403,
      "insufficient_scope",
    );
  });

  test("gives new terms, and no second run, once the operation is forgotten (operations-3/7-d)", async () => {
    const { shop, user } = await visitShop();
    const headers = approvalOf(operationIn(await user.call("POST /tables", TABLE)));
    await user.call("POST /tables", { ...TABLE, headers });
    shop.advance(40 * 86_400);
    await shop.company.maintain();
    operationIn(await user.call("POST /tables", { ...TABLE, headers }));
    expect(shop.ledger).toHaveLength(1);
  });
});

describe("check 3", () => {
  test.for<[string, (proposed: Proposed) => unknown, object]>([
    ["other terms are asked for", () => {}, { to: "sunday" }],
    ["the revision has expired", ({ shop }) => shop.advance(900.001), {}],
    ["the price has changed", ({ shop }) => Object.assign(shop, { fee: 900 }), { fee: 900 }],
    ["the order has changed", ({ shop }) => Object.assign(shop.orderOf("alice"), { version: 2 }), {}],
  ])(
    "gives a new revision if %s (operations-3/3-b, operations-3/3-g, operations-3/6-u, operations-3/6-w)",
    async ([, change, terms]) => {
      const proposed = await proposeChange();
      const { shop, operation, approve } = proposed;
      await change(proposed);
      const expected = { ...operation.terms, ...terms };
      const request = { json: { slot_id: expected.to } };
      const next = operationIn(await approve(operation, request));
      expect(next).toMatchObject({ operation_id: operation.operation_id, terms: expected });
      expect(next.revision).not.toBe(operation.revision);
      expect(operationIn(await approve(operation, request))).toEqual(next);
      expect(shop.ledger).toEqual([]);
      expect((await approve(next, request)).status).toBe(200);
      expect(shop.ledger).toMatchObject([{ terms: expected }]);
    },
  );

  test("passes in the last moment of the revision", async () => {
    const { shop, approve } = await proposeChange();
    shop.advance(900);
    expect(await approve()).toMatchObject(MOVED);
  });

  test("answers another operation's revision with this one's own (operations-3/6-u)", async () => {
    const { shop, user, operation, approve } = await proposeChange();
    const { revision } = operationIn(await user.call(CHANGE, { json: SATURDAY }));
    expect(operationIn(await approve({ ...operation, revision }))).toEqual(operation);
    expect(shop.ledger).toEqual([]);
  });

  test("gives another action an operation of its own (operations-3/3-a)", async () => {
    const { shop, user, operation, approve } = await proposeChange();
    const other = operationIn(await user.call("POST /tables", { ...TABLE, headers: approvalOf(operation) }));
    expect(other.operation_id).not.toBe(operation.operation_id);
    expect(shop.ledger).toEqual([]);
    expect(await approve()).toMatchObject(MOVED);
  });

  test("compares the terms where propose gives no basis (operations-3/3-d)", async () => {
    const { shop, user } = await visitShop();
    const headers = approvalOf(operationIn(await user.call("POST /tables", TABLE)));
    shop.fee = 900;
    expect(operationIn(await user.call("POST /tables", { ...TABLE, headers })).terms.deposit).toBe(900);
    expect(shop.ledger).toEqual([]);
  });

  const proposing = (propose: () => { terms: object; basis?: unknown }) => ({
    actions: [
      action({
        name: "a",
        description: "A",
        http: "POST /a",
        input: z.object({}),
        propose,
        run: (call) => call.operation.terms,
      }),
    ],
  });

  test("tells the Company which field differs on every call, so that the Agent does not loop", async () => {
    const { shop, user } = await visitShop(proposing(() => ({ terms: { fee: 1, quote: { id: random() } } })));
    const headers = approvalOf(operationIn(await user.call("POST /a")));
    expectError(await user.call("POST /a", { headers }), 500, "server_error");
    expect(shop.takeFaults()).toMatchObject([
      { code: "unstable_terms", message: expect.stringContaining("terms.quote.id") },
    ]);
  });

  test("runs the terms that were shown while their basis holds (operations-3/3-d)", async () => {
    const { user } = await visitShop(proposing(() => ({ terms: { quote: random() }, basis: null })));
    const operation = operationIn(await user.call("POST /a"));
    expect((await user.call("POST /a", { headers: approvalOf(operation) })).body).toEqual(operation.terms);
  });
});
