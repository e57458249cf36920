import { action, type Turn } from "papaver/company";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { faultyStorage } from "../company/faulty-storage.ts";
import { visitBank } from "../support/crashes.ts";
import { approving, Chat, echo, eventually, gate, messageOf, openDesk, pause, repliesOf } from "./support.ts";

const PAST_THE_LEASE = 16;

describe("a worker that stalls", () => {
  test("is taken over once its lease lapses, and can then do nothing", async () => {
    const stall = gate();
    const desk = await openDesk(async (turn: Turn) => {
      await turn.say("Looking.");
      const note = await turn.call("leave_note", { text: "Ring twice" });
      await turn.call("reserve_table", { guests: 2 });
      await turn.askForScopes(["orders:read"]);
      await turn.askForUser("Come");
      if (desk.turns.length === 1) await stall.pass();
      else await turn.say({ text: "Finished.", data: Object(note) });
    });
    const { shop, chat, turns } = desk;
    await chat.send("Go");
    await stall.reached;
    shop.company = shop.replica();
    await chat.read();
    await pause();
    expect(turns).toHaveLength(1);

    shop.advance(PAST_THE_LEASE);
    const page = await chat.settled();
    const types = ["message", "message", "message", "authorization", "user_requested", "message"];
    expect(page.events.map(({ type }: { type: string }) => type)).toEqual(types);
    expect(repliesOf(page).at(-1).data).toEqual({ status: "done", result: { text: "Ring twice" } });
    expect([turns[1]?.history, turns[1]?.alreadySaid]).toEqual([turns[0]?.history, ["Looking."]]);
    await expect(turns[0]?.call("leave_note", { text: "Again" })).rejects.toThrow(/over/);
    stall.open();
    await pause();
    expect([await chat.settled(), shop.ledger.length]).toEqual([page, 1]);
  });

  test("leaves no change to be repeated, or taken for another, by a turn that goes differently", async () => {
    const stall = gate();
    const desk = await openDesk(async (turn) => {
      if (desk.turns.length === 1) {
        await turn.call("leave_note", {});
        await turn.call("leave_note", { text: "a" });
        return stall.pass();
      }
      for (const text of ["b", "a", "c"]) await turn.say({ text, data: await turn.call("leave_note", { text }) });
    });
    await desk.chat.send("Go");
    await stall.reached;
    desk.shop.advance(PAST_THE_LEASE);
    expect(repliesOf(await desk.chat.settled()).map(({ data }) => data)).toEqual([
      { status: "unknown" },
      { status: "done", result: { text: "a" } },
      { status: "done", result: { text: "c" } },
    ]);
    expect(desk.shop.ledger).toHaveLength(2);
    stall.open();
  });

  test("cannot write while its successor is still at the same turn", async () => {
    const stall = gate();
    const { shop, chat, turns } = await openDesk(stall.pass);
    await chat.send("Go");
    await stall.reached;
    shop.advance(PAST_THE_LEASE);
    const maintained = shop.replica().maintain();
    await eventually(() => expect(turns).toHaveLength(2));
    await expect(turns[0]?.say("Old")).rejects.toThrow(/over/);
    await turns[1]?.say("New");
    stall.open();
    await maintained;
    expect(await chat.said()).toEqual(["New"]);
  });

  test("three times is not tried a fourth, and the queue moves on", async () => {
    const stall = gate();
    const { shop, chat, turns } = await openDesk((turn) =>
      turn.message?.text === "Poison" ? stall.pass() : echo(turn),
    );
    for (const text of ["Poison", "Next"]) await chat.send(text);
    for (const runs of [1, 2, 3]) {
      await eventually(() => expect(turns).toHaveLength(runs));
      shop.advance(PAST_THE_LEASE);
      await chat.read();
    }
    expect(await chat.said()).toEqual([expect.stringMatching(/^Something went wrong/), "Re: Next"]);
    expect(shop.takeFaults()).toHaveLength(1);
    stall.open();
  });
});

test("a live worker renews its lease, and its turn's signal tells it of a close", async () => {
  const { shop, chat, turns } = await openDesk(gate().pass);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const fiveSeconds = async () => {
    await pause();
    shop.advance(5);
    await vi.advanceTimersByTimeAsync(5000);
  };
  await chat.send("Think");
  shop.company = shop.replica();
  for (let n = 0; n < 5; n++) await fiveSeconds();
  await chat.read();
  await pause();
  expect(turns.map(({ signal }) => signal.aborted)).toEqual([false]);
  await chat.post("close");
  await fiveSeconds();
  await pause();
  expect(turns[0]?.signal.aborted).toBe(true);
});

test("while the database fails, nothing is accepted and nothing is lost", async () => {
  const database = faultyStorage();
  const slow = gate();
  const { shop, chat } = await openDesk((turn) => slow.pass().then(() => echo(turn)), { storage: database.storage });
  await chat.send("a");
  await slow.reached;
  database.failing = /insert into "papaver_events"/;
  const next = { id: "next", message: messageOf("b") };
  expect((await chat.post("messages", next)).status).toBe(503);
  shop.takeFaults();
  slow.open();
  await eventually(() => expect(shop.takeFaults()).toHaveLength(1));
  database.failing = undefined;
  shop.advance(PAST_THE_LEASE);
  await chat.post("messages", next);
  expect(await chat.said()).toEqual(["Re: a", "Re: b"]);
});

test("a call whose result cannot be recorded still gives it, so that it is not tried again", async () => {
  const database = faultyStorage();
  let runs = 0;
  const note = action({
    name: "note",
    description: "Leave a note.",
    http: "POST /notes",
    run() {
      if (++runs === 1) database.failing = /update "papaver_requests"/;
      return {};
    },
  });
  async function retrying(turn: Turn) {
    const call = () => turn.call("note").finally(() => Object.assign(database, { failing: undefined }));
    await turn.say((await call().catch(call)).status);
  }
  const { shop, chat } = await openDesk(retrying, { storage: database.storage, actions: [note] });
  await chat.send("Go");
  expect([await chat.said(), runs, shop.takeFaults().length]).toEqual([["done"], 1, 1]);
});

test("a serverless host is given the work to wait for", async () => {
  const { shop, chat, user } = await openDesk((turn) => pause().then(() => echo(turn)));
  const waiting: Promise<unknown>[] = [];
  const request = new Request(
    ...(await user.prepare(`POST ${chat.endpoint}`, { json: { id: "a", message: messageOf("a") } })),
  );
  const response = await shop.company.fetch(request, { waitUntil: (work) => void waiting.push(work) });
  chat.id = Object(await response.json()).conversation_id;
  await Promise.all(waiting);
  expect((await chat.read()).body.working).toBe(false);
});

describe("a process that is killed", () => {
  async function chatWithBank(stopAt: string) {
    const bank = await visitBank(new URL("crashing-company.ts", import.meta.url), stopAt);
    const stopped = bank.nextMessage();
    return {
      chat: new Chat(bank.user),
      ledger: bank.ledger,
      killAndRestart: () => stopped.then(() => bank.killAndRestart(60)),
    };
  }

  test.for([
    ["amid a write", "unknown"],
    ["after its proposal", "done"],
  ] as const)("%s resumes the turn and repeats nothing", async ([stopAt, noted]) => {
    const { chat, ledger, killAndRestart } = await chatWithBank(stopAt);
    for (const text of ["Pay", "Thanks"]) await chat.send(text);
    await killAndRestart();
    const proposal = expect.stringMatching(/^Pay 5/);
    expect(await chat.said()).toEqual(["One moment.", proposal, `Note: ${noted}`, "You are welcome."]);
    expect(ledger()).toEqual(["note"]);
  });

  test.for([
    ["before paying", ["note"], "not_performed"],
    ["after paying", ["note", "payment"], "performed"],
  ] as const)("%s performs at most once, and reports it once (operations-3/7-a)", async ([stopAt, effects, status]) => {
    const { chat, ledger, killAndRestart } = await chatWithBank(stopAt);
    await chat.send("Pay");
    const approval = approving(repliesOf(await chat.settled())[1].extensions.operations.operation);
    await chat.send(approval);
    await killAndRestart();
    await chat.send(approval);
    expect(repliesOf(await chat.settled()).slice(3)).toMatchObject([{ data: { status } }]);
    expect(ledger()).toEqual(effects);
  });
});
