import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import type { HeaderList, Incoming } from "../protocol/messages.ts";
import type { RequestBody } from "./body.ts";
import { departureOf, headersOf } from "./request.ts";

/** Node's request as a Company reads it. */
export class NodeRequest implements Incoming {
  readonly method: string;
  readonly headers: HeaderList;
  readonly body: RequestBody | null;
  readonly bodyUsed = false;
  readonly #res: ServerResponse;
  #signal: AbortSignal | undefined;

  constructor(req: IncomingMessage, res: ServerResponse, body: RequestBody) {
    this.method = req.method ?? "GET";
    // Node's own names are in lower case, but middleware may have added others.
    const isLowerCase = Object.keys(req.headers).every((name) => name === name.toLowerCase());
    this.headers = isLowerCase ? new NodeHeaders(req.headers) : headersOf(req);
    this.body = body.state === "unread" ? body : null;
    this.#res = res;
  }

  /** Made on demand, since only a request that is held open asks. */
  get signal(): AbortSignal {
    this.#signal ??= departureOf(this.#res);
    return this.#signal;
  }
}

class NodeHeaders implements HeaderList {
  readonly #values: IncomingHttpHeaders;

  constructor(values: IncomingHttpHeaders) {
    this.#values = values;
  }

  get(name: string): string | null {
    const key = name.toLowerCase();
    // HTTP/2's pseudo-headers are no headers.
    const value = Object.hasOwn(this.#values, key) && !key.startsWith(":") ? this.#values[key] : undefined;
    return Array.isArray(value) ? value.join(", ") : (value?.toString() ?? null);
  }

  has(name: string): boolean {
    return this.get(name) !== null;
  }

  *[Symbol.iterator](): Iterator<[string, string]> {
    for (const name of Object.keys(this.#values)) {
      const value = this.get(name);
      if (value !== null) yield [name, value];
    }
  }
}
