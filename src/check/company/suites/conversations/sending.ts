import { ID_PATTERN, randomId } from "../../../../protocol/ids.ts";
import { at, listAt, quote } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { HEADER_VERSIONS, TOKEN_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, describe, expectAnswer, expectSuccess } from "../../kit/answers.ts";
import { messagesIn } from "../../kit/conversations.ts";
import { fixture, type Visit } from "../../kit/visit.ts";
import { must, STATUS_VERSIONS } from "./must.ts";
import { demandRead, demandState } from "./shapes.ts";
import { ASIDE, GREETING, history, logOf, main, say, second, tell } from "./talks.ts";

async function receipts(visit: Visit): Promise<Answer[]> {
  return [(await main(visit)).answer, (await second(visit)).answer];
}

async function companyIds(visit: Visit): Promise<unknown[]> {
  const log = await history(visit);
  const messageIds = messagesIn(log, "company").map(({ id }) => id);
  return [(await main(visit)).id, ...log.events.map((event) => at(event, "id")), ...messageIds];
}

const held = fixture("a message with wait", async (visit) => {
  const talk = await main(visit);
  await tell(talk, ASIDE);
  const before = await logOf(talk);
  return { before, ...(await say(talk, ASIDE, { wait: 1, cursor: before.cursor })) };
});

export const SENDING: readonly Check[] = [
  must({
    id: "conversation.start",
    title: "A first message gets 201 and a conversation_id.",
    requirements: ["1.0/8.2-a", "0.1/7.2-d", "0.1/7.3-b"],
    fix: "Answer a POST to the conversation endpoint with 201 and the new conversation_id.",
    run: async (visit) => expectAnswer((await main.judged(visit)).answer, "Given a first message", 201),
  }),
  must({
    id: "conversation.send",
    title: "A later message gets 202 and the same conversation_id.",
    requirements: ["1.0/8.2-a", "0.1/7.2-d", "0.1/7.3-b"],
    fix: "Answer a POST to {endpoint}/{id}/messages with 202 and that conversation_id.",
    async run(visit) {
      const answer = expectAnswer((await second.judged(visit)).answer, "Given a second message", 202);
      const named = answer.body.conversation_id;
      demand(named === (await main(visit)).id, `${describe(answer)}, and its conversation_id is ${quote(named)}.`);
    },
  }),
  must({
    id: "conversation.bare-receipt",
    title: "Without wait, the answer to a POST has only conversation_id.",
    requirements: ["1.0/8.3-h"],
    versions: HEADER_VERSIONS,
    fix: "Leave state and events out of the answer, unless the request has wait.",
    async run(visit) {
      for (const answer of await receipts(visit)) {
        const others = Object.keys(answer.body).filter((name) => name !== "conversation_id");
        demand(others.length === 0, `Without wait, ${describe(answer)} and also gave ${quote(others)}.`);
      }
    },
  }),
  must({
    id: "conversation.receipt-status",
    title: "The answer to a message has status and responder.",
    requirements: ["0.1/7.3-b", "0.1/7.7-a"],
    versions: STATUS_VERSIONS,
    fix: "Put the conversation's status and responder in every successful answer.",
    async run(visit) {
      for (const answer of await receipts(visit)) demandState(visit, answer.json, describe(answer));
    },
  }),
  must({
    id: "conversation.id-characters",
    title: "The IDs that the Company chooses have 1 to 256 letters, digits, - and _.",
    requirements: ["1.0/8.2-f", "0.1/7.2-b"],
    fix: "Use only URL-safe base64 characters in the IDs of conversations, events and messages.",
    async run(visit) {
      for (const id of await companyIds(visit))
        demand(typeof id === "string" && ID_PATTERN.test(id), `One of the Company's IDs is ${quote(id)}.`);
    },
  }),
  must({
    id: "conversation.id-prefix",
    title: "The IDs that the Company chooses start with a prefix for their kind.",
    level: "warning",
    requirements: ["0.1/7.2-b"],
    versions: TOKEN_VERSIONS,
    fix: "Start IDs with a short prefix, such as cnv_, evt_ or msg_.",
    async run(visit) {
      for (const id of await companyIds(visit))
        demand(typeof id === "string" && /^[a-z]{1,16}[_-]/i.test(id), `The ID ${quote(id)} has no prefix.`);
    },
  }),
  must({
    id: "conversation.any-id",
    title: "Any well-formed ID from the Agent is accepted.",
    requirements: ["1.0/8.2-h", "0.1/7.2-c"],
    fix: "Accept any 1 to 256 letters, digits, - and _ as an ID, with or without a prefix.",
    async run(visit) {
      await second(visit);
      const { answer } = await say(await main(visit), GREETING, {}, randomId("-").padEnd(256, "0"));
      expectSuccess(answer, "Given an ID of 256 characters with no prefix");
    },
  }),
  must({
    id: "conversation.wait-reads",
    title: "With wait, a POST is answered as a read, and still with 202.",
    requirements: ["1.0/8.3-i", "0.1/7.3-d"],
    fix: "When a POST has wait, accept it, and answer with the body of a read and the POST's own status.",
    async run(visit) {
      demandRead(visit, expectAnswer((await held.judged(visit)).answer, "Given a message with wait", 202));
    },
  }),
  must({
    id: "conversation.wait-cursor",
    title: "A POST with wait reads from its cursor.",
    requirements: ["1.0/8.3-i", "0.1/7.3-d"],
    fix: "Apply the cursor of a POST as you do that of a read.",
    async run(visit) {
      const { before, answer } = await held(visit);
      if (!Array.isArray(answer.body.events)) skip("It needs a POST that is answered as a read.");
      const known = new Set(before.events.map((event) => at(event, "id")));
      const old = listAt(answer.json, "events").find((event) => known.has(at(event, "id")));
      demand(!old, `${describe(answer)} with the event ${quote(at(old, "id"))}, which is not after its cursor.`);
    },
  }),
];
