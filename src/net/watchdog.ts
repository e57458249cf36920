/** Ends an exchange when one of its steps takes too long, or when the caller says so. */
export class Watchdog {
  readonly #abort = new AbortController();
  readonly #timeoutMs: number;
  readonly #caller: AbortSignal;
  readonly #stop = (): void => this.#abort.abort(new Error("it was stopped"));
  readonly signal: AbortSignal = this.#abort.signal;

  constructor(timeoutMs: number, caller: AbortSignal) {
    this.#timeoutMs = timeoutMs;
    this.#caller = caller;
    if (caller.aborted) this.#stop();
    else caller.addEventListener("abort", this.#stop);
  }

  /** Time runs only during a step, so a slow reader is not taken for a silent peer. */
  async over<Result>(step: () => Promise<Result>): Promise<Result> {
    this.signal.throwIfAborted();
    const timer = setTimeout(
      () => this.#abort.abort(new Error(`nothing within ${this.#timeoutMs} ms`)),
      this.#timeoutMs,
    );
    // Raced, since a transport may ignore the signal.
    const aborted = new Promise<never>((_, reject) => {
      this.signal.onabort = () => reject(this.signal.reason);
    });
    try {
      return await Promise.race([aborted, step()]);
    } finally {
      clearTimeout(timer);
    }
  }

  release(): void {
    this.#caller.removeEventListener("abort", this.#stop);
  }
}
