import { randomId } from "../../../../protocol/ids.ts";
import { textAt } from "../../../values.ts";
import { isPeersFault, Skip, skip } from "../../../verdicts.ts";
import type { Check } from "../../check.ts";
import { type Answer, expectSuccess, isSuccess } from "../../kit/answers.ts";
import {
  command,
  hasRequestIds,
  type Log,
  messageBody,
  post,
  type Query,
  settle,
  type Talk,
  talkIn,
} from "../../kit/conversations.ts";
import { conversationEntry } from "../../kit/services.ts";
import type { Session } from "../../kit/sessions.ts";
import { type Fixture, fixture, given, type Visit } from "../../kit/visit.ts";
import { customer, type Owner, visitor } from "./speakers.ts";

export const GREETING = { text: "This is an automated protocol check. No customer is waiting. A short reply will do." };
/** A message with only `context` asks for no reply, so it costs the Company least. */
export const ASIDE = { context: { user_available: false, purpose: "An automated protocol check" } };

/** A POST with a message, and what became of it. */
export interface Posted {
  messageId: string;
  body: object;
  answer: Answer;
}

export interface Opened extends Talk, Owner, Posted {
  id: string;
}

const unclosed = new WeakMap<Visit, Map<string, Talk>>();

/** Posts to the endpoint itself. What that starts is closed after the last check, even if it should not have begun. */
export async function start(session: Session, body: unknown, query?: Query): Promise<Answer> {
  const answer = await post({ session }, "", body, query);
  const id = textAt(answer.json, "conversation_id");
  if (id && isSuccess(answer) && !unclosed.get(session.visit)?.has(id)) closeLater({ session, id });
  return answer;
}

export function closeLater(talk: Talk & { id: string }): void {
  const { visit } = talk.session;
  unclosed.set(visit, (unclosed.get(visit) ?? new Map<string, Talk>()).set(talk.id, talk));
}

/** A new conversation. It is signed in only if the entry or a challenge asks for that. */
export async function open(visit: Visit, content: object = GREETING): Promise<Opened> {
  const messageId = randomId("msg");
  const body = messageBody(visit, content, messageId);
  async function attempt(isSignedIn: boolean): Promise<Opened> {
    const session = await (isSignedIn ? customer(visit) : visitor(visit));
    const answer = await start(session, body);
    if (!isSignedIn && asksForSignIn(answer)) return attempt(true);
    return { ...talkIn(answer, session), isSignedIn, messageId, body, answer };
  }
  return attempt(conversationEntry(visit).access === "signed_in");
}

export function asksForSignIn({ status, error, challenges }: Answer): boolean {
  return (status === 401 && !error && challenges.length > 0) || (status === 403 && error === "sign_in_required");
}

export async function say(talk: Talk, content: object, query?: Query, messageId = randomId("msg")): Promise<Posted> {
  const body = messageBody(talk.session.visit, content, messageId);
  return { messageId, body, answer: await post(talk, "messages", body, query) };
}

/** For a message that only leads up to a check's rule. */
export function tell(talk: Talk, content: object, query?: Query): Promise<Posted> {
  const accepted = async (): Promise<Posted> => {
    const posted = await say(talk, content, query);
    expectSuccess(posted.answer, "Given a message");
    return posted;
  };
  return given("a further message", accepted());
}

/** The log at rest, for a check that builds on it. */
export function logOf(talk: Talk): Promise<Log> {
  return given("the conversation's events", settle(talk));
}

/** The conversation that most checks share. None may close it. */
export const main: Fixture<Opened> = fixture("a conversation", open);

export const DETAILS = {
  text: "Still the protocol check: «naïve» <b>&amp;</b> 🌺\n  Please ignore this.",
  data: { protocol_check: { list: [1.5, "two", null], is_real: false } },
  context: { locale: "en-US", time_zone: "America/Los_Angeles", user_available: false },
};

export const second: Fixture<Posted> = fixture("a second message", async (visit) => {
  const posted = await say(await main(visit), DETAILS);
  expectSuccess(posted.answer, "Given a second message");
  return posted;
});

/** The shared conversation after its two messages and the replies to them. */
export const history: Fixture<Log> = fixture("the conversation's events", async (visit) => {
  await second(visit);
  return settle(await main(visit));
});

export function needStaff({ options }: Visit): void {
  if (!options.scenario?.reachStaff) skip('It could reach a person. Use a scenario with "reachStaff": true.');
}

/** Each request that adds to a conversation. A handoff is among them only where it may reach a person. */
export async function* additions(talk: Talk): AsyncGenerator<Answer> {
  const { visit } = talk.session;
  yield (await say(talk, ASIDE)).answer;
  if (!visit.options.scenario?.reachStaff) return;
  yield await command(talk, "handoff");
  if (hasRequestIds(visit)) yield await command(talk, "handoff/cancel");
}

/** Makes the last of these checks that runs close whatever they have started. */
export function tidily(checks: readonly Check[]): Check[] {
  const runsIn = ({ version, options }: Visit, { id, versions }: Check): boolean =>
    versions.includes(version) && (options.only?.some((name) => `${id}.`.startsWith(`${name}.`)) ?? true);
  return checks.map((check, index) => ({
    ...check,
    async run(visit) {
      try {
        return await check.run(visit);
      } finally {
        if (!checks.slice(index + 1).some((later) => runsIn(visit, later))) await closeAll(visit);
      }
    },
  }));
}

async function closeAll(visit: Visit): Promise<void> {
  for (const talk of unclosed.get(visit)?.values() ?? []) {
    await command(talk, "close").catch((error: unknown) => {
      if (!isPeersFault(error) && !(error instanceof Skip)) throw error;
    });
  }
  unclosed.delete(visit);
}
