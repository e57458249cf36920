import type { Turn } from "papaver/company";
import { expect, onTestFinished, test, vi } from "vitest";
import { Watch } from "../../src/company/conversations/watch.ts";
import { declaring, echo, gate, listen, openDesk, pause } from "./support.ts";

const HTTP = { http: true };

/** A Company Agent that writes two pieces, and stops between them. */
function writer() {
  const midway = gate();
  async function* pieces() {
    yield "One\n\ndata: ";
    await midway.pass();
    yield "two 🍜";
  }
  return { midway, script: (turn: Turn) => (turn.message?.text === "Write" ? turn.stream(pieces()) : echo(turn)) };
}

test("a parser reads events with their IDs, and working and pieces without (1.0/8.6-b)", async () => {
  const { midway, script } = writer();
  const { chat } = await openDesk(script, HTTP);
  await chat.ask("Hello");
  const stream = await listen(chat);
  expect(stream.response.headers.get("content-type")).toBe("text/event-stream");
  await stream.until("working false");
  await chat.send("Write");
  await stream.until("text-delta One\n\ndata: ");
  midway.open();
  await stream.until("working false");

  const { events } = await chat.settled();
  const logged = (index: number) => ({ id: events[index].id, event: undefined, data: events[index] });
  const working = (working: boolean) => ({ id: undefined, event: "working", data: { working } });
  const message_id = events[3].message.id;
  const piece = (text: string) => ({ id: undefined, event: "text-delta", data: { message_id, text } });
  expect(stream.frames).toEqual([
    ...[logged(0), logged(1), working(false), logged(2), working(true)],
    ...[piece("One\n\ndata: "), piece("two 🍜"), logged(3), working(false)],
  ]);
  expect(events[3].message.text).toBe("One\n\ndata: two 🍜");
});

test("a stream that broke midway resumes from Last-Event-ID, which beats cursor (1.0/8.6-e)", async () => {
  const { midway, script } = writer();
  const { chat } = await openDesk(script, HTTP);
  await chat.ask("Hello");
  const query = `?cursor=${(await chat.settled()).events[0].id}`;
  const first = await listen(chat, query);
  await chat.send("Write");
  await first.until("text-delta One\n\ndata: ");
  await first.close();

  const second = await listen(chat, query, { "last-event-id": first.frames.findLast(({ id }) => id)?.id ?? "" });
  await second.until("working true");
  midway.open();
  await second.until("working false");
  expect(second.outline()).toEqual(["working true", "One\n\ndata: two 🍜", "working false"]);
});

test("every change of working is sent, even of turns that another replica ran between two looks (1.0/8.6-c)", async () => {
  const { shop, chat } = await openDesk();
  await chat.ask("Hello");
  const stream = await listen(chat, `?cursor=${(await chat.settled()).cursor}`);
  await stream.until("working false");
  shop.company = shop.replica();
  for (const text of ["a", "b"]) await chat.ask(text);
  const turn = (text: string) => [text, "working true", `Re: ${text}`, "working false"];
  await expect.poll(stream.outline, { timeout: 5000 }).toEqual(["working false", ...turn("a"), ...turn("b")]);
});

test("pieces that come all at once are all sent, before their own message", async () => {
  const { chat } = await openDesk(async (turn) => {
    for (const pieces of [["a", "b"], ["c"]]) await turn.stream(ReadableStream.from(pieces));
  });
  await chat.ask({ context: {} });
  const stream = await listen(chat, `?cursor=${(await chat.settled()).cursor}`);
  await stream.until("working false");
  await chat.send("Go");
  await expect
    .poll(() => stream.outline().slice(3), { timeout: 5000 })
    .toEqual(["text-delta a", "text-delta b", "ab", "text-delta c", "c", "working false"]);
});

test("working false comes only after a long backlog, and a closed conversation's stream ends", async () => {
  const { chat, staff } = await openDesk();
  await chat.ask("Hello");
  for (let n = 0; n < 120; n++) await staff.say(chat.id, `Note ${n}`);
  const stream = await listen(chat);
  await stream.until("working false");
  await chat.post("close");
  await stream.ended;
  expect(stream.outline().slice(121)).toEqual(["Note 119", "working false", "state"]);
});

test("whatever is not streamed is plain JSON (1.0/8.6-a)", async () => {
  const { chat } = await openDesk();
  await chat.ask("Hello");
  const accepting = (accept: string) => ({ headers: { accept } });
  for (const reply of [
    await chat.read("", accepting("*/*")),
    await chat.read("", accepting("text/event-stream;q=0, application/json")),
    await chat.post("close?wait=0", {}, accepting("text/event-stream")),
  ]) {
    expect(reply.body.events[0].message.text).toBe("Hello");
  }
  expect((await chat.read("?cursor=nowhere", accepting("text/event-stream"))).body.error).toBe("invalid_cursor");
  expect((await chat.read("", accepting("application/json, text/event-stream"))).text).toMatch(/^id: /);
});

test("a stream carries only the extensions that it declared", async () => {
  const { chat } = await openDesk((turn) => turn.say({ text: "Hi", disclosures: ["Nuts."] }));
  await chat.ask("Hello", declaring('"disclosures";v="1"'));
  const stream = await listen(chat);
  await stream.until("working false");
  expect(stream.outline()).toContain("Hi\n\nNuts.");
});

test("a stream ends when its sign-in does, even amid a flow of pieces", async () => {
  let isFlowing = true;
  async function* flow() {
    for (; isFlowing; await pause(5)) yield "more";
  }
  const desk = await openDesk(echo, HTTP);
  const { chat, user } = desk;
  await user.signIn();
  await chat.ask("Hello");
  desk.script = (turn) => turn.stream(flow());
  const stream = await listen(chat);
  await chat.send("Write");
  await stream.until("text-delta more");
  await user.revoke();
  await stream.ended;
  isFlowing = false;
  expect(stream.outline().at(-1)).toBe("text-delta more");
  user.accessToken = undefined;
  await user.signIn();
  await chat.settled();
});

test("a signed-out stream gets no piece of what is written once an account is bound elsewhere", async () => {
  const slow = gate();
  const { shop, chat, asAccount } = await openDesk((turn) =>
    turn.caller.account ? turn.stream(ReadableStream.from(["private"])) : slow.pass(),
  );
  const signedIn = await asAccount("alice");
  await chat.send("Hello");
  const stream = await listen(chat);
  await stream.until("Hello");
  shop.company = shop.replica();
  await chat.as(signedIn).send("My address?");
  slow.open();
  await stream.ended;
  expect(stream.outline()).toEqual(["working true", "Hello"]);
  expect(await chat.as(signedIn).said()).toEqual(["private"]);
});

test("an idle stream ends when its sign-in does", async () => {
  const { chat, user } = await openDesk();
  await user.signIn();
  await chat.ask("Hello");
  const stream = await listen(chat);
  await stream.until("working false");
  await user.revoke();
  await stream.ended;
  expect(stream.outline()).toEqual(["Hello", "Re: Hello", "working false"]);
});

test("a silent stream gets a comment every 15 seconds, and ends after five minutes", async () => {
  const { shop, chat, user } = await openDesk();
  await chat.ask("Hello");
  const headers = { accept: "text/event-stream" };
  const request = await user.prepare(`GET ${chat.endpoint}/${chat.id}/events`, { headers });
  vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const pieces = (await shop.fetch(...request)).body?.getReader();
  await pieces?.read();
  const rest = [];
  for (let beat = 0; beat < 20; beat++) {
    const [next] = await Promise.all([pieces?.read(), vi.advanceTimersByTimeAsync(15_000)]);
    rest.push(next?.done ? "end" : new TextDecoder().decode(next?.value));
  }
  expect(rest).toEqual([...Array(19).fill(":\n\n"), "end"]);
});

test("a reader that missed a piece gets none after it", async () => {
  const watch = new Watch(true, () => {});
  for (const offset of [0, 1, 3, 4]) watch.offer({ message_id: "m", text: String(offset) }, offset);
  expect(await watch.next(0)).toBe(true);
  expect(watch.takeDeltas().map(({ text }) => text)).toEqual(["0", "1"]);
});
