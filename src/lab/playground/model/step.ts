import { type LanguageModel, type ModelMessage, streamText, type TextStreamPart, type ToolSet } from "ai";
import { withoutBlankText } from "../../../ai/messages.ts";
import { type Failure, failureOf } from "./problems.ts";

const MAX_OUTPUT_TOKENS = 8000;
/** Of text and of tools' inputs, for a server that ignores the limit on tokens. */
const MAX_OUTPUT_CHARACTERS = 32_000;

// The SDK would print its warnings, with what a visitor typed as the model's ID.
globalThis.AI_SDK_LOG_WARNINGS = false;

export interface StepRequest {
  model: LanguageModel;
  instructions: string;
  messages: ModelMessage[];
  /** With no `execute`. */
  tools: ToolSet;
  abortSignal: AbortSignal;
}

export interface Call {
  toolCallId: string;
  toolName: string;
  input: unknown;
}

/** What one call of the model gave. After a failure, that is only its text so far. */
export interface Step {
  messages: ModelMessage[];
  /** The SDK has answered the invalid ones itself, and they are not here. */
  calls: Call[];
  failure?: Failure;
}

/** Calls the model once. No tool runs here, so a stream that breaks has changed nothing. No SDK error gets out. */
export async function takeStep(request: StepRequest, onText: (piece: string) => void): Promise<Step> {
  const stop = new AbortController();
  const calls: Call[] = [];
  let [text, characters, hasCalled] = ["", 0, false];
  const failed = (failure: Failure): Step => ({
    messages: text.trim() ? [{ role: "assistant", content: text }] : [],
    calls: [],
    failure,
  });
  try {
    const result = streamText({
      ...request,
      abortSignal: AbortSignal.any([request.abortSignal, stop.signal]),
      maxOutputTokens: MAX_OUTPUT_TOKENS,
      // The visitor pays, and would rather hear of a 429 than wait.
      maxRetries: 0,
      telemetry: { isEnabled: false },
      // The error is in the stream too. Without a handler, the SDK would print it.
      onError: () => {},
    });
    let ending: Failure | undefined = "cut";
    for await (const part of result.stream) {
      if (part.type === "error") return failed(failureOf(part.error, characters > 0));
      characters += lengthOf(part);
      if (characters > MAX_OUTPUT_CHARACTERS) return failed("long");
      if (part.type === "text-delta") {
        text += part.text;
        onText(part.text);
      }
      hasCalled ||= part.type === "tool-call";
      if (part.type === "tool-call" && !part.invalid) calls.push(part);
      if (part.type === "finish-step") ending = endingOf(part);
    }
    if (!ending && !text.trim() && !hasCalled) ending = "empty";
    return ending ? failed(ending) : { messages: withoutBlankText(await result.responseMessages), calls };
  } catch (error) {
    return failed(failureOf(error, characters > 0));
  } finally {
    stop.abort();
  }
}

function lengthOf(part: TextStreamPart<ToolSet>): number {
  if (part.type === "text-delta") return part.text.length;
  return part.type === "tool-call" ? JSON.stringify([part.toolName, part.input]).length : 0;
}

function endingOf(part: Extract<TextStreamPart<ToolSet>, { type: "finish-step" }>): Failure | undefined {
  if (part.finishReason === "length") return "long";
  if (part.finishReason === "content-filter") return "filtered";
  // A server may have its own word for the end. Without any, the stream just stopped.
  if (part.finishReason === "other") return part.rawFinishReason ? undefined : "cut";
  return part.finishReason === "stop" || part.finishReason === "tool-calls" ? undefined : "cut";
}
