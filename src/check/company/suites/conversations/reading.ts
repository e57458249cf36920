import { randomId } from "../../../../protocol/ids.ts";
import { canonicalJson, type Json } from "../../../../protocol/json.ts";
import { at, listAt, quote, textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import type { Check } from "../../check.ts";
import { describe, expectAnswer, expectSuccess } from "../../kit/answers.ts";
import { read } from "../../kit/conversations.ts";
import { fixture, given, type Visit } from "../../kit/visit.ts";
import { must } from "./must.ts";
import { demandEnvelope, demandPayload, demandRead } from "./shapes.ts";
import { history, logOf, main, open, second } from "./talks.ts";

export function idsOf(events: readonly Json[]): (string | undefined)[] {
  return events.map((event) => textAt(event, "id"));
}

/** The IDs of the first two events of the shared conversation. */
export async function firstTwo(visit: Visit): Promise<[string, string]> {
  const [first, next] = idsOf((await history(visit)).events);
  return first && next ? [first, next] : skip("It needs a conversation with two events.");
}

const page = fixture("a read", async (visit) => {
  await second(visit);
  return expectAnswer(await read(await main(visit)), "On a read", 200);
});

/** A read after the newest event. */
const tail = fixture("a read at the end", async (visit) => {
  const talk = await main(visit);
  const { cursor = skip("It needs a conversation with an event.") } = await logOf(talk);
  const answer = expectSuccess(await read(talk, { cursor }), "With the newest event as cursor");
  if (listAt(answer.json, "events").length > 0) skip("The conversation kept getting events.");
  return { cursor, answer };
});

export const READING: readonly Check[] = [
  must({
    id: "events.read",
    title: "A read gets 200, with its events, cursor, has_more and the conversation's state.",
    requirements: ["1.0/8.2-a", "1.0/8.5-g", "0.1/7.2-d", "0.1/7.5-c", "0.1/7.7-a"],
    fix: "Answer GET {endpoint}/{id}/events with every field of a read, each with a value that the protocol defines.",
    async run(visit) {
      demandRead(visit, await page.judged(visit));
    },
  }),
  must({
    id: "events.envelope",
    title: "Each event has an id, a type and an RFC 3339 created_at.",
    requirements: ["1.0/8.5-a", "0.1/7.5-d"],
    fix: "Give each event all three. Write the time as in 2026-10-08T19:03:00Z.",
    run: async (visit) => (await history(visit)).events.forEach(demandEnvelope),
  }),
  must({
    id: "events.payload",
    title: "Each event has the fields of its type.",
    requirements: ["1.0/8.5-a", "0.1/7.5-d"],
    fix: "Give each event the fields that the protocol lists for its type.",
    async run(visit) {
      for (const event of (await history(visit)).events) demandPayload(visit, event);
    },
  }),
  must({
    id: "events.unique-ids",
    title: "No two events have one ID.",
    requirements: ["1.0/8.5-a", "0.1/7.5-d"],
    fix: "Give each event an ID of its own. An Agent skips an ID that it has seen.",
    async run(visit) {
      await history(visit);
      const ids = idsOf(listAt((await page(visit)).json, "events"));
      demand(new Set(ids).size === ids.length, `One read gave events with the IDs ${quote(ids)}.`);
    },
  }),
  must({
    id: "events.from-start",
    title: "A read without a cursor gives the same events again, from the first.",
    requirements: ["1.0/8.5-a", "0.1/7.5-d"],
    fix: "Keep events as they were added. A read must neither use them up nor change them.",
    async run(visit) {
      const { events } = await history(visit);
      const again = listAt(expectSuccess(await read(await main(visit)), "On a second read").json, "events");
      const compared = events.slice(0, Math.max(again.length, 1));
      const index = compared.findIndex((event, index) => canonicalJson(event) !== canonicalJson(again[index]));
      demand(index < 0, `On a second read from the start, event ${index + 1} was missing or not the same.`);
    },
  }),
  must({
    id: "events.after-cursor",
    title: "Any event's ID is a cursor, and the read begins just after it.",
    requirements: ["1.0/8.5-a", "0.1/7.5-d"],
    fix: "Give the events after the one that cursor names, without that one.",
    async run(visit) {
      const [cursor, next] = await firstTwo(visit);
      const answer = expectSuccess(await read(await main(visit), { cursor }), "With the first event as cursor");
      const began = at(answer.json, "events", 0, "id");
      demand(began === next, `After the first event, a read began with ${quote(began)} and not ${quote(next)}.`);
    },
  }),
  must({
    id: "events.cursor",
    title: "A read's cursor is its last event.",
    requirements: ["1.0/8.5-h", "0.1/7.5-c"],
    fix: "Set cursor to the id of the last event in events.",
    async run(visit) {
      await history(visit);
      const { body } = await page(visit);
      const last = idsOf(listAt(body, "events")).at(-1) ?? skip("It needs a conversation with an event.");
      demand(body.cursor === last, `A read's last event is ${quote(last)}, and its cursor ${quote(body.cursor)}.`);
    },
  }),
  must({
    id: "events.empty-read",
    title: "A read with nothing new has every field, and repeats the request's cursor.",
    requirements: ["1.0/8.5-g", "1.0/8.5-h", "0.1/7.5-c"],
    fix: "With no events to give, send an empty list, the request's cursor, has_more false and the state.",
    async run(visit) {
      const { cursor, answer } = await tail.judged(visit);
      demandRead(visit, answer);
      const { cursor: repeated, has_more } = answer.body;
      demand(repeated === cursor, `With no events, ${describe(answer)}, and its cursor is ${quote(repeated)}.`);
      demand(!has_more, `With no events, ${describe(answer)}, and has_more is true.`);
    },
  }),
  must({
    id: "events.unknown-cursor",
    title: "An unknown cursor is refused.",
    requirements: ["1.0/8.13-a", "0.1/7.13-a"],
    fix: "Answer 400 invalid_cursor. Do not read from the start in its place.",
    async run(visit) {
      await history(visit);
      const answer = await read(await main(visit), { cursor: randomId("evt") });
      expectAnswer(answer, "With an unknown cursor", 400, "invalid_cursor");
    },
  }),
  must({
    id: "events.foreign-cursor",
    title: "A cursor of another conversation is refused.",
    requirements: ["1.0/8.13-a", "0.1/7.13-a"],
    fix: "Look a cursor up among this conversation's events only, and answer 400 invalid_cursor.",
    async run(visit) {
      const ids = idsOf((await history(visit)).events);
      const other = await given("another conversation", open(visit));
      // A Company may number each conversation's events alike.
      const own = new Set(idsOf((await logOf(other)).events));
      const cursor = ids.find((id) => !own.has(id)) ?? skip("Both conversations have the same event IDs.");
      expectAnswer(await read(other, { cursor }), "With another conversation's cursor", 400, "invalid_cursor");
    },
  }),
];
