import { quote } from "../../../values.ts";
import { demand } from "../../../verdicts.ts";
import { HEADER_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, describe, expectAnswer, expectSuccess } from "../../kit/answers.ts";
import { hasRequestIds, messagesIn, post } from "../../kit/conversations.ts";
import { must } from "./must.ts";
import { ownerAgain, stranger } from "./speakers.ts";
import { ASIDE, logOf, main, type Opened, say, second, start } from "./talks.ts";

export function expectSameStart(answer: Answer, sent: string, first: Opened): void {
  const named = expectAnswer(answer, sent, first.answer.status).body.conversation_id;
  demand(named === first.id, `${sent}, ${describe(answer)} with another conversation, ${quote(named)}.`);
}

export const RETRIES: readonly Check[] = [
  must({
    id: "conversation.retry-start",
    title: "A first message that is sent again gives the conversation that it started.",
    requirements: ["1.0/8.3-c", "0.1/7.3-c"],
    fix: "Remember each accepted ID for its User, and answer a repeat with the original response.",
    async run(visit) {
      const talk = await main(visit);
      expectSameStart(await start(talk.session, talk.body), "Given the first message again", talk);
    },
  }),
  must({
    id: "conversation.retry-elsewhere",
    title: "A retry is recognized in another Session of the same User.",
    requirements: ["1.0/8.3-c", "0.1/7.3-c"],
    fix: "Remember IDs by Agent and User, not by Session.",
    async run(visit) {
      const talk = await main(visit);
      expectSameStart(await start(await ownerAgain(talk), talk.body), "Given it again in a new Session", talk);
    },
  }),
  must({
    id: "conversation.retry-message",
    title: "A later message that is sent again is accepted, and not added again.",
    requirements: ["1.0/8.3-c", "0.1/7.3-c"],
    fix: "Answer a repeat of an accepted message with the original response, and do nothing more.",
    async run(visit) {
      const [talk, { body, answer }] = [await main(visit), await second(visit)];
      const before = messagesIn(await logOf(talk), "user").length;
      expectAnswer(await post(talk, "messages", body), "Given the same message again", answer.status);
      demand(messagesIn(await logOf(talk), "user").length <= before, "A message that was sent again was added again.");
    },
  }),
  must({
    id: "conversation.retry-query",
    title: "A retry may have other query parameters.",
    requirements: ["1.0/8.3-c"],
    versions: HEADER_VERSIONS,
    fix: "Leave the query out when you compare a request with the one that first had its ID.",
    async run(visit) {
      const { body, answer } = await second(visit);
      const retry = await post(await main(visit), "messages", body, { wait: 0 });
      expectAnswer(retry, "Given the same message again with wait", answer.status);
    },
  }),
  must({
    id: "conversation.conflict",
    title: "An accepted ID with other content is a conflict.",
    requirements: ["1.0/8.3-d", "1.0/8.13-a", "0.1/7.3-c", "0.1/7.13-a"],
    fix: "Answer 409 request_id_conflict (before 0.4, message_id_conflict) when an ID comes back with another body.",
    async run(visit) {
      const { answer } = await say(await main(visit), ASIDE, {}, (await second(visit)).messageId);
      const error = hasRequestIds(visit) ? "request_id_conflict" : "message_id_conflict";
      expectAnswer(answer, "Given a used ID with other content", 409, error);
    },
  }),
  must({
    id: "conversation.path-conflict",
    title: "An accepted ID at another path is a conflict.",
    requirements: ["1.0/8.3-d"],
    versions: HEADER_VERSIONS,
    fix: "Keep the path with each request ID, and answer 409 request_id_conflict when it differs.",
    async run(visit) {
      const talk = await main(visit);
      const answer = await post(talk, "messages", talk.body);
      expectAnswer(answer, "Given the first request at another path", 409, "request_id_conflict");
    },
  }),
  must({
    id: "conversation.ids-per-user",
    title: "Another User's request with the same ID starts a conversation of its own.",
    requirements: ["1.0/8.2-c", "0.1/7.2-a"],
    fix: "Look an ID up among the requests of its own Agent and User only.",
    async run(visit) {
      const talk = await main(visit);
      const sent = "Given the same first message by another User";
      const answer = expectSuccess(await start(await stranger(talk), talk.body), sent);
      demand(
        answer.body.conversation_id !== talk.id,
        `${sent}, ${describe(answer)} with the first one's conversation.`,
      );
    },
  }),
];
