import { afterAll, describe, expect, test, vi } from "vitest";
import { expectError, PUBLIC, times } from "../company/expectations.ts";
import { Chat, eventually, messageOf, pause } from "../conversations/support.ts";
import { replyOf } from "../support/raw-agent.ts";
import { openShop } from "../support/shop.ts";
import { SERVERS, startCapped } from "./support.ts";

vi.setConfig({ testTimeout: 120_000 });
const product = await startCapped();
await product.command("holdTime", true);
const user = await product.visit();
const STREAM = { headers: { accept: "text/event-stream" } };

/** Node's time-out for headers follows no clock of ours, so these wait for it while the other tests run. */
const slowHeaders = Promise.all([sendHeaders(""), sendHeaders("a")]);

async function sendHeaders(drop: string) {
  const began = Date.now();
  const wire = product.dial("listener", afterAll).listen();
  if (drop) wire.socket.write("GET / HTTP/1.1\r\nHost: ");
  const drip = setInterval(() => wire.socket.write(drop), 700);
  await wire.closed.finally(() => clearInterval(drip));
  return { heard: wire.heard, lasted: Date.now() - began };
}

/** Long enough for what was just sent to have arrived, however slow the machine is. */
async function settle() {
  await pause(50);
  for (let n = 0; n < 3; n++) await user.call("GET /menu");
}

async function newChat() {
  const chat = new Chat(await product.visit());
  await chat.send("Hello");
  const { cursor } = await chat.settled();
  const prepare = (query: string, options = {}) =>
    chat.user.prepare(`GET ${chat.endpoint}/${chat.id}/events${query}`, options);
  return { chat, cursor, prepare };
}

describe.for(SERVERS)("at the %s server", (server) => {
  test("a body has 30 s, however it is dribbled, on every route", async () => {
    const paths = ["api/notes", "mcp", "conversations", "oauth/token", "oauth/revoke", "oauth/consent", "device"];
    const { pushed_authorization_request_endpoint, device_authorization_endpoint, registration_endpoint } =
      user.company.issuer;
    const urls = [
      ...paths.map((path) => `${product.origin}/poppy/${path}`),
      pushed_authorization_request_endpoint,
      device_authorization_endpoint,
      registration_endpoint,
    ];
    const late = urls.map((url) =>
      product
        .dial(server)
        .listen()
        .send([url, { method: "POST" }], { "content-length": 99 }),
    );
    const inTime = product
      .dial(server)
      .listen()
      .send(await user.prepare("POST /notes", { body: "" }), { "content-length": 11 });
    await settle();
    for (let n = 0; n < 29; n++) {
      for (const { socket } of late) socket.write("a");
      await product.jump(1);
    }
    inTime.socket.write('{"text":""}');
    await eventually(() => expect(inTime.heard).toMatch(/^HTTP\/1.1 200/));
    expect(late.map(({ heard }) => heard).join("")).toBe("");
    await product.jump(1);
    for (const wire of late) await eventually(() => expect(wire.heard).toMatch(/^HTTP\/1.1 408.*limit bodySeconds/s));
    await product.jump(5);
    await Promise.all(late.map(({ closed }) => closed));
  });

  test("a large answer may wait 30 s for its reader, who is cut off within 60", async () => {
    const [inTime, late] = [product.dial(server), product.dial(server)];
    for (const wire of [inTime, late]) {
      wire.send(await user.prepare("GET /all"), { connection: "close" });
      await eventually(() => expect(wire.socket.read(1)).toBeTruthy());
      // Making an answer of this size leaves garbage.
      await product.command("memory");
    }
    await settle();
    await product.jump(30);
    await inTime.listen().closed;
    expect(inTime.heard.length).toBeGreaterThan(16_000_000);
    await product.jump(30);
    await late.listen().closed;
    expect(late.heard.length).toBeLessThan(16_000_000);
  });

  test("streams that are never read hold little memory, and are cut off", async () => {
    const { chat, prepare } = await newChat();
    await product.command("say", chat.id, 100, "🍜".repeat(30_000));
    const before = await product.command("memory");
    const wires = await times(4, async () => product.dial(server).send(await prepare("", STREAM)));
    // Until the system's buffers are full.
    await pause(500);
    await settle();
    expect((await product.command("memory")).alive - before.alive).toBeLessThan(4 * 8);
    // A socket that reads nothing learns of a reset only by writing. A stream's own end would come after ten rounds.
    for (let round = 0; round < 8 && wires.some(({ socket }) => !socket.destroyed); round++) {
      await product.jump(30);
      for (const { socket } of wires) socket.write("\r\n");
      await settle();
    }
    expect(wires.filter(({ socket }) => !socket.destroyed)).toHaveLength(0);
  });
});

test("the library ends a late body itself, in a server that never would", async () => {
  const shop = await openShop({ ...PUBLIC, limits: { bodySeconds: 0.01 } });
  const init = { method: "POST", body: new ReadableStream(), duplex: "half" };
  const reply = await replyOf(await shop.fetch(`${shop.origin}/poppy/mcp`, init));
  expectError(reply, 408, "invalid_request", "limit bodySeconds");
});

test("a page of large events ends early, and the next goes on from it", async () => {
  const { chat } = await newChat();
  await product.command("say", chat.id, 40, "a".repeat(30_000));
  const { body, text } = await chat.read();
  expect([body.has_more, text.length < 550_000]).toEqual([true, true]);
  expect(new Set((await chat.settled()).events.map(({ id }: { id: string }) => id)).size).toBe(41);
});

test.for(["30", "31", "9".repeat(400)])("a read is held for 30 s at most (1.0/8.5-f), case %#", async (wait) => {
  const { cursor, prepare } = await newChat();
  const wire = product
    .dial("listener")
    .listen()
    .send(await prepare(`?wait=${wait}&cursor=${cursor}`));
  await settle();
  await product.jump(29);
  await pause(600);
  expect(wire.heard).toBe("");
  await product.jump(1);
  await eventually(() => expect(wire.heard).toMatch(/^HTTP\/1.1 200.*"events":\[\]/s));
});

test("a User may have 50 streams and held reads open, and each that ends makes room", async () => {
  const { chat, cursor, prepare } = await newChat();
  const open = async (query: string, options = {}) =>
    product
      .dial("node")
      .listen()
      .send(await prepare(query, options));
  const held = await times(25, () => open(`?wait=30&cursor=${cursor}`));
  const streams = await times(25, () => open("", STREAM));
  await eventually(() => expect(streams.filter(({ heard }) => heard.startsWith("HTTP/1.1 200"))).toHaveLength(25));
  const message = { message: messageOf("Not taken") };
  for (const reply of [
    await chat.read("?wait=1"),
    await chat.read("", STREAM),
    await chat.post("messages?wait=1", message),
  ]) {
    expectError(reply, 429, "rate_limited", "limit readsPerUser");
  }
  expect((await chat.read()).body.events).toHaveLength(1);
  expect(held.map(({ heard }) => heard).join("")).toBe("");
  expect((await (await newChat()).chat.read("?wait=1")).status).toBe(200);

  for (const wire of [streams[0], held[0]]) {
    wire?.socket.destroy();
    await expect.poll(async () => (await chat.read("?wait=1")).status, { timeout: 8000, interval: 100 }).toBe(200);
    const another = await open("", STREAM);
    await eventually(() => expect(another.heard).toMatch(/^HTTP\/1.1 200/));
  }
});

test("the commands' listener gives headers 10 s, however they are dribbled", async () => {
  for (const { heard, lasted } of await slowHeaders) {
    expect(lasted).toBeGreaterThan(9000);
    expect(heard).toMatch(/^HTTP\/1.1 408/);
  }
});
