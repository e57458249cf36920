import type { TraceEvent } from "papaver/agent";
import type { Wish } from "../wishes.ts";
import type { Decision, Entry, Transcript } from "./view.ts";

const MAX_ENTRIES = 40;
const MAX_STEPS = 150;
/** Every command connects again and repeats these, mostly from the cache. Each is shown once. */
const DISCOVERY_STEPS: readonly TraceEvent["step"][] = ["discovery", "issuer", "description"];

/** One visitor's time in the playground. It is stored as JSON, and holds no secret. */
export interface Visit extends Transcript {
  /** What the visitor asked for, kept while they sign in. */
  wish: Wish | null;
  lastId: number;
}

export function newVisit(): Visit {
  return { entries: [], steps: [], waiting: null, company: null, wish: null, lastId: 0 };
}

export function addEntry(visit: Visit, entry: Entry): void {
  visit.entries = [...visit.entries, { ...entry, id: ++visit.lastId }].slice(-MAX_ENTRIES);
}

export function addStep(visit: Visit, { step, section, ok, message }: TraceEvent): void {
  if (ok && DISCOVERY_STEPS.includes(step) && visit.steps.some((seen) => seen.message === message)) return;
  visit.steps = [...visit.steps, { step, section, ok, message, id: ++visit.lastId }].slice(-MAX_STEPS);
}

/** Marks the terms that are open, if any are. */
export function closeTerms(visit: Visit, decision: Decision): void {
  for (const entry of visit.entries) {
    if (entry.kind === "terms" && entry.decision === "open") entry.decision = decision;
  }
}
