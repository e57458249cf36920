import { at } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { HEADER_VERSIONS, SINCE_0_2 } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { describe, expectAnswer, expectSuccess } from "../../kit/answers.ts";
import { command, eventsOf, follow, hasRequestIds, type Log, stateIn, type Talk } from "../../kit/conversations.ts";
import { fixture, given, type Visit } from "../../kit/visit.ts";
import { must } from "./must.ts";
import { idsOf } from "./reading.ts";
import { expectSameStart } from "./retries.ts";
import { demandPayload, demandState } from "./shapes.ts";
import { additions, logOf, type Opened, open, start } from "./talks.ts";

/** Closes it, for a check that builds on that. */
export function close(talk: Talk): Promise<Log> {
  const closed = async (): Promise<Log> => {
    expectSuccess(await command(talk, "close"), "Asked to close");
    const log = await follow(talk, ({ closed }) => closed);
    return log.closed ? log : skip("It needs a closed conversation, and the Company did not close one in time.");
  };
  return given("a closed conversation", closed());
}

const closing = fixture("a close", async (visit) => {
  const talk = await given("a conversation", open(visit));
  const before = await logOf(talk);
  return { talk, before, answer: expectSuccess(await command(talk, "close"), "Asked to close") };
});

const aftermath = fixture("a read after a close", async (visit) => {
  const { talk } = await closing(visit);
  return follow(talk, ({ closed }) => closed);
});

async function closed(visit: Visit): Promise<{ talk: Opened; log: Log }> {
  const [{ talk }, log] = [await closing(visit), await aftermath(visit)];
  return log.closed ? { talk, log } : skip("It needs a conversation that reads as closed.");
}

const statusOf = (visit: Visit): number => (hasRequestIds(visit) ? 202 : 200);

export const CLOSING: readonly Check[] = [
  must({
    id: "conversation.close",
    title: "A close gets 202, or before 0.4 gets 200 with the closed status.",
    requirements: ["1.0/8.2-a", "0.1/7.2-d", "0.1/7.7-a"],
    fix: "Answer POST {endpoint}/{id}/close with 202. Before 0.4, close first, and answer 200 with the state.",
    async run(visit) {
      const answer = expectAnswer((await closing.judged(visit)).answer, "Asked to close", statusOf(visit));
      if (hasRequestIds(visit)) return;
      demandState(visit, answer.json, describe(answer));
      demand(stateIn(visit, answer.json).closed, `${describe(answer)} with a status other than closed.`);
    },
  }),
  must({
    id: "conversation.closed-readable",
    title: "The events of a closed conversation stay readable.",
    requirements: ["1.0/8.12-e", "0.1/7.12-a"],
    fix: "Keep serving reads after a close, with the earlier events.",
    async run(visit) {
      const kept = new Set(idsOf((await aftermath.judged(visit)).events));
      const earlier = idsOf((await closing(visit)).before.events);
      demand(
        earlier.every((id) => kept.has(id)),
        "Right after a close, earlier events were gone.",
      );
    },
  }),
  must({
    id: "conversation.closed-state",
    title: "A closed conversation reads as closed, at rest, and with its last responder.",
    requirements: ["1.0/8.7-g", "1.0/8.12-a", "0.1/7.12-a"],
    fix: "After a close, report it as closed, with no work and no handoff, and leave responder as it was.",
    async run(visit) {
      const [{ before }, log] = [await closing(visit), await aftermath(visit)];
      demand(log.closed, "The Company accepted a close, and the conversation never read as closed.");
      demand(!log.working && !log.isPending, "A closed conversation reads as working, or as waiting for a person.");
      demand(log.responder === before.responder || before.isPending, "Closing a conversation changed its responder.");
    },
  }),
  must({
    id: "conversation.close-event",
    title: "Closing adds a state event.",
    requirements: ["1.0/8.7-e", "1.0/8.12-a", "0.1/7.12-a"],
    fix: "When you close a conversation, add a state event with the whole state.",
    async run(visit) {
      const event = eventsOf((await closed(visit)).log, "state").at(-1);
      demand(
        event && stateIn(visit, event).closed,
        "A conversation is closed, and its last state event does not say so.",
      );
      demandPayload(visit, event);
    },
  }),
  must({
    id: "conversation.closed-refuses",
    title: "A closed conversation takes no more messages or handoffs.",
    requirements: ["1.0/8.12-c", "0.1/7.13-a"],
    fix: "Answer 409 conversation_closed.",
    async run(visit) {
      for await (const answer of additions((await closed(visit)).talk))
        expectAnswer(answer, "After a close", 409, "conversation_closed");
    },
  }),
  must({
    id: "conversation.close-again",
    title: "A second close succeeds, and changes nothing.",
    requirements: ["1.0/8.12-d"],
    versions: SINCE_0_2,
    fix: "Answer a close of a closed conversation as you did the first, and add no event.",
    async run(visit) {
      const { talk } = await closed(visit);
      const before = eventsOf(await logOf(talk), "state").length;
      expectAnswer(await command(talk, "close"), "Asked to close again", statusOf(visit));
      demand(eventsOf(await logOf(talk), "state").length === before, "A second close added a state event.");
    },
  }),
  must({
    id: "conversation.closed-silent",
    title: "No message follows the close.",
    requirements: ["1.0/8.12-f"],
    versions: HEADER_VERSIONS,
    fix: "Add any farewell before the state event that closes the conversation.",
    async run(visit) {
      const { events } = await logOf((await closed(visit)).talk);
      const end = events.findIndex((event) => at(event, "type") === "state" && stateIn(visit, event).closed);
      if (end < 0) skip("It needs the state event of a close.");
      demand(eventsOf({ events: events.slice(end) }, "message").length === 0, "A message was added after the close.");
    },
  }),
  must({
    id: "conversation.retry-after-close",
    title: "A retry is still recognized after the conversation has closed.",
    requirements: ["1.0/8.3-e", "0.1/7.3-c"],
    fix: "Keep the accepted IDs for as long as you keep the conversation.",
    async run(visit) {
      const { talk } = await closed(visit);
      expectSameStart(await start(talk.session, talk.body), "Given the first message again after a close", talk);
    },
  }),
];
