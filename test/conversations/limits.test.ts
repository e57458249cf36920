import { expect, test } from "vitest";
import { expectError } from "../company/expectations.ts";
import { faultyStorage } from "../company/faulty-storage.ts";
import { Chat, echo, eventually, gate, listen, messageOf, openDesk } from "./support.ts";

/** An object whose JSON has this many bytes. */
const sized = (bytes: number, key = "k") => ({ [key]: "x".repeat(bytes - 8) });

test("context cannot grow past its limit bit by bit", async () => {
  const { chat } = await openDesk();
  await chat.send({ context: sized(10_000, "a") });
  const more = messageOf({ context: sized(10_000, "b") });
  expectError(await chat.post("messages", { message: more }), 400, "invalid_request", "contextBytes");
  await chat.send({ context: { a: null, ...sized(10_000, "b") } });
});

test("requests that add no event cannot be stored without end", async () => {
  const database = faultyStorage();
  const { chat, staff } = await openDesk(echo, { storage: database.storage, limits: { conversationEvents: 6 } });
  await chat.ask("Hello");
  for (let n = 0; n < 5; n++) expect((await chat.post("handoff/cancel?wait=5")).status).toBe(202);
  expectError(await chat.post("handoff/cancel"), 400, "invalid_request", "conversationEvents");

  await staff.askForUser(chat.id, "Come");
  const acceptance = { user_requested_event_id: (await chat.settled()).cursor };
  const stored = async () => {
    for (let n = 0; n < 8; n++) {
      await (await chat.direct(acceptance)).settled();
      expect((await chat.post("close")).status).toBe(202);
    }
    return (await database.dump()).papaver_requests?.length;
  };
  expect([await stored(), await stored()]).toEqual([13, 13]);
});

test("a full queue is told to come back, and takes the same request later", async () => {
  const slow = gate();
  const { chat } = await openDesk(slow.pass, { limits: { queuedRequests: 2 } });
  for (const text of ["a", "b"]) await chat.send(text);
  const third = { id: "third", message: messageOf("c") };
  const refused = await chat.post("messages", third);
  expectError(refused, 429, "rate_limited", "queuedRequests");
  expect(refused.headers.get("retry-after")).toBe("2");
  slow.open();
  await chat.settled();
  expect((await chat.post("messages?wait=5", third)).status).toBe(202);
});

test("a conversation has up to 100 Direct Conversations", async () => {
  const { chat } = await openDesk();
  await chat.ask("Hello");
  const opening = { message: messageOf({ context: {} }, "human") };
  for (let n = 0; n < 100; n++) await (await chat.direct(opening)).post("close");
  expectError(await chat.start({ parent_conversation_id: chat.id, ...opening }), 400, "invalid_request", "100");
});

test("signed-out callers at one address share an allowance, however many Users they make up", async () => {
  const { shop, agent, user, chat, turns } = await openDesk(echo, { limits: { unverifiedRequests: 8 } });
  await user.signIn();
  const stranger = async () => new Chat(await agent.visit(shop.origin));
  for (let n = 0; n < 8; n++) await (await stranger()).ask("Hello");
  expectError(
    await (await stranger()).start({ message: messageOf("Hello") }),
    429,
    "rate_limited",
    "unverifiedRequests",
  );
  expect(turns).toHaveLength(8);
  expect((await chat.ask("Signed in")).text).toBe("Re: Signed in");
});

test("so do their streams", async () => {
  const { chat } = await openDesk(echo, { limits: { unverifiedRequests: 4 } });
  await chat.ask("Hello");
  await chat.post("close");
  const open = () => chat.read("", { headers: { accept: "text/event-stream" } });
  for (let n = 0; n < 4; n++) expect((await open()).status).toBe(200);
  expectError(await open(), 429, "rate_limited", "unverifiedRequests");
});

test("and they may have only so many open, unlike a customer", async () => {
  const { shop, agent, user, chat } = await openDesk(echo, { limits: { readsPerAddress: 1 } });
  const [first, second] = [new Chat(await agent.visit(shop.origin)), new Chat(await agent.visit(shop.origin))];
  await user.signIn();
  for (const each of [chat, first, second]) await each.ask("Hello");
  const stream = await listen(first);
  expectError(await second.read("?wait=1"), 429, "rate_limited", "readsPerAddress");
  expect((await chat.read("?wait=1")).status).toBe(200);
  await stream.close();
  await eventually(async () => expect((await second.read("?wait=1")).status).toBe(200));
});

test("nothing of an idle conversation is kept", async () => {
  const database = faultyStorage();
  const { shop, chat } = await openDesk(echo, { storage: database.storage });
  await chat.ask("Hello");
  await (await chat.direct()).settled();
  const tables = async () =>
    Object.keys(await database.dump()).filter((name) => /conversations|events|_requests/.test(name));
  shop.advance(30 * 24 * 60 * 60 - 1);
  await shop.company.maintain();
  expect(await tables()).toHaveLength(3);
  shop.advance(2);
  await shop.company.maintain();
  expect(await tables()).toEqual([]);
});

test("a turn that takes too long is ended, and the next message gets its own", async () => {
  const desk = await openDesk((turn) => (turn.message?.text === "Hang" ? gate().pass() : echo(turn)), {
    lifetimes: { turn: 0.5 },
  });
  for (const text of ["Hang", "Next"]) await desk.chat.send(text);
  expect(await desk.chat.said()).toEqual([expect.stringMatching(/^Something went wrong/), "Re: Next"]);
  expect(desk.shop.takeFaults()).toHaveLength(1);
  await expect(desk.turns[0]?.say("Too late")).rejects.toThrow(/over/);
});

test("a meter adds up across conversations and replicas, and starts again after a day", async () => {
  const { shop, user } = await openDesk(async (turn) => turn.say(`${await turn.meter("x".repeat(5000), 40)}`));
  const total = async () => (await new Chat(user).ask("Hello")).text;
  expect(await total()).toBe("40");
  shop.company = shop.replica();
  expect(await total()).toBe("80");
  shop.advance(24 * 60 * 60);
  user.sid = "tomorrow-is-another-session";
  expect(await total()).toBe("40");
});
