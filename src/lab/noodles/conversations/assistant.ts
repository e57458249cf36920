import type { Message, Turn } from "papaver/company";
import type { SiteOptions } from "../../site.ts";
import { upcomingSlots } from "../slots.ts";
import { serveAccount } from "./account.ts";
import { aboutMenu, aboutSlots, HELP, speak } from "./replies.ts";
import { needsAccount, readTopic } from "./topics.ts";

/** The Company Agent. It is a script, so it needs no key, and all that it remembers is in the conversation. */
export async function answer(turn: Turn, { origin, clock }: SiteOptions): Promise<void> {
  const { message } = turn;
  if (!message) return speak(turn, { text: `Hello, and thank you for joining in person. ${HELP.text}` });
  const topic = readTopic(message, clock());

  switch (topic.kind) {
    case "menu":
      return speak(turn, aboutMenu(origin));
    case "slots":
      return speak(turn, aboutSlots(upcomingSlots(clock())));
    case "show_order":
    case "change":
    case "exact_change":
      return serveAccount(turn, topic, message.id);
    case "staff":
      await speak(turn, { text: "I will look for someone. Our staff are simulated, so it takes only a moment." });
      return void (await turn.handOff());
    case "user":
      if (turn.parentHistory) return speak(turn, { text: "You are speaking with me in person already." });
      await speak(turn, { text: "Gladly. I have asked for the customer." });
      return turn.askForUser("We would like to hear from you in person about your order.");
    case "reply":
      return speak(turn, { text: topic.text });
    case "unknown":
      return carryOn(turn, message, clock());
  }
}

/** After a sign-in, any message that asks for nothing else picks up the request that waited for it. */
async function carryOn(turn: Turn, message: Message, now: number): Promise<void> {
  const request = turn.caller.account === undefined ? undefined : findPostponed(turn.history, now);
  if (request) {
    await speak(turn, { text: "Thank you. Back to what you asked.", data: { resumed: request.id } });
    return serveAccount(turn, readTopic(request, now), request.id);
  }
  // A message that brings only context needs no answer.
  if (message.text || message.data) await speak(turn, HELP);
}

/** The latest request for the account, if it was put off and has not been picked up since. */
function findPostponed(history: Message[], now: number): Message | undefined {
  const request = history.findLast((each) => each.role === "user" && needsAccount(readTopic(each, now)));
  const note = history.findLast(({ role, data }) => role === "company" && (data?.postponed || data?.resumed));
  return request && note?.data?.postponed === request.id ? request : undefined;
}
