import { randomId } from "../../../../protocol/ids.ts";
import { firstDifference, isObject, type JsonObject, toJson } from "../../../../protocol/json.ts";
import { at, objectAt, quote } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { HEADER_VERSIONS, JWT_VERSIONS, SINCE_0_2 } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { expectSuccess } from "../../kit/answers.ts";
import { authorOf, messagesIn } from "../../kit/conversations.ts";
import type { Visit } from "../../kit/visit.ts";
import { must } from "./must.ts";
import { ASIDE, DETAILS, GREETING, history, logOf, main, say, second, tell } from "./talks.ts";

/** Sends a message whose `context` marks it, and gives it as it was recorded. */
async function record(visit: Visit, members: object, sent: string): Promise<JsonObject & { sentAs: string }> {
  await second(visit);
  const [talk, mark] = [await main(visit), randomId("mark")];
  const { answer, messageId } = await say(talk, { context: { ...ASIDE.context, mark }, ...members });
  expectSuccess(answer, sent);
  const messages = messagesIn(await logOf(talk));
  const found = messages.find((message) => message.id === messageId || at(message, "context", "mark") === mark);
  demand(found, `${sent}, the Company accepted it, and no event has it.`);
  return { ...found, sentAs: messageId };
}

async function ownMessage(visit: Visit): Promise<JsonObject> {
  const { messageId } = await second(visit);
  const found = messagesIn(await history(visit)).find(({ id }) => id === messageId);
  return found ?? skip("It needs a message that is recorded under its ID.");
}

async function replies(visit: Visit): Promise<JsonObject[]> {
  const found = messagesIn(await history(visit), "company");
  return found.length > 0 ? found : skip("The Company Agent did not reply.");
}

export const MESSAGES: readonly Check[] = [
  must({
    id: "conversation.recorded",
    title: "Each accepted message is an event, under the ID that it was sent with.",
    requirements: ["1.0/8.4-c", "1.0/8.5-b", "0.1/7.5-d"],
    fix: "Add a message event for each of the Agent's messages, with the request's ID as the message's id.",
    async run(visit) {
      const ids = messagesIn(await history(visit)).map(({ id }) => id);
      for (const { messageId } of [await main(visit), await second(visit)])
        demand(ids.includes(messageId), `No event has a message with the id ${messageId}, which was accepted.`);
    },
  }),
  must({
    id: "conversation.as-sent",
    title: "A message is recorded as it was sent.",
    requirements: ["1.0/8.5-b", "0.1/7.5-d"],
    fix: "Store the author, text, data and context unchanged. Escape text where you show it.",
    async run(visit) {
      const message = await ownMessage(visit);
      // 0.1 does not say that an event repeats the context.
      const context = SINCE_0_2.includes(visit.version) ? message.context : DETAILS.context;
      const kept = { text: message.text, data: message.data, context, author: authorOf(visit, message) };
      const changed = firstDifference({ ...DETAILS, author: "agent" }, toJson(kept), "message");
      demand(!changed, `In its event, ${changed} is not what was sent.`);
    },
  }),
  must({
    id: "conversation.roles",
    title: "Each message has the role of the side that it came from.",
    requirements: ["1.0/8.5-b", "0.1/7.5-d"],
    fix: "Set role to user on the Agent's messages, and to company on your own.",
    async run(visit) {
      const { role } = await ownMessage(visit);
      demand(role === "user", `The role of the Agent's message is ${quote(role)}.`);
      for (const each of messagesIn(await history(visit)))
        demand(each.role === "user" || each.role === "company", `The role of a message is ${quote(each.role)}.`);
    },
  }),
  must({
    id: "conversation.order",
    title: "Messages are recorded in the order in which they were accepted.",
    requirements: ["1.0/8.5-a", "0.1/7.5-d"],
    fix: "Give events in the order that they were added, oldest first.",
    async run(visit) {
      const ids = messagesIn(await history(visit)).map(({ id }) => id);
      const [first, later] = [ids.indexOf((await main(visit)).messageId), ids.indexOf((await second(visit)).messageId)];
      if (first < 0 || later < 0) skip("It needs messages that are recorded under their IDs.");
      demand(first < later, "The second message comes before the first among the events.");
    },
  }),
  must({
    id: "conversation.context-only",
    title: "A message with only context is accepted, and from 0.2 on recorded.",
    requirements: ["1.0/8.5-b", "0.1/7.4-a"],
    fix: "Treat context alone as a whole message: accept it, and add its event.",
    async run(visit) {
      const sent = "Given a message with only context";
      if (SINCE_0_2.includes(visit.version)) return record(visit, {}, sent);
      await second(visit);
      return expectSuccess((await say(await main(visit), ASIDE)).answer, sent);
    },
  }),
  must({
    id: "conversation.ignored-members",
    title: "The Agent cannot set a message's id or role, or its author's name.",
    requirements: ["1.0/8.4-b"],
    versions: SINCE_0_2,
    fix: "Ignore role on the Agent's messages, and from 0.4 on id, author.id and author.name. Do not refuse or keep them.",
    async run(visit) {
      const author = { type: "agent", id: "aut_chosen", name: "Protocol check" };
      // Before 0.4 the Agent chooses the message's ID.
      const members = { role: "company", ...(HEADER_VERSIONS.includes(visit.version) && { id: "msg_chosen", author }) };
      const sent = `Given a message that sets ${Object.keys(members).join(", ")}`;
      const message = await record(visit, { ...GREETING, ...members }, sent);
      demand(message.id === message.sentAs, `The message was recorded with the id ${quote(message.id)}.`);
      demand(message.role === "user", `The Agent's message was recorded with the role ${quote(message.role)}.`);
      const { id, name } = objectAt(message, "author");
      demand(id !== author.id && name !== author.name, "The author's id or name was recorded as the Agent gave it.");
    },
  }),
  must({
    id: "conversation.unknown-author",
    title: "An unknown author type is accepted, and not taken for a person.",
    requirements: ["1.0/8.4-o"],
    versions: ["1.0"],
    fix: "Treat an author.type that you do not know as agent.",
    async run(visit) {
      await tell(await main(visit), ASIDE);
      const message = await record(visit, { author: { type: "protocol_check" } }, "Given an unknown author.type");
      demand(authorOf(visit, message) !== "human", "A message of an unknown author.type was recorded as human.");
    },
  }),
  must({
    id: "conversation.reply-author",
    title: "Each of the Company's messages says whether a person or an AI wrote it.",
    requirements: ["1.0/8.7-h", "0.1/7.7-b"],
    fix: "Set author.type (before 0.3, sender) to agent or human on each of your messages.",
    async run(visit) {
      for (const type of (await replies(visit)).map((reply) => authorOf(visit, reply)))
        demand(type === "agent" || type === "human", `The author's type of a reply is ${quote(type)}.`);
    },
  }),
  must({
    id: "conversation.reply-content",
    title: "Each of the Company's messages has content.",
    requirements: ["1.0/8.4-d", "0.1/7.4-a"],
    fix: "Give each message a string as text, or an object as data or extensions.",
    async run(visit) {
      for (const { id, text, data, extensions } of await replies(visit))
        demand(typeof text === "string" || isObject(data) || isObject(extensions), `The reply ${quote(id)} is empty.`);
    },
  }),
  must({
    id: "conversation.reply-context",
    title: "The Company's messages have no context.",
    requirements: ["1.0/8.4-m", "0.1/7.4-c"],
    fix: "Leave context out of your own messages. Only the Agent sends it.",
    async run(visit) {
      for (const { id, context } of await replies(visit)) demand(!context, `The reply ${quote(id)} has context.`);
    },
  }),
  must({
    id: "conversation.reply-extensions",
    title: "The Company sends no content of an extension that the Agent has not declared.",
    requirements: ["1.0/8.4-q"],
    versions: JWT_VERSIONS,
    fix: "Add an extension's content only for an Agent that declares it. For others, say it in text.",
    async run(visit) {
      // A hosted identity may list any extension in its metadata, which is where 0.3 looks.
      if (visit.version === "0.3" && visit.options.identity) skip("It needs the checker's own identity.");
      for (const reply of await replies(visit)) {
        const undeclared = Object.keys(objectAt(reply, "extensions")).filter((name) => name !== "operations");
        demand(undeclared.length === 0, `A reply has content of ${quote(undeclared)}, which was not declared.`);
      }
    },
  }),
  must({
    id: "conversation.as-of-request",
    title: "An as_of_request names a request of the Agent's, and is never on a person's message.",
    requirements: ["1.0/8.4-f"],
    versions: HEADER_VERSIONS,
    fix: "Set as_of_request only on the Company Agent's messages, to the ID of the last request that it considered.",
    async run(visit) {
      const sent = [(await second(visit)).messageId, ...messagesIn(await history(visit), "user").map(({ id }) => id)];
      for (const reply of await replies(visit)) {
        const { as_of_request: hint, as_of_cursor: cursor } = reply;
        demand(authorOf(visit, reply) !== "human" || !(hint ?? cursor), "A person's message has an as_of_ field.");
        demand(!hint || sent.includes(hint), `A reply's as_of_request is ${quote(hint)}, which was never sent.`);
      }
    },
  }),
];
