import type { TraceEvent } from "papaver/company";

const MAX_STEPS = 100;
/** Owns a Session until it uses an account. */
export const NOBODY = "";

export type Step = Pick<TraceEvent, "at" | "step" | "section" | "ok" | "message">;

/** The latest steps of one Session, or of one Agent's sign-ins to one account, oldest first. `dropped` counts those before them. */
export interface SessionTrace {
  clientId: string;
  dropped: number;
  steps: Step[];
}

/** What one copy is shown, most recently used first. */
export interface Traces {
  sessions: SessionTrace[];
  signIns: SessionTrace[];
}

export type Entry = { event: TraceEvent } | { copy: string };
type Owned = { copy: string; trace: SessionTrace };

export function unowned(clientId: string): Owned {
  return { copy: NOBODY, trace: { clientId, dropped: 0, steps: [] } };
}

export function apply({ copy, trace }: Owned, entry: Entry): Owned {
  if ("copy" in entry) {
    // A Session that moves on to another copy takes nothing of the first one along.
    const isMoving = copy !== NOBODY && copy !== entry.copy;
    return { copy: entry.copy, trace: isMoving ? unowned(trace.clientId).trace : trace };
  }
  const { at, step, section, ok, message, clientId = trace.clientId } = entry.event;
  const steps = [...trace.steps, { at, step, section, ok, message }];
  const dropped = trace.dropped + Math.max(0, steps.length - MAX_STEPS);
  return { copy, trace: { clientId, dropped, steps: steps.slice(-MAX_STEPS) } };
}
