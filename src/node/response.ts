import type { ServerResponse } from "node:http";
import { cutOffSlowReader } from "../local/slow-peers.ts";
import { type Heartbeat, type Source, StreamedResponse, type TextResponse } from "../protocol/messages.ts";

/** Earlier middleware may have set these too, and both its values and ours hold. */
const ADDITIVE = new Set(["set-cookie", "vary"]);

/** Writes all of a response but its end. */
export function writeResponse(res: ServerResponse, response: Response | StreamedResponse): Promise<void> | undefined {
  cutOffSlowReader(res.req, res);
  const isStreamed = response instanceof StreamedResponse;
  // Iteration gives each Set-Cookie line apart.
  setHead(res, response.status, isStreamed ? Object.entries(response.headers) : response.headers);
  const source = isStreamed ? response.source : response.body?.getReader();
  if (res.req.method === "HEAD" || res.destroyed) return source?.cancel();
  return source && writeBody(res, source, isStreamed ? response.heartbeat : undefined);
}

export async function sendResponse(res: ServerResponse, response: Response): Promise<undefined> {
  await writeResponse(res, response);
  res.end();
}

export function sendText(res: ServerResponse, { status, headers, text }: TextResponse): void {
  setHead(res, status, Object.entries(headers));
  res.end(text);
  // Nearly always the system has taken all of it by now.
  if (!res.writableFinished) cutOffSlowReader(res.req, res);
}

function setHead(res: ServerResponse, status: number, headers: Iterable<[string, string]>): void {
  res.statusCode = status;
  for (const [name, value] of headers) {
    if (ADDITIVE.has(name)) res.appendHeader(name, value);
    else res.setHeader(name, value);
  }
}

/** It is not async, since a function that waits keeps the last piece, and an event stream waits for minutes. */
function writeBody(res: ServerResponse, source: Source<Uint8Array | string>, heartbeat?: Heartbeat): Promise<void> {
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  let isFull = false;
  const beat = heartbeat && setInterval(() => isFull || res.write(heartbeat.text), heartbeat.every).unref();
  const readNext = (): void => void source.read().then(write).catch(reject);
  function write(next: Awaited<ReturnType<typeof source.read>>): void {
    beat?.refresh();
    if (next.done) resolve();
    else if (res.write(next.value) || res.destroyed) readNext();
    else isFull = true;
  }
  function resume(): void {
    if (isFull) readNext();
    isFull = false;
  }
  res.on("drain", resume).on("close", () => {
    source.cancel().catch(() => {});
    resume();
  });
  // A body that is ready shares a packet with the headers. An event stream that is silent must not hold them back.
  setImmediate(() => res.headersSent || res.flushHeaders());
  readNext();
  return beat ? promise.finally(() => clearInterval(beat)) : promise;
}

export function refuse(res: ServerResponse, status: number, text: string): void {
  res.writeHead(status, { "content-type": "text/plain; charset=utf-8", "cache-control": "no-store" }).end(text);
}

/** For a request that no web `Request` can stand for. */
export function refuseMethod(res: ServerResponse): undefined {
  refuse(res, 501, "This method is not supported.");
}

/**
 * For a fault of the adapter's, or in how it is mounted. It is not given to `next`: under `node:http` that is a
 * function of the site's, which may take any call as leave to go on.
 */
export function fail(res: ServerResponse, error: unknown): void {
  console.error(error);
  // Cut off, so that half a body does not pass for a whole one.
  if (res.headersSent) res.destroy();
  else refuse(res, 500, "Something went wrong.");
}
