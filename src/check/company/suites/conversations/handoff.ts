import { demand, skip } from "../../../verdicts.ts";
import { HEADER_VERSIONS, SINCE_0_2 } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { describe, expectAnswer, expectSuccess } from "../../kit/answers.ts";
import {
  command,
  eventsOf,
  follow,
  hasRequestIds,
  type Log,
  messagesIn,
  type State,
  stateIn,
  type Talk,
} from "../../kit/conversations.ts";
import { fixture, given, type Visit } from "../../kit/visit.ts";
import { close } from "./closing.ts";
import { must } from "./must.ts";
import { demandState } from "./shapes.ts";
import { logOf, main, needStaff, open, say } from "./talks.ts";

const NOTICE = { text: "This is an automated protocol check. No customer is waiting, so nobody needs to join." };

const hasBegun = ({ isPending, responder }: State): boolean => isPending || responder === "human";

const request = fixture("a handoff", async (visit) => {
  needStaff(visit);
  const talk = await given("a conversation", open(visit, NOTICE));
  const before = await logOf(talk);
  return { talk, before, answer: expectSuccess(await command(talk, "handoff"), "Asked for a person") };
});

/** The log once the Company has acted on the request: it is looking, has found someone, or has said something. */
const outcome = fixture("a read after a handoff", async (visit) => {
  const { talk, before } = await request(visit);
  const hasSpoken = (log: Log): boolean => messagesIn(log, "company").length > messagesIn(before, "company").length;
  const log = await follow(talk, (log) => hasBegun(log) || (hasSpoken(log) && !log.working));
  return { talk, log, hasSpoken: hasSpoken(log) };
});

async function underWay(visit: Visit): Promise<{ talk: Talk; log: Log }> {
  const found = await outcome(visit);
  return hasBegun(found.log) ? found : skip("It needs a Company that has someone to hand off to.");
}

function statesIn(visit: Visit, log: Log): State[] {
  return eventsOf(log, "state").map((event) => stateIn(visit, event));
}

export const HANDOFF: readonly Check[] = [
  must({
    id: "handoff.accepted",
    title: "A request for a person gets 202.",
    requirements: ["1.0/8.2-a", "0.1/7.2-d", "0.1/7.7-a"],
    fix: "Answer POST {endpoint}/{id}/handoff with 202 (before 0.4, with the state), even if you have no staff.",
    async run(visit) {
      const answer = expectAnswer((await request.judged(visit)).answer, "Asked for a person", 202);
      if (!hasRequestIds(visit)) demandState(visit, answer.json, describe(answer));
    },
  }),
  must({
    id: "handoff.acted-on",
    title: "The Company looks for a person, or says why there is none.",
    requirements: ["1.0/8.9-a", "1.0/8.9-c", "0.1/7.9-a"],
    fix: "Report the handoff as pending (before 0.4, queued). If nobody is free, say so in a message.",
    async run(visit) {
      const { log, hasSpoken } = await outcome(visit);
      if (log.working && !hasBegun(log)) skip("The Company did not act on the handoff in time.");
      demand(hasBegun(log) || hasSpoken, "After a handoff was accepted, nobody was sought and nothing was said.");
    },
  }),
  must({
    id: "handoff.state-event",
    title: "A handoff adds a state event.",
    requirements: ["1.0/8.7-e", "0.1/7.7-a"],
    fix: "Add a state event when you begin to look for a person, and when one joins.",
    async run(visit) {
      const { log } = await underWay(visit);
      demand(statesIn(visit, log).some(hasBegun), "A read shows a handoff, and no state event does.");
    },
  }),
  must({
    id: "handoff.responder",
    title: "While a person is sought, the responder is still the Company Agent.",
    requirements: ["1.0/8.7-f", "0.1/7.9-a"],
    fix: "Set responder to human only once a person has joined, and end the handoff then.",
    async run(visit) {
      const { log } = await underWay(visit);
      const isEarly = [log, ...statesIn(visit, log)].some(
        ({ isPending, responder }) => isPending && responder !== "agent",
      );
      demand(!isEarly, "The responder is not agent, though the Company is still looking for a person.");
    },
  }),
  must({
    id: "handoff.repeated",
    title: "A second request for a person is accepted, and changes nothing.",
    requirements: ["1.0/8.9-d"],
    versions: SINCE_0_2,
    fix: "While a handoff is pending or a person has joined, answer a further request with 202 and do nothing.",
    async run(visit) {
      const { talk } = await underWay(visit);
      expectAnswer(await command(talk, "handoff"), "Asked for a person again", 202);
      const states = statesIn(visit, await logOf(talk));
      const isAgain = states.some((state, index) => state.isPending && states[index - 1]?.isPending);
      demand(!isAgain, "A second request for a person added a state event, though the first was pending.");
    },
  }),
  must({
    id: "handoff.messages",
    title: "Messages are accepted during a handoff.",
    requirements: ["1.0/8.2-a", "0.1/7.9-a"],
    fix: "Keep accepting messages while you look for a person.",
    async run(visit) {
      const { talk } = await underWay(visit);
      expectSuccess((await say(talk, NOTICE)).answer, "During a handoff");
    },
  }),
  must({
    id: "handoff.close",
    title: "Closing ends a pending handoff.",
    requirements: ["1.0/8.7-g", "1.0/8.12-a", "0.1/7.12-a"],
    fix: "When you close a conversation, stop looking for a person, and report no handoff.",
    async run(visit) {
      const log = await close((await underWay(visit)).talk);
      const isPending = log.isPending || statesIn(visit, log).at(-1)?.isPending;
      demand(!isPending, "A conversation was closed during a handoff, which is still pending.");
    },
  }),
  must({
    id: "handoff.cancel",
    title: "A cancel gets 202, and with no handoff pending it changes nothing.",
    requirements: ["1.0/8.2-a", "1.0/8.9-f"],
    versions: HEADER_VERSIONS,
    fix: "Answer POST {endpoint}/{id}/handoff/cancel with 202, even if there is nothing to withdraw.",
    async run(visit) {
      needStaff(visit);
      const talk = await main(visit);
      const before = await logOf(talk);
      expectAnswer(await command(talk, "handoff/cancel"), "Asked to cancel a handoff", 202);
      const isSame = eventsOf(await logOf(talk), "state").length === eventsOf(before, "state").length;
      demand(isSame || before.isPending, "A cancel with no handoff pending added a state event.");
    },
  }),
];
