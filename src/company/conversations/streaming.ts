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

/** 8.6. The stream is pulled, so a slow reader holds no more than one page, and only for a while. */
export function streamEvents(exchange: Exchange, pass: Pass, id: string, after: number): Response {
  const leave = openRead(exchange, pass.caller, STREAM_LIFETIME + READER_PATIENCE);
  const frames = framesOf(exchange, pass, id, after);
  const encoder = new TextEncoder();
  let isCancelled = false;
  let patience: ReturnType<typeof setTimeout> | undefined;

  function stop(): void {
    isCancelled = true;
    clearTimeout(patience);
    leave();
    void frames.return();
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
        while (next.value === "" && !isCancelled) next = await frames.next();
        if (isCancelled) return;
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

/** It gives "" whenever it has looked and found nothing, so that it can be stopped there. */
async function* framesOf(exchange: Exchange, pass: Pass, id: string, start: number): AsyncGenerator<string, void> {
  const { readers } = exchange.company;
  const { watch, stop } = readers.watch(id, true);
  const endsAt = Date.now() + STREAM_LIFETIME;
  const framer = new Framer(exchange.edition.conversations);
  let [after, lastSent] = [start, Date.now()];
  try {
    while (Date.now() < endsAt && !readers.isClosed) {
      const stretch = await readStretch(exchange, pass, id, after, LOGGED_TYPES);
      after = stretch.entries.at(-1)?.seq ?? after;
      const frames = framer.frame(stretch, stretch.hasMore ? [] : watch.takeDeltas());
      const text = frames || (Date.now() - lastSent > HEARTBEAT ? ":\n\n" : "");
      if (text) lastSent = Date.now();
      yield text;
      if (stretch.hasMore) continue;
      if (stretch.conversation.closed) return;
      while (!(await watch.next())) yield framer.pieces(watch.takeDeltas());
    }
  } catch (error) {
    // The status has been sent. The Agent learns the reason when it reconnects.
    if (!(error instanceof ProtocolError)) exchange.trace.fault(error);
  } finally {
    stop();
  }
}
