import type { ConversationOptions } from "papaver/company";
import { expect, test } from "vitest";
import {
  CHANGE,
  Chat,
  echo,
  errorOf,
  eventually,
  gate,
  listen,
  messageOf,
  ofType,
  repliesOf,
  type Script,
} from "../conversations/support.ts";
import { type Reply, random } from "../support/raw-agent.ts";
import { switchTo, V2, visitIn } from "./company-support.ts";

const message = (content: string | object, id = random()) => ({ message: { id, ...messageOf(content) } });
const outline = ({ events }: Reply["body"]): string[] =>
  events.map((event: Reply["body"]) => event.status ?? event.message?.text ?? event.type);

async function open(script: Script = echo, staff?: ConversationOptions["staff"], extensions: object = V2) {
  const agent: ConversationOptions["agent"] = async (turn) => void (await script(turn));
  const { shop, user } = await visitIn("0.3", { conversations: { description: "Orders.", agent, staff } }, extensions);
  const chat = new Chat(user);
  async function post(path: string, json: object) {
    const reply = await user.call(`POST ${chat.endpoint}${/^\w/.test(path) ? `/${chat.id}/` : ""}${path}`, { json });
    chat.id ||= reply.body.conversation_id;
    return reply;
  }
  /** Everything, once the status is this one. */
  const until = (status: string) =>
    eventually(async () => {
      const { body } = await chat.read();
      expect(body.status).toBe(status);
      return body;
    });
  return { shop, user, chat, post, until };
}

test("a message has the ID, every answer the state, and every change of it an event", async () => {
  const { chat, post, until } = await open();
  const sent = message("Hi");
  const started = await post("", sent);
  expect([started.status, started.body]).toEqual([
    201,
    { conversation_id: chat.id, status: "working", responder: "agent" },
  ]);
  const page = await until("idle");
  expect(Object.keys(page)).toEqual(["conversation_id", "events", "cursor", "has_more", "status", "responder"]);
  expect(outline(page)).toEqual(["Hi", "working", "Re: Hi", "idle"]);
  expect(page.events[0].message).toEqual({ ...sent.message, role: "user" });
  expect(Object.keys(page.events[1])).toEqual(["id", "created_at", "type", "status", "responder"]);
  expect(repliesOf(page)[0]).not.toHaveProperty("as_of_request");
  expect(outline((await chat.read(`?cursor=${page.events[1].id}`)).body)).toEqual(["Re: Hi", "idle"]);
  expect(await post("messages", message("More"))).toMatchObject({ status: 202, body: { status: "working" } });
  await until("idle");
});

test("a retry gets the original response and adds nothing, other content conflicts, and a message needs its own ID", async () => {
  const { chat, post, until } = await open();
  await post("", message("Hi", "m1"));
  await until("idle");
  const original = { conversation_id: chat.id, status: "working", responder: "agent" };
  expect(await post("", message("Hi", "m1"))).toMatchObject({ status: 201, body: original });
  expect(errorOf(await post("", message("Ho", "m1")))).toEqual([409, "message_id_conflict"]);
  expect(errorOf(await post("messages", { id: "m2", message: messageOf("Hi") }))).toEqual([400, "invalid_request"]);
  expect(outline(await until("idle"))).toEqual(["Hi", "working", "Re: Hi", "idle"]);
});

test("a POST that waits gets a slow reply, and a held read ends at the change to idle", async () => {
  const hold = gate();
  const { chat, post } = await open(async (turn) => {
    await new Promise((resolve) => setTimeout(resolve, 400));
    await turn.say("Done");
    await hold.pass();
  });
  const { body } = await post("?wait=10", message("Hi"));
  expect(outline(body)).toEqual(["Hi", "working", "Done"]);
  const held = chat.read(`?wait=10&cursor=${body.cursor}`);
  hold.open();
  expect(outline((await held).body)).toEqual(["idle"]);
});

test("a handoff is queued at once, changes nothing when repeated, and only closing withdraws it", async () => {
  const calls: string[] = [];
  const { chat, post, until } = await open(echo, {
    find: () => calls.push("find") > 0,
    cancel: () => void calls.push("cancel"),
  });
  await post("", message("Hi"));
  const { cursor } = await until("idle");
  for (const _ of [1, 2])
    expect(await post("handoff", {})).toMatchObject({ status: 202, body: { status: "queued", responder: "agent" } });
  await eventually(() => expect(calls).toEqual(["find"]));
  expect((await post("handoff/cancel", {})).status).toBe(404);
  for (const _ of [1, 2]) expect(await post("close", {})).toMatchObject({ status: 200, body: { status: "closed" } });
  expect(outline((await chat.read(`?cursor=${cursor}`)).body)).toEqual(["queued", "closed"]);
  expect(calls).toEqual(["find", "cancel"]);
  expect(errorOf(await post("handoff", {}))).toEqual([409, "conversation_closed"]);
});

test("a handoff with nobody free goes back to idle, and one to a person who is there adds no event", async () => {
  const { shop, chat, post, until } = await open();
  await post("", message("Hi"));
  await until("idle");
  await post("handoff", {});
  expect(outline(await until("idle")).slice(4)).toEqual(["queued", "working", expect.stringMatching(/Nobody/), "idle"]);
  await shop.company.conversations.join(chat.id);
  const before = await until("idle");
  expect(before.events.at(-1)).toMatchObject({ type: "state", status: "idle", responder: "human" });
  expect(await post("handoff", {})).toMatchObject({ status: 202, body: { status: "idle", responder: "human" } });
  expect((await chat.read()).body).toEqual(before);
});

test("an invitation is accepted with two IDs alone, and always gives the same Direct Conversation", async () => {
  const { chat, post, until } = await open((turn) => turn.askForUser("To confirm."));
  await post("", message("Hi"));
  const json = {
    parent_conversation_id: chat.id,
    user_requested_event_id: ofType(await until("idle"), "user_requested")[0].id,
  };
  const { status, body } = await post("?wait=10", json);
  expect([status, repliesOf(body).length]).toEqual([201, 1]);
  expect(body.conversation_id).not.toBe(chat.id);
  expect((await post("", json)).body.conversation_id).toBe(body.conversation_id);
});

test("a stream has pieces and state events with IDs, and no working event", async () => {
  const hold = gate();
  async function* pieces() {
    await hold.pass();
    yield* ["He", "llo"];
  }
  const { chat, post } = await open((turn) => turn.stream(pieces()));
  await post("", message("Hi"));
  const { frames } = await listen(chat);
  await eventually(() => expect(frames).toHaveLength(2));
  hold.open();
  await eventually(() => expect(frames.at(-1)?.data.status).toBe("idle"));
  expect(frames.map(({ event, data }) => event ?? data.status ?? data.message.text)).toEqual([
    "Hi",
    "working",
    "text-delta",
    "text-delta",
    "Hello",
    "idle",
  ]);
  expect(frames.map(({ id }) => id)).toEqual(frames.map(({ data }) => data.id));
});

test("an operation is approved in a message, and is not performed again when 1.0 continues the conversation", async () => {
  const { shop, user, chat, post, until } = await open();
  await user.signIn();
  await post("", message({ data: { call: "change_order", input: CHANGE } }));
  const { operation_id, revision, summary } = repliesOf(await until("idle"))[0].extensions.operations.operation;
  expect(summary).toBe("Move the delivery to monday.");
  await post("messages", message({ extensions: { operations: { approval: { operation_id, revision } } } }));
  expect(repliesOf(await until("idle")).at(-1).data.status).toBe("performed");

  const later = chat.as(await switchTo("1.0", user));
  await later.ask({ extensions: { operations: { approval: { operation_id, revision, approver: "user" } } } });
  expect(ofType(await later.settled(), "state")).toEqual([]);
  expect(shop.ledger).toHaveLength(1);
});

test("a message has only the extensions that the client metadata lists", async () => {
  const links = [{ url: "https://shop.example/help", title: "Help" }];
  const { post, until } = await open(
    (turn) => turn.say({ text: "See", links, disclosures: ["Recorded."] }),
    undefined,
    { links: { version: "1" } },
  );
  await post("", message("Hi"));
  const [reply] = repliesOf(await until("idle"));
  expect([reply.text, reply.extensions]).toEqual(["See\n\nRecorded.", { links: { items: links } }]);
});

test("1.0 reads on from the cursor of a change to idle", async () => {
  const { user, chat, post, until } = await open();
  await post("", message("Hi"));
  const { cursor } = await until("idle");
  const later = chat.as(await switchTo("1.0", user));
  await later.ask("More");
  const { status, body } = await later.read(`?cursor=${cursor}`);
  expect(status).toBe(200);
  expect(outline(body)).toEqual(["More", "Re: More"]);
});

test("a handoff that a person answered before its turn came is not asked for again", async () => {
  const hold = gate();
  const calls: string[] = [];
  const { shop, chat, post, until } = await open(hold.pass, { find: () => calls.push("find") > 0 });
  await post("", message("Hi"));
  await hold.reached;
  await post("handoff", {});
  await shop.company.conversations.join(chat.id);
  await shop.company.conversations.leave(chat.id);
  hold.open();
  expect(outline(await until("idle"))).toEqual(["Hi", "working", "queued", "working", "working", "idle"]);
  expect(calls).toEqual([]);
});
