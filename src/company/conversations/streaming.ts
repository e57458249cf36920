import { MINUTE, READER_PATIENCE, SECOND } from "../../protocol/time.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { NO_STORE } from "../http/responses.ts";
import type { Pass } from "../sessions/pass.ts";
import { LOGGED_TYPES } from "./cursors.ts";
import { Framer } from "./frames.ts";
import { openRead } from "./open-reads.ts";
import { readStretch } from "./reading.ts";

/** Then the Agent reconnects, with a new Session JWT and a token that is checked afresh. */
const STREAM_LIFETIME = 5 * MINUTE;
const HEARTBEAT = 15 * SECOND;
/** D1 allows a request 1,000 queries. A stream makes up to four a second while it waits, and about four for each read. */
const SERVERLESS = { lifetime: MINUTE, reads: 100 };

/** 8.6. The stream is pulled, so a slow reader holds no more than one page, and only for a while. */
export function streamEvents(exchange: Exchange, pass: Pass, id: string, after: number): Response {
  const leave = openRead(exchange, pass.caller, STREAM_LIFETIME + READER_PATIENCE);
  const { waitUntil, release } = holdHost(exchange);
  const cancelled = new AbortController();
  const frames = framesOf({ ...exchange, waitUntil }, pass, id, after, cancelled.signal);
  const encoder = new TextEncoder();
  let patience: ReturnType<typeof setTimeout> | undefined;

  function stop(): void {
    cancelled.abort();
    clearTimeout(patience);
    leave();
    // A serverless host would drop the request here, and leave its watch behind.
    void frames.return().then(release, release);
  }
  function end(controller: ReadableStreamDefaultController): void {
    stop();
    controller.close();
  }
  function awaitReader(controller: ReadableStreamDefaultController): void {
    patience = setTimeout(() => end(controller), READER_PATIENCE);
    Object(patience).unref?.();
  }

  const body = new ReadableStream<Uint8Array>(
    {
      start: awaitReader,
      async pull(controller) {
        clearTimeout(patience);
        let next = await frames.next();
        while (next.value === "" && !cancelled.signal.aborted) next = await frames.next();
        if (cancelled.signal.aborted) return;
        if (next.done) return end(controller);
        awaitReader(controller);
        controller.enqueue(encoder.encode(next.value));
      },
      cancel: stop,
    },
    { highWaterMark: 0 },
  );
  return new Response(body, {
    headers: { "content-type": "text/event-stream", "x-accel-buffering": "no", ...NO_STORE },
  });
}

/**
 * Keeps a serverless host at work until `release`, and then until what the stream set going is done. The host is asked
 * once and at once, since some take work only from within the request's handler, which a stream outlasts.
 */
function holdHost({ waitUntil, trace }: Exchange): Pick<Exchange, "waitUntil"> & { release(): void } {
  const pending: Promise<unknown>[] = [];
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  try {
    waitUntil?.(released.then(() => Promise.allSettled(pending)));
  } catch (error) {
    trace.fault(error);
  }
  return { waitUntil: waitUntil && ((work) => void pending.push(work)), release };
}

/** It gives "" whenever it has looked and found nothing, so that it can be stopped there. */
async function* framesOf(
  exchange: Exchange,
  pass: Pass,
  id: string,
  start: number,
  cancelled: AbortSignal,
): AsyncGenerator<string, void> {
  const { readers, blocklist } = exchange.company;
  const { watch, stop } = readers.watch(id, cancelled, true);
  let { lifetime, reads } = exchange.waitUntil ? SERVERLESS : { lifetime: STREAM_LIFETIME, reads: Infinity };
  const endsAt = Date.now() + lifetime;
  const framer = new Framer(exchange.edition.conversations);
  let [after, lastSent] = [start, Date.now()];
  const orHeartbeat = (frames: string): string => {
    const text = frames || (Date.now() - lastSent >= HEARTBEAT ? ":\n\n" : "");
    if (text) lastSent = Date.now();
    return text;
  };
  let [hasMore, isClosed] = [false, false];
  // A function of its own, so that a stream which waits holds none of what it has read.
  const read = async (): Promise<string> => {
    const stretch = await readStretch(exchange, pass, id, after, LOGGED_TYPES, watch);
    after = stretch.entries.at(-1)?.seq ?? after;
    [hasMore, isClosed] = [stretch.hasMore, stretch.conversation.closed];
    return orHeartbeat(framer.frame(stretch, hasMore ? [] : watch.takeDeltas()));
  };
  try {
    for (let mustRead = true; Date.now() < endsAt && !readers.isClosed && !cancelled.aborted; ) {
      const text = mustRead ? await read() : orHeartbeat(framer.pieces(watch.takeDeltas()));
      // A reader that is signed out has no sign-in whose end would stop it.
      if (text && (await blocklist.has(pass.caller.agent))) return;
      yield text;
      if ((isClosed && !hasMore) || (mustRead && --reads === 0)) return;
      mustRead = hasMore || (await watch.next(Math.min(lastSent + HEARTBEAT, endsAt) - Date.now()));
    }
  } catch (error) {
    // The status has been sent. The Agent learns the reason when it reconnects.
    if (!(error instanceof ProtocolError)) exchange.trace.fault(error);
  } finally {
    stop();
  }
}
