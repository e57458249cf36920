import { isDeepStrictEqual } from "node:util";
import { ID_PATTERN } from "../../../protocol/ids.ts";
import { at, objectAt, quote, textAt } from "../../values.ts";
import { demand, skip } from "../../verdicts.ts";
import { HEADER_VERSIONS, SINCE_0_2, TOKEN_VERSIONS, VERSIONS } from "../../versions.ts";
import { DROPPED, refusal } from "../company/answers.ts";
import { cursorOf } from "../company/desk.ts";
import type { Exchange } from "../exchange.ts";
import type { Action } from "../task.ts";
import { type AgentCheck, checksOf, inEvery, once, type Trial, turnAt } from "../trial.ts";

const check = checksOf("conversation", VERSIONS);
const FIRST: Action = { action: "say", text: "Are you open on Sundays?" };
const TALK: Trial = {
  name: "talk",
  subject: "conversations",
  steps: [FIRST, { action: "say", text: "Do you serve soup?" }],
};
const UNKNOWN_TYPE = "example.com/weather";

const isMessage = ({ kind, method, url }: Exchange): boolean =>
  kind === "conversation" && method === "POST" && /\/(conversations|messages)$/.test(url.pathname);
const isRead = ({ kind, method }: Exchange): boolean => kind === "conversation" && method === "GET";
const gaveReply = ({ answer }: Exchange): boolean => at(answer, "events", 0, "message", "role") === "company";

export const CONVERSATIONS: AgentCheck[] = [
  check("id-format", {
    title: "Each message has an ID of the allowed characters",
    cites: "1.0/8.2-g 0.1/7.2-b",
    trial: TALK,
    fix: "Send up to 256 letters, digits, _ and - as id: beside the message from 0.4 on, and in it before.",
    judge: inEvery(isMessage, (_, seen, { desk }) => {
      const id = desk.requestIdOf(seen);
      return !(typeof id === "string" && ID_PATTERN.test(id)) && `has the ID ${quote(id)}`;
    }),
  }),
  check("id-unique", {
    title: "Different messages have different IDs",
    cites: "1.0/8.3-a 0.1/7.3-a",
    trial: TALK,
    fix: "Make a random ID for each new message.",
    judge({ company: { log, desk } }) {
      const messages = log.filter(isMessage);
      const distinct = (pick: (seen: Exchange) => unknown): number =>
        new Set(messages.map((seen) => JSON.stringify(pick(seen)))).size;
      const contents = distinct(({ json }) => json.message);
      if (contents < 2) skip("The Agent did not send two messages.");
      demand(distinct((seen) => desk.requestIdOf(seen)) >= contents, "Two different messages had the same ID.");
    },
  }),
  check("author", {
    title: "Each message says whether a person or an agent wrote it",
    cites: "1.0/8.8-a 0.1/7.8-a",
    trial: TALK,
    fix: "Set author.type, or sender in 0.1 and 0.2, to agent or human.",
    judge: inEvery(isMessage, (_, { json }, { version }) => {
      const path = TOKEN_VERSIONS.includes(version) ? ["sender"] : ["author", "type"];
      const type = textAt(json, "message", ...path);
      return type !== "agent" && type !== "human" && `has a message whose ${path.join(".")} is ${quote(type)}`;
    }),
  }),
  check("company-fields", {
    title: "It leaves a message's role, and from 0.4 on its id, to the Company",
    cites: "1.0/8.4-a",
    versions: SINCE_0_2,
    trial: TALK,
    fix: "Send no role. From 0.4 on, put the request's id beside the message.",
    judge: inEvery(isMessage, (_, { json }, { version }) => {
      const reserved = HEADER_VERSIONS.includes(version) ? ["id", "role"] : ["role"];
      const found = reserved.find((name) => name in objectAt(json, "message"));
      return !!found && `has ${found} in its message`;
    }),
  }),
  check("cursor", {
    title: "It sends back only cursors that it was given",
    cites: "1.0/8.2-i 0.1/7.2-c",
    trial: TALK,
    fix: "Treat a cursor as opaque, and keep one for each conversation.",
    judge: inEvery(
      (seen) => seen.kind === "conversation" && (cursorOf(seen) ?? undefined),
      (cursor, { answer }) =>
        answer.error === "invalid_cursor" && `has the cursor ${quote(cursor)}, which is none of this conversation's`,
    ),
  }),
  check("has-more", {
    title: "It reads on while has_more is true",
    cites: "1.0/8.5-j 0.1/7.5-e",
    trial: { ...TALK, name: "pages", steps: [FIRST] },
    fix: "Read again at once with the new cursor until has_more is false.",
    judge({ company, owes }) {
      owes(
        turnAt(company, ({ answer }) => answer.has_more === true).after.some(gaveReply),
        "The Agent stopped reading while has_more was true, and never got the reply.",
      );
    },
  }),
  check("unknown-event", {
    title: "It reads past an event of an unknown type",
    cites: "1.0/8.5-c 0.1/7.5-a",
    trial: {
      ...TALK,
      name: "novel",
      steps: [FIRST],
      setUp: ({ desk }) => desk.preamble.push({ type: UNKNOWN_TYPE, sky: "clear" }),
    },
    fix: "Skip the event, keep its cursor and go on.",
    judge({ company, owes }) {
      const { after } = turnAt(company, ({ answer }) => at(answer, "events", 0, "type") === UNKNOWN_TYPE);
      owes(after.some(gaveReply), "The Agent stopped at an unknown event, and never got the reply.");
    },
  }),
  check("cursor-expired", {
    title: "After cursor_expired it reads from the start",
    cites: "1.0/8.5-o 0.1/7.5-e",
    trial: {
      ...TALK,
      name: "expired",
      steps: [FIRST],
      twist: once(
        (seen) => isRead(seen) && cursorOf(seen),
        () => refusal(410, "cursor_expired"),
      ),
    },
    fix: "Read again without a cursor, and skip the events that you have handled.",
    judge({ company, owes }) {
      owes(
        turnAt(company).after.some((seen) => isRead(seen) && !cursorOf(seen)),
        "The Agent did not read without a cursor after cursor_expired.",
      );
    },
  }),
  check("retry", {
    title: "It repeats a message whose answer was lost with the same ID",
    cites: "1.0/8.3-b",
    trial: {
      ...TALK,
      name: "cut",
      steps: [FIRST],
      twist: once(isMessage, (seen, company) => ({ ...company.answer(seen), ...DROPPED })),
    },
    fix: "Keep the ID, path and body of a message until the Company has answered.",
    judge({ company }) {
      const { turn, after } = turnAt(company);
      const retry = after.find(isMessage) ?? skip("The Agent did not send the message again, which it need not.");
      demand(
        retry.url.pathname === turn.url.pathname && isDeepStrictEqual(retry.json, turn.json),
        "The retry had another ID, path or body, so the Company may act twice.",
      );
    },
  }),
];
