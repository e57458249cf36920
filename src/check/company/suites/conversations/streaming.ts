import { randomId } from "../../../../protocol/ids.ts";
import { canonicalJson } from "../../../../protocol/json.ts";
import { SECOND, within } from "../../../../protocol/time.ts";
import { at, quote, textAt } from "../../../values.ts";
import { demand, fail, skip } from "../../../verdicts.ts";
import { HEADER_VERSIONS, SINCE_0_2 } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { expectAnswer, expectSuccess } from "../../kit/answers.ts";
import { hasRequestIds, type Query } from "../../kit/conversations.ts";
import { fixture, type Visit } from "../../kit/visit.ts";
import { type Frame, type Heard, listen } from "./listening.ts";
import { must } from "./must.ts";
import { expectNotFound } from "./ownership.ts";
import { firstTwo } from "./reading.ts";
import { demandRead } from "./shapes.ts";
import { stranger } from "./speakers.ts";
import { GREETING, history, logOf, main, say } from "./talks.ts";

function framesOf({ frames }: Heard): Frame[] {
  return frames ?? skip("The Company does not stream.");
}

/** If there are none, that is a fault only in a stream that stayed open. */
function eventFrames(heard: Heard): Frame[] {
  const found = framesOf(heard).filter(({ isEvent }) => isEvent);
  demand(found.length > 0 || !heard.timedOut, "A stream stayed open, and gave none of the events that were there.");
  return found.length > 0 ? found : skip("The Company ended the stream before any event.");
}

/** The stream from the start, as far as the events that are known. */
const replay = fixture("a stream", async (visit) => {
  let due = (await history(visit)).events.length;
  let needsWorking = hasRequestIds(visit);
  const until = ({ isEvent, event }: Frame): boolean => {
    if (isEvent) due--;
    if (event === "working") needsWorking = false;
    return due <= 0 && !needsWorking;
  };
  const heard = await listen(await main(visit), { until });
  expectAnswer(heard.answer, "Asked for a stream", 200);
  return heard;
});

/** The stream from the end, while a message is sent and answered. */
const live = fixture("a stream of new events", async (visit) => {
  framesOf(await replay(visit));
  const [talk, messageId] = [await main(visit), randomId("msg")];
  const query = { cursor: (await logOf(talk)).cursor };
  const until = ({ json }: Frame): boolean => at(json, "message", "role") === "company";
  const opened = Promise.withResolvers<void>();
  // A Company may keep back even the headers until it has something to send.
  const sending = within(SECOND, opened.promise).then(() => say(talk, GREETING, {}, messageId));
  const [heard, { answer }] = await Promise.all([listen(talk, { query, until, onOpen: opened.resolve }), sending]);
  expectSuccess(answer, "Given a message");
  return { ...heard, messageId };
});

async function expectSecondFirst(
  visit: Visit,
  sent: string,
  from: { query?: Query; lastEventId?: string },
): Promise<void> {
  framesOf(await replay(visit));
  const heard = await listen(await main(visit), { ...from, until: ({ isEvent }) => isEvent });
  expectSuccess(heard.answer, sent);
  const [began, [, next]] = [at(eventFrames(heard)[0]?.json, "id"), await firstTwo(visit)];
  demand(began === next, `${sent}, the stream began with ${quote(began)} and not ${quote(next)}.`);
}

export const STREAMING: readonly Check[] = [
  must({
    id: "stream.answer",
    title: "A request for a stream gets one, or else an ordinary read.",
    requirements: ["1.0/8.6-a", "0.1/7.6-b"],
    fix: "Answer Accept: text/event-stream with that content type, or with the usual JSON. Do not refuse it.",
    async run(visit) {
      const { frames, answer } = await replay.judged(visit);
      if (!frames) demandRead(visit, answer);
      return frames ? "The Company streams." : "The Company answers with JSON.";
    },
  }),
  must({
    id: "stream.ids",
    title: "The SSE id of each event is the event's ID.",
    requirements: ["1.0/8.6-b", "0.1/7.6-b"],
    fix: "Write an id: line with the event's ID, so that a reader can resume there.",
    async run(visit) {
      for (const { id, json } of eventFrames(await replay(visit)))
        demand(id === at(json, "id"), `The event ${quote(at(json, "id"))} has the SSE id ${quote(id)}.`);
    },
  }),
  must({
    id: "stream.events",
    title: "A stream has the same events as a read, in frames with no event name.",
    requirements: ["1.0/8.6-b", "0.1/7.6-b"],
    fix: "Send each event's JSON as data, in order, with no event: line.",
    async run(visit) {
      const [heard, { events }] = [await replay(visit), await history(visit)];
      const frames = eventFrames(heard);
      for (const [index, event] of events.slice(0, heard.timedOut ? undefined : frames.length).entries()) {
        const isSame = canonicalJson(frames[index]?.json) === canonicalJson(event);
        demand(isSame, `Event ${index + 1} of the stream is missing, or differs from that of a read.`);
      }
    },
  }),
  must({
    id: "stream.working",
    title: "A stream says when it opens whether the Company is working.",
    requirements: ["1.0/8.6-c"],
    versions: HEADER_VERSIONS,
    fix: 'Send event: working with data such as {"working": false} when the stream opens, and on each change.',
    async run(visit) {
      const heard = await replay(visit);
      const frame = framesOf(heard).find(({ event }) => event === "working");
      if (!frame) eventFrames(heard);
      demand(frame, "A stream gave events, and no working event.");
      demand(typeof at(frame.json, "working") === "boolean", `A working event has the data ${quote(frame.data)}.`);
    },
  }),
  must({
    id: "stream.cursor",
    title: "A stream begins after its cursor.",
    requirements: ["1.0/8.5-a", "0.1/7.5-d"],
    fix: "Apply cursor to a stream as to any read.",
    async run(visit) {
      const [cursor] = await firstTwo(visit);
      await expectSecondFirst(visit, "With the first event as cursor", { query: { cursor } });
    },
  }),
  must({
    id: "stream.resume",
    title: "A stream resumes after Last-Event-ID.",
    requirements: ["1.0/8.6-e", "0.1/7.6-b"],
    fix: "Read the Last-Event-ID header as the cursor.",
    async run(visit) {
      const [lastEventId] = await firstTwo(visit);
      await expectSecondFirst(visit, "With the first event as Last-Event-ID", { lastEventId });
    },
  }),
  must({
    id: "stream.header-wins",
    title: "Last-Event-ID wins over cursor.",
    requirements: ["1.0/8.6-e"],
    versions: SINCE_0_2,
    fix: "Use cursor only when there is no Last-Event-ID. A client reconnects to the URL that it first opened.",
    async run(visit) {
      const [lastEventId, cursor] = await firstTwo(visit);
      const sent = "With the first event as Last-Event-ID and the second as cursor";
      await expectSecondFirst(visit, sent, { lastEventId, query: { cursor } });
    },
  }),
  must({
    id: "stream.other-user",
    title: "Another User cannot stream a conversation.",
    requirements: ["1.0/8.2-c", "0.1/7.2-a"],
    fix: "Check the owner before you open a stream, as for any read.",
    async run(visit) {
      framesOf(await replay(visit));
      const talk = await main(visit);
      const { answer } = await listen({ id: talk.id, session: await stranger(talk) }, { until: () => true });
      expectNotFound(answer, "Asked for a stream by another User");
    },
  }),
  must({
    id: "stream.live",
    title: "An open stream gets new events as they are added.",
    requirements: ["1.0/8.6-b", "0.1/7.6-b"],
    fix: "Write each new event to the open streams at once, and turn off buffering in any proxy.",
    async run(visit) {
      const heard = await live(visit);
      if (framesOf(heard).some(({ json }) => at(json, "message", "id") === heard.messageId)) return;
      if (!heard.timedOut && !framesOf(heard).some(({ json }) => at(json, "message", "role") === "company"))
        skip("The Company ended the stream before the new event.");
      fail("A message was accepted while a stream was open, and the stream did not carry it.");
    },
  }),
  must({
    id: "stream.passing-frames",
    title: "Frames that are not events have no SSE id.",
    requirements: ["1.0/8.6-b", "0.1/7.6-c"],
    fix: "Write no id: line in a working or text-delta frame. A reader would resume from it.",
    async run(visit) {
      for (const { event, id } of framesOf(await live(visit)))
        demand(!id || (event !== "working" && event !== "text-delta"), `A ${event} frame has the SSE id ${quote(id)}.`);
    },
  }),
  must({
    id: "stream.deltas",
    title: "Each text-delta has a message_id and a text.",
    requirements: ["1.0/8.6-b", "0.1/7.6-c"],
    fix: 'Send each piece as {"message_id": …, "text": …}, with the ID that the whole message will have.',
    async run(visit) {
      for (const { json, data } of framesOf(await live(visit)).filter(({ event }) => event === "text-delta")) {
        const isSound = textAt(json, "message_id") && textAt(json, "text") !== undefined;
        demand(isSound, `A text-delta has the data ${quote(data)}.`);
      }
    },
  }),
];
