import { isJsonType, mediaType, readBytes } from "../../net/bodies.ts";
import { messageOf } from "../../protocol/errors.ts";
import { type Json, parseJson } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";
import { SECOND, within } from "../../protocol/time.ts";
import type { Step } from "../../protocol/trace.ts";
import { invalidRequest, ProtocolError } from "./errors.ts";
import type { Exchange } from "./exchange.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Size is the first check of all, so the bytes are read early and parsed only once the caller is known. */
export async function readBody({ request, company }: Exchange, step: Step): Promise<Uint8Array> {
  const { bodyBytes, bodySeconds } = company.settings.limits;
  if (request.bodyUsed) throw new Error("The request's body was read before it reached company.fetch().");
  const reading = readBytes(request, bodyBytes).catch(() => {
    throw invalidRequest(step, "The body ended early.");
  });
  const [bytes] = (await within(bodySeconds * SECOND, Promise.all([reading]))) ?? refuseAsLate(step, bodySeconds);
  if (!bytes) throw invalidRequest(step, `The body is larger than ${bodyBytes} bytes (limit bodyBytes).`, 413);
  return bytes;
}

/** RFC 9110 §15.5.9. The header makes whichever server we run in close the connection. */
function refuseAsLate(step: Step, seconds: number): never {
  const description = `The body did not arrive within ${seconds} s (limit bodySeconds).`;
  throw new ProtocolError(step, 408, "invalid_request", description, { headers: { connection: "close" } });
}

function decode(bytes: Uint8Array, step: Step): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw invalidRequest(step, "The body is not UTF-8.");
  }
}

export function parseJsonBody({ request, company }: Exchange, bytes: Uint8Array, step: Step): Json {
  if (!isJsonType(mediaType(request.headers)))
    throw invalidRequest(step, "Content-Type must be application/json.", 415);
  const text = decode(bytes, step);
  try {
    const { jsonDepth, jsonValues } = company.settings.limits;
    return parseJson(text, { maxDepth: jsonDepth, maxValues: jsonValues, strict: true });
  } catch (error) {
    throw invalidRequest(step, `The body ${messageOf(error)}.`);
  }
}

/** The parameters of an OAuth request. RFC 6749 §3.1: none may be repeated, and an empty one counts as absent. */
export class Parameters {
  readonly #values: URLSearchParams;
  readonly #step: Step;

  constructor(encoded: string, step: Step) {
    this.#values = new URLSearchParams(encoded);
    this.#step = step;
  }

  all(name: string): string[] {
    return this.#values.getAll(name).filter(Boolean);
  }

  optional(name: string): string | undefined {
    const [value, ...more] = this.all(name);
    if (more.length > 0) throw invalidRequest(this.#step, `${printable(name)} was sent more than once.`);
    return value;
  }

  required(name: string): string {
    const value = this.optional(name);
    if (value === undefined) throw invalidRequest(this.#step, `${name} is missing.`);
    return value;
  }
}

export async function readForm(exchange: Exchange, step: Step): Promise<Parameters> {
  const bytes = await readBody(exchange, step);
  if (mediaType(exchange.request.headers) !== "application/x-www-form-urlencoded") {
    throw invalidRequest(step, "Content-Type must be application/x-www-form-urlencoded.");
  }
  return new Parameters(decode(bytes, step), step);
}
