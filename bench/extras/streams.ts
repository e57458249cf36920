import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { randomId } from "../../src/protocol/ids.ts";
import { type Chat, message, read, startChat } from "./chats.ts";
import { withoutFullCollections } from "./collect.js";
import { type Figure, inParallel, MEGABYTE, percentile, times } from "./figures.ts";
import { type Fleet, type Replica, withFleet, withPostgres } from "./fleet.ts";

const STREAMS = 10_000;
const CHATS_PER_USER = 5;
/** In milliseconds. It spans one heartbeat of every stream. */
const IDLE = 15_000;
const MESSAGES = { warming: 50, timed: 500, spacing: 30 };
/** For the database, modules and the like. */
const SPARE_FILES = 200;

interface Reader {
  chat: Chat;
  stream: IncomingMessage;
}

/** One replica holds the streams, each on its own conversation, and messages are sent to the other. */
export function streams(): Promise<Figure[]> {
  checkFileLimit();
  return withPostgres((url) =>
    withFleet(url, 2, async (fleet) => {
      const [holder, other = holder] = fleet.replicas;
      const readers = await openStreams(holder, await storeChats(url, fleet));
      const before = await holder.usage();
      await sleep(IDLE);
      const after = await holder.usage();
      const delays = await timeMessages(other, readers);
      const { peakRss } = await holder.usage();
      const collected = await holder.usage("collect");
      const lost = readers.filter(({ stream }) => stream.closed).length;
      if (lost > 0) throw new Error(`${lost} streams ended early.`);
      return [
        { name: "open streams", value: readers.length, unit: "" },
        { name: "resident memory once all are open", value: before.rss / MEGABYTE, unit: "MB" },
        { name: "resident memory while idle", value: after.rss / MEGABYTE, unit: "MB", atMost: 400 },
        { name: "resident memory at its peak", value: peakRss / MEGABYTE, unit: "MB" },
        { name: "resident memory after a full collection", value: collected.rss / MEGABYTE, unit: "MB" },
        { name: "heap in use after it", value: collected.heap / MEGABYTE, unit: "MB" },
        { name: "CPU while idle", value: (after.cpu - before.cpu) / 10 / IDLE, unit: "% of a core" },
        {
          name: "statements while idle",
          value: ((after.statements - before.statements) * 1000) / IDLE,
          unit: "a second",
        },
        { name: "message to a reader on another replica, p50", value: percentile(delays, 0.5), unit: "ms" },
        {
          name: "message to a reader on another replica, p99",
          value: percentile(delays, 0.99),
          unit: "ms",
          atMost: 50,
        },
      ];
    }),
  );
}

/** Node raises its own limit to the hard one. */
function checkFileLimit(): void {
  const limit = Object(process.report.getReport()).userLimits?.open_files?.soft;
  const needed = STREAMS + SPARE_FILES;
  if (limit < needed) throw new Error(`A process may open ${limit} files here. Raise "ulimit -Hn" to ${needed}.`);
}

/** One conversation is held in earnest. The rest are copies of its rows, since holding each would take minutes. */
async function storeChats(url: string, { replicas, newUser }: Fleet): Promise<Chat[]> {
  const model = await startChat(replicas[0], await newUser());
  const users = await times(STREAMS / CHATS_PER_USER, newUser);
  const chats = users.flatMap((user) => Array.from({ length: CHATS_PER_USER }, () => ({ user, id: randomId("cnv") })));
  const client = new pg.Client(url);
  await client.connect();
  for (const table of ["papaver.papaver_conversations", "papaver.papaver_events"]) {
    await client.query(
      `insert into ${table} select copy.*
       from (select to_json(stored)::text as json from ${table} stored) as model,
         unnest($3::text[], $4::text[]) as chat (id, owner),
         json_populate_record(null::${table}, replace(replace(json, $1, chat.id), $2, chat.owner)::json) as copy`,
      [model.id, model.user.userId, chats.map(({ id }) => id), chats.map(({ user }) => user.userId)],
    );
  }
  await client.query("analyze");
  await client.end();
  return chats;
}

async function openStreams(replica: Replica, chats: Chat[]): Promise<Reader[]> {
  const readers: Reader[] = [];
  await inParallel(chats, 16, async (chat) => {
    const stream = await replica.open(await read(chat, "", "text/event-stream"));
    if (stream.statusCode !== 200) throw new Error(`A stream was refused with ${stream.statusCode}.`);
    // The end of the replica is an error of each stream.
    await arrival(
      stream.setEncoding("utf8").on("error", () => {}),
      "You said: Hello",
    );
    readers.push({ chat, stream });
  });
  return readers;
}

/** From before a message's request is sent until its event has been read. Each leaves on time, whatever is late. */
async function timeMessages(replica: Replica, readers: Reader[]): Promise<number[]> {
  const { warming, timed, spacing } = MESSAGES;
  const step = Math.floor(readers.length / (warming + timed));
  const chosen = readers.filter((_, index) => index % step === 0).slice(0, warming + timed);
  const signed = await Promise.all(
    chosen.map(async ({ chat, stream }) => ({ stream, prepared: await message(chat, "Is it ready?") })),
  );
  const delay = async ({ stream, prepared }: (typeof signed)[number]): Promise<number> => {
    const sentAt = performance.now();
    const [readAt] = await Promise.all([arrival(stream, "Is it ready?"), replica.send(prepared, 202)]);
    return readAt - sentAt;
  };
  await inParallel(signed.slice(0, warming), 1, delay);
  // This process holds the other end of every stream. A full collection of its heap takes both cores for a third of a
  // second, and would count as the replicas' delay. Their own collections do count.
  return withoutFullCollections(() =>
    Promise.all(signed.slice(warming).map((each, index) => sleep(index * spacing, each).then(delay))),
  );
}

/** When `words` came down the stream. */
function arrival(stream: IncomingMessage, words: string): Promise<number> {
  return new Promise((resolve, reject) => {
    let text = "";
    const fail = (): void => reject(new Error(`A stream ended without "${words}".`));
    stream.once("close", fail).on("data", function look(chunk) {
      text += chunk;
      if (!text.includes(words)) return;
      stream.off("data", look).off("close", fail);
      resolve(performance.now());
    });
  });
}
