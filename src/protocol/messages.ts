import { within } from "./time.ts";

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

/** A body that is made only as it is read. It is read as a web stream's reader is, one piece at a time. */
export interface Source<Piece> {
  read(): Promise<{ done: true } | { done?: false; value: Piece }>;
  cancel(): Promise<void>;
}

/** What to send after `every` milliseconds of silence, so that no proxy takes the connection for dead. */
export interface Heartbeat {
  text: string;
  every: number;
}

/** A response that stays open, where a web stream would be much of what it keeps in memory. */
export class StreamedResponse {
  readonly source: Source<string>;
  readonly status = 200;
  readonly headers: Readonly<Record<string, string>>;
  /** Not the source's to send: each time that it woke and waited again, it would leave garbage in the old heap. */
  readonly heartbeat: Heartbeat;

  constructor(source: Source<string>, headers: Record<string, string>, heartbeat: Heartbeat) {
    this.heartbeat = heartbeat;
    this.source = source;
    this.headers = headers;
  }
}

export type Outgoing = Response | TextResponse | StreamedResponse;

export function webResponse(response: Outgoing): Response {
  if (!(response instanceof TextResponse || response instanceof StreamedResponse)) return response;
  const body = response instanceof TextResponse ? response.text : webStream(response);
  return new Response(body, { status: response.status, headers: response.headers });
}

function webStream({ source, heartbeat }: StreamedResponse): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  let isCancelled = false;
  let reading: ReturnType<typeof source.read> | undefined;
  return new ReadableStream(
    {
      async pull(controller) {
        reading ??= source.read();
        const next = await within(heartbeat.every, reading);
        if (next) reading = undefined;
        if (isCancelled) return;
        if (next?.done) controller.close();
        else controller.enqueue(encoder.encode(next?.value ?? heartbeat.text));
      },
      cancel() {
        isCancelled = true;
        return source.cancel();
      },
    },
    { highWaterMark: 0 },
  );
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
