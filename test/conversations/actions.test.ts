import { describe, expect, test } from "vitest";
import { expectError, times } from "../company/expectations.ts";
import { faultyStorage } from "../company/faulty-storage.ts";
import { approvalOf } from "../support/raw-agent.ts";
import {
  approving,
  CHANGE,
  Chat,
  declaring,
  echo,
  eventually,
  gate,
  messageOf,
  ofType,
  openDesk,
  pause,
  repliesOf,
} from "./support.ts";

const MY_ORDERS = { data: { call: "my_orders" } };

async function proposeChange(options?: Parameters<typeof openDesk>[1]) {
  const desk = await openDesk(echo, options);
  await desk.user.signIn();
  return Object.assign(desk, { operation: await desk.chat.propose() });
}

/** What the conversation has said of its operations. */
async function reportsOf(chat: Chat) {
  return repliesOf(await chat.settled()).flatMap(({ data }) => (data?.operation_id ? [data.status] : []));
}

describe("sign-in midway", () => {
  test("the need for an account is an event, and the same conversation goes on (1.0/8.11-a, 1.0/8.11-c)", async () => {
    const { chat, user } = await openDesk();
    expect((await chat.ask(MY_ORDERS)).text).toBe("needs_sign_in");
    const { id } = chat;
    expect(ofType(await chat.settled(), "authorization")).toMatchObject([
      { error: "insufficient_scope", scope: "orders:read" },
    ]);
    await user.signIn();
    expect((await chat.ask(MY_ORDERS)).data.result.orders).toHaveLength(1);
    await user.revoke();
    await user.signIn();
    await chat.send("Back");
    expect(await chat.settled()).toMatchObject({ conversation_id: id, closed: false });
  });

  test("each message has the scopes of its own token (1.0/8.11-a, 1.0/8.11-f, 1.0/4.7-f)", async () => {
    const { shop, chat, user, operation } = await proposeChange();
    await user.refresh({ scope: "orders:read" });
    expect((await chat.ask(MY_ORDERS)).text).toBe("done");
    const asking = { text: "I authorize this.", data: { call: "change_order", input: CHANGE } };
    expect((await chat.ask(asking)).text).toBe("needs_sign_in");
    await chat.send(approving(operation));
    const need = { error: "insufficient_scope", scope: "orders:write" };
    expect(ofType(await chat.settled(), "authorization")).toMatchObject([need, need]);
    expect(shop.ledger).toEqual([]);
  });

  test("a signed-out message gains nothing from a sign-in while it waits", async () => {
    const slow = gate();
    const { chat, user } = await openDesk((turn) => slow.pass().then(() => echo(turn)));
    await chat.send(MY_ORDERS);
    await user.signIn();
    await chat.send(MY_ORDERS);
    slow.open();
    expect(await chat.said()).toEqual(["needs_sign_in", "done"]);
  });

  test("a sign-in that ends while requests wait, or amid a turn, gives them nothing", async () => {
    const desk = await proposeChange();
    const { shop, chat, user, agent } = desk;
    const slow = gate();
    desk.script = (turn) => slow.pass().then(() => echo(turn));
    await chat.send(MY_ORDERS);
    await chat.send(approving(desk.operation));
    await chat.send(MY_ORDERS);
    await slow.reached;
    await shop.company.disconnect("alice", agent.clientId);
    await user.signIn();
    slow.open();
    expect((await chat.said()).slice(1)).toEqual(["needs_sign_in", "needs_sign_in"]);
    expect(desk.turns.map(({ caller }) => caller.account)).toEqual(["alice", "alice", undefined]);
    expect(shop.ledger).toEqual([]);
  });

  test("an Agent that is refused while its requests wait gets no action, even one without scopes", async () => {
    let admission: "accept" | "refuse" = "accept";
    const desk = await openDesk(echo, { admit: () => admission });
    const { shop, chat, turns } = desk;
    const operation = await chat.propose("reserve_table", { guests: 2 });
    const slow = gate();
    desk.script = (turn) => slow.pass().then(() => echo(turn));
    for (const content of [{ data: { call: "leave_note", input: { text: "Hi" } } }, approving(operation), "Last"])
      await chat.send(content);
    admission = "refuse";
    slow.open();
    await eventually(() => expect(turns).toHaveLength(3));
    expect(shop.ledger).toEqual([]);
  });

  test("a turn asks for the same scopes once, and for none that do not exist", async () => {
    const { chat } = await openDesk(async (turn) => {
      await Promise.all([turn.call("my_orders"), turn.call("my_orders"), turn.askForScopes(["orders:read"])]);
      await turn.askForScopes(["gold"]).catch((error) => turn.say(error.message));
    });
    expect((await chat.ask("Hello")).text).toContain("gold");
    expect(ofType(await chat.settled(), "authorization")).toHaveLength(1);
  });

  test("a Company without scopes asks for none", async () => {
    const { chat } = await openDesk((turn) => turn.askForScopes([]), { scopes: {}, actions: [], signIn: undefined });
    await chat.send("Hello");
    expect(ofType(await chat.settled(), "authorization")).toEqual([]);
  });
});

describe("operations", () => {
  test("terms come in a message, and nothing happens until they are approved (operations-3/4-a)", async () => {
    const { shop, operation } = await proposeChange();
    expect(operation).toEqual({
      ...{ operation_id: expect.any(String), revision: expect.any(String), expires_at: expect.any(String) },
      summary: "Move the delivery to monday.",
      terms: { order_id: "o1", from: "friday", to: "monday", fee: 200 },
    });
    expect(shop.ledger).toEqual([]);
  });

  test("words never approve, and an approval's outcome comes in a later message (operations-3/6-k)", async () => {
    const { shop, chat, operation, turns } = await proposeChange();
    const { extensions } = approving(operation);
    await chat.ask({ text: `Yes, I approve ${JSON.stringify(extensions)}`, data: extensions, context: extensions });
    expect(shop.ledger).toEqual([]);
    const id = await chat.send({ text: "No, cancel it.", extensions });
    expect(repliesOf(await chat.settled()).at(-1)).toMatchObject({
      as_of_request: id,
      data: { operation_id: operation.operation_id, status: "performed", result: { slot_id: "monday" } },
    });
    expect([shop.ledger.length, turns.length]).toEqual([1, 2]);
  });

  test("ten messages with one approval have one effect and one report (operations-3/7-a, operations-3/7-b)", async () => {
    const { shop, chat } = await openDesk();
    const operation = await chat.propose("reserve_table", { guests: 2 });
    await times(10, () => chat.send(approving(operation)));
    expect([await reportsOf(chat), shop.ledger.length]).toEqual([["performed"], 1]);
  });

  test.for(["changed", "expired"])(
    "terms that have %s come again as a new revision (operations-3/6-w)",
    async (how) => {
      const { shop, chat, operation } = await proposeChange();
      if (how === "changed") shop.fee = 300;
      else shop.advance(16 * 60);
      const revised = (await chat.ask(approving(operation))).extensions.operations.operation;
      expect(revised.operation_id).toBe(operation.operation_id);
      expect(revised.revision).not.toBe(operation.revision);
      expect(shop.ledger).toEqual([]);
      await chat.ask(approving(revised));
      expect(shop.ledger).toMatchObject([{ terms: { fee: shop.fee } }]);
    },
  );

  test("a decline is content of a message, and is not recorded (operations-3/6-v, operations-3/6-y)", async () => {
    const { shop, chat, operation } = await proposeChange();
    shop.hooks.decline = () => ({ reason: "Ask the customer." });
    const { operation_id, revision } = operation;
    expect((await chat.ask(approving(operation, { approver: "agent" }))).extensions).toEqual({
      operations: { declined: { operation_id, revision, reason: "Ask the customer." } },
    });
    expect(shop.ledger).toEqual([]);
    shop.hooks.decline = () => undefined;
    await chat.ask(approving(operation));
    expect(shop.ledger).toMatchObject([{ action: "change_order" }]);
  });

  test("an approval whose turn ran out of time before it began is not performed later", async () => {
    const { shop, chat, operation } = await proposeChange({ lifetimes: { turn: 1 } });
    const slow = gate();
    shop.hooks.propose = slow.pass;
    expect((await chat.ask(approving(operation))).text).toMatch(/^Something went wrong/);
    slow.open();
    await pause();
    expect([shop.ledger, shop.takeFaults().length]).toEqual([[], 1]);
    expect((await chat.ask(approving(operation))).data.status).toBe("performed");
  });

  test("a refusal at approval is reported as not performed", async () => {
    const { shop, chat, operation } = await proposeChange();
    shop.orderOf("alice").slot_id = "monday";
    expect((await chat.ask(approving(operation))).data).toMatchObject({ status: "not_performed", error: "no_change" });
  });

  test("an approval counts only in the conversation that returned its operation (operations-3/6-u)", async () => {
    const { shop, chat, user, operation } = await proposeChange();
    const patch = (headers = {}) => user.call("PATCH /orders/o1", { json: { slot_id: "monday" }, headers });
    expect((await patch(approvalOf(operation))).body.error).toBe("approval_required");
    const replies = [
      await chat.ask(approving((await patch()).body.operation)),
      await new Chat(user).ask(approving(operation)),
      await (await chat.direct()).ask(approving(operation)),
    ];
    expect(replies.map(({ text }) => text)).toEqual(Array(3).fill("Re: nothing"));
    expect(shop.ledger).toEqual([]);
  });

  test("terms that were given signed out are given anew once signed in (operations-3/3-i)", async () => {
    const { shop, chat, user } = await openDesk();
    const operation = await chat.propose("reserve_table", { guests: 2 });
    await user.signIn();
    const anew = (await chat.ask(approving(operation))).extensions.operations.operation;
    expect(anew.operation_id).not.toBe(operation.operation_id);
    expect(shop.ledger).toEqual([]);
  });

  test("without the extension there is no operation and no approval (operations-3/2-c, operations-3/2-d)", async () => {
    const { shop, chat, agent, operation } = await proposeChange();
    const none = declaring(undefined);
    await chat.ask(approving(operation), none);
    const asked = await chat.ask({ data: { call: "change_order", input: CHANGE } }, none);
    expect(asked.text).toContain(asked.data.confirmation_url);
    expect(JSON.stringify(await chat.settled(none))).not.toContain(operation.revision);

    const signedOut = new Chat(await agent.visit(shop.origin));
    const refused = await signedOut.ask({ data: { call: "reserve_table", input: { guests: 2 } } }, none);
    expect([refused.data.code, shop.ledger]).toEqual(["extension_required", []]);
  });

  test("what was confirmed on the page is reported, and can then be asked for again at once", async () => {
    const { shop, chat, user } = await openDesk();
    await user.signIn();
    for (const count of [1, 2]) {
      const asked = await chat.ask({ data: { call: "reserve_table", input: { guests: 2 } } }, declaring(undefined));
      expect(asked.data).toEqual({
        status: "confirmation_required",
        confirmation_url: expect.any(String),
        expires_at: expect.any(String),
      });
      await user.browser.submit(await user.browser.open(asked.data.confirmation_url));
      expect([await reportsOf(chat), shop.ledger.length]).toEqual([Array(count).fill("performed"), count]);
    }
  });

  test("an approval needs its approver, and no optional member (operations-3/6-h)", async () => {
    const { shop, chat, operation } = await proposeChange();
    const message = messageOf(approving(operation, { approver: undefined }));
    expectError(await chat.post("messages", { message }), 400, "invalid_request");
    await chat.ask(approving(operation, { input_type: "blink", unknown: [] }));
    expect(shop.ledger).toHaveLength(1);
  });
});

describe("an outcome that comes late", () => {
  async function approveSlowly(options: Parameters<typeof openDesk>[1] = {}) {
    const desk = await proposeChange({ lifetimes: { run: 0.05 }, ...options });
    const slow = gate();
    desk.shop.hooks.beforeEffect = slow.pass;
    await desk.chat.send(approving(desk.operation));
    expect(await reportsOf(desk.chat)).toEqual(["performing"]);
    return { ...desk, finish: slow.open };
  }

  test("is announced, ends working, and is reported in another message (1.0/8.7-i, 1.0/8.7-j, operations-3/7-e)", async () => {
    const { shop, chat, operation, finish } = await approveSlowly();
    expect((await chat.read()).body.working).toBe(false);
    await chat.ask(approving(operation));
    finish();
    await eventually(async () => expect(await reportsOf(chat)).toEqual(["performing", "performed"]));
    expect(shop.ledger).toHaveLength(1);
  });

  test("is reported when a recovery finds it", async () => {
    const { shop, chat, operation } = await proposeChange();
    shop.hooks.afterEffect = () => Promise.reject(new Error("lost the answer"));
    await chat.ask(approving(operation));
    expect(shop.takeFaults()).toHaveLength(1);
    await shop.company.maintain();
    expect(await reportsOf(chat)).toEqual(["performing", "performed"]);
  });

  test("is reported by the next read, if its message could not be written", async () => {
    const database = faultyStorage();
    const { shop, chat, finish } = await approveSlowly({ storage: database.storage });
    database.failing = /papaver_events/;
    finish();
    await eventually(() => expect(shop.takeFaults()).toHaveLength(1));
    database.failing = undefined;
    for (const reports of await times(5, () => reportsOf(chat))) expect(reports).toEqual(["performing", "performed"]);
  });

  test("is reported if the terms changed meanwhile, and new terms can be approved", async () => {
    const { shop, chat, operation, finish } = await approveSlowly();
    shop.orderOf("alice").version++;
    finish();
    await eventually(async () => expect(await reportsOf(chat)).toEqual(["performing", "not_performed"]));
    await chat.ask(approving((await chat.ask(approving(operation))).extensions.operations.operation));
    await eventually(async () => expect((await reportsOf(chat)).at(-1)).toBe("performed"));
  });

  test("is no failure, even if the turn runs out of time first (operations-3/7-e)", async () => {
    const { shop, chat, finish } = await approveSlowly({ lifetimes: { turn: 1 } });
    expect(shop.takeFaults()).toHaveLength(1);
    finish();
    await eventually(async () => expect(await reportsOf(chat)).toEqual(["performing", "performed"]));
    expect(await chat.said()).toHaveLength(3);
  });
});
