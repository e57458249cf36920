import { within } from "./time.ts";

/** Longer than an operation may take by default, and shorter than the 30 that Kubernetes allows. */
export const CLOSE_SECONDS = 25;

/** The work that a shutdown waits for. */
export class InFlight {
  #count = 0;
  #onIdle: (() => void)[] = [];
  #isAbandoned = false;

  /** Whether a shutdown has stopped waiting. What still runs then is left to other replicas. */
  get isAbandoned(): boolean {
    return this.#isAbandoned;
  }

  add<Result>(work: Promise<Result>): Promise<Result> {
    this.#count++;
    work.then(this.#end, this.#end);
    return work;
  }

  /** Waits until nothing is in flight, work that begins meanwhile included. Gives whether that came in time. */
  async finish(milliseconds: number): Promise<boolean> {
    if (this.#count > 0 && !this.#isAbandoned) {
      await within(milliseconds, new Promise<void>((resolve) => this.#onIdle.push(resolve)));
    }
    this.#isAbandoned = true;
    return this.#count === 0;
  }

  readonly #end = (): void => {
    if (--this.#count === 0) for (const resolve of this.#onIdle.splice(0)) resolve();
  };
}
