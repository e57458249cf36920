import type { Rule } from "../rules.ts";
import type { Visit } from "./kit/visit.ts";

/** A rule for Companies, and how to try it. */
export interface Check extends Rule {
  /** Ends by `fail` or `skip`, or passes. A text that it gives says what was seen. */
  run(visit: Visit): unknown;
}

/** The checks of one subject. They run in order, and other suites run beside them. */
export interface Suite {
  checks: readonly Check[];
  /**
   * `"alone"` runs after the others, with none beside it: it changes or counts an account's data.
   * `"last"` runs after those too, since it ends the sign-in that they share.
   */
  phase?: "alone" | "last";
}
