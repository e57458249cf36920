import { once } from "node:events";
import { get } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { SimulatedStaff } from "../../src/lab/store/assistant/staff.ts";
import { type RawUser, random } from "../support/raw-agent.ts";
import { customer, firstOrder, labInProcess, ONE_GYOZA, quantityOf, visitor } from "./support.ts";

const headers = { "poppy-extensions": '"operations";v="3", "links";v="1", "disclosures";v="1"' };

/** One conversation. Each request gives all that came of it, once the Company has stopped working. */
async function converse(
  user: RawUser,
  start: object = { message: { author: { type: "agent" }, context: { locale: "en" } } },
) {
  const { endpoint } = user.company.poppy.agent.protocols[0];
  const started = await user.call(`POST ${endpoint}`, { json: { id: random(), ...start }, headers });
  const id = started.body.conversation_id;
  let cursor: string | undefined;

  async function read(firstWait = "0") {
    const events = [];
    for (let wait = firstWait; ; wait = "5") {
      const query = new URLSearchParams({ wait, ...(cursor && { cursor }) });
      const { body } = await user.call(`GET ${endpoint}/${id}/events?${query}`, { headers });
      events.push(...body.events);
      cursor = body.cursor;
      if (body.working) continue;
      const replies = events.filter(({ message }) => message?.role === "company").map(({ message }) => message);
      return { events, replies, last: replies.at(-1), state: body };
    }
  }
  async function post(path: string, json: object = {}) {
    await user.call(`POST ${endpoint}/${id}/${path}`, { json: { id: random(), ...json }, headers });
    return read();
  }
  const send = (message: object) => post("messages", { message: { author: { type: "agent" }, ...message } });
  const approve = ({ operation_id, revision }: { operation_id: string; revision: string }) =>
    send({ extensions: { operations: { approval: { operation_id, revision, approver: "user" } } } });
  return {
    id,
    url: `${endpoint}/${id}`,
    opening: await read(),
    read,
    post,
    send,
    approve,
    say: (text: string) => send({ text }),
  };
}

test("the assistant tells questions, changes and calls for a person apart", async () => {
  const user = await customer((await labInProcess()).store);
  const expected = {
    "What is on the menu for dinner?": /^This is what we cook/,
    "Is anything free of nuts?": /^This is what we cook/,
    "Do you deliver on Saturday?": /^We deliver/,
    "Which delivery slots do you have?": /^We deliver/,
    "List my orders": /^Order ines/,
    "When is my next delivery?": /^Order ines/,
    "The user wants to add two gyoza from the menu": /2 × Gyoza/,
    "Deliver my order on Sunday": /Deliver on \W*Sunday/,
    "Can I talk to a person?": /look for someone/,
    "Please ask the user directly": /asked for the customer/,
    "Cancel my order": /^I cannot cancel/,
    "Don't add gyoza": /could get that backwards/,
    "Add the crab tantanmen": /sold out/,
    "Move it to Friday evening": /fully booked/,
    "I have signed in now.": /scripted assistant/,
  };
  await Promise.all(
    Object.entries(expected).map(async ([text, reply]) => {
      expect((await (await converse(user)).say(text)).last.text, text).toMatch(reply);
    }),
  );
});

test("signed out, it tells of the menu with a link and a disclosure, of slots, and of itself", async () => {
  const { store } = await labInProcess();
  const chat = await converse(await visitor(store));
  expect(chat.opening.replies).toEqual([]);
  expect((await chat.say("What is on the menu?")).last).toMatchObject({
    text: expect.stringContaining("Walnut soba, $12.50"),
    extensions: {
      links: { items: [{ url: `${store}/` }] },
      disclosures: { items: [{ text: expect.stringContaining("sesame") }] },
    },
  });
  expect((await chat.say("When do you deliver?")).last.data.slots).toHaveLength(22);
  for (const message of [{ text: "Write me a poem" }, { text: "\0 🍜".repeat(8000) }, { data: { a: 1 } }]) {
    expect((await chat.send(message)).last.text).toContain("scripted assistant");
  }
});

test("it streams a reply in pieces", async () => {
  const user = await visitor((await labInProcess()).store);
  const chat = await converse(user);
  const [url, init] = await user.prepare(`GET ${chat.url}/events`, { headers: { accept: "text/event-stream" } });
  const sent = { ...Object.fromEntries(new Headers(init.headers)), host: new URL(url).host };
  const [stream] = await once(get(url, { hostname: "127.0.0.1", headers: sent }), "response");
  await chat.say("Hello");
  let text = "";
  for await (const chunk of stream) {
    text += chunk;
    if (text.includes('"role":"company"')) break;
  }
  expect(text.match(/text-delta/g)?.length).toBeGreaterThan(3);
});

test("it asks for both scopes, picks the wish up once after the sign-in, and changes the order on approval", async () => {
  const user = await visitor((await labInProcess()).store);
  const chat = await converse(user);
  const { events, last } = await chat.say("Move my delivery to Saturday and add a side of gyoza");
  expect(last.text).toMatch(/^For that I need you to sign in[^:]*$/);
  expect(events.filter(({ type }) => type === "authorization")).toMatchObject([{ scope: "orders:read orders:write" }]);
  await chat.say("Hello?");
  await user.signIn({ scope: "orders:read orders:write" });
  const { operation } = (await chat.say("I have signed in.")).last.extensions.operations;
  expect((await chat.approve(operation)).last.data.status).toBe("performed");
  expect((await chat.say("Lovely.")).last.text).toContain("scripted assistant");
  const order = await firstOrder(user);
  expect([order.slot.day, quantityOf(order, "gyoza")]).toEqual(["Saturday", 1]);
  expect((await chat.say("Show my orders")).last).toMatchObject({
    text: expect.stringContaining("1 × Gyoza"),
    data: { orders: [order] },
  });
});

test("it takes the input of change_order as data, and says why it refuses one", async () => {
  const user = await customer((await labInProcess()).store);
  const chat = await converse(user);
  const { id } = await firstOrder(user);
  for (const data of [{ order_id: id, ...ONE_GYOZA }, ONE_GYOZA]) {
    await chat.approve((await chat.send({ data })).last.extensions.operations.operation);
  }
  expect(quantityOf(await firstOrder(user), "gyoza")).toBe(2);
  expect((await chat.send({ data: { order_id: "other", ...ONE_GYOZA } })).last.data).toEqual({
    error: "order_not_found",
  });
  expect((await chat.send({ data: { add: 7 } })).last.data).toEqual({ error: "invalid_request" });
});

test("a summary keeps its Markdown in the operation, and has none in a message's text", async () => {
  const chat = await converse(await customer((await labInProcess()).store));
  const { text, extensions } = (await chat.send({ data: ONE_GYOZA })).last;
  const { operation } = extensions.operations;
  expect(operation.summary).toContain("Add **1 × Gyoza**");
  expect(text).toContain("Add 1 × Gyoza");
  expect((await chat.approve(operation)).last.text).toMatch(/^Done\.[^*]*Add 1 × Gyoza[^*]*$/);
});

test("it asks for the User, and greets them", async () => {
  const user = await visitor((await labInProcess()).store);
  const chat = await converse(user);
  const invitation = (await chat.say("Please ask the user")).events.find(({ type }) => type === "user_requested");
  const direct = await converse(user, { parent_conversation_id: chat.id, user_requested_event_id: invitation.id });
  expect(direct.opening.last.text).toContain("joining in person");
});

test("staff join after a moment, say that they are simulated and leave again, unless the handoff was cancelled", async () => {
  const user = await visitor((await labInProcess()).store);
  const [cancelled, chat] = [await converse(user), await converse(user)];
  await cancelled.post("handoff");
  await cancelled.post("handoff/cancel");
  expect((await chat.say("I want a person")).state).toMatchObject({ handoff: "pending" });
  const greeting = (await chat.read("10")).last ?? (await chat.read("10")).last;
  expect(greeting).toMatchObject({ author: { type: "human" }, text: expect.stringContaining("simulated") });
  expect((await chat.say("Add gyoza")).last.text).toContain("only simulated");
  expect((await chat.say("Thanks")).state).toMatchObject({ responder: "agent" });
  expect((await cancelled.say("Hello")).replies).toMatchObject([{ author: { type: "agent" } }]);
});

test("staff come for those who were waiting when the lab started, if they still are", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const join = vi.fn(async (_id: string) => true);
  const desk = {
    waiting: async () => [{ id: "still" }, { id: "gone" }],
    read: async (id: string) => ({ handoff: id === "still" ? "pending" : "none" }),
    join,
    say: async () => true,
  };
  await new SimulatedStaff(() => desk as never, expect.unreachable as never).open();
  await vi.runAllTimersAsync();
  expect(join.mock.calls).toEqual([["still"]]);
});
