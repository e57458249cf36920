import { action, Refusal } from "papaver/company";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { approvalOf, random } from "../support/raw-agent.ts";
import { signInAtShop, visitShop } from "../support/shop.ts";
import { expectError, times } from "./expectations.ts";
import { CHANGE, gate, MOVED, operationIn, proposeChange, SATURDAY } from "./proposals.ts";

const TABLE = { json: { guests: 2 } };

describe("a request without an approval", () => {
  test("gets the terms, and nothing happens (operations-3/3-e, operations-3/4-a)", async () => {
    const { shop, user } = await signInAtShop();
    const reply = await user.call(CHANGE, { json: SATURDAY });
    expect(operationIn(reply)).toEqual({
      operation_id: expect.stringMatching(/^[\w-]{1,256}$/),
      revision: expect.stringMatching(/^[\w-]{1,256}$/),
      summary: "Move the delivery to saturday.",
      terms: { order_id: "o1", from: "friday", to: "saturday", fee: 200 },
      expires_at: new Date(shop.clock() + 900_000).toISOString(),
    });
    expect(reply.headers.has("www-authenticate")).toBe(false);
    expect(shop.ledger).toEqual([]);
  });

  test("gets the Refusal of propose", async () => {
    const { user } = await signInAtShop();
    expectError(await user.call("PATCH /orders/o2", { json: SATURDAY }), 404, "no_such_order");
  });

  test.for<[string, () => object, RegExp]>([
    ["no terms", () => ({}), /must give terms/],
    ["an expiry in the past", () => ({ terms: {}, expiresAt: new Date(0) }), /expiresAt/],
    ["an expiry that is no Date", () => ({ terms: {}, expiresAt: "2999-01-01" }), /expiresAt/],
    ["an expiry that RFC 3339 cannot write", () => ({ terms: {}, expiresAt: new Date(8.64e15) }), /expiresAt/],
    ["a summary that is no text", () => ({ terms: {}, summary: ["a"] }), /summary/],
  ])("is a fault of the Company if propose gives %s", async ([, propose, says]) => {
    const actions = [action({ name: "a", description: "A", http: "POST /a", propose: propose as never, run() {} })];
    const { shop, user } = await visitShop({ actions });
    expectError(await user.call("POST /a"), 500, "server_error");
    expect(shop.takeFaults()).toMatchObject([{ code: "invalid_configuration", message: expect.stringMatching(says) }]);
  });
});

describe("an approval", () => {
  test("performs the approved terms, under the operation's ID (operations-3/3-d, operations-3/6-v)", async () => {
    const { shop, operation, approve } = await proposeChange();
    expect(await approve()).toMatchObject(MOVED);
    const { operation_id: operationId, terms } = operation;
    expect(shop.ledger).toEqual([{ action: "change_order", account: "alice", operationId, terms }]);
  });

  test("works in a later Session, with a new token, at another replica (operations-3/3-i)", async () => {
    const { shop, user, approve } = await proposeChange();
    user.sid = random();
    await user.signIn();
    shop.company = shop.replica();
    expect(await approve()).toMatchObject(MOVED);
  });

  test("is matched to the request by meaning, not bytes (operations-3/6-u)", async () => {
    const { user } = await visitShop();
    const operation = operationIn(await user.call("POST /tables", { body: '{"guests":2,"toJSON":{"a":1,"b":"c"}}' }));
    const body = '{ "toJSON": { "b": "\\u0063", "a": 1.0 }, "guests": 2e0 }';
    expect((await user.call("POST /tables", { body, headers: approvalOf(operation) })).status).toBe(200);
  });

  test("has one effect when twenty copies race at two replicas (operations-3/7-a)", async () => {
    const { shop, user, operation, approve } = await proposeChange();
    const replicas = [shop.company, shop.replica()];
    const requests = await times(20, () => user.prepare(CHANGE, { json: SATURDAY, headers: approvalOf(operation) }));
    const statuses = await Promise.all(
      requests.map(async (request, n) => (await replicas[n % 2]?.fetch(new Request(...request)))?.status),
    );
    expect(statuses).toContain(200);
    expect(statuses.filter((status) => status !== 200 && status !== 503)).toEqual([]);
    expect(await approve()).toMatchObject(MOVED);
    expect(shop.ledger).toHaveLength(1);
  });

  test("has one effect when twenty copies race over HTTP for an action with no guard of its own", async () => {
    const { shop, user } = await visitShop();
    const headers = approvalOf(operationIn(await user.call("POST /tables", TABLE)));
    const replies = await times(20, () => user.call("POST /tables", { ...TABLE, headers }));
    expect(new Set(replies.filter(({ status }) => status !== 503).map(({ body }) => body.table))).toEqual(new Set([1]));
    expect(shop.ledger).toHaveLength(1);
  });

  test("gets the first answer if a copy overtakes it while propose runs (operations-3/6-r)", async () => {
    const { shop, approve } = await proposeChange();
    const slow = gate();
    shop.hooks.propose = slow.wait;
    const overtaken = approve();
    await slow.reached;
    shop.hooks.propose = undefined;
    await approve();
    slow.open();
    expect(await overtaken).toMatchObject(MOVED);
    expect(shop.ledger).toHaveLength(1);
  });

  test("that was answered with a Refusal is not performed by a copy that had stalled", async () => {
    const { shop, operation, approve } = await proposeChange();
    const slow = gate();
    shop.hooks.propose = slow.wait;
    const stalled = approve();
    await slow.reached;
    shop.hooks.propose = () => Promise.reject(new Refusal("slot_full", "That slot is full."));
    expectError(await approve(), 422, "slot_full");
    shop.hooks.propose = undefined;
    slow.open();
    const next = operationIn(await stalled);
    expect([next.operation_id, shop.ledger]).toEqual([operation.operation_id, []]);
    expect(await approve(next)).toMatchObject(MOVED);
  });

  test("that the input schema refused is not performed by a later copy", async () => {
    let isFree = true;
    const input = z.object({ seat: z.string().refine(() => isFree) });
    const book = action({
      name: "a",
      description: "A",
      http: "POST /a",
      input,
      propose: () => ({ terms: {} }),
      run() {},
    });
    const { user } = await visitShop({ actions: [book] });
    const json = { seat: "1" };
    const headers = approvalOf(operationIn(await user.call("POST /a", { json })));
    isFree = false;
    expectError(await user.call("POST /a", { json, headers }), 400, "invalid_request");
    isFree = true;
    operationIn(await user.call("POST /a", { json, headers }));
  });

  test("is not spent by a refusal of other input, or of another revision", async () => {
    const { shop, operation, approve } = await proposeChange();
    expectError(await approve(operation, { json: { slot_id: "friday" } }), 422, "no_change");
    expectError(await approve(operation, { json: { slot_id: 7 } }), 400, "invalid_request");
    shop.hooks.propose = () => Promise.reject(new Refusal("slot_full", "That slot is full."));
    expectError(await approve({ ...operation, revision: "another" }), 422, "slot_full");
    shop.hooks.propose = undefined;
    expect(await approve()).toMatchObject(MOVED);
  });

  test("is not spent by another action's refusal of the same input", async () => {
    const refuse = () => Promise.reject(new Refusal("closed", "It is closed."));
    const actions = [
      action({ name: "a", description: "A", http: "POST /a", propose: () => ({ terms: {} }), run: () => "done" }),
      action({ name: "b", description: "B", http: "POST /b", propose: refuse, run() {} }),
    ];
    const { user } = await visitShop({ actions });
    const headers = approvalOf(operationIn(await user.call("POST /a")));
    expectError(await user.call("POST /b", { headers }), 422, "closed");
    expect((await user.call("POST /a", { headers })).body).toBe("done");
  });

  test.for([
    ["", { approver: "user" }],
    [
      ', approved_at=1, input_type="nod", reference="r1"',
      { approvedAt: "1970-01-01T00:00:01.000Z", inputType: "nod", reference: "r1" },
    ],
    [', approved_at="now", input_type=7, reference="a b"', {}],
    [", signature=:AAAA:;a=1, more=(1 2), flag", {}],
    [', approver="agent", input_type="tap"', { approver: "agent" }],
  ] as const)("may go on with %j (operations-3/6-d, operations-3/6-h, operations-3/6-j)", async ([rest, approval]) => {
    const { user } = await visitShop();
    const headers = approvalOf(operationIn(await user.call("POST /tables", TABLE)), rest);
    const reply = await user.call("POST /tables", { ...TABLE, headers });
    expect(reply.body.approval).toEqual({ approver: "user", witnessed: false, ...approval });
  });

  test.for<[string, (header: string) => string]>([
    ["is no Dictionary", (header) => `{${header}}`],
    ["has no operation_id", (header) => header.replace("operation_id", "id")],
    ["has no revision", (header) => header.replace("revision", "version")],
    ["has no approver", (header) => header.replace("approver", "by")],
    ["has an unknown approver", (header) => `${header}, approver="model"`],
    ["has a Token as approver", (header) => `${header}, approver=user`],
    ["has a list as revision", (header) => `${header}, revision=("a")`],
    ["has too long an ID", (header) => `${header}, operation_id="${"a".repeat(257)}"`],
  ])("is refused, and not spent, if it %s", async ([, spoil]) => {
    const { shop, operation, approve } = await proposeChange();
    const headers = { "poppy-approval": spoil(approvalOf(operation)["poppy-approval"]) };
    expectError(await approve(operation, { headers }), 400, "invalid_request", /Poppy-Approval/);
    expect(shop.ledger).toEqual([]);
    expect(await approve()).toMatchObject(MOVED);
  });
});

test("a decline that changes its terms in place neither holds up the approval nor reaches run", async () => {
  const seat = action({
    name: "seat",
    description: "Seat guests.",
    http: "POST /seat",
    propose: () => ({ terms: { guests: ["b", "a"] }, basis: { tables: [2, 1] } }),
    decline({ operation }) {
      operation.terms.guests.sort();
      operation.basis.tables.sort();
    },
    run: ({ operation }) => ({ ...operation.terms, ...operation.basis }),
  });
  const { user } = await visitShop({ actions: [seat] });
  const headers = approvalOf(operationIn(await user.call("POST /seat")));
  const { status, body } = await user.call("POST /seat", { headers });
  expect([status, body]).toEqual([200, { guests: ["b", "a"], tables: [2, 1] }]);
});

describe("a declined approval", () => {
  const DECLINE = { reason: "Only in the app.", alternative: { instructions: "Open the app." } };

  test("does nothing, and neither does a copy that comes later (operations-3/6-v)", async () => {
    const { shop, operation, approve } = await proposeChange();
    const { operation_id, revision } = operation;
    for (const decline of [() => DECLINE, undefined]) {
      shop.hooks.decline = decline;
      const { status, body } = await approve();
      expect([status, body]).toEqual([403, { error: "approval_declined", operation_id, revision, ...DECLINE }]);
    }
    expect(shop.ledger).toEqual([]);
  });

  test("stops a copy that had already passed every check", async () => {
    const { shop, approve } = await proposeChange();
    const slow = gate();
    shop.hooks.decline = slow.wait;
    const stalled = approve();
    await slow.reached;
    shop.hooks.decline = () => DECLINE;
    expect((await approve()).body.error).toBe("approval_declined");
    shop.hooks.decline = undefined;
    slow.open();
    expect([(await stalled).body.error, shop.ledger]).toEqual(["approval_declined", []]);
  });

  test("of the Agent's own leaves the revision open to the User's (operations-3/6-y)", async () => {
    const { shop, operation, approve } = await proposeChange();
    shop.hooks.decline = () => DECLINE;
    const header = approvalOf(operation)["poppy-approval"].replace('"user"', '"agent"');
    expect((await approve(operation, { headers: { "poppy-approval": header } })).body.error).toBe("approval_declined");
    shop.hooks.decline = undefined;
    expect(await approve()).toMatchObject(MOVED);
  });
});
