import { expect, test } from "vitest";
import { expectError, times } from "../company/expectations.ts";
import { Chat, echo, errorOf, gate, messageOf, messagesOf, ofType, openDesk } from "./support.ts";

const message = messageOf("It is me.", "human");

/** A conversation in which the Company Agent has asked for the User. */
async function invite() {
  const desk = await openDesk((turn) => turn.askForUser("We need the customer."), { staff: { find: () => true } });
  await desk.chat.send("Hello");
  const page = await desk.chat.settled();
  desk.script = echo;
  const acceptance = { parent_conversation_id: desk.chat.id, user_requested_event_id: page.events[1].id };
  return Object.assign(desk, { page, acceptance });
}

test("a Direct Conversation has events of its own, and its turns see the parent's history and context", async () => {
  const { chat, turns } = await openDesk();
  await chat.ask({ text: "Hello", context: { locale: "fr" } });
  const child = await chat.direct();
  expect(messagesOf(await child.settled()).map(({ text }) => text)).toEqual(["It is me.", "Re: It is me."]);
  expect(await chat.said()).toEqual(["Re: Hello"]);
  const parentHistory = [{ text: "Hello" }, { text: "Re: Hello" }];
  expect(turns[1]).toMatchObject({ parentHistory, context: { locale: "fr" }, message: { author: "human" } });
  expectError(await child.read(`?cursor=${(await chat.settled()).cursor}`), 400, "invalid_cursor");
});

test("a closed parent is refused (1.0/8.10-f)", async () => {
  const { chat, acceptance } = await invite();
  await chat.post("close");
  expectError(await chat.start({ parent_conversation_id: chat.id, message }), 409, "conversation_closed");
  expectError(await chat.start(acceptance), 409, "conversation_closed");
});

test("a Direct Conversation is no parent (1.0/8.10-g)", async () => {
  const { chat } = await invite();
  expectError(await chat.start({ parent_conversation_id: (await chat.direct()).id, message }), 400, "invalid_request");
});

test("of ten that open at once one does, and the others are told which (1.0/8.10-h)", async () => {
  const { chat } = await invite();
  const replies = await times(10, () => chat.start({ parent_conversation_id: chat.id, message }));
  expect(replies.map(errorOf).sort()).toEqual([[201, undefined], ...Array(9).fill([409, "direct_conversation_open"])]);
  expect(new Set(replies.map(({ body }) => body.conversation_id)).size).toBe(1);
});

test("an invitation gives its reason, and changes no state (1.0/8.10-i)", async () => {
  const { page } = await invite();
  const events = [{ type: "message" }, { type: "user_requested", reason: "We need the customer." }];
  expect(page).toMatchObject({ events, handoff: "none", responder: "agent", closed: false });
});

test("only an invitation of that parent can be accepted (1.0/8.10-l)", async () => {
  const { chat, user, staff, page, acceptance } = await invite();
  const other = new Chat(user);
  await other.ask("Elsewhere");
  await staff.askForUser(other.id, "Come");
  for (const id of [page.events[0].id, (await other.settled()).cursor, "nothing", "constructor", "__proto__"]) {
    expectError(await chat.start({ ...acceptance, user_requested_event_id: id, message }), 400, "invalid_request");
  }
});

test("the message may be missing only with both IDs (1.0/8.10-m)", async () => {
  const { chat, acceptance } = await invite();
  for (const left of Object.keys(acceptance)) {
    expectError(await chat.start({ ...acceptance, [left]: undefined }), 400, "invalid_request");
  }
  expect((await chat.start(acceptance)).status).toBe(201);
});

test("without a message the Company speaks first, and is working meanwhile (1.0/8.10-n)", async () => {
  const desk = await invite();
  const slow = gate();
  desk.script = (turn) => slow.pass().then(() => echo(turn));
  const child = await desk.chat.direct(desk.acceptance);
  const empty = (await child.read()).body;
  expect(empty).toMatchObject({ events: [], working: true });
  slow.open();
  const [first] = messagesOf((await child.read(`?wait=10&cursor=${empty.cursor}`)).body);
  expect([first.text, first.as_of_request]).toEqual(["Re: nothing", undefined]);
  expect(await child.said()).toHaveLength(1);
});

test.for(["says nothing", "hands off"])(
  "somebody speaks first even if the Company Agent %s (1.0/8.10-n)",
  async (how) => {
    const desk = await invite();
    desk.script = (turn) => how === "hands off" && turn.handOff();
    const page = await (await desk.chat.direct(desk.acceptance)).settled();
    expect([page.handoff, messagesOf(page).length]).toEqual(how === "hands off" ? ["pending", 0] : ["none", 1]);
  },
);

test("the owner is checked first, also on a retry (1.0/8.10-o)", async () => {
  const { shop, agent, chat, acceptance, asAccount } = await invite();
  const request = { id: "accept", ...acceptance };
  const child = await chat.direct(request);
  await child.as(await asAccount("alice")).ask("Signed in now");
  const stranger = chat.as(await agent.visit(shop.origin));
  for (const body of [request, acceptance, { ...acceptance, user_requested_event_id: "nothing" }]) {
    expectError(await stranger.start(body), 404, "conversation_not_found");
    expectError(await chat.as(await asAccount("bob")).start(body), 404, "conversation_not_found");
    expect((await chat.start(body)).status).toBe(401);
  }
});

test("an invitation accepted again gives the same one and adds nothing, even once closed (1.0/8.10-p)", async () => {
  const { chat, acceptance } = await invite();
  const children = await times(5, () => chat.direct(acceptance));
  const child = await chat.direct({ ...acceptance, message });
  expect(children.map(({ id }) => id)).toEqual(Array(5).fill(child.id));
  await child.settled();
  await chat.post("close");
  expect((await chat.direct({ ...acceptance, message })).id).toBe(child.id);
  expect(messagesOf(await child.settled())).toMatchObject([{ text: "Re: nothing" }]);
});

test("while it is open the parent can only be read or closed (1.0/8.10-r)", async () => {
  const { chat } = await invite();
  const child = await chat.direct();
  for (const path of ["messages", "handoff", "handoff/cancel"]) {
    const reply = await chat.post(path, { message });
    expectError(reply, 409, "direct_conversation_open");
    expect(reply.body.conversation_id).toBe(child.id);
  }
  expect((await chat.read()).status).toBe(200);
});

test("the parent logs its opening and closing, and then goes on (1.0/8.10-q)", async () => {
  const { chat, page } = await invite();
  const child = await chat.direct();
  await child.post("close");
  await child.post("close");
  expect((await chat.read(`?cursor=${page.cursor}`)).body.events).toMatchObject([
    { type: "direct_opened", conversation_id: child.id },
    { type: "direct_closed", conversation_id: child.id },
  ]);
  expect((await chat.ask("Back")).text).toBe("Re: Back");
  expect((await chat.direct()).id).not.toBe(child.id);
});

test("it closes with its parent (1.0/8.10-s)", async () => {
  const { chat } = await invite();
  const child = await chat.direct();
  await chat.post("close");
  expect(ofType(await child.settled(), "state")).toMatchObject([{ closed: true }]);
  expectError(await child.post("messages", { message }), 409, "conversation_closed");
});
