import { Refusal, TryAgain } from "papaver/company";
import { decodeText, isJsonType } from "../../net/bodies.ts";
import { isObject, type Json, type JsonRules, parseJsonExactly } from "../../protocol/json.ts";
import { essenceOf, printable } from "../../protocol/text.ts";
import { MAX_ANSWER_BYTES, type Reply } from "./wire.ts";

const RULES: JsonRules = { maxDepth: 64 };
const MAX_MESSAGE_LENGTH = 500;
/** The codes are ours, so that no upstream's can pose as one of the protocol's. */
const REFUSALS = [
  [400, "bad_request", "The request was not accepted."],
  [402, "payment_required", "A payment is needed first."],
  [403, "forbidden", "This is not allowed."],
  [404, "not_found", "It was not found."],
  [409, "conflict", "It conflicts with the present state."],
  [410, "gone", "It no longer exists."],
] as const;

/** Something that the operator should hear of. Its message is all there is to say, so it needs no stack. */
export class UpstreamFault extends Error {
  override readonly name: string = "UpstreamFault";
}

/** A fault that may pass, and that has changed nothing. */
export class UpstreamOutage extends TryAgain {
  override readonly name: string = "UpstreamFault";
}

export function isSuccess({ status }: Reply): boolean {
  return status >= 200 && status < 300;
}

/** 499 is a proxy's word for a request that was given up while it ran. */
export function isRefusal({ status }: Reply): boolean {
  return status >= 400 && status < 499;
}

/** JSON, or other text as a string. Throws a `SyntaxError` whose message completes "The answer …". */
export function contentOf({ bytes, contentType }: Reply): Json | undefined {
  if (!bytes) throw new SyntaxError(`broke off, or is larger than ${MAX_ANSWER_BYTES} bytes`);
  if (bytes.length === 0) return undefined;
  const type = essenceOf(contentType);
  const text = decode(bytes, /charset="?([\w-]+)/i.exec(contentType)?.[1]);
  if (isJsonType(type)) return parseJsonExactly(text, RULES);
  if (!/^$|^text\/|[/+](xml|yaml|x-ndjson)$/.test(type)) throw new SyntaxError(`is ${printable(type, 60)}, not text`);
  try {
    // Small servers often leave their JSON unlabelled.
    return /^\s*[[{]/.test(text) ? parseJsonExactly(text, RULES) : text;
  } catch {
    return text;
  }
}

function decode(bytes: Uint8Array, charset: string | undefined): string {
  try {
    return charset ? new TextDecoder(charset).decode(bytes) : decodeText(bytes);
  } catch {
    return decodeText(bytes);
  }
}

/** What the Agent is told of a 4xx. `secrets` are what the request carried, which an error may quote. */
export function refusalOf(reply: Reply, secrets: readonly string[]): Refusal {
  if (reply.status === 401 || reply.status === 407) {
    return new Refusal("upstream_refused", "The Company's API did not accept its gateway.", { status: 403 });
  }
  const known = REFUSALS.find(([status]) => status === reply.status);
  const [status, code, usual] = known ?? ([422, "rejected", "The request was not accepted."] as const);
  const said = explanationIn(reply);
  const isSafe = said && !secrets.some((secret) => said.includes(secret));
  return new Refusal(code, isSafe ? printable(said, MAX_MESSAGE_LENGTH) : usual, { status });
}

/** Only from the usual members of a JSON error: a page of HTML or text may be a stack trace. */
function explanationIn(reply: Reply): string | undefined {
  try {
    const content = contentOf(reply);
    const places = isObject(content) ? [content, content.error, content.errors, content.detail].flat() : [];
    return places
      .filter(isObject)
      .flatMap((place) => [place.detail, place.message, place.msg, place.error_description, place.title, place.error])
      .find((text) => typeof text === "string");
  } catch {
    return undefined;
  }
}
