import { APICallError } from "ai";
import { isObject } from "../../../protocol/json.ts";
import type { ModelSettings } from "./settings.ts";

/** Why a call of the model gave no whole answer. A provider's error may repeat the key, so only its status is kept. */
export type Failure = keyof typeof PROBLEMS | { status: number };

const NAMES = { openai: "OpenAI", anthropic: "Anthropic", compatible: "Your model's server" };

/** OpenAI has a code for it, and Anthropic and most compatible servers only words. */
const TOO_MUCH = /context_length_exceeded|prompt is too long|(maximum|exceeds the( available)?) context/i;
/** Both providers say so with the status of a rate limit or of a bad request, though no wait will help. */
const UNPAID =
  /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_(exceeded|reached)|reached your [\w ]*usage limits/;

const PROBLEMS = {
  cut: "The model's reply was cut off. Whatever it was about to do next was not done. Send a message to go on.",
  long: "The model's reply grew too long, so it was stopped. Whatever it was about to do next was not done.",
  slow: "The model took too long, so it was stopped. Send a message to go on.",
  left: "The reply was stopped. Send a message to go on.",
  filtered: "The provider held back the model's reply. Try other words, or a new chat if it does so again.",
  full: "The chat and its tools are more than this model can take in. Start a new chat, or choose a larger model.",
  empty: "The model gave no reply. Try again, or choose another model.",
  busy: "The model has used all its steps for one message. Send another to let it go on.",
  fault: "The lab failed while it ran a tool, which may or may not have taken effect. Check before you try again.",
  unreachable: "The lab could not reach the model's provider. Check the connection, and the address if you gave one.",
  notLocal: "A public lab reaches only OpenAI and Anthropic. To use another server, run the lab on your own machine.",
} as const;

export function failureOf(error: unknown, hasBegun: boolean): Failure {
  // An error inside a stream has a status too, if the SDK knows its type.
  const { statusCode, responseBody, code, message } = Object(error);
  if (hasBegun) return "cut";
  const said = `${code} ${message} ${responseBody}`;
  if (statusCode === 413 || TOO_MUCH.test(said)) return "full";
  if (typeof statusCode !== "number") return APICallError.isInstance(error) ? "unreachable" : "cut";
  if (statusCode < 300) return "cut";
  if (UNPAID.test(said)) return { status: 402 };
  return { status: isUnknownModel(responseBody) ? 404 : statusCode };
}

/** OpenAI says so with a 400, a 403 or a 404. */
function isUnknownModel(body: unknown): boolean {
  try {
    const { error } = JSON.parse(String(body));
    return isObject(error) && error.code === "model_not_found";
  } catch {
    return false;
  }
}

export function describeFailure(failure: Failure, { provider }: ModelSettings): string {
  if (typeof failure === "string") return PROBLEMS[failure];
  return `${NAMES[provider]} ${meaningOf(failure.status, provider === "compatible")}`;
}

function meaningOf(status: number, hasOwnAddress: boolean): string {
  if (status < 400) return "answered with a redirect, which the lab does not follow with your key.";
  if (status === 401) return "did not accept your key. Check it in the model settings.";
  if (status === 402) return "says that your account needs credit, or has reached its spending limit.";
  if (status === 403) return "does not let your key use this model. Check its permissions and your region.";
  if (status === 404) return `does not know this model. Check its ID${hasOwnAddress ? " and the address" : ""}.`;
  if (status === 429) return "says that your key is over its rate limit or quota. Wait a moment, or check your plan.";
  if (status >= 500) return `is overloaded or down (HTTP ${status}). Try again in a moment.`;
  return `refused the request (HTTP ${status}). Check that your account has credit and that this model can use tools.`;
}
