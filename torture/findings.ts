const PROMISES = {
  twice: "No action was performed twice",
  unapproved: "No action was performed without an approval of its terms",
  falseFailure: "No action that happened was reported as failed",
  falseSuccess: "No action that did not happen was reported as done",
  unsettled: "Every approval ended as performed or refused",
  messageLost: "No accepted message or its reply was lost",
  messageRepeated: "No message or reply was repeated",
  messageOrder: "No message or reply was out of order",
  revokedHonoured: "No revoked token was honoured",
  grantLost: "No grant was lost to an honest retry",
  unexpected: "No answer was unexpected, and no replica died by itself",
  tooFewFaults: "The planned work was done and the planned faults landed",
} as const;
export type PromiseId = keyof typeof PROMISES;

export interface Verdict {
  id: PromiseId;
  promise: string;
  /** How many things were held to it. */
  checked: number;
  offenders: string[];
}

/** What a run has counted, and which promises it has seen broken. */
export class Findings {
  readonly #counts = new Map<string, number>();
  readonly #verdicts = Object.fromEntries(
    Object.keys(PROMISES).map((id) => [id, { checked: 0, offenders: new Set() }]),
  ) as Record<PromiseId, { checked: number; offenders: Set<string> }>;

  count(name: string): void {
    this.#counts.set(name, this.countOf(name) + 1);
  }

  countOf(name: string): number {
    return this.#counts.get(name) ?? 0;
  }

  check(id: PromiseId, subject: string, holds: boolean): void {
    this.#verdicts[id].checked++;
    if (!holds) this.#verdicts[id].offenders.add(subject);
  }

  counts(): Record<string, number> {
    return Object.fromEntries([...this.#counts].sort(([a], [b]) => a.localeCompare(b)));
  }

  verdicts(): Verdict[] {
    return (Object.keys(PROMISES) as PromiseId[]).map((id) => {
      const { checked, offenders } = this.#verdicts[id];
      return { id, promise: PROMISES[id], checked, offenders: [...offenders] };
    });
  }
}
