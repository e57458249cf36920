import type { Turn, TurnTool } from "papaver/company";
import { uniqueName } from "../../openapi/names.ts";
import { isObject, type JsonObject } from "../../protocol/json.ts";

/** A tool of the Company Agent's model. */
export interface Ability extends TurnTool {
  /** With `endsTurn` the next word is the caller's or a person's, so the model is not asked again. */
  use(input: unknown): Promise<{ output: object; endsTurn: boolean; asksForSignIn?: boolean }>;
}

/** By the name that the model sees. An action keeps its own name wherever providers take it. */
export function abilitiesOf(turn: Turn): Map<string, Ability> {
  const actions = turn.tools.map((tool) => actionAbility(turn, tool));
  const all = [...actions, handOff(turn), ...(turn.parentHistory ? [] : [askForUser(turn)])];
  const taken = new Set<string>();
  return new Map(all.map((each) => [uniqueName(each.name.replace(/^(?![a-z])/i, "do_"), taken), each]));
}

function actionAbility(turn: Turn, tool: TurnTool): Ability {
  return {
    ...tool,
    async use(input) {
      const output = await turn.call(tool.name, input as JsonObject);
      // Words after the terms could only blur them, or claim that the action is done.
      return { output, endsTurn: output.status === "needs_approval", asksForSignIn: output.status === "needs_sign_in" };
    },
  };
}

function handOff(turn: Turn): Ability {
  return {
    name: "hand_off",
    description: "Pass the conversation to a person at the company, if the caller asks for one or you cannot help.",
    inputSchema: { type: "object", properties: {} },
    async use() {
      // If nobody is free, the caller has been told.
      if (await turn.handOff()) await turn.say("I have asked a person to join us.");
      return { output: { status: "done" }, endsTurn: true };
    },
  };
}

function askForUser(turn: Turn): Ability {
  return {
    name: "ask_for_user",
    description: "Invite the customer to talk with you in person, for what their agent cannot answer for them.",
    inputSchema: { type: "object", properties: { reason: { type: "string" } }, required: ["reason"] },
    async use(input) {
      const reason = isObject(input) && typeof input.reason === "string" ? input.reason.trim() : "";
      if (!reason) return { output: { status: "refused", message: "Give a reason." }, endsTurn: false };
      await turn.askForUser(reason);
      return { output: { status: "invited" }, endsTurn: false };
    },
  };
}
