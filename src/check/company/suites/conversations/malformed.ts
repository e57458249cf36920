import { randomId } from "../../../../protocol/ids.ts";
import { JWT_VERSIONS, SINCE_0_2 } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, expectAnswer } from "../../kit/answers.ts";
import { commandBody, messageBody, post, read, urlOf } from "../../kit/conversations.ts";
import { send } from "../../kit/sessions.ts";
import type { Visit } from "../../kit/visit.ts";
import { must } from "./must.ts";
import { GREETING, history, main, second, start } from "./talks.ts";

export function expectMalformed(answer: Answer, sent: string): void {
  expectAnswer(answer, sent, 400, "invalid_request");
}

async function refuses(visit: Visit, flaw: string, body: unknown): Promise<void> {
  await second(visit);
  expectMalformed(await post(await main(visit), "messages", body), `Given ${flaw}`);
}

export const MALFORMED: readonly Check[] = [
  must({
    id: "conversation.id-required",
    title: "A request without an ID is refused.",
    requirements: ["1.0/8.13-a"],
    versions: SINCE_0_2,
    fix: "Answer 400 invalid_request when the ID is missing. Do not make one up: a retry could not be recognized.",
    run(visit) {
      const body = messageBody(visit, { ...GREETING, id: undefined });
      return refuses(visit, "a message with no ID", { ...body, id: undefined });
    },
  }),
  must({
    id: "conversation.bad-id",
    title: "An ID that is too long or has other characters is refused.",
    requirements: ["1.0/8.13-a"],
    versions: SINCE_0_2,
    fix: "Answer 400 invalid_request unless the ID is 1 to 256 letters, digits, - and _.",
    async run(visit) {
      await refuses(visit, "an ID with a space and a slash", messageBody(visit, GREETING, randomId("a b/c")));
      await refuses(visit, "an ID of 257 characters", messageBody(visit, GREETING, randomId("msg").padEnd(257, "0")));
    },
  }),
  must({
    id: "conversation.empty-message",
    title: "A message with no content is refused.",
    requirements: ["1.0/8.13-a"],
    versions: SINCE_0_2,
    fix: "Answer 400 invalid_request to a message that has no text, data, context or extensions.",
    run: (visit) => refuses(visit, "a message with no content", messageBody(visit, {})),
  }),
  must({
    id: "conversation.bad-content",
    title: "A message whose members have the wrong types is refused.",
    requirements: ["1.0/8.13-a"],
    versions: SINCE_0_2,
    fix: "Answer 400 invalid_request unless text is a string and data is an object.",
    async run(visit) {
      await refuses(visit, "a list as text", messageBody(visit, { text: [GREETING.text] }));
      await refuses(visit, "a string as data", messageBody(visit, { data: GREETING.text }));
    },
  }),
  must({
    id: "conversation.not-json",
    title: "A body that is not JSON is refused.",
    requirements: ["1.0/8.13-a"],
    versions: SINCE_0_2,
    fix: 'Catch the JSON parser\'s error, and answer 400 with {"error": "invalid_request"}.',
    async run(visit) {
      await second(visit);
      const talk = await main(visit);
      const answer = await send(talk.session, { url: urlOf(talk, "messages"), method: "POST", body: '{"message":' });
      expectMalformed(answer, "Given JSON that breaks off");
    },
  }),
  must({
    id: "conversation.message-required",
    title: "A conversation cannot start without a message.",
    requirements: ["1.0/8.10-m"],
    versions: JWT_VERSIONS,
    fix: "Allow a start without message only with both parent_conversation_id and user_requested_event_id.",
    async run(visit) {
      expectMalformed(await start((await main(visit)).session, commandBody(visit)), "Asked to start with no message");
    },
  }),
  must({
    id: "events.bad-wait",
    title: "A wait that is not a whole number of seconds is refused.",
    requirements: ["1.0/8.13-a"],
    versions: SINCE_0_2,
    fix: "Answer 400 invalid_request unless wait is all digits.",
    async run(visit) {
      await history(visit);
      for (const wait of ["soon", "0.5", "-1"])
        expectMalformed(await read(await main(visit), { wait }), `With wait=${wait}`);
    },
  }),
];
