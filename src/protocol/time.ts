/** Milliseconds since the Unix epoch, like `Date.now`. */
export type Clock = () => number;

export const SECOND = 1000;
export const MINUTE: number = 60 * SECOND;
export const HOUR: number = 60 * MINUTE;
export const DAY: number = 24 * HOUR;

/** How long a peer may leave unread what we have ready for it. */
export const READER_PATIENCE: number = 30 * SECOND;

export function unixSeconds(milliseconds: number): number {
  return Math.floor(milliseconds / SECOND);
}

/** The whole millisecond at which something that lasts `seconds` from `now` ends. */
export function after(now: number, seconds: number): number {
  return Math.ceil(now + seconds * SECOND);
}

/** The `clock` option, held to the whole milliseconds that storage takes. */
export function readClock(clock: Clock | undefined): Clock {
  return clock ? () => Math.floor(clock()) : () => Date.now();
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Waits for `work` for at most `milliseconds`, or until `signal`, and then gives `undefined`. The work goes on. */
export async function within<Result>(
  milliseconds: number,
  work: Promise<Result>,
  signal?: AbortSignal,
): Promise<Result | undefined> {
  let giveUp = (): void => {};
  const timeUp = new Promise<undefined>((resolve) => {
    giveUp = () => resolve(undefined);
  });
  const timer = setTimeout(giveUp, signal?.aborted ? 0 : milliseconds);
  signal?.addEventListener("abort", giveUp);
  try {
    return await Promise.race([work, timeUp]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}

/** RFC 9110 §5.6.7. `Date.parse` alone finds a date in almost any text, and reads the asctime form as local time. */
export function parseHttpDate(value: string): number {
  if (!/^[a-z]{3,9},? .* \d\d:\d\d:\d\d (GMT|\d{4})$/i.test(value)) return Number.NaN;
  return Date.parse(/GMT$/i.test(value) ? value : `${value} GMT`);
}

/** RFC 9110 §10.2.3: how many milliseconds a `Retry-After` value asks for. */
export function parseRetryAfter(value: string | null, now: number): number | undefined {
  if (!value) return undefined;
  const wait = /^\d+(\.\d+)?$/.test(value) ? Number(value) * SECOND : parseHttpDate(value) - now;
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}
