import type { ModelMessage } from "ai";
import { outcomeMessages } from "papaver/ai";
import type { ModelInput } from "./api.ts";
import { type ModelSettings, withoutKey } from "./settings.ts";

const SIGN_INS = {
  done: "has signed in. Go on with what they asked.",
  declined: "chose not to sign in. Do not ask again unless they bring it up.",
  failed: "could not sign in. Tell them so.",
};

export function instructionsAt(now: number): string {
  const today = new Date(now).toLocaleDateString("en-GB", { dateStyle: "full", timeZone: "UTC" });
  return `You are the user's personal agent in the Papaver playground. Today is ${today} (UTC).
Use your tools to do what the user asks. You cannot reach any other company: the user connects one in the app.
Look things up before you ask the user for them. To propose a change, call its tool: the app then shows the terms.
Amounts of money are in minor units, such as cents. Write briefly, in plain text with no Markdown.`;
}

/** The app speaks in the User's voice, so no Company's text goes here except as a tool's result. */
export async function messagesFor(input: ModelInput, settings: ModelSettings): Promise<ModelMessage[]> {
  switch (input.type) {
    case "say":
      return [{ role: "user", content: withoutKey(input.text, settings) }];
    case "outcome":
      return outcomeMessages(input.pending, input.result);
    case "sign_in":
      return notice(input.domain, SIGN_INS[input.outcome]);
    case "confirmation":
      return notice(input.domain, "is back from the company's page. Find out whether the change was made.");
    case "message":
      return notice(
        input.message.company.domain,
        input.isApproved ? "let your message be sent." : "did not let your message be sent. Do not try again.",
      );
  }
}

function notice(domain: string, news: string): ModelMessage[] {
  return [{ role: "user", content: `[From the app: at ${domain}, the user ${news}]` }];
}
