import type { StreamEvent } from "papaver/agent";
import { expect, test } from "vitest";
import { messagesIn, ok, says } from "../agent/conversation-mock.ts";
import { having } from "../support/app.ts";
import { dropped, json } from "../support/mock-company.ts";
import { BY_USER, Desk03, open03 } from "./agent-mocks.ts";

const AT_REST = { working: false, handoff: "none", responder: "agent", closed: false };

async function talking(...reply: Record<string, unknown>[]) {
  const world = open03();
  Object.assign(world.company.poppy, Desk03.listing);
  const desk = new Desk03(world.company);
  const shop = await world.connect();
  const chat = shop.conversation();
  desk.replies.push(reply);
  return { ...world, desk, shop, chat, first: ok(await chat.send("Hello", { requestId: "m1" })) };
}

test("the ID is in the message, and a change of working is no event", async () => {
  const { desk, first } = await talking(
    says("Hi", { extensions: { links: { items: [{ url: "https://a.example/" }] } } }),
  );
  expect(desk.bodies).toEqual([{ message: { id: "m1", author: { type: "agent" }, text: "Hello" } }]);
  expect(first.events).toMatchObject([{ type: "message", message: { links: [{ url: "https://a.example/" }] } }]);
  expect(first.state).toEqual(AT_REST);
});

test("a retry has the same message ID, and a conflict has the code of 1.0", async () => {
  const { desk, chat } = await talking();
  desk.postAnswers.push(dropped, () => json({ error: "message_id_conflict" }, 409));
  expect(await chat.send("Again")).toMatchObject({ status: "failed", code: "request_id_conflict" });
  expect(desk.bodies[2]).toEqual(desk.bodies[1]);
});

test("handoff and close have empty bodies, and their statuses become the state of 1.0", async () => {
  const { desk, chat } = await talking();
  const queued = ok(await chat.handOff());
  expect(queued.state).toEqual({ ...AT_REST, handoff: "pending" });
  expect(queued.events).toEqual([{ id: "e4", type: "state", handoff: "pending", responder: "agent", closed: false }]);
  expect(ok(await chat.close()).state).toEqual({ ...AT_REST, closed: true });
  expect(desk.bodies.slice(1)).toEqual([{}, {}]);
});

test("the end of a handoff is an event, also in another process", async () => {
  const { desk, chat, replica } = await talking();
  await chat.handOff();
  desk.become("idle");
  const elsewhere = await replica().user("ada").connect("shop.example");
  expect(ok(await elsewhere.conversation(chat.id).read()).events).toMatchObject([{ type: "state", handoff: "none" }]);
});

test("a handoff cannot be cancelled, nor a field of context cleared", async () => {
  const { chat, sent } = await talking();
  const before = sent.length;
  for (const result of [await chat.cancelHandoff(), await chat.send({ context: { locale: null } })])
    expect(result).toMatchObject({ status: "failed", code: "not_in_version" });
  expect(sent).toHaveLength(before);
});

test.each(["working", "pondering"])("the status %s reads as working", async (status) => {
  const { desk, chat } = await talking();
  desk.become(status);
  expect(ok(await chat.read())).toMatchObject({ events: [], state: { ...AT_REST, working: true } });
});

test("a request for the User is accepted with the two IDs alone", async () => {
  const { desk, chat, first } = await talking({ type: "user_requested", reason: "To confirm" });
  expect(ok(await chat.acceptUserRequest(first.events[0]?.id ?? "")).conversationId).toBe("c2");
  expect(desk.bodies[1]).toEqual({ parent_conversation_id: "c1", user_requested_event_id: "e3" });
});

test("a stream tells of working from its state events, and at its start from a read", async () => {
  const { desk, chat } = await talking();
  const event = (id: string, body: object) => `id: ${id}\ndata: ${JSON.stringify({ id, ...body })}\n\n`;
  const state = (id: string, status: string) => event(id, { type: "state", status, responder: "agent" });
  const delta = 'event: text-delta\ndata: {"message_id":"r1","text":"Hi"}\n\n';
  desk.streams.push(
    state("s1", "working") +
      delta +
      event("s2", says("Hi", { id: "r1" })) +
      state("s3", "idle") +
      state("s4", "closed"),
  );
  const items: StreamEvent[] = [];
  for await (const item of chat.stream()) items.push(item);
  expect(items).toMatchObject([
    { type: "working", working: false },
    { type: "working", working: true },
    { type: "text_delta", text: "Hi" },
    { type: "message" },
    { type: "working", working: false },
    { type: "state", closed: true },
  ]);
  expect(desk.reads.at(-1)?.headers.get("last-event-id")).toBe("e3");
});

test("terms in a message are approved by a message with their two IDs", async () => {
  const expires_at = new Date(Date.now() + 900_000).toISOString();
  const operation = { operation_id: "op1", revision: "r1", summary: "Move it.", expires_at };
  const { desk, shop, first } = await talking(says("Shall I?", { extensions: { operations: { operation } } }));
  const id = messagesIn(first.events)[0]?.pending?.id ?? "";
  having("needs_approval", await shop.approve(id, { approver: "agent" }));
  desk.replies.push([says("Done", { data: { operation_id: "op1", status: "performed" } })]);
  having("done", await shop.approve(id, BY_USER));
  expect(desk.bodies.slice(1).map(({ message }) => message.extensions)).toEqual([
    { operations: { approval: { operation_id: "op1", revision: "r1" } } },
  ]);
});
