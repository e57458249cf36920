/*
 * On Node, a web `Request` and `Response` with their streams cost about as much as a signature check. These are the
 * parts of them that a Company needs, which `papaver/node` can give and take without making either.
 */

export interface HeaderList extends Pick<Headers, "get" | "has">, Iterable<[string, string]> {}

export interface BodyReader {
  read(): Promise<{ done: true } | { done?: false; value: Uint8Array }>;
  releaseLock(): void;
}

/** What a Company reads of a request. A `Request` is one. */
export interface Incoming extends Pick<Request, "method" | "bodyUsed" | "signal"> {
  readonly headers: HeaderList;
  readonly body: { getReader(): BodyReader } | null;
}

/** A response whose body is at hand. Its headers' names are in lower case. */
export class TextResponse {
  readonly text: string;
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;

  constructor(text: string, status: number, headers: Record<string, string>) {
    this.text = text;
    this.status = status;
    this.headers = headers;
  }
}

export type Outgoing = Response | TextResponse;

export function webResponse(response: Outgoing): Response {
  if (!(response instanceof TextResponse)) return response;
  return new Response(response.text, { status: response.status, headers: response.headers });
}

export function webHeaders(headers: HeaderList): Headers {
  return headers instanceof Headers ? headers : new Headers([...headers]);
}

type Shortcut = (
  request: Incoming,
  url: URL,
  info: { address: string | undefined; original: unknown },
) => Promise<Outgoing>;

/** What does the same as a `fetch`, in these terms. It is found by the function, so that no wrapper is passed over. */
export const shortcuts: WeakMap<object, Shortcut> = new WeakMap();
