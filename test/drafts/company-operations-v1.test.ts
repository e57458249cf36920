import { Refusal } from "papaver/company";
import { expect, test } from "vitest";
import { CHANGE, errorOf, gate } from "../conversations/support.ts";
import { approvalOf } from "../support/raw-agent.ts";
import { openTalk, operationsOf, proposeChange, SIGN_IN, VERSIONS } from "./company-v01-talk.ts";

test.for(VERSIONS)(
  "ops1/3-c ops1/3-b ops1/6-d: nothing happens until the terms are confirmed (%s)",
  async (version) => {
    const { shop, user, operation, ops } = await proposeChange({ version });
    const { operation_id } = operation;
    const terms = { order_id: "o1", from: "friday", to: "monday", fee: 200 };
    const fixed = {
      operation_id,
      revision: 1,
      summary: "Move the delivery to monday.",
      terms,
      user_approval_required: false,
    };
    const expires_at = expect.stringMatching(/^\d{4}-.*Z$/);
    expect(user.company.poppy.extensions.operations).toEqual({
      version: "1",
      endpoint: `${shop.origin}/poppy/v${version}/operations`,
    });
    expect(operation).toEqual({ ...fixed, state: "proposed", expires_at, confirmation: null, result: null });
    expect([(await ops.read(operation)).body, shop.ledger]).toEqual([operation, []]);

    const confirmed = await ops.confirm(operation);
    expect([confirmed.status, confirmed.body]).toEqual([
      200,
      {
        ...{ ...fixed, state: "succeeded" },
        confirmation: { revision: 1, approved_by: "user", confirmed_at: new Date(shop.clock()).toISOString() },
        result: { summary: expect.stringContaining(fixed.summary), data: { id: "o1", slot_id: "monday" } },
      },
    ]);
    shop.advance(5);
    for (const again of [ops.confirm, ops.cancel, ops.read]) expect((await again(operation)).text).toBe(confirmed.text);
    expect(shop.ledger).toEqual([{ action: "change_order", account: "alice", operationId: operation_id, terms }]);
  },
);

test("ops1/3-a: a missing summary lists every term, and a standing permission is the Agent's approval", async () => {
  const { user } = await openTalk();
  const ops = operationsOf(user);
  const operation = await ops.propose("POST /tables", { guests: 4 });
  expect(operation.summary).toMatch(/^Reserve a table.*- guests: 4\n- deposit: 200$/s);
  expect((await ops.confirm(operation, "standing_permission")).body).toMatchObject({
    confirmation: { approved_by: "standing_permission" },
    result: { data: { approval: { approver: "agent", witnessed: false } } },
  });
});

test("ops1/3.1-a ops1/3-b ops1/5.2-a: new terms take the next number, and only that one is confirmed", async () => {
  const { shop, operation, ops } = await proposeChange();
  shop.fee = 300;
  shop.advance(10);
  expect((await ops.read(operation)).body).toEqual(operation);
  for (const reply of await Promise.all([1, 2, 3].map(() => ops.confirm(operation)))) {
    expect(errorOf(reply)).toEqual([409, "terms_changed"]);
    expect(reply.body.operation).toMatchObject({
      operation_id: operation.operation_id,
      revision: 2,
      terms: { fee: 300 },
    });
    expect(reply.body.operation.expires_at > operation.expires_at).toBe(true);
  }
  shop.fee = 200;
  const third = await ops.propose();
  expect(third).toMatchObject({ operation_id: operation.operation_id, revision: 3, terms: { fee: 200 } });
  for (const revision of [1, 2, 4])
    expect(errorOf(await ops.confirm({ ...third, revision }))).toEqual([409, "terms_changed"]);
  expect(shop.ledger).toEqual([]);
  expect((await ops.confirm(third)).body).toMatchObject({ state: "succeeded", confirmation: { revision: 3 } });
});

test("ops1/3.1-a: terms that change after the confirmation fail it for good", async () => {
  const { shop, operation, ops } = await proposeChange();
  shop.hooks.beforeEffect = () => shop.orderOf("alice").version++;
  const failed = await ops.confirm(operation);
  expect(failed.body).toMatchObject({ state: "failed", revision: 1, result: { data: { error: "terms_changed" } } });
  delete shop.hooks.beforeEffect;
  expect([(await ops.confirm(operation)).text, shop.ledger]).toEqual([failed.text, []]);
});

test.for(["propose", "beforeEffect"] as const)("a refusal in %s is `failed`, whatever its code", async (hook) => {
  const { shop, operation, ops } = await proposeChange();
  shop.hooks[hook] = () => Promise.reject(new Refusal("expired", "The card has expired."));
  const result = { summary: "Nothing was changed. The card has expired." };
  expect((await ops.confirm(operation)).body).toMatchObject({ state: "failed", confirmation: { revision: 1 }, result });
});

test("ops1/5.2-a: a declined standing permission asks for the User, whose declined approval fails", async () => {
  const { shop, operation, ops } = await proposeChange();
  shop.hooks.decline = () => ({ reason: "Too late.", alternative: { instructions: "Call us." } });
  expect(errorOf(await ops.confirm(operation, "standing_permission"))).toEqual([403, "user_approval_required"]);
  expect((await ops.read(operation)).body).toEqual(operation);
  const result = { summary: "Nothing was changed. Too late. Call us." };
  expect([(await ops.confirm(operation)).body, shop.ledger]).toMatchObject([{ state: "failed", result }, []]);
});

test.for(["cancelled", "expired"])(
  "ops1/5.2-a ops1/3.2-a: a %s operation stays so, in every version",
  async (state) => {
    const { shop, operation, ops, laterUser } = await proposeChange({ lifetimes: { operation: 20 } });
    if (state === "expired") shop.advance(21);
    const ended = await (state === "expired" ? ops.read : ops.cancel)(operation);
    expect(ended).toMatchObject({
      status: 200,
      body: { state, confirmation: null, result: { summary: expect.stringMatching(/^Nothing/) } },
    });
    if (state === "expired") shop.advance(-10);
    for (const again of [ops.confirm, ops.cancel]) expect((await again(operation)).text).toBe(ended.text);
    const stored = shop.events.find(({ step }) => step === "proposal")?.details?.revision;
    for (const version of ["0.3", "1.0"]) {
      const headers = approvalOf({ ...operation, revision: String(stored) });
      const reply = await (await laterUser(version)).call("PATCH /orders/o1", { json: { slot_id: "monday" }, headers });
      expect(errorOf(reply)).toEqual([403, "approval_required"]);
      expect(reply.body.operation.operation_id).not.toBe(operation.operation_id);
    }
    expect((await ops.propose()).operation_id).not.toBe(operation.operation_id);
    expect([(await ops.read(operation)).text, shop.ledger]).toEqual([ended.text, []]);
  },
);

test("ops1/6-a: confirmations that race through four versions perform it once, and none takes another's", async () => {
  const { shop, user, visit, laterUser } = await openTalk();
  await user.signIn();
  const both = [user, await visit({ version: "0.2", userId: user.userId, customer: "alice" })].map(operationsOf);
  const later = [await laterUser("0.3"), await laterUser("1.0")];
  const json = { guests: 2 };
  const proposals = await Promise.all([...both, ...both].map((ops) => ops.propose("POST /tables", json)));
  const [operation] = proposals;
  expect(proposals).toEqual(Array(4).fill(operation));
  const theirs = await Promise.all(
    later.map(async (each) => (await each.call("POST /tables", { json })).body.operation),
  );
  await Promise.all(
    [1, 2, 3].flatMap(() => [
      ...both.map((ops) => ops.confirm(operation)),
      ...later.flatMap((each) =>
        [{ ...operation, revision: "1" }, theirs[0]].map((approved) =>
          each.call("POST /tables", { json, headers: approvalOf(approved) }),
        ),
      ),
    ]),
  );
  for (const ops of both)
    for (const other of theirs)
      expect(errorOf(await ops.confirm({ ...other, revision: 1 }))).toEqual([404, "operation_not_found"]);
  const performed = shop.ledger.map(({ operationId }) => operationId);
  expect(performed.sort()).toEqual([operation.operation_id, theirs[0].operation_id].sort());
});

test("of a confirmation and a cancellation, one wins, and both are told which", async () => {
  const { shop, user } = await openTalk();
  const ops = operationsOf(user);
  for (const guests of [1, 2, 3, 4]) {
    const operation = await ops.propose("POST /tables", { guests });
    const steps = guests % 2 ? [ops.confirm, ops.cancel] : [ops.cancel, ops.confirm];
    const replies = await Promise.all(steps.map((step) => step(operation)));
    const isDone = shop.ledger.some(({ operationId }) => operationId === operation.operation_id);
    for (const { body } of replies) expect(body.state).toMatch(isDone ? /succeeded|in_progress/ : /cancelled/);
  }
});

test("ops1/6-b: an unknown outcome stays in_progress until recover knows", async () => {
  const { shop, operation, ops } = await proposeChange();
  shop.hooks.beforeEffect = () => Promise.reject(new Error("timed out"));
  for (const step of [ops.confirm, ops.read, ops.cancel, ops.confirm]) {
    const { status, headers, body } = await step(operation);
    expect([status, headers.get("retry-after"), body.state, body.result]).toEqual([200, "1", "in_progress", null]);
  }
  expect(await ops.propose()).toMatchObject({ operation_id: operation.operation_id, state: "in_progress" });
  expect(shop.takeFaults()).toHaveLength(1);
  shop.hooks.recover = () => ({ outcome: "never" });
  expect((await ops.read(operation)).body.state).toBe("failed");
});

test.for(VERSIONS)(
  "ops1/5.2-b: confirmed work outlasts a sign-out, and then needs a sign-in to confirm (%s)",
  async (version) => {
    const { shop, user, operation, ops } = await proposeChange({ version, lifetimes: { run: 0.05 } });
    const hold = gate();
    shop.hooks.beforeEffect = hold.pass;
    expect((await ops.confirm(operation)).body.state).toBe("in_progress");
    await user.revoke();
    hold.open();
    for (const step of version === "0.1" ? [ops.confirm] : [ops.read, ops.confirm, ops.cancel]) {
      const { status, headers } = await step(operation);
      expect([status, headers.get("www-authenticate")]).toEqual(SIGN_IN);
    }
    await user.signIn();
    expect((await ops.read(operation)).body.state).toBe("succeeded");
  },
);

test("ops1/3.2-b ops1/5.2-a: an account's operation is that Agent's and User's, and confirming needs its scopes", async () => {
  const { user, visit, otherAgent, operation, ops } = await proposeChange();
  const { userId } = user;
  const { text } = await ops.read({ operation_id: "op_unknown" });
  const strangers = [
    await visit({ userId, customer: "alice", agent: await otherAgent() }),
    await visit({ customer: "alice" }),
    await visit({ userId, customer: "bob" }),
  ];
  for (const { read, confirm, cancel } of strangers.map(operationsOf))
    for (const step of [read, confirm, cancel]) expect(await step(operation)).toMatchObject({ status: 404, text });

  const reader = await visit({ userId });
  await reader.signIn("poppy:read");
  const refused = await operationsOf(reader).confirm({ ...operation, revision: 9 });
  expect([refused.status, refused.headers.get("www-authenticate")]).toEqual([
    403,
    expect.stringMatching(/insufficient_scope.*"poppy:write"/),
  ]);
  expect((await operationsOf(await visit({ userId, customer: "alice" })).confirm(operation)).body.state).toBe(
    "succeeded",
  );
  expect(Object.keys((await operationsOf(reader).read(operation)).body.result)).toEqual(["summary"]);
});

test("ops1/3.2-b: a signed-out operation stays in its Session, and is performed without the account", async () => {
  const { shop, user, visit } = await openTalk();
  const ops = operationsOf(user);
  const operation = await ops.propose("POST /tables", { guests: 2 });
  const elsewhere = operationsOf(await visit({ userId: user.userId }));
  expect(errorOf(await elsewhere.confirm(operation))).toEqual([404, "operation_not_found"]);
  expect((await elsewhere.propose("POST /tables", { guests: 2 })).operation_id).not.toBe(operation.operation_id);
  await user.signIn();
  await ops.confirm(operation);
  expect(shop.ledger).toMatchObject([{ account: undefined }]);
});

test("a malformed confirmation is refused, and spends nothing", async () => {
  const { operation, ops } = await proposeChange();
  for (const revision of ["1", 1.5, null])
    expect(errorOf(await ops.confirm({ ...operation, revision }))).toEqual([400, "invalid_request"]);
  expect(errorOf(await ops.confirm(operation, "agent"))).toEqual([400, "invalid_request"]);
  expect((await ops.read(operation)).body).toEqual(operation);
});

test.for([{}, { operations: { version: "2" } }, { operations: { version: "3" } }])(
  "X1 ops1/2-a 0.1/3.3-c: an Agent that lists %j gets no operation",
  async (extensions) => {
    const { shop, user, talk } = await openTalk({ extensions });
    await user.signIn();
    const reply = await user.call("PATCH /orders/o1", { json: { slot_id: "monday" } });
    expect(reply).toMatchObject({ status: 403, body: { error: "extension_required", extension: "operations" } });
    expect(reply.headers.get("www-authenticate")).toBe('DPoP error="extension_required", extension="operations"');
    const said = await talk.say({ data: { call: "change_order", input: CHANGE } });
    const result = await operationsOf(user).callTool("change_order", CHANGE);
    expect(result.isError).toBe(true);
    expect(JSON.stringify([reply.body, said, result])).not.toMatch(/"operation(_id)?"/);
    expect(shop.ledger).toEqual([]);
  },
);

test("X1 ops1/2-a: an Agent that stops listing the extension is shown none of its operations", async () => {
  const { shop, user, talk, operation, ops } = await proposeChange();
  expect((await talk.say({ data: { call: "change_order", input: CHANGE } })).operation).toEqual(operation);
  user.agent.metadata.extensions = {};
  shop.company = shop.replica();
  for (const step of [ops.read, ops.confirm])
    expect(errorOf(await step(operation))).toEqual([404, "operation_not_found"]);
  expect(await talk.read()).toMatchObject({ status: 200, text: expect.not.stringContaining(operation.operation_id) });
});
