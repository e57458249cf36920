import { randomId } from "../../../../protocol/ids.ts";
import { quote } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS, TOKEN_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Answer, describe, expectAnswer, expectSuccess, isSuccess } from "../../kit/answers.ts";
import { command, messageBody, read, type Talk, talkIn } from "../../kit/conversations.ts";
import { sharedGrant } from "../../kit/grants.ts";
import { fixture, type Visit } from "../../kit/visit.ts";
import { must } from "./must.ts";
import { customer, ownerAgain, stranger, visitor } from "./speakers.ts";
import { ASIDE, additions, asksForSignIn, closeLater, GREETING, main, open, say, start, tell } from "./talks.ts";

export function expectNotFound(answer: Answer, sent: string): Answer {
  return expectAnswer(answer, sent, 404, "conversation_not_found");
}

/** An ID of the Company's own form that it has not given out. */
export function unknownLike(id: string): string {
  return id.replace(/[a-z\d](?=.{0,7}$)/gi, (character) => (character === "1" ? "2" : "1"));
}

/** Not the shared one, since a Company that is at fault lets a stranger close it. */
const guarded = fixture("a conversation that its owner can read", async (visit) => {
  const talk = await open(visit);
  expectSuccess(await read(talk), "On its owner's read");
  return talk;
});

async function expectShutOut(talk: Talk, sent: string): Promise<void> {
  expectNotFound(await read(talk), sent);
  for await (const answer of additions(talk)) expectNotFound(answer, sent);
  expectNotFound(await command(talk, "close"), sent);
}

/** The status and members of a refused read, without the ID that they may repeat. */
async function refusalOf(talk: Talk & { id: string }): Promise<Map<string, string>> {
  const answer = await read(talk);
  if (isSuccess(answer)) skip("It needs a Company that refuses a stranger's read.");
  const parts = Object.entries({ ...answer.body, "the status": answer.status });
  return new Map(parts.map(([name, value]) => [name, JSON.stringify(value).replaceAll(talk.id, "")]));
}

/** One that began signed out where the Company allows that, and then had a signed-in message. */
const bound = fixture("a signed-in conversation", async (visit: Visit) => {
  const { client, userId } = (await sharedGrant(visit)).session;
  const [signedOut, signedIn] = [await visitor(visit, { client, userId }), await customer(visit)];
  const first = (await main(visit)).isSignedIn ? signedIn : signedOut;
  const { id } = talkIn(await start(first, messageBody(visit, GREETING)), first);
  const { answer } = await say({ id, session: signedIn }, GREETING);
  if (isSuccess(answer)) closeLater({ id, session: signedIn });
  return { id, signedOut, answer, beganSignedOut: first === signedOut };
});

export const OWNERSHIP: readonly Check[] = [
  must({
    id: "conversation.other-session",
    title: "Any Session of the owner can continue a conversation.",
    requirements: ["1.0/8.2-b", "0.1/7.2-a"],
    fix: "Tie a conversation to its client_id and User ID, not to the Session that started it.",
    async run(visit) {
      const owned = await guarded(visit);
      await tell(owned, ASIDE);
      const talk = { id: owned.id, session: await ownerAgain(owned) };
      expectSuccess(await read(talk), "In a new Session of the same User");
      expectSuccess((await say(talk, ASIDE)).answer, "In a new Session of the same User");
    },
  }),
  must({
    id: "conversation.other-agent-id",
    title: "An Agent ID is no part of who owns a conversation.",
    requirements: ["1.0/8.2-b"],
    versions: JWT_VERSIONS,
    fix: "Leave agent_id out when you compare a request with the conversation's owner.",
    async run(visit) {
      const owned = await guarded(visit);
      const jwt = { claims: { agent_id: randomId("agent") } };
      expectSuccess(await read({ id: owned.id, session: await ownerAgain(owned) }, {}, { jwt }), "With an Agent ID");
    },
  }),
  must({
    id: "conversation.unknown",
    title: "An unknown conversation is not found.",
    requirements: ["1.0/8.13-a", "0.1/7.13-a"],
    fix: 'Answer 404 with {"error": "conversation_not_found"} on each route of an unknown conversation.',
    async run(visit) {
      const { id, session } = await guarded(visit);
      await expectShutOut({ id: unknownLike(id), session }, "For an unknown conversation");
    },
  }),
  must({
    id: "conversation.anonymous",
    title: "A conversation's ID alone does not let anyone read it.",
    requirements: ["1.0/8.2-c", "0.1/7.2-a"],
    fix: "Verify the Session, and compare it with the owner, on every request to a conversation.",
    async run(visit) {
      const headers = { "poppy-session": undefined, authorization: undefined, dpop: undefined };
      const answer = await read(await guarded(visit), {}, { headers });
      expectAnswer(answer, "With no Session and no token", [400, 401, 403, 404]);
    },
  }),
  must({
    id: "conversation.not-found-alike",
    title: "Someone else's conversation cannot be told from an unknown one.",
    requirements: ["1.0/8.13-a", "0.1/7.13-a"],
    fix: "Send the same status and body for both, so that nobody can learn which conversations exist.",
    async run(visit) {
      const owned = await guarded(visit);
      const session = await stranger(owned);
      const refusal = (id: string): Promise<Map<string, string>> => refusalOf({ id, session });
      const [unknown, again] = [await refusal(unknownLike(owned.id)), await refusal(unknownLike(owned.id))];
      const foreign = await refusal(owned.id);
      for (const name of [...unknown.keys(), ...foreign.keys()]) {
        const [one, other] = [unknown.get(name), foreign.get(name)];
        // What differs between two like requests, such as a trace ID, tells nothing.
        const isAlike = one === other || one !== again.get(name);
        demand(isAlike, `For an unknown conversation ${quote(name)} is ${one}, and for another User's it is ${other}.`);
      }
    },
  }),
  must({
    id: "conversation.other-user",
    title: "Another User of the same Agent cannot read, add to or close a conversation.",
    requirements: ["1.0/8.2-c", "0.1/7.2-a", "0.1/7.13-a"],
    fix: "Compare the User ID with the owner's on every route, and answer 404 conversation_not_found.",
    async run(visit) {
      const owned = await guarded(visit);
      await expectShutOut({ id: owned.id, session: await stranger(owned) }, "As another User");
    },
  }),
  must({
    id: "conversation.other-client",
    title: "Another Agent with the same User ID cannot read, add to or close a conversation.",
    requirements: ["1.0/8.2-c", "0.1/7.2-a", "0.1/7.13-a"],
    fix: "Compare the client_id with the owner's on every route. A User ID means nothing without it.",
    async run(visit) {
      const client = await visit.identity.another(visit.version);
      const owned = await guarded(visit);
      const session = await stranger(owned, { client, userId: owned.session.userId });
      await expectShutOut({ id: owned.id, session }, "As another Agent with the same User ID");
    },
  }),
  must({
    id: "conversation.sign-in-midway",
    title: "A conversation that began signed out continues signed in.",
    requirements: ["1.0/8.2-b", "1.0/8.11-c", "0.1/7.11-b"],
    fix: "Accept the owner's token partway through a conversation, under the same conversation_id.",
    async run(visit) {
      const { id, answer, beganSignedOut } = await bound(visit);
      if (!beganSignedOut) skip("The Company has no signed-out conversations.");
      const named = expectSuccess(answer, "After a sign-in").body.conversation_id;
      demand(named === id, `After a sign-in, ${describe(answer)} with the conversation ${quote(named)}.`);
    },
  }),
  must({
    id: "conversation.signed-out",
    title: "Once a conversation has used the account, its User's signed-out requests are asked to sign in.",
    requirements: ["1.0/8.2-d", "1.0/8.11-g", "0.1/7.11-c"],
    fix: "Record the account, and answer a signed-out request with a 401 challenge (before 0.3, 403 sign_in_required).",
    async run(visit) {
      const { id, signedOut, answer: binding } = await bound(visit);
      if (!isSuccess(binding)) skip(`It needs a signed-in message, and ${describe(binding)}.`);
      const [talk, sent] = [{ id, session: signedOut }, "Signed out, after a signed-in message"];
      const hasTokens = TOKEN_VERSIONS.includes(visit.version);
      const reading = await read(talk);
      // 7.2 of 0.1 leaves it to the Company when a conversation has used the account.
      if (hasTokens && isSuccess(reading))
        skip("The Company does not count a signed-in greeting as using the account.");
      for (const answer of [reading, (await say(talk, ASIDE)).answer]) {
        if (hasTokens) expectAnswer(answer, sent, 403, "sign_in_required");
        else
          demand(
            answer.status === 401 && asksForSignIn(answer),
            `${sent}, ${describe(answer)}, where it should answer 401 with a challenge that has no error code.`,
          );
      }
    },
  }),
];
