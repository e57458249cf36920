import { at, quote } from "../../../values.ts";
import { demand } from "../../../verdicts.ts";
import { JWT_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, describe, expectAnswer, expectSuccess } from "../../kit/answers.ts";
import { commandBody, eventsOf, follow, type Log, messageBody, type Talk, talkIn } from "../../kit/conversations.ts";
import { fixture, given } from "../../kit/visit.ts";
import { close } from "./closing.ts";
import { expectMalformed } from "./malformed.ts";
import { must } from "./must.ts";
import { expectNotFound, unknownLike } from "./ownership.ts";
import { firstTwo } from "./reading.ts";
import { stranger } from "./speakers.ts";
import { additions, GREETING, logOf, main, open, say, start } from "./talks.ts";

/** The words are the checker's own, so they are not marked as a person's (8.8). */
function branch({ session, id }: Talk): Promise<Answer> {
  return start(session, { ...messageBody(session.visit, GREETING), parent_conversation_id: id });
}

/* Three stages of one parent. The checks are in their order. */

const family = fixture("a Direct Conversation", async (visit) => {
  const parent = await given("a conversation", open(visit));
  await logOf(parent);
  const answer = await branch(parent);
  const child = talkIn(answer, parent.session);
  demand(child.id !== parent.id, `${describe(answer)} with the parent's own conversation_id.`);
  return { parent, child, answer };
});

const released = fixture("a closed Direct Conversation", async (visit) => {
  const members = await family(visit);
  await close(members.child);
  return members;
});

const ended = fixture("a closed parent", async (visit) => {
  const { parent } = await released(visit);
  const child = talkIn(await branch(parent), parent.session);
  await close(parent);
  return { parent, child };
});

async function expectNews(type: string, { parent, child }: { parent: Talk; child: Talk }): Promise<void> {
  const hasIt = (log: Log): boolean => eventsOf(log, type).length > 0;
  const named = at(eventsOf(await follow(parent, hasIt), type)[0], "conversation_id");
  demand(named === child.id, `The conversation_id of the parent's ${type} event is ${quote(named)}.`);
}

export const DIRECT: readonly Check[] = [
  must({
    id: "direct-conversation.start",
    title: "A start that names a parent gets 201 and a new conversation.",
    requirements: ["1.0/8.2-a", "0.1/7.2-d"],
    fix: "Accept parent_conversation_id, and start a new conversation that is linked to it.",
    run: async (visit) => expectAnswer((await family.judged(visit)).answer, "Given a parent", 201),
  }),
  must({
    id: "direct-conversation.opened-event",
    title: "The parent stays readable, and gets a direct_opened event.",
    requirements: ["1.0/8.10-q", "1.0/8.10-r", "0.1/7.10-b"],
    fix: "Add direct_opened to the parent, with the Direct Conversation's ID in conversation_id.",
    run: async (visit) => expectNews("direct_opened", await family(visit)),
  }),
  must({
    id: "direct-conversation.parent-waits",
    title: "Meanwhile the parent refuses messages and handoffs, and names the Direct Conversation.",
    requirements: ["1.0/8.10-r", "0.1/7.10-b", "0.1/7.13-a"],
    fix: "Answer 409 direct_conversation_open, with the Direct Conversation's ID in conversation_id.",
    async run(visit) {
      const { parent, child } = await family(visit);
      for await (const answer of additions(parent)) {
        const { body } = expectAnswer(answer, "While a Direct Conversation is open", 409, "direct_conversation_open");
        demand(body.conversation_id === child.id, `${describe(answer)}, and names ${quote(body.conversation_id)}.`);
      }
    },
  }),
  must({
    id: "direct-conversation.only-one",
    title: "A parent has one open Direct Conversation at a time.",
    requirements: ["1.0/8.10-h", "0.1/7.10-a"],
    fix: "Answer a second start with 409 direct_conversation_open.",
    async run(visit) {
      expectAnswer(
        await branch((await family(visit)).parent),
        "Asked for a second one",
        409,
        "direct_conversation_open",
      );
    },
  }),
  must({
    id: "direct-conversation.not-nested",
    title: "A Direct Conversation cannot be a parent.",
    requirements: ["1.0/8.10-g", "0.1/7.10-a"],
    fix: "Answer 400 invalid_request when the parent is itself a Direct Conversation.",
    async run(visit) {
      const [answer, sent] = [await branch((await family(visit)).child), "Given a Direct Conversation as parent"];
      // 0.1 and 0.2 name no error for it.
      if (JWT_VERSIONS.includes(visit.version)) expectMalformed(answer, sent);
      else expectAnswer(answer, sent, [400, 404, 409]);
    },
  }),
  must({
    id: "direct-conversation.foreign-parent",
    title: "A parent that is unknown, or someone else's, is not found.",
    requirements: ["1.0/8.10-e", "1.0/8.10-o", "0.1/7.10-a"],
    fix: "Check the parent's owner before anything else, and answer 404 conversation_not_found.",
    async run(visit) {
      const { parent } = await family(visit);
      expectNotFound(await branch({ ...parent, id: unknownLike(parent.id) }), "Given an unknown parent");
      expectNotFound(await branch({ ...parent, session: await stranger(parent) }), "Given another User's parent");
    },
  }),
  must({
    id: "direct-conversation.invitation",
    title: "A user_requested_event_id must name a user_requested event.",
    requirements: ["1.0/8.10-l"],
    versions: JWT_VERSIONS,
    fix: "Look the event up in the parent, and answer 400 invalid_request unless it is a user_requested event.",
    async run(visit) {
      await family(visit);
      const [{ session, id }, [eventId]] = [await main(visit), await firstTwo(visit)];
      const body = { ...commandBody(visit), parent_conversation_id: id, user_requested_event_id: eventId };
      expectMalformed(await start(session, body), "Given another kind of event as the invitation");
    },
  }),
  must({
    id: "direct-conversation.closed-event",
    title: "When a Direct Conversation closes, its parent gets a direct_closed event.",
    requirements: ["1.0/8.10-q", "0.1/7.10-b"],
    fix: "Add direct_closed to the parent, with the Direct Conversation's ID in conversation_id.",
    run: async (visit) => expectNews("direct_closed", await released(visit)),
  }),
  must({
    id: "direct-conversation.parent-resumes",
    title: "After that, the parent takes messages again.",
    requirements: ["1.0/8.10-q", "0.1/7.10-b"],
    fix: "Refuse messages to the parent only while its Direct Conversation is open.",
    async run(visit) {
      expectSuccess(
        (await say((await released(visit)).parent, GREETING)).answer,
        "After its Direct Conversation closed",
      );
    },
  }),
  must({
    id: "direct-conversation.closes-with-parent",
    title: "Closing the parent closes its open Direct Conversation.",
    requirements: ["1.0/8.10-s", "0.1/7.10-b"],
    fix: "When you close a conversation, close its open Direct Conversation too.",
    async run(visit) {
      const log = await given(
        "a read",
        follow((await ended(visit)).child, ({ closed }) => closed),
      );
      demand(log.closed, "A Direct Conversation stayed open after its parent was closed.");
    },
  }),
  must({
    id: "direct-conversation.closed-parent",
    title: "A closed conversation cannot be a parent.",
    requirements: ["1.0/8.10-f", "0.1/7.10-a"],
    fix: "Answer 409 conversation_closed.",
    async run(visit) {
      expectAnswer(await branch((await ended(visit)).parent), "Given a closed parent", 409, "conversation_closed");
    },
  }),
];
