import { SECOND, within } from "../../../../protocol/time.ts";
import { at, listAt, quote } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { HEADER_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, describe, expectAnswer, expectSuccess } from "../../kit/answers.ts";
import { eventsOf, follow, type Query, read, stateIn } from "../../kit/conversations.ts";
import { given, type Visit } from "../../kit/visit.ts";
import { must, STATUS_VERSIONS } from "./must.ts";
import { ASIDE, history, logOf, main, tell } from "./talks.ts";

/** Time for a read to reach the Company, before the event that should end it. */
const HEAD_START_MS = 100;

/** Half of what any answer may take: far more than a slow network needs, and less than a usual cap on `wait`. */
function graceOf(visit: Visit): number {
  return visit.probe.timeoutMs / 2;
}

async function timedTail(visit: Visit, query: Query): Promise<{ took: number; answer: Answer }> {
  const talk = await main(visit);
  const { cursor } = await logOf(talk);
  const [began, limited] = [Date.now(), visit.probe.limited.length];
  const answer = await read(talk, { cursor, ...query });
  if (visit.probe.limited.length > limited) skip("A rate limit got in the way of timing a read.");
  return { took: Date.now() - began, answer };
}

export const WAITING: readonly Check[] = [
  must({
    id: "events.no-wait",
    title: "A read without wait is not held.",
    requirements: ["1.0/8.5-e", "0.1/7.5-d"],
    fix: "Take a missing wait as 0.",
    async run(visit) {
      const { took } = await timedTail(visit, {});
      demand(took < graceOf(visit), `A read without wait and with nothing new took ${took} ms.`);
    },
  }),
  must({
    id: "events.wait-ends",
    title: "A held read ends with 200 when its wait is over.",
    requirements: ["1.0/8.5-e", "0.1/7.5-d"],
    fix: "Hold a read for at most wait seconds, and then answer 200 with an empty events list.",
    async run(visit) {
      const { took, answer } = await timedTail(visit, { wait: 1 });
      expectAnswer(answer, "With wait=1 and nothing new", 200);
      demand(
        Array.isArray(answer.body.events),
        `With wait=1 and nothing new, ${describe(answer)} with no events list.`,
      );
      demand(took < SECOND + graceOf(visit), `A read with wait=1 took ${took} ms.`);
    },
  }),
  must({
    id: "events.wait-wakes",
    title: "A held read ends as soon as there is an event.",
    requirements: ["1.0/8.5-e", "0.1/7.5-d"],
    fix: "End a held read when an event is added, without waiting out the rest of its time.",
    async run(visit) {
      const talk = await main(visit);
      const { cursor } = await logOf(talk);
      const held = read(talk, { cursor, wait: Math.ceil(visit.probe.timeoutMs / SECOND) });
      if (await within(HEAD_START_MS, held)) return "The Company does not hold reads.";
      await tell(talk, ASIDE);
      if ((await logOf(talk)).cursor === cursor) skip("It needs a message with only context to add an event.");
      const answer = await within(graceOf(visit), held);
      demand(answer, `A held read was still open ${graceOf(visit)} ms after an event was added.`);
      return expectSuccess(answer, "On a held read");
    },
  }),
  must({
    id: "events.large-wait",
    title: "A large wait is capped, not refused.",
    requirements: ["1.0/8.5-f", "0.1/7.5-d"],
    fix: "Accept any whole number as wait, and hold the read no longer than your own cap.",
    async run(visit) {
      await history(visit);
      const answer = expectSuccess(await read(await main(visit), { wait: 86_400 }), "With wait=86400");
      demand(listAt(answer.json, "events").length > 0, `With wait=86400, ${describe(answer)} with no events.`);
    },
  }),
  must({
    id: "events.working-ends",
    title: "The Company stops working once it has replied.",
    level: "warning",
    requirements: ["1.0/8.7-i"],
    fix: "Report working only while a reply is due. An Agent reads until it ends.",
    async run(visit) {
      const { working } = await given(
        "a read",
        follow(await main(visit), (log) => !log.working),
      );
      demand(
        !working,
        `The Company was still working on a greeting after ${(2 * visit.probe.timeoutMs) / SECOND} seconds.`,
      );
    },
  }),
  must({
    id: "events.first-state",
    title: "A conversation is with the Company Agent, and open, until a state event says otherwise.",
    requirements: ["1.0/8.7-b", "1.0/8.7-e"],
    versions: HEADER_VERSIONS,
    fix: "Start at handoff none, responder agent and closed false, and add a state event for each change.",
    async run(visit) {
      const log = await history(visit);
      const told = stateIn(visit, eventsOf(log, "state").at(-1) ?? { responder: "agent" });
      for (const name of ["isPending", "responder", "closed"] as const) {
        const field = name === "isPending" ? "handoff" : name;
        demand(log[name] === told[name], `A read's ${field} is not what the start and the state events lead to.`);
      }
    },
  }),
  must({
    id: "events.no-idle-state",
    title: "A state event marks a change of handoff, responder or closed, and not of working.",
    requirements: ["1.0/8.7-e"],
    versions: HEADER_VERSIONS,
    fix: "Add no state event when only working changes.",
    async run(visit) {
      const states = eventsOf(await history(visit), "state").map((event) =>
        quote(["handoff", "responder", "closed"].map((name) => at(event, name))),
      );
      const repeated = states.find((state, index) => state === states[index - 1]);
      demand(!repeated, `Two state events in a row have ${repeated}.`);
    },
  }),
  must({
    id: "events.status-change",
    title: "Each change of status adds a state event.",
    requirements: ["0.1/7.7-a"],
    versions: STATUS_VERSIONS,
    fix: "Add a state event whenever status or responder changes, from working to idle too.",
    async run(visit) {
      const log = await history(visit);
      const told = stateIn(visit, eventsOf(log, "state").at(-1) ?? (await main(visit)).answer.json);
      const isSame = (["working", "isPending", "responder", "closed"] as const).every((key) => log[key] === told[key]);
      demand(isSame, "The status or responder of a read changed since the last state event, or since the start.");
    },
  }),
];
