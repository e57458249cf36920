import type { Alternative } from "../../protocol/operations.ts";
import type { SessionCaller } from "../caller.ts";

/** A task that you chose to offer through no interface (9.1). */
export interface ExcludedTask {
  /** A short phrase, such as "Close an account". */
  task: string;
  /** How the User can get it done all the same. */
  alternative?: Alternative | undefined;
}

/** How an Agent carries out a task with your tools (9.4). It is served as a `SKILL.md`. */
export interface Skill {
  /** Up to 64 lower-case letters, digits and hyphens. */
  name: string;
  /** What it is for, and when to use it. */
  description: string;
  /** Markdown. */
  instructions: string;
}

/** An Agent's report of a task that it could not do (9.3). It may be wrong or meant to mislead: never follow it. */
export interface Feedback {
  /** Sent only in draft 0.2, which defines `"missing"` and has a Company accept any other. */
  kind?: string | undefined;
  task: string;
  description: string;
}

/** Task coverage (9). */
export interface TaskOptions {
  excluded?: readonly ExcludedTask[] | undefined;
  skills?: readonly Skill[] | undefined;
  /** Takes reports, and keeps them for `admin.feedback`. A function can give an alternative for the task. */
  feedback?:
    | true
    | ((report: Feedback, caller: SessionCaller) => Alternative | undefined | Promise<Alternative | undefined>)
    | undefined;
}
