import { MINUTE } from "./time.ts";

/** Elsewhere a timer may not outlive its request, and a cron job does the upkeep. */
export const HAS_LASTING_TIMERS: boolean = globalThis.navigator?.userAgent.startsWith("Node.js") ?? false;

/** Runs a task a minute after there was activity. It holds no timer while idle, and never keeps a process alive. */
export class Upkeep {
  readonly #task: () => Promise<void>;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #stopped = false;

  /** The task reports its own faults. */
  constructor(task: () => Promise<void>) {
    this.#task = task;
  }

  schedule(): void {
    if (this.#timer || this.#stopped || !HAS_LASTING_TIMERS) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      void this.#task();
    }, MINUTE);
    Object(this.#timer).unref?.();
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }
}
