import type { StaffHooks } from "papaver/company";
import { describe, expect, test, vi } from "vitest";
import { expectError, times } from "../company/expectations.ts";
import { approving, type Chat, echo, gate, messageOf, ofType, openDesk, SAM } from "./support.ts";

async function statesOf(chat: Chat) {
  const states = ofType(await chat.settled(), "state");
  return states.map(({ handoff, responder, closed }) => `${handoff} ${responder} ${closed}`);
}

/** A conversation that waits for a person. */
async function waitForPerson(changes: Partial<StaffHooks> = {}) {
  const hooks = { find: vi.fn(() => true), cancel: vi.fn(() => true), onMessage: vi.fn(), ...changes };
  const desk = await openDesk(echo, { staff: hooks });
  await desk.chat.send("Hello");
  await desk.chat.post("handoff");
  await desk.chat.settled();
  return { ...desk, hooks };
}

describe("handoff", () => {
  test("a request makes it pending, and the Company Agent goes on answering (1.0/8.9-a, 1.0/8.7-f)", async () => {
    const { chat, staff } = await waitForPerson();
    expect((await chat.ask("Meanwhile")).text).toBe("Re: Meanwhile");
    expect(await chat.settled()).toMatchObject({ handoff: "pending", responder: "agent" });
    expect(await staff.waiting()).toMatchObject([{ id: chat.id, handoff: "pending" }]);
  });

  test("one person joins, and gets the messages from then on (1.0/8.9-b)", async () => {
    const { chat, staff, hooks, turns } = await waitForPerson();
    await expect(staff.say(chat.id, "Too soon", SAM)).rejects.toThrow(/must join/);
    expect((await times(10, () => staff.join(chat.id))).filter(Boolean)).toHaveLength(1);
    await chat.send({ text: "For Sam", context: { locale: "de" } });
    expect(await chat.settled()).toMatchObject({ handoff: "none", responder: "human" });
    expect(hooks.onMessage).toHaveBeenCalledExactlyOnceWith(
      expect.objectContaining({ id: chat.id }),
      expect.objectContaining({ text: "For Sam" }),
    );
    expect([turns.length, await staff.waiting()]).toEqual([1, []]);
    const history = ["Hello", "Re: Hello", "For Sam"].map((text) => ({ text }));
    expect(await staff.read(chat.id)).toMatchObject({ history, context: { locale: "de" } });
  });

  test("each change is one state event with all three fields, and working adds none (1.0/8.7-e)", async () => {
    const { chat, staff } = await waitForPerson();
    await staff.join(chat.id);
    await staff.leave(chat.id);
    expect((await chat.ask("Back")).text).toBe("Re: Back");
    await chat.post("close");
    expect(await statesOf(chat)).toEqual([
      "pending agent false",
      "none human false",
      "none agent false",
      "none agent true",
    ]);
    expect((await chat.settled()).events).toHaveLength(8);
  });

  test.for(["says no", "fails", "gives up"])("if the desk %s, it ends with an explanation (1.0/8.9-c)", async (how) => {
    const find = () => (how === "fails" ? Promise.reject(new Error("down")) : how === "gives up");
    const { shop, chat, staff } = await waitForPerson({ find });
    if (how === "gives up") await staff.leave(chat.id);
    expect(await statesOf(chat)).toEqual(["pending agent false", "none agent false"]);
    expect(await chat.said()).toEqual(["Re: Hello", expect.stringMatching(/^Nobody is free/)]);
    expect(shop.takeFaults()).toHaveLength(how === "fails" ? 1 : 0);
  });

  test("a request changes nothing while it is pending or a person is there (1.0/8.9-d)", async () => {
    const { chat, staff, hooks } = await waitForPerson();
    for (const _ of ["pending", "human"]) {
      const before = await chat.settled();
      expect((await chat.post("handoff")).status).toBe(202);
      expect(await chat.settled()).toEqual(before);
      await staff.join(chat.id);
    }
    expect(hooks.find).toHaveBeenCalledOnce();
  });

  test.for([
    [true, "none"],
    [false, "pending"],
  ] as const)("a cancel that the desk answers with %s leaves it %s", async ([answer, handoff]) => {
    const { chat } = await waitForPerson({ cancel: () => answer });
    await chat.post("handoff/cancel");
    expect((await chat.settled()).handoff).toBe(handoff);
  });

  test("a cancel changes nothing unless it is pending (1.0/8.9-f)", async () => {
    const { chat, staff, hooks } = await waitForPerson();
    for (const step of [staff.join, staff.leave]) {
      await step(chat.id);
      const before = await chat.settled();
      expect((await chat.post("handoff/cancel")).status).toBe(202);
      expect(await chat.settled()).toEqual(before);
    }
    expect(hooks.cancel).not.toHaveBeenCalled();
  });

  test("the Company Agent can hand off unasked", async () => {
    const { chat } = await openDesk(async (turn) => turn.say(`${await turn.handOff()}`), {
      staff: { find: () => true },
    });
    expect((await chat.ask("I am upset")).text).toBe("true");
    expect(await statesOf(chat)).toEqual(["pending agent false"]);
  });

  test("staff get false for a conversation that does not exist", async () => {
    const { staff } = await openDesk();
    const id = `cnv_${"a".repeat(22)}`;
    const results = [
      staff.join(id),
      staff.say(id, "Hi"),
      staff.askForUser(id, "Why"),
      staff.leave(id),
      staff.close(""),
    ];
    expect(await Promise.all([...results, staff.read(id)])).toEqual([...Array(5).fill(false), undefined]);
  });
});

describe("closing", () => {
  test("it ends a handoff, adds a state event and tells the desk (1.0/8.12-a)", async () => {
    const { chat, staff, hooks } = await waitForPerson();
    await chat.post("close");
    expect((await statesOf(chat)).at(-1)).toBe("none agent true");
    expect(await chat.settled()).toMatchObject({ closed: true, handoff: "none" });
    expect([await staff.waiting(), await staff.join(chat.id)]).toEqual([[], false]);
    expect(hooks.cancel).toHaveBeenCalledOnce();
  });

  test("it skips the queue, ends working and keeps the last responder (1.0/8.7-g)", async () => {
    const slow = gate();
    const { chat, staff } = await waitForPerson({ onMessage: slow.pass });
    await staff.join(chat.id);
    for (const text of ["a", "b"]) await chat.send(text);
    await slow.reached;
    const { body } = await chat.post("close?wait=0");
    expect(body).toMatchObject({ closed: true, working: false, handoff: "none", responder: "human" });
    slow.open();
  });

  test.for(["the Agent", "staff", "the Company Agent"])(
    "closed by %s, it takes no more requests, and can still be read (1.0/8.12-c, 1.0/8.12-e)",
    async (who) => {
      const { chat, staff } = await openDesk((turn) => (turn.message?.text === "Bye" ? turn.close() : echo(turn)));
      await chat.ask("Hello");
      await (who === "staff" ? staff.close(chat.id) : who === "the Agent" ? chat.post("close") : chat.ask("Bye"));
      for (const path of ["messages", "handoff", "handoff/cancel"]) {
        expectError(await chat.post(path, { message: messageOf("More") }), 409, "conversation_closed");
      }
      expect(await chat.said()).toEqual(["Re: Hello"]);
    },
  );

  test("a further close is accepted and changes nothing (1.0/8.12-d)", async () => {
    const { chat } = await openDesk();
    await chat.ask("Hello");
    const closes = await times(5, () => chat.post("close"));
    expect(closes.map(({ status }) => status)).toEqual(Array(5).fill(202));
    expect(await statesOf(chat)).toEqual(["none agent true"]);
  });

  test("nobody adds a message afterwards, and the turn under way changes nothing (1.0/8.12-f)", async () => {
    const slow = gate();
    const { shop, chat, staff, turns } = await openDesk(slow.pass);
    await chat.send("Hello");
    await slow.reached;
    await chat.post("close");
    await expect(turns[0]?.say("Too late")).rejects.toThrow(/over/);
    await expect(turns[0]?.call("leave_note", { text: "Too late" })).rejects.toThrow(/over/);
    expect(await staff.say(chat.id, "Too late")).toBe(false);
    slow.open();
    expect([await chat.said(), shop.ledger]).toEqual([[], []]);
  });

  test("an operation under way is completed all the same (1.0/8.12-f, 1.0/8.12-g)", async () => {
    const slow = gate();
    const { shop, chat, user } = await openDesk();
    await user.signIn();
    shop.hooks.beforeEffect = slow.pass;
    await chat.send(approving(await chat.propose()));
    await slow.reached;
    await chat.post("close");
    slow.open();
    await expect.poll(() => shop.events.some(({ step }) => step === "outcome")).toBe(true);
    expect((await user.call("GET /orders")).body.orders[0].slot_id).toBe("monday");
    expect(await chat.said()).toHaveLength(1);
  });
});
