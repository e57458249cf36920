import { describe, expect, test } from "vitest";
import { expectError } from "../company/expectations.ts";
import { Chat, echo, gate, messageOf, messagesOf, openDesk, pause, repliesOf } from "./support.ts";

const IDLE = { has_more: false, working: false, handoff: "none", responder: "agent", closed: false };

async function timed<Result>(work: Promise<Result>) {
  const start = performance.now();
  return { ...(await work), took: performance.now() - start };
}

describe("a read", () => {
  test("gives the events in order, from the start or after any of them (1.0/8.5-a)", async () => {
    const { shop, chat } = await openDesk();
    for (const text of ["a", "b"]) await chat.ask(text);
    const { body, headers } = await chat.read();
    const created_at = new Date(shop.clock()).toISOString();
    expect(body.events).toEqual(
      ["a", "Re: a", "b", "Re: b"].map((text) => ({
        ...{ id: expect.any(String), type: "message", created_at },
        message: expect.objectContaining({ text }),
      })),
    );
    for (const [index, { id }] of body.events.entries()) {
      expect((await chat.read(`?cursor=${id}`)).body.events).toEqual(body.events.slice(index + 1));
    }
    expect(headers.get("cache-control")).toBe("no-store");
  });

  test("has all eight fields, and a cursor that stays when nothing is new (1.0/8.5-g, 1.0/8.5-h, 1.0/8.7-b)", async () => {
    const { chat } = await openDesk();
    await chat.ask("Hello");
    const { events, cursor } = (await chat.read()).body;
    expect(cursor).toBe(events[1].id);
    expect((await chat.read(`?cursor=${cursor}`)).body).toEqual({
      conversation_id: chat.id,
      events: [],
      cursor,
      ...IDLE,
    });
  });

  test("comes in pages, each with the state as it is now (1.0/8.5-i)", async () => {
    const { chat, staff } = await openDesk();
    await chat.ask("Hello");
    for (let n = 0; n < 98; n++) await staff.say(chat.id, `Note ${n}`);
    expect((await chat.read()).body.has_more).toBe(false);
    await staff.close(chat.id);
    const first = (await chat.read()).body;
    expect([first.events.length, first.has_more, first.closed]).toEqual([100, true, true]);
    const second = (await chat.read(`?cursor=${first.cursor}`)).body;
    expect(second).toMatchObject({ events: [{ type: "state" }], has_more: false });
  });

  test("refuses a cursor that is unknown or another conversation's (1.0/8.13-a)", async () => {
    const { chat, user } = await openDesk();
    const other = new Chat(user);
    for (const each of [chat, other]) await each.ask("Hello");
    const ours = (await chat.read()).body.events[0].id;
    const made = ["_2_", "_99_", "_01_"].map((number) => ours.replace("_1_", number));
    for (const cursor of ["nowhere", (await other.read()).body.cursor, ...made]) {
      expectError(await chat.read(`?cursor=${cursor}`), 400, "invalid_cursor");
      expectError(await chat.post(`close?wait=0&cursor=${cursor}`), 400, "invalid_cursor");
    }
    expect((await chat.read()).body.closed).toBe(false);
  });

  test("says that a cursor has expired, and then works from the start (1.0/8.5-n)", async () => {
    const { shop, chat } = await openDesk(echo, { lifetimes: { conversation: 1000 } });
    await chat.ask("Old");
    const { cursor } = await chat.settled();
    shop.advance(900);
    await chat.ask("New");
    shop.advance(200);
    await shop.company.maintain();
    expectError(await chat.read(`?cursor=${cursor}`), 410, "cursor_expired");
    expect(await chat.said()).toEqual(["Re: New"]);
  });
});

describe("waiting", () => {
  test("a read is held for wait, and without it not at all (1.0/8.5-e)", async () => {
    const { chat } = await openDesk();
    await chat.ask("Hello");
    const { cursor } = await chat.settled();
    const [held, prompt] = await Promise.all(
      ["&wait=1", ""].map((wait) => timed(chat.read(`?cursor=${cursor}${wait}`))),
    );
    expect([held?.body.events, prompt?.body.events]).toEqual([[], []]);
    expect(held?.took).toBeGreaterThan(950);
    expect(prompt?.took).toBeLessThan(900);
  });

  test.for(["this", "another"])("an event in %s process ends the wait (1.0/8.5-e)", async (where) => {
    const { shop, chat, staff } = await openDesk();
    await chat.ask("Hello");
    const held = timed(chat.read(`?wait=20&cursor=${(await chat.settled()).cursor}`));
    await pause();
    await (where === "this" ? staff : shop.replica().conversations).say(chat.id, "News");
    expect(messagesOf((await held).body)).toMatchObject([{ text: "News" }]);
    expect((await held).took).toBeLessThan(10_000);
  });

  test("so does the end of working, with no event (1.0/8.5-e)", async () => {
    const slow = gate();
    const { chat } = await openDesk(slow.pass);
    await chat.send("Hello");
    const held = timed(chat.read(`?wait=20&cursor=${(await chat.read()).body.cursor}`));
    await pause();
    slow.open();
    expect((await held).body).toMatchObject({ events: [], working: false });
    expect((await held).took).toBeLessThan(10_000);
  });

  test("a turn's last message comes with the end of working, so that no further read is held in vain", async () => {
    const slow = gate();
    const { chat } = await openDesk(async (turn) => {
      await slow.pass();
      await turn.say("Done");
      await pause(5);
    });
    await chat.send("Hello");
    const held = chat.read(`?wait=20&cursor=${(await chat.read()).body.cursor}`);
    await pause();
    slow.open();
    expect((await held).body).toMatchObject({ events: [{ message: { text: "Done" } }], working: false });
  });

  test("a POST with wait answers as a read, with its own status (1.0/8.3-i)", async () => {
    const { chat } = await openDesk();
    const texts = (page: unknown) => messagesOf(page).map(({ text }) => text);
    const first = await chat.start({ message: messageOf("a") }, "?wait=10");
    expect([first.status, texts(first.body)]).toEqual([201, ["a", "Re: a"]]);
    chat.id = first.body.conversation_id;
    const next = await chat.post(`messages?wait=10&cursor=${first.body.cursor}`, { message: messageOf("b") });
    expect([next.status, texts(next.body)]).toEqual([202, ["b", "Re: b"]]);
    const last = await chat.post("close?wait=10");
    expect([last.status, last.body]).toEqual([202, (await chat.read()).body]);
  });

  test("a held read ends with a challenge when its sign-in does", async () => {
    const { chat, user, staff } = await openDesk();
    await user.signIn();
    await chat.ask("Hello");
    const held = chat.read(`?wait=20&cursor=${(await chat.settled()).cursor}`);
    await pause();
    await user.revoke();
    await staff.say(chat.id, "Your address is private.");
    expect((await held).status).toBe(401);
  });

  test("a held read is answered when the Company shuts down", async () => {
    const { shop, chat } = await openDesk();
    await chat.ask("Hello");
    const held = timed(chat.read(`?wait=20&cursor=${(await chat.settled()).cursor}`));
    await pause();
    await shop.company.close();
    expect((await held).status).toBe(200);
    expect((await held).took).toBeLessThan(10_000);
  });
});

test("working lasts from acceptance until the last waiting request is answered (1.0/8.7-a)", async () => {
  const gates = [gate(), gate()] as const;
  const desk = await openDesk(async (turn) => {
    await echo(turn);
    await gates[desk.turns.length - 1]?.pass();
  });
  const { chat } = desk;
  const started = (await chat.start({ message: messageOf("a") }, "?wait=0")).body;
  expect(started.working).toBe(true);
  chat.id = started.conversation_id;
  await chat.send("b");
  for (const [index, { reached, open }] of gates.entries()) {
    await reached;
    const page = (await chat.read()).body;
    expect([page.working, repliesOf(page).length]).toEqual([true, index + 1]);
    open();
  }
  expect((await chat.settled()).events).toHaveLength(4);
});
