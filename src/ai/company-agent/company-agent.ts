import type { ToolResultPart } from "ai";
import type { Turn } from "papaver/company";
import { misconfigured } from "../../protocol/errors.ts";
import { withDefaults } from "../../protocol/numbers.ts";
import { excerpt } from "../excerpts.ts";
import { type Ability, abilitiesOf } from "./abilities.ts";
import type { CompanyAgentLimits, CompanyAgentOptions } from "./api.ts";
import { openingMessages, systemPrompt } from "./prompt.ts";
import { mostTokens, reserve } from "./spending.ts";
import { type Step, type StepRequest, takeStep } from "./step.ts";

const DEFAULTS: CompanyAgentLimits = {
  signedOutTokensPerDay: 1_000_000,
  steps: 8,
  outputTokens: 2000,
  historyCharacters: 40_000,
  dataCharacters: 10_000,
};
const OVER_CAP = "I have reached today's limit for customers who are not signed in. Please sign in to go on.";
const SIGN_IN = "For that I need you to sign in and allow access. Write again once you have.";
const REFUSED = "I cannot help with that. For anything else, please start a new conversation.";
const UNFINISHED = "I could not finish answering that. Please ask again, one thing at a time.";
const PARTLY_DONE = "I could not finish answering that. Some of it may have been done, so check before you ask again.";
const GO_ON = JSON.stringify({ note: "You have not answered yet. Tell the caller what came of your tools." });

/** A Company Agent from any AI SDK model, for `conversations.agent`. A model's failure goes to the Company's `onError`. */
export function companyAgent(options: CompanyAgentOptions): (turn: Turn) => Promise<void> {
  const { model, instructions } = options;
  if (!model || !instructions) throw misconfigured("companyAgent needs a model and instructions.");
  const limits = withDefaults("limits", DEFAULTS, options.limits);
  if (!Number.isInteger(limits.outputTokens)) throw misconfigured("limits.outputTokens must be a whole number.");
  return async (turn) => {
    const own = typeof instructions === "string" ? instructions : await instructions(turn);
    await answer(turn, limits, {
      model,
      instructions: systemPrompt(own, turn),
      messages: openingMessages(turn, limits),
      abilities: abilitiesOf(turn),
      maxOutputTokens: limits.outputTokens,
      // A retry would be a call that nothing was reserved for.
      maxRetries: turn.caller.account === undefined ? 0 : 2,
    });
  };
}

async function answer(turn: Turn, limits: CompanyAgentLimits, request: StepRequest): Promise<void> {
  // A User in a Direct Conversation sees only messages, so a request for scopes is not left to the model alone.
  let owesRequest = false;
  let hasActed = false;
  for (let count = 0; count < limits.steps; count++) {
    turn.signal.throwIfAborted();
    const step = await takeStepUnderCap(turn, request, limits.signedOutTokensPerDay);
    if (!step) return turnAway(turn);
    if (step.failure) throw step.failure;
    owesRequest &&= !step.hasSpoken;
    // The last call of an answer that ran out of tokens or was filtered may be only a part of what was meant.
    if (step.finishReason === "length") {
      if (step.hasSpoken || step.calls.length > 0) break;
      throw allReasoning(limits);
    }
    // A provider goes on refusing while the words are in the history, so to ask again here would not help.
    if (step.finishReason === "content-filter") return turn.say(REFUSED);
    if (step.calls.length === 0) {
      if (owesRequest) break;
      if (step.hasSpoken || turn.alreadySaid.length > 0) return;
      // Anthropic's models may give an empty reply to a tool's result, and give it again unless something is added.
      if (request.messages.at(-1)?.role !== "tool") break;
      request.messages = [...request.messages, { role: "user", content: GO_ON }];
      continue;
    }

    const { results, endsTurn, asksForSignIn } = await useTools(step, request.abilities, limits.dataCharacters);
    hasActed ||= results.length > 0;
    owesRequest ||= asksForSignIn;
    if (endsTurn) return owesRequest ? turn.say(SIGN_IN) : undefined;
    request.messages = [...request.messages, ...step.messages];
    if (results.length > 0) request.messages.push({ role: "tool", content: results });
  }
  if (owesRequest) return turn.say(SIGN_IN);
  await turn.say(hasActed ? PARTLY_DONE : UNFINISHED);
}

/** To ask again would not help, so this is the operator's to hear of. */
function allReasoning({ outputTokens }: CompanyAgentLimits): Error {
  return misconfigured(
    `The Company Agent's model used its ${outputTokens} tokens before it said anything. ` +
      "Raise limits.outputTokens, or have the model reason less.",
  );
}

async function takeStepUnderCap(turn: Turn, request: StepRequest, cap: number): Promise<Step | undefined> {
  if (turn.caller.account !== undefined) return takeStep(turn, request);
  const { instructions, messages, abilities, maxOutputTokens } = request;
  const reservation = await reserve(turn, mostTokens([instructions, messages, [...abilities]], maxOutputTokens), cap);
  if (!reservation) return undefined;
  const step = await takeStep(turn, request);
  if (step.tokens !== undefined) await reservation.settle(step.tokens);
  return step;
}

async function turnAway(turn: Turn): Promise<void> {
  await turn.say(OVER_CAP);
  await turn.askForScopes([]);
}

/** One after another, so that the caller gets their messages in the order that the model meant. */
async function useTools(
  { calls }: Step,
  abilities: ReadonlyMap<string, Ability>,
  limit: number,
): Promise<{ results: ToolResultPart[]; endsTurn: boolean; asksForSignIn: boolean }> {
  const results: ToolResultPart[] = [];
  let endsTurn = false;
  let asksForSignIn = false;
  for (const { toolCallId, toolName, input, invalid } of calls) {
    const used = invalid ? undefined : await abilities.get(toolName)?.use(input);
    if (!used) continue;
    endsTurn ||= used.endsTurn;
    asksForSignIn ||= !!used.asksForSignIn;
    const output = { type: "json", value: excerpt(used.output, limit) } as const;
    results.push({ type: "tool-result", toolCallId, toolName, output });
  }
  return { results, endsTurn, asksForSignIn };
}
