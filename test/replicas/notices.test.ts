import { postgres } from "papaver/postgres";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { CompanyStore } from "../../src/storage/company/index.ts";
import { databaseOf } from "../../src/storage/database.ts";
import { times } from "../company/expectations.ts";
import { eventually, gate, listen } from "../conversations/support.ts";
import { describeWithPostgres, queryOnce } from "../support/postgres.ts";
import { isHearing, openFleet, untilHearing, usePostgres } from "./fleet.ts";
import { startProxy } from "./proxy.ts";

const LISTENING = "from pg_stat_activity where query = 'listen papaver'";

/** No look is made by the clock, so only a notice or a catch-up can wake another replica's reader. */
function stopPolling() {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
}

/** A stream on the first replica, while all else goes to the second. */
async function streamElsewhere(fleet: Awaited<ReturnType<typeof openFleet>>) {
  await fleet.chat.ask("Hello");
  const { cursor } = await fleet.chat.settled();
  fleet.pin(0);
  const stream = await listen(fleet.chat, `?cursor=${cursor}`);
  await stream.until("working false");
  fleet.pin(1);
  return { ...stream, cursor, say: (text: string) => fleet.shop.company.conversations.say(fleet.chat.id, text) };
}

describeWithPostgres("LISTEN and NOTIFY", () => {
  const database = usePostgres();

  test("a stream and a held read are woken, also with the app's pool of one connection", async () => {
    stopPolling();
    const pool = new pg.Pool({ connectionString: database.url, max: 1 });
    onTestFinished(() => pool.end());
    const fleet = await openFleet(pool);
    const stream = await streamElsewhere(fleet);
    await untilHearing(fleet.storages[0]);
    fleet.pin(2);
    const held = fleet.chat.read(`?wait=25&cursor=${stream.cursor}`);
    await untilHearing(fleet.storages[2]);
    fleet.pin(1);
    await stream.say("News");
    await stream.until("News");
    expect((await held).body.events).toMatchObject([{ message: { text: "News" } }]);
  });

  test("Companies share one connection, hear only their own commits, and let it go", async () => {
    const url = await database.server.createDatabase();
    const [storage, other] = [postgres(url), postgres(url, { schema: "other" })];
    onTestFinished(async () => void (await Promise.all([storage.close(), other.close()])));
    const storeOf = (owner: string, on = storage) => new CompanyStore(databaseOf(on), owner).conversations;
    const heard: string[] = [];
    const stops = ["a", "b"].map((owner) =>
      storeOf(owner).listen({ hear: (text) => heard.push(`${owner} ${text}`), catchUp() {} }),
    );
    const connections = async () =>
      (await queryOnce(url, `select ${LISTENING} and datname = current_database()`)).length;
    await untilHearing(storage);
    expect(await connections()).toBe(1);

    const commit = { id: "c", family: {}, dueAt: 0, waitingSince: 0, expiresAt: 0, events: [], tasks: new Map() };
    await storeOf("a", other).commit({ ...commit, seen: undefined, notice: "another schema" });
    await storeOf("a").commit({ ...commit, seen: undefined, notice: "won" });
    await storeOf("a").commit({ ...commit, seen: "stale", notice: "lost" });
    await storeOf("b").announce("last");
    await eventually(() => expect(heard).toEqual(["a won", "b last"]));
    for (const stop of stops) stop?.();
    await eventually(async () => expect(await connections()).toBe(0));
  });

  test("a lost connection is made again, and what it missed is read", async () => {
    stopPolling();
    const proxy = await startProxy(database.url);
    const fleet = await openFleet(proxy.url);
    const stream = await streamElsewhere(fleet);
    await untilHearing(fleet.storages[0]);
    proxy.isDeaf = true;
    await stream.say("Missed");
    await queryOnce(database.url, `select pg_terminate_backend(pid) ${LISTENING}`);
    proxy.isDeaf = false;
    await stream.until("Missed");
    await stream.say("Heard");
    await stream.until("Heard");
  });

  test("where notifications do not arrive, idle streams share each look", async () => {
    const proxy = await startProxy(database.url);
    proxy.isDeaf = true;
    const fleet = await openFleet(proxy.url);
    const stream = await streamElsewhere(fleet);
    fleet.pin(0);
    const others = await times(5, () => listen(fleet.chat));
    for (const other of others) await other.until("working false");
    const statements = () => proxy.sent.filter((text) => text.includes(`"${fleet.schema}".`));
    proxy.sent.length = 0;
    await eventually(() => expect(statements().length).toBeGreaterThan(1));
    expect(statements().slice(0, 2)).toEqual(Array(2).fill(expect.stringContaining("json_array_elements")));
    expect(statements().length).toBeLessThan(6);
    fleet.pin(1);
    await stream.say("News");
    await stream.until("News");
    expect(isHearing(fleet.storages[0])).toBe(false);
  });

  test("pieces of any size reach another replica in order, and never pass the database in the clear", async () => {
    const proxy = await startProxy(database.url);
    const fleet = await openFleet(proxy.url);
    const stream = await streamElsewhere(fleet);
    await untilHearing(fleet.storages[0]);
    const pieces = ["Private ", "\u0001".repeat(2000), "a", "🍜".repeat(900), " words"];
    const midway = gate();
    async function* write() {
      yield* pieces;
      await midway.pass();
    }
    fleet.script = (turn) => turn.stream(write());
    await fleet.chat.send("Write");
    const received = () => stream.frames.flatMap(({ event, data }) => (event === "text-delta" ? data.text : []));
    await eventually(() => expect(received().join("")).toBe(pieces.join("")));
    expect(received().filter((text) => !text.isWellFormed())).toEqual([]);
    expect(proxy.sent.join()).not.toContain("Private");
    midway.open();
    await stream.until("working false");
    expect(stream.outline().at(-2)).toBe(pieces.join(""));
  });

  test("a stream whose sign-in ended on another replica gets no further event", async () => {
    stopPolling();
    const fleet = await openFleet(database.url);
    await fleet.user.signIn();
    const stream = await streamElsewhere(fleet);
    await untilHearing(fleet.storages[0]);
    await fleet.user.revoke();
    await stream.say("Private");
    await stream.ended;
    expect(stream.outline()).toEqual(["working false"]);
  });
});
