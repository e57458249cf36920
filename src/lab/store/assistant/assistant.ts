import type { Message, Turn } from "papaver/company";
import type { Read } from "../../planner.ts";
import type { SiteOptions } from "../../site.ts";
import type { Answer, Customer, StoreDefinition } from "../definition.ts";
import { rehearse, type Script, serve } from "./serving.ts";
import { speak } from "./speak.ts";

const STAFF = /\b(human|staff|manager|representative|hand ?off|(a|real) person|(to|with) (someone|somebody))\b/i;
const USER = /\b(ask|ask for|invite|(speak|talk) (to|with)) (the|my) (user|customer)\b|\bdirect conversation\b/i;
const QUOTED = /"[^"]*"|“[^”“]*”/g;

/** The Company Agent. It is a script, so it needs no key, and all that it remembers is in the conversation. */
export async function answer<State, Who extends Customer>(
  turn: Turn,
  store: StoreDefinition<State, Who>,
  { origin, clock }: SiteOptions,
): Promise<void> {
  const { message } = turn;
  const { name, planner, assistant } = store;
  const help = `I am the scripted assistant of ${name}. ${assistant.description} I can also fetch a person. Try "${planner.samples[0]}"`;
  if (!message) return speak(turn, { text: `Hello, and thank you for joining in person. ${help}` });

  // Quoted words, such as those for a card, ask for nobody.
  const words = (message.text ?? "").replace(QUOTED, "");
  if (STAFF.test(words)) {
    await speak(turn, { text: "I will look for someone. Our staff are simulated, so it takes only a moment." });
    return void (await turn.handOff());
  }
  if (USER.test(words)) {
    if (turn.parentHistory) return speak(turn, { text: "You are speaking with me in person already." });
    await speak(turn, { text: "Gladly. I have asked for the customer." });
    return turn.askForUser("We would like to hear from you in person about your order.");
  }

  const now = clock();
  const scriptFor =
    (request: Message): Script =>
    async (read: Read): Promise<Answer | undefined> => {
      const { text = "" } = request;
      const own = await assistant.answer?.(request, read, { origin, now });
      return own ?? (planner.rate(text) > 0 ? planner.plan(text, read, now) : undefined);
    };
  const scopes = await rehearse(scriptFor(message), store, now);
  const request = turn.caller.account === undefined ? undefined : findPostponed(turn.history);
  if (scopes) {
    // Else a later "thanks" would bring back a request that this one has replaced.
    if (request && scopes.length > 0) await speak(turn, { text: "Thank you.", data: { dropped: request.id } });
    return serve(turn, scriptFor(message), scopes, message.id);
  }

  // After a sign-in, any message that asks for nothing else picks up the request that waited for it.
  if (request) {
    await speak(turn, { text: "Thank you. Back to what you asked.", data: { resumed: request.id } });
    return serve(turn, scriptFor(request), (await rehearse(scriptFor(request), store, now)) ?? [], request.id);
  }
  // A message that brings only context needs no answer.
  if (message.text || message.data) await speak(turn, { text: help });
}

/** The latest request for the account, if it was put off and has not been replaced or picked up since. */
function findPostponed(history: Message[]): Message | undefined {
  const note = history.findLast(
    ({ role, data }) => role === "company" && (data?.postponed || data?.resumed || data?.dropped),
  );
  return history.find(({ role, id }) => role === "user" && id === note?.data?.postponed);
}
