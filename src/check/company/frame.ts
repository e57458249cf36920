import type { Rule } from "../rules.ts";
import { VERSIONS } from "../versions.ts";

/* The rules about a run as a whole, which no suite holds. */

/** Tried first, since nothing else can be without it. */
export const SERVED: Rule = {
  id: "discovery.served",
  title: "The well-known URL leads, over HTTPS, to a document.",
  level: "error",
  requirements: ["1.0/3-a", "1.0/3-c", "0.1/3-a", "0.1/3-c"],
  versions: VERSIONS,
  fix: "Serve the file at https://<your domain>/.well-known/poppy.json, and redirect from there only to HTTPS.",
};

/** Judged last. Without it, an endpoint that hangs on the way to other rules would leave only skips. */
export const ENDING: Rule = {
  id: "run.answers-end",
  title: "Each answer ends, within the checker's limits of time and size.",
  level: "error",
  requirements: [],
  versions: VERSIONS,
  fix: "Find out why this endpoint does not finish its answer. If it is only slow, raise --timeout.",
};

/** In a report only when it is broken, so that a run which tried nothing is never a good one. */
export const APPLICABLE: Rule = {
  id: "run.applicable",
  title: "The Company offers what the run was asked to check.",
  level: "error",
  requirements: [],
  versions: VERSIONS,
  fix: "Change --protocol or --only, or have the Company offer that version.",
};

/** In a report only when it is broken, so that a run which stopped early is never a good one. */
export const COMPLETE: Rule = {
  id: "run.complete",
  title: "The run could try all that it was asked to check.",
  level: "error",
  requirements: [],
  versions: VERSIONS,
  fix: "Remove the cause and run again. Nothing is known about the checks that were skipped for it.",
};

/** In a report only when it is broken. */
export const SIGNED_OUT: Rule = {
  id: "run.signed-out",
  title: "The run revoked each sign-in that it made.",
  level: "warning",
  requirements: [],
  versions: VERSIONS,
  fix: "Disconnect the checker in the account's settings.",
};
