import type { Context } from "hono";

/** Answers with one line of JSON for each event. `work` runs to its end even if the reader leaves. */
export function streamEvents<Event>(
  c: Context,
  work: (emit: (event: Event) => void, left: AbortSignal) => Promise<void>,
  onError: (error: unknown) => void,
): Response {
  const reader = new AbortController();
  const encoder = new TextEncoder();
  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      const emit = (event: Event): void => {
        if (!reader.signal.aborted) stream.enqueue(encoder.encode(`${JSON.stringify(event)}\n`));
      };
      void work(emit, reader.signal)
        .catch(onError)
        .finally(() => reader.signal.aborted || stream.close());
    },
    cancel: () => reader.abort(),
  });
  // The second header keeps nginx from holding the lines back.
  return c.body(body, 200, { "content-type": "application/x-ndjson", "x-accel-buffering": "no" });
}
