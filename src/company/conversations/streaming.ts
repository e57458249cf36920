import { MINUTE, SECOND } from "../../protocol/time.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { NO_STORE } from "../http/responses.ts";
import type { Pass } from "../sessions/pass.ts";
import type { Delta } from "./readers.ts";
import { readPage } from "./reading.ts";

/** Then the Agent reconnects, with a new Session JWT and a token that is checked afresh. */
const STREAM_LIFETIME = 5 * MINUTE;
const HEARTBEAT = 15 * SECOND;

/** 8.6. The stream is pulled, so a slow reader holds no more than one page. */
export function streamEvents(exchange: Exchange, pass: Pass, id: string, after: number): Response {
  const frames = framesOf(exchange, pass, id, after);
  const encoder = new TextEncoder();
  let isCancelled = false;
  const body = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        let next = await frames.next();
        while (next.value === "" && !isCancelled) next = await frames.next();
        if (isCancelled) return;
        if (next.done) controller.close();
        else controller.enqueue(encoder.encode(next.value));
      },
      cancel() {
        isCancelled = true;
        void frames.return();
      },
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
  let [after, lastSent] = [start, Date.now()];
  let working: boolean | undefined;
  /** A piece that comes after its whole message would look like a new one. */
  const finished = new Set<string>();
  const pieces = (deltas: Delta[]): string[] =>
    deltas.filter(({ message_id }) => !finished.has(message_id)).map((delta) => frame("event: text-delta", delta));
  try {
    while (Date.now() < endsAt && !readers.isClosed) {
      const { page, last } = await readPage(exchange, pass, id, after);
      after = last;
      const isNews = page.working !== working && (working === undefined || !page.has_more);
      const state = isNews ? [frame("event: working", { working: page.working })] : [];
      if (isNews) working = page.working;
      const events = [...pieces(watch.takeDeltas()), ...page.events.map((event) => frame(`id: ${event.id}`, event))];
      for (const event of page.events) if (event.type === "message") finished.add(event.message.id);
      // `false` comes after the events, since it tells the reader that it has the whole reply.
      const text =
        (page.working ? [...state, ...events] : [...events, ...state]).join("") ||
        (Date.now() - lastSent > HEARTBEAT ? ":\n\n" : "");
      if (text) lastSent = Date.now();
      yield text;
      if (page.has_more) continue;
      if (page.closed) return;
      while (!(await watch.next())) yield pieces(watch.takeDeltas()).join("");
    }
  } catch (error) {
    // The status has been sent. The Agent learns the reason when it reconnects.
    if (!(error instanceof ProtocolError)) exchange.trace.fault(error);
  } finally {
    stop();
  }
}

function frame(field: string, data: object): string {
  return `${field}\ndata: ${JSON.stringify(data)}\n\n`;
}
