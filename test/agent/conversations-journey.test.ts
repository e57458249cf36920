import type { StreamEvent } from "papaver/agent";
import type { ConversationOptions, Turn } from "papaver/company";
import { expect, test } from "vitest";
import { having, openAppAndShop } from "../support/app.ts";
import { messagesIn, ok, textsIn } from "./conversation-mock.ts";

async function* pieces() {
  yield* ["Hot ", "noodles"];
}

async function clerk(turn: Turn) {
  const text = turn.message?.text;
  if (text === "move") await turn.call("change_order", { order_id: "o1", slot_id: "saturday" });
  else if (text === "stream") await turn.stream(pieces());
  else if (text === "specialist") await turn.askForUser("We need the customer.");
  else
    await turn.say({
      text: `${turn.message?.author}: ${text}`,
      links: [{ url: "https://shop.example/faq" }],
      disclosures: ["Contains nuts."],
    });
}

async function open(more: Partial<ConversationOptions> = {}) {
  const app = await openAppAndShop({}, { conversations: { description: "Orders", agent: clerk, ...more } });
  const chat = app.connection.conversation();
  const move = async () => messagesIn(ok(await chat.send("move")).events)[0]?.pending?.id ?? "";
  return { ...app, chat, move };
}

test("an order is changed once through a conversation, after a sign-in, on an approval from another process", async () => {
  const { connection, chat, move, signIn, shop, replica, domain } = await open();
  expect(ok(await chat.send("move")).events).toMatchObject([{ type: "needs_sign_in", scopes: ["orders:write"] }]);
  await signIn(connection);
  const id = await move();
  expect(shop.ledger).toEqual([]);

  const other = await replica().user("ada").connect(domain);
  expect(await other.pendingApprovals()).toMatchObject([{ id, terms: { to: "saturday", fee: 200 } }]);
  const done = { status: "done", result: { id: "o1", slot_id: "saturday" } };
  expect(await Promise.all([other, connection].map((each) => each.approve(id, { approver: "user" })))).toEqual([
    done,
    done,
  ]);
  expect(shop.ledger).toMatchObject([{ account: "alice", terms: { to: "saturday" } }]);

  await connection.signOut();
  expect(await chat.send("hello")).toMatchObject({ status: "needs_sign_in", signedOut: true });
});

test.each([
  ["changed", 0],
  ["expired", 6 * 3600],
])("terms that have %s are approved anew", async (_, seconds) => {
  const { connection, move, signIn, shop } = await open();
  await signIn(connection);
  const id = await move();
  shop.advance(seconds);
  shop.fee = 300;
  const { pending, previous } = having("needs_approval", await connection.approve(id, { approver: "user" }));
  expect([previous?.terms.fee, pending.terms.fee]).toEqual([200, 300]);
  having("done", await connection.approve(pending.id, { approver: "user" }));
  expect(shop.ledger).toMatchObject([{ terms: { fee: 300 } }]);
});

test("a decline is passed on", async () => {
  const { connection, move, signIn, shop } = await open();
  await signIn(connection);
  shop.hooks.decline = () => ({ reason: "Not today." });
  expect(await connection.approve(await move(), { approver: "user" })).toEqual({
    status: "declined",
    reason: "Not today.",
  });
});

test("a reply is streamed over a real connection, until the conversation is closed", async () => {
  const { chat } = await open();
  expect(messagesIn(ok(await chat.send("hello")).events)).toMatchObject([
    { text: "agent: hello", links: [{ url: "https://shop.example/faq" }], disclosures: ["Contains nuts."] },
  ]);
  const items: StreamEvent[] = [];
  for await (const item of chat.stream()) {
    if (items.push(item) === 1) await chat.send("stream", { waitSeconds: 0 });
    if (item.type === "message") await chat.close({ waitSeconds: 0 });
  }
  expect(items.flatMap((item) => (item.type === "text_delta" ? item.text : [])).join("")).toBe("Hot noodles");
  expect(items.filter((item) => "id" in item)).toMatchObject([{ message: { text: "Hot noodles" } }, { closed: true }]);
});

test.each([0, 300])("a stream that is opened %i ms after a message gives its reply before work ends", async (pause) => {
  const { chat } = await open();
  await chat.send("stream", { waitSeconds: 0 });
  await new Promise((resolve) => setTimeout(resolve, pause));
  const items: StreamEvent[] = [];
  for await (const item of chat.stream()) {
    if (item.type === "working" && !item.working) break;
    items.push(item);
  }
  expect(messagesIn(items)).toMatchObject([{ text: "Hot noodles" }]);
});

test("terms of one account are not performed for another", async () => {
  const { connection, move, signIn, shop } = await open();
  await signIn(connection);
  const id = await move();
  await connection.signOut();
  await signIn(connection, { account: "bob" });
  expect(await connection.approve(id, { approver: "user" })).toMatchObject({ code: "conversation_not_found" });
  expect(shop.ledger).toEqual([]);
});

test("a person is asked for, and then no longer", async () => {
  const { chat } = await open({ staff: { find: () => true } });
  await chat.send("hello");
  expect(ok(await chat.handOff()).state.handoff).toBe("pending");
  expect(ok(await chat.cancelHandoff()).state.handoff).toBe("none");
  expect(ok(await chat.close()).state.closed).toBe(true);
  expect(await chat.send("hello")).toMatchObject({ code: "conversation_closed" });
});

test("the User talks directly, and the parent learns only that they did", async () => {
  const { connection, chat } = await open();
  const [asked] = ok(await chat.send("specialist")).events;
  const direct = connection.directConversation(ok(await chat.acceptUserRequest(asked?.id ?? "")).conversationId);
  expect(textsIn(await direct.relay("my secret"))).toEqual(["human: my secret"]);
  expect(await chat.send("hello")).toMatchObject({ code: "direct_conversation_open" });
  await direct.close();
  expect(ok(await chat.read()).events.map(({ type }) => type)).toEqual(["direct_opened", "direct_closed"]);
});
