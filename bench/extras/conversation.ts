import { type Chat, message, type Page, read, startChat } from "./chats.ts";
import { type Figure, growth, MEGABYTE } from "./figures.ts";
import { type Replica, withFleet, withSqlite } from "./fleet.ts";

/** A turn is a message and its reply. */
const USUAL_TURNS = 100;
const READINGS = 10;
const TEXT = "Could you move Friday's delivery to Monday morning, and leave it with the neighbour? ".repeat(2);

export async function conversation(): Promise<Figure[]> {
  return growth(await hold(USUAL_TURNS), await hold(10 * USUAL_TURNS));
}

/** In a process of its own, so that the peak of memory is this conversation's. */
function hold(turns: number): Promise<Figure[]> {
  return withSqlite((path) =>
    withFleet(path, 1, async ({ replicas: [replica], newUser }) => {
      const cpuOf = async (work: () => Promise<void>): Promise<number> => {
        const before = await replica.usage();
        await work();
        return ((await replica.usage()).cpu - before.cpu) / 1000;
      };
      const run = async (count: number): Promise<Figure[]> => {
        const chat = await startChat(replica, await newUser());
        const talking = await cpuOf(() => talk(replica, chat, count - 1));
        const reading = await cpuOf(async () => {
          for (let round = 0; round < READINGS; round++) await readAll(replica, chat, 2 * count);
        });
        return [
          { name: "CPU of all turns", value: talking, unit: "ms" },
          { name: "CPU of reading it all", value: reading / READINGS, unit: "ms" },
          { name: "peak resident memory", value: (await replica.usage()).peakRss / MEGABYTE, unit: "MB" },
        ];
      };
      await run(USUAL_TURNS);
      return run(turns);
    }),
  );
}

async function talk(replica: Replica, chat: Chat, turns: number): Promise<void> {
  let { cursor }: Page = JSON.parse(await replica.send(await read(chat)));
  for (let turn = 0; turn < turns; turn++) {
    const page: Page = JSON.parse(await replica.send(await message(chat, TEXT, `?wait=10&cursor=${cursor}`), 202));
    if (page.events.at(-1)?.message?.role !== "company") throw new Error("A message got no reply.");
    cursor = page.cursor;
  }
}

async function readAll(replica: Replica, chat: Chat, expected: number): Promise<void> {
  let count = 0;
  for (let query: string | undefined = ""; query !== undefined; ) {
    const page: Page = JSON.parse(await replica.send(await read(chat, query)));
    count += page.events.length;
    query = page.has_more ? `?cursor=${page.cursor}` : undefined;
  }
  if (count !== expected) throw new Error(`Read ${count} events, not ${expected}.`);
}
