import { messageOf } from "../../../../protocol/errors.ts";
import { demand, isPeersFault, skip } from "../../../verdicts.ts";
import { type Fixture, fixture, type Visit } from "../../kit/visit.ts";
import { bench } from "./bench.ts";
import { approve, isDeclined, type Proposal, propose } from "./desk.ts";
import type { Reply } from "./tools.ts";
import { Trial } from "./trial.ts";

/** The change, done once with no flaw, and then undone. It is the control of every other check. */
export interface Rehearsal {
  proposal: Proposal;
  /** When the proposal came. */
  proposedAt: number;
  outcome: Reply;
  adds: number;
  /** How far the count moved at each step. */
  moved: { byProposal: number; byApproval: number };
  undoFault: string | undefined;
}

export const rehearsal: Fixture<Rehearsal> = fixture("a scenario that fits", async (visit) =>
  new Trial(await bench.judged(visit)).run(async (trial) => {
    const proposal = await propose(trial.desk());
    const [proposedAt, byProposal] = [Date.now(), await trial.moved()];
    const outcome = await approve(proposal);
    if (isDeclined(outcome)) skip(`The Company takes no approval of this change from an Agent: ${outcome.told}.`);
    const byApproval = await trial.moved(outcome.isDone && byProposal === 0);
    demand(
      byProposal !== 0 || byApproval !== 0,
      `Given the approval, ${outcome.told}, and read.count stayed at ${trial.bench.tally.count}.`,
    );
    const undoFault = await trial.undo().then(
      () => undefined,
      (error: unknown) => (isPeersFault(error) ? messageOf(error) : Promise.reject(error)),
    );
    // An undo that does something else must not be done again.
    if (undoFault) trial.bench.undo = undefined;
    return { proposal, proposedAt, outcome, adds: trial.adds, moved: { byProposal, byApproval }, undoFault };
  }),
);

/** Makes a check's `run`. Unless a plain change works and is counted right, it is skipped and changes nothing. */
export function trying<Result>(steps: (trial: Trial) => Promise<Result>): (visit: Visit) => Promise<Result> {
  return async (visit) => {
    const { moved, adds, outcome, undoFault } = await rehearsal(visit);
    if (undoFault) skip("It needs an undo that works, or none. See operation.scenario.");
    if (moved.byProposal !== 0 || moved.byApproval !== adds || !outcome.isDone)
      skip("It needs a change that one approval performs once. See operation.performed.");
    return new Trial(await bench(visit)).run(steps);
  };
}
