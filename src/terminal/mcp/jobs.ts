import { HOUR, within } from "../../protocol/time.ts";
import { type Abilities, Job } from "./job.ts";
import { faultOutcome, type Outcome } from "./outcomes.ts";

/** For an answer that is on its way at the end. A write that takes longer stays stored as unknown. */
const GRACE_MS = 1500;
/** Only these tools could do a thing twice. The old outcome of another, such as a sign-out, may no longer hold. */
const NOT_REPEATABLE = ["call_tool", "talk"];
/** After these, making the call again is the way on. */
const NOT_BEGUN = ["needs_sign_in", "needs_approval", "needs_confirmation", "cancelled"];

export interface Entry {
  job: Job;
  domain: string | undefined;
  tool: string;
  /** The tool and its arguments. */
  call: string;
  /** Whether the model has had the outcome. */
  isCollected: boolean;
  ended: Promise<void>;
}

/** The jobs of this process. What must outlast it, such as terms and unknown calls, is in the Agent's storage. */
export class Jobs {
  readonly #entries = new Map<string, Entry>();
  readonly #onError: (error: unknown) => void;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  start(
    about: Pick<Entry, "tool" | "call" | "domain">,
    abilities: Abilities,
    work: (job: Job) => Promise<Outcome>,
  ): Entry {
    const job = new Job(abilities);
    const ended = work(job)
      .catch((error: unknown) => faultOutcome(error, this.#onError))
      .then((outcome) => {
        job.finish(outcome);
        setTimeout(() => this.#entries.delete(job.id), HOUR).unref();
      });
    const entry = { ...about, job, ended, isCollected: false };
    this.#entries.set(job.id, entry);
    return entry;
  }

  get(id: string): Entry | undefined {
    return this.#entries.get(id);
  }

  /** The job that put the question which `state` names. */
  findAsker(state: unknown): Entry | undefined {
    return [...this.#entries.values()].find(({ job }) => typeof state === "string" && job.states.has(state));
  }

  uncollected(): Entry[] {
    return [...this.#entries.values()].filter(({ isCollected }) => !isCollected);
  }

  /** A model that has had no outcome tends to call again, and that must not ask or act a second time. */
  findRepeated(call: string): Entry | undefined {
    return this.uncollected().find(
      ({ call: earlier, tool, job: { outcome } }) =>
        earlier === call && (!outcome || (NOT_REPEATABLE.includes(tool) && !NOT_BEGUN.includes(outcome.status))),
    );
  }

  async close(): Promise<void> {
    const entries = [...this.#entries.values()];
    for (const { job } of entries) job.cancel();
    await within(GRACE_MS, Promise.all(entries.map(({ ended }) => ended)));
  }
}
