import { explain } from "./obey.ts";
import type { PlaygroundOptions } from "./options.ts";
import type { Stage } from "./turn.ts";
import type { CheckEvent } from "./view.ts";

const MAX_RUNS = 2;
const LIMITS = { requests: 2000, requestSeconds: 5, runSeconds: 90 };

/** Runs the checker for visitors. With no scenario and no sign-in, it changes nothing at a Company. */
export class Checker {
  readonly #runs = new Map<string, Promise<void>>();
  readonly #stage: Stage;
  readonly #identity: PlaygroundOptions["identity"];

  constructor(stage: Stage, identity: PlaygroundOptions["identity"]) {
    this.#stage = stage;
    this.#identity = identity;
  }

  /** Why this visitor cannot start a run just now. */
  objection(visitor: string): string | undefined {
    if (this.#runs.has(visitor)) return "Your last check is still running.";
    return this.#runs.size >= MAX_RUNS ? "The checker is busy with other visitors. Try again shortly." : undefined;
  }

  /**
   * The checker takes its mode from its target, so `domain` must be one that `Domains.read` gave: in public mode that
   * is never a name under `localhost`.
   */
  run(visitor: string, domain: string, version: string | undefined, emit: (event: CheckEvent) => void): Promise<void> {
    const run = this.#check(domain, version, emit)
      .catch((error: unknown) => emit({ type: "problem", text: explain(error, this.#stage.onError) }))
      .finally(() => this.#runs.delete(visitor));
    this.#runs.set(visitor, run);
    return run;
  }

  async idle(): Promise<void> {
    await Promise.allSettled(this.#runs.values());
  }

  async #check(domain: string, version: string | undefined, emit: (event: CheckEvent) => void): Promise<void> {
    const { domains, agents, onError } = this.#stage;
    const { checkCompany } = await import("papaver/check");
    const report = await checkCompany({
      target: domains.originOf(domain),
      versions: version === undefined ? undefined : [version],
      identity: agents.usesHosted(domain) ? this.#identity : undefined,
      limits: LIMITS,
      onProgress: (result, done, total) => emit({ type: "progress", result, done, total }),
      onError,
    });
    emit({ type: "report", domain, report });
  }
}
