import type { StreamEvent } from "papaver/agent";
import { expect, test, vi } from "vitest";
import { json } from "../support/mock-company.ts";
import { messagesIn, ok, openDesk, says, textsIn } from "./conversation-mock.ts";

const CLOSED = { type: "state", handoff: "none", responder: "agent", closed: true };
const HEADERS = { "content-type": "text/event-stream" };

const event = (id: string, body: object) => `id: ${id}\r\ndata: ${JSON.stringify({ id, ...body })}\r\n\r\n`;
const named = (name: string, data: object) => `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`;
const piece = (text: string) => named("text-delta", { message_id: "m", text });
const END = event("end", CLOSED);

/** A byte at a time, as a network may. */
function sse(...frames: string[]) {
  const bytes = new TextEncoder().encode(frames.join(""));
  const body = new ReadableStream({
    start(controller) {
      for (const byte of bytes) controller.enqueue(Uint8Array.of(byte));
      controller.close();
    },
  });
  return new Response(body, { headers: HEADERS });
}

async function started(...answers: Response[]) {
  const world = await openDesk();
  await world.exchange();
  world.desk.reads.length = 0;
  world.desk.readAnswers.push(...answers);
  return world;
}

async function all(stream: AsyncIterable<StreamEvent>) {
  const items: StreamEvent[] = [];
  for await (const item of stream) items.push(item);
  return items;
}

test("1.0/8.6-f pieces come as they are written, and none after the whole message", async () => {
  const whole = event("e1", says("Hot 🍜", { id: "m" }));
  const [busy, idle] = [named("working", { working: true }), named("working", { working: false })];
  const { chat, desk } = await started(sse(busy, piece("Hot "), piece("🍜"), whole, piece("late"), idle, END));
  expect(await all(chat.stream())).toMatchObject([
    { type: "working", working: true },
    { type: "text_delta", messageId: "m", text: "Hot " },
    { type: "text_delta", messageId: "m", text: "🍜" },
    { type: "message", message: { id: "m", text: "Hot 🍜" } },
    { type: "working", working: false },
    CLOSED,
  ]);
  expect(desk.reads[0]?.headers.get("accept")).toMatch(/^text\/event-stream/);
});

test("1.0/8.6-d 1.0/8.5-m a stream resumes after the last event handled, and skips repeats", async () => {
  const one = event("e1", says("one"));
  const cut = event("e2", says("two")).slice(0, -4);
  const { chat, desk } = await started(sse(one, cut), sse(one, event("e2", says("two")), END));
  expect(messagesIn(await all(chat.stream())).map(({ text }) => text)).toEqual(["one", "two"]);
  expect(desk.reads.map(({ headers }) => headers.get("last-event-id"))).toEqual(["9999", "e1"]);
});

test("1.0/8.6-g the pieces of a message that a reconnect cut are dropped, also the later ones", async () => {
  const { chat } = await started(
    sse(event("e0", { type: "novel" }), piece("Ho")),
    sse(piece("🍜"), event("e1", says("Hot 🍜", { id: "m" })), END),
  );
  expect(await all(chat.stream())).toMatchObject([
    { type: "text_delta", text: "Ho" },
    { type: "text_dropped", messageId: "m" },
    { type: "message" },
    CLOSED,
  ]);
});

test("1.0/8.6-h a frame with an unknown name is skipped, as are comments and nonsense", async () => {
  const { chat } = await started(sse(named("preview", { id: "e1", ...says("no") }), ": hi\n\n", "data: {\n\n", END));
  expect(await all(chat.stream())).toMatchObject([CLOSED]);
});

test("1.0/8.5-l an event whose handling threw is given again", async () => {
  const { chat, desk } = await started();
  desk.add("-1", says("one"), says("two"));
  await expect(async () => {
    for await (const item of chat.stream()) if (messagesIn([item])[0]?.text === "two") throw new Error("crash");
  }).rejects.toThrow("crash");
  expect(textsIn(await chat.read())).toEqual(["two"]);
});

test("a Company that does not stream is polled", async () => {
  const { chat, desk } = await started();
  desk.replies.push([says("one")]);
  expect(ok(await chat.send("Hi", { waitSeconds: 0 })).events).toEqual([]);
  const items: StreamEvent[] = [];
  for await (const item of chat.stream()) {
    if (items.push(item) === 2) desk.add("-1", says("two"), CLOSED);
  }
  expect(items).toMatchObject([{ message: { text: "one" } }, { working: false }, { message: { text: "two" } }, CLOSED]);
  expect(desk.reads.at(-1)?.url.searchParams.get("wait")).toBe("20");
});

test("a stream of a conversation that was already closed ends", async () => {
  const { chat, desk } = await started(sse(named("working", { working: false })));
  desk.state.closed = true;
  expect(await all(chat.stream())).toEqual([{ type: "working", working: false }]);
});

test("a conversation that was read to its close is not streamed, since that stream need never end", async () => {
  const { chat, desk, exchange } = await started();
  desk.state.closed = true;
  await exchange(CLOSED);
  desk.readAnswers.push((sent) =>
    sent.headers.get("accept")?.includes("text/event-stream")
      ? new Response(new ReadableStream(), { headers: HEADERS })
      : json(desk.page(sent)),
  );
  expect(await all(chat.stream())).toEqual([{ type: "working", working: false }]);
});

test("a message without an ID of its own has its event's", async () => {
  const { chat } = await started(sse(event("e1", says("Hello", { id: undefined })), END));
  expect(messagesIn(await all(chat.stream()))).toMatchObject([{ id: "e1", text: "Hello" }]);
});

test("1.0/8.5-o a stream starts again without its expired cursor", async () => {
  const { chat, desk } = await started(json({ error: "cursor_expired" }, 410), sse(END));
  expect(await all(chat.stream())).toMatchObject([{ type: "gap" }, CLOSED]);
  expect([desk.cursors[1], desk.reads[1]?.headers.has("last-event-id")]).toEqual([null, false]);
});

test("a stream that cannot go on says why", async () => {
  const { chat } = await started(json({ error: "version_mismatch", protocol_version: "1.1" }, 409));
  expect(await all(chat.stream())).toMatchObject([{ type: "interrupted", cause: { code: "version_mismatch" } }]);
});

test("a frame without end is cut off at the limit", async () => {
  const { chat, desk, exchange } = await openDesk({ limits: { responseBytes: 2000 } });
  await exchange();
  desk.readAnswers.push(new Response(`data: ${"x".repeat(3000)}`, { headers: HEADERS }));
  expect(await all(chat.stream())).toMatchObject([{ type: "interrupted", cause: { code: "response_too_large" } }]);
});

test("a signal ends a stream that is waiting, and its connection", async () => {
  const abort = new AbortController();
  const source = { pull: () => abort.abort(), cancel: vi.fn() };
  const { chat } = await started(new Response(new ReadableStream(source, { highWaterMark: 0 }), { headers: HEADERS }));
  expect(await all(chat.stream({ signal: abort.signal }))).toEqual([]);
  expect(source.cancel).toHaveBeenCalled();
});

test("a stream gives no secret that the Company quotes", async () => {
  const { chat, shop, signIn } = await started(
    sse(piece("access-token-1"), event("e1", says("access-token-1", { id: "m" })), END),
  );
  await signIn(shop);
  expect(await all(chat.stream())).toMatchObject([{ text: "[secret]" }, { message: { text: "[secret]" } }, CLOSED]);
});

test("a stream keeps track of 100 messages in pieces, and of the last 1,000 that it is done with", async () => {
  const pieceOf = (n: number) => named("text-delta", { message_id: `m${n}`, text: "a" });
  const whole = (n: number) => event(`e${n}`, says("a", { id: `m${n}` }));
  const frames = [...Array.from({ length: 1100 }, (_, n) => pieceOf(n)), whole(0), pieceOf(101), pieceOf(100), END];
  const { chat } = await started(new Response(frames.join(""), { headers: HEADERS }));
  const shown = (await all(chat.stream())).flatMap((item) => (item.type === "text_delta" ? item.messageId : []));
  expect(shown).toEqual(Array.from({ length: 101 }, (_, n) => `m${n}`));
});
