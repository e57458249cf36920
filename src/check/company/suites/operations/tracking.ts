import { firstDifference } from "../../../../protocol/json.ts";
import { at, quote, textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { TOKEN_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { expectSuccess } from "../../kit/answers.ts";
import { type Fixture, fixture } from "../../kit/visit.ts";
import { approve, atEndpoint, outcomeOf, type Proposal, sendApproval } from "./desk.ts";
import { isTime } from "./proposing.ts";
import { rehearsal, trying } from "./rehearsal.ts";

const cancelled: Fixture<Proposal> = fixture(
  "a cancelled operation",
  trying(async (trial) => {
    const proposal = await trial.propose();
    const { operation, told } = await atEndpoint(proposal, "/cancel");
    demand(operation?.state === "cancelled", `Asked to cancel a proposal, ${told}.`);
    return { ...proposal, operation };
  }),
);

/** Operations v1 keeps a record of each operation, which its endpoint reads, confirms and cancels. */
export const TRACKING: readonly Check[] = [
  {
    id: "operation.readable",
    title: "A proposed operation can be read, with the terms that its revision came with.",
    level: "error",
    requirements: ["ops1/3.2-a", "ops1/3.1-a"],
    versions: TOKEN_VERSIONS,
    fix: "Store each revision as it was issued, and serve it at GET {endpoint}/{operation_id}.",
    run: trying(async (trial) => {
      const proposal = await trial.propose();
      const { body } = expectSuccess((await atEndpoint(proposal, "")).answer, "Asked for a proposed operation");
      const isRevised = typeof body.revision === "number" && body.revision > Number(proposal.operation.revision);
      for (const name of ["operation_id", "state", ...(isRevised ? [] : ["revision", "summary", "terms"])]) {
        const isSame = !firstDifference(body[name], proposal.operation[name], name);
        demand(isSame, `When it is read, the operation's ${name} is ${quote(body[name])}, unlike in the proposal.`);
      }
    }),
  },
  {
    id: "operation.confirmation",
    title: "A confirmed operation records which revision was confirmed, how and when.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Set confirmation to an object with revision, approved_by and confirmed_at.",
    async run(visit) {
      const { proposal, outcome } = await rehearsal(visit);
      if (!outcome.isDone) skip("It needs a confirmation that succeeds. See operation.performed.");
      const found = at(outcome.operation, "confirmation");
      const isRight = at(found, "revision") === proposal.operation.revision && at(found, "approved_by") === "user";
      demand(isRight && isTime(at(found, "confirmed_at")), `The operation's confirmation is ${quote(found)}.`);
    },
  },
  {
    id: "operation.result-summary",
    title: "A final operation says what happened.",
    level: "error",
    requirements: ["ops1/6-d"],
    versions: TOKEN_VERSIONS,
    fix: "In each final state, set result.summary to a description of every change that was made.",
    async run(visit) {
      const { outcome } = await rehearsal(visit);
      if (!outcome.isDone) skip("It needs a confirmation that succeeds. See operation.performed.");
      for (const operation of [outcome.operation, (await cancelled(visit)).operation]) {
        const message = `In the state ${quote(operation?.state)}, the result is ${quote(operation?.result)}.`;
        demand(textAt(operation, "result", "summary"), message);
      }
    },
  },
  {
    id: "operation.cancel",
    title: "Cancelling a proposal makes it cancelled.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Serve POST {endpoint}/{operation_id}/cancel, and answer with the operation in the state cancelled.",
    run: (visit) => cancelled.judged(visit),
  },
  {
    id: "operation.cancelled-stays",
    title: "A cancelled operation cannot be confirmed.",
    level: "error",
    requirements: ["ops1/5.2-a"],
    versions: TOKEN_VERSIONS,
    fix: "Perform only an operation that is proposed. In any other state, give it as it is.",
    run: trying(async (trial) => {
      const sent = "After a cancelled operation was confirmed";
      const { data, told } = await approve(await cancelled(trial.bench.visit));
      await trial.expectNothing(sent);
      demand(at(data, "state") === "cancelled", `${sent}, ${told}, where it should give the operation as it is.`);
    }),
  },
  {
    id: "operation.succeeded-stays",
    title: "Cancelling a performed operation changes nothing.",
    level: "error",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Give a final operation as it is. A cancel is no refund.",
    run: trying(async (trial) => {
      const sent = "After a cancel of a performed operation";
      const { answer, isDone, told } = await atEndpoint(await trial.perform(), "/cancel");
      await trial.expectNothing(sent);
      // 3.2: how long a final operation is kept is up to the Company.
      demand(isDone || answer.error === "operation_not_found", `${sent}, ${told}, where it should stay succeeded.`);
    }),
  },
  {
    id: "operation.cancel-race",
    title: "When a confirm and a cancel arrive together, the final state says what happened.",
    level: "error",
    requirements: ["ops1/5.2-a"],
    versions: TOKEN_VERSIONS,
    fix: "Leave the state proposed in one atomic step, so that only one of the two wins.",
    run: trying(async (trial) => {
      const sent = "After a confirm and a cancel at once";
      const proposal = await trial.propose();
      const racers = [sendApproval(proposal), atEndpoint(proposal, "/cancel")];
      await Promise.allSettled(racers);
      const states = (await Promise.all(racers)).map(({ data }) => at(data, "state"));
      const final = await outcomeOf(proposal, await atEndpoint(proposal, ""));
      const claims = new Set([...states, at(final.data, "state")]);
      demand(!claims.has("succeeded") || !claims.has("cancelled"), `${sent}, it was both succeeded and cancelled.`);
      if (final.isDone) await trial.expectOnce(sent, final);
      else if (!claims.has("succeeded")) await trial.expectNothing(`${sent}, where ${final.told}`);
    }),
  },
];
