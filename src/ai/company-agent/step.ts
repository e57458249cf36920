import {
  APICallError,
  type FinishReason,
  jsonSchema,
  type LanguageModel,
  type ModelMessage,
  StreamProviderError,
  streamText,
  type TextStreamPart,
  type ToolSet,
} from "ai";
import type { Turn } from "papaver/company";
import { withoutBlankText } from "../messages.ts";
import { portable } from "../schemas.ts";
import type { Ability } from "./abilities.ts";

/** Any other reason, such as "interrupted" or one that a later SDK adds, means that the stream was cut. */
const ENDINGS: FinishReason[] = ["stop", "tool-calls", "length", "content-filter"];

export interface StepRequest {
  model: LanguageModel;
  instructions: string;
  messages: ModelMessage[];
  abilities: ReadonlyMap<string, Ability>;
  maxOutputTokens: number;
  maxRetries: number;
}

/** What one call of the model gave. */
export interface Step {
  /** Whether the model gave any output, its reasoning included. */
  hasBegun: boolean;
  hasSpoken: boolean;
  /** The SDK has answered the invalid ones itself. */
  calls: { toolCallId: string; toolName: string; input: unknown; invalid?: boolean | undefined }[];
  /** To add to the prompt. */
  messages: ModelMessage[];
  /** Missing if the provider did not say. */
  tokens: number | undefined;
  finishReason: FinishReason | undefined;
  failure: Error | undefined;
}

/** Calls the model once and streams its text. No tool runs here, so a stream that breaks has changed nothing. */
export async function takeStep(turn: Turn, { abilities, ...request }: StepRequest): Promise<Step> {
  const step: Step = {
    ...{ hasBegun: false, hasSpoken: false, calls: [], messages: [] },
    ...{ tokens: undefined, finishReason: undefined, failure: undefined },
  };
  // The error is in the stream too. Without a handler, the SDK would print it with the prompt.
  const result = streamText({ ...request, tools: declare(abilities), abortSignal: turn.signal, onError: () => {} });
  await turn.stream(readText(result.stream, step));
  turn.signal.throwIfAborted();
  if (!step.finishReason) step.failure ??= failure("Its stream ended early.");
  if (!step.failure) step.messages = withoutBlankText(await result.responseMessages);
  return step;
}

function declare(abilities: StepRequest["abilities"]): ToolSet {
  return Object.fromEntries(
    [...abilities].map(([name, { description, inputSchema }]) => [
      name,
      { description, inputSchema: jsonSchema(portable(inputSchema)) },
    ]),
  );
}

/** It ends and never throws, so that pieces which were sent are followed by their whole message (8.6). */
async function* readText(parts: AsyncIterable<TextStreamPart<ToolSet>>, step: Step): AsyncGenerator<string> {
  try {
    for await (const part of parts) {
      note(part, step);
      if (part.type === "text-delta") yield part.text;
    }
  } catch (error) {
    step.failure ??= failure("Its stream broke.", error);
  }
}

function note(part: TextStreamPart<ToolSet>, step: Step): void {
  step.hasBegun ||= part.type === "tool-call" || /-(start|delta)$/.test(part.type);
  if (part.type === "text-delta") step.hasSpoken ||= part.text.trim() !== "";
  if (part.type === "tool-call") step.calls.push(part);
  if (part.type === "error") {
    step.failure ??= failure("It gave an error.", part.error);
    // A request that the provider refused is not billed, and an outage should not use up the day's tokens.
    if (!step.hasBegun && isTurnedDown(part.error)) step.tokens = 0;
  }
  if (part.type !== "finish-step" || step.failure) return;
  const { inputTokens, outputTokens } = part.usage;
  // No prompt is free, so a provider that says 0 does not count.
  if (inputTokens && outputTokens !== undefined) step.tokens = inputTokens + outputTokens;
  // The SDK says "other", with no reason of the provider's, for a stream that just stopped.
  const hasEnded = part.finishReason === "other" ? part.rawFinishReason : ENDINGS.includes(part.finishReason);
  if (hasEnded) step.finishReason = part.finishReason;
}

/** A provider that is overloaded may say so inside a stream that it has begun with HTTP 200. */
function isTurnedDown(error: unknown): boolean {
  return (APICallError.isInstance(error) || StreamProviderError.isInstance(error)) && (error.statusCode ?? 0) >= 400;
}

function failure(how: string, cause?: unknown): Error {
  return new Error(`The Company Agent's model failed. ${how}`, { cause });
}
