import type { IncomingMessage } from "node:http";
import { finished } from "node:stream/promises";
import { mediaType } from "../net/bodies.ts";
import { misconfigured } from "../protocol/errors.ts";
import type { BodyReader } from "../protocol/messages.ts";

/** What body parsers leave on a request. `rawBody` is the custom of NestJS, Cloud Functions and webhook recipes. */
type ParsedRequest = IncomingMessage & { body?: unknown; rawBody?: unknown };

/** The body of a request, whether or not a parser has been there first. */
export class RequestBody {
  readonly #req: ParsedRequest;
  #chunks: AsyncIterator<Uint8Array | string> | undefined;

  constructor(req: IncomingMessage) {
    this.#req = req;
  }

  get state(): "none" | "unread" | "parsed" {
    const req = this.#req;
    if (req.method === "GET" || req.method === "HEAD") return "none";
    // `req.body` does not tell: Express 4 sets it without reading, and Express 5 makes {} of no bytes.
    if (req.readableDidRead) return "parsed";
    return req.readableEnded ? "none" : "unread";
  }

  /** Gives the body, and takes from `headers` those that no longer describe it. */
  open(headers: Headers): BodyInit | null {
    if (this.state !== "parsed") return this.state === "unread" ? this.#stream() : null;
    for (const name of ["content-length", "content-encoding", "transfer-encoding"]) headers.delete(name);
    return restore(this.#req, mediaType(headers));
  }

  /** Reads and drops the rest. Left in the socket, it would make the close a reset, which can overtake our answer. */
  async discard(): Promise<void> {
    if (this.#req.readableEnded) return;
    await this.#chunks?.return?.();
    await finished(this.#req.resume()).catch(() => {});
  }

  /** Reads only when asked to, so that a refusal costs no memory. */
  getReader(): BodyReader {
    const read: BodyReader["read"] = async () => {
      this.#chunks ??= this.#req.iterator({ destroyOnReturn: false });
      const { done, value } = await this.#chunks.next();
      if (done) return { done };
      return { value: typeof value === "string" ? Buffer.from(value, this.#req.readableEncoding ?? "utf8") : value };
    };
    return { read, releaseLock() {} };
  }

  #stream(): ReadableStream<Uint8Array> {
    const reader = this.getReader();
    const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
      const next = await reader.read();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    };
    return new ReadableStream({ pull }, { highWaterMark: 0 });
  }
}

function restore({ rawBody, body }: ParsedRequest, type: string): BodyInit {
  const bytes = [rawBody, body].find((each) => each instanceof Uint8Array || typeof each === "string");
  if (bytes !== undefined) return new Uint8Array(Buffer.from(bytes));
  if (body === undefined) {
    throw misconfigured("A middleware read the request's body and kept none of it. Put Papaver's handler before it.");
  }
  try {
    const text = type === "application/x-www-form-urlencoded" ? formOf(body) : JSON.stringify(body, refuseInfinity);
    return new TextEncoder().encode(text);
  } catch (error) {
    // Nested too deep, or with a number out of range. That is the client's doing, and is refused like a broken body.
    return new ReadableStream({ start: (controller) => controller.error(error) });
  }
}

/** `1e999` is parsed as Infinity, which would be written as `null`: another input than the one that was sent. */
function refuseInfinity(_name: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError("A number is out of range.");
  return value;
}

function formOf(body: unknown): string {
  const fields = Object.entries(body ?? {}).flatMap(([name, value]) => fieldsOf(name, value));
  return new URLSearchParams(fields).toString();
}

/** A parser makes a list of a repeated field, and an extended one makes an object of `a[b]`. */
function fieldsOf(name: string, value: unknown): [string, string][] {
  if (Array.isArray(value)) return value.flatMap((each) => fieldsOf(name, each));
  if (typeof value !== "object" || value === null) return [[name, String(value ?? "")]];
  return Object.entries(value).flatMap(([key, each]) => fieldsOf(`${name}[${key}]`, each));
}
