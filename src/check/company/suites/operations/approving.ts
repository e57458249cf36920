import { randomId } from "../../../../protocol/ids.ts";
import { at, quote } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { HEADER_VERSIONS, JWT_VERSIONS, VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { expectAnswer } from "../../kit/answers.ts";
import { approve, type Deviation, isDeclined, isV1, type Proposal } from "./desk.ts";
import { rehearsal, trying } from "./rehearsal.ts";
import type { Reply } from "./tools.ts";
import type { Trial } from "./trial.ts";

/** Operations 6, check 3: the answer is an operation, and never with the revision that was named. */
function expectNewRevision(sent: string, named: Proposal, { operation, told }: Reply): void {
  demand(operation, `${sent}, ${told}, where it should give an operation to approve.`);
  const isSame = ["operation_id", "revision"].every((name) => operation[name] === named.operation[name]);
  demand(!isSame, `${sent}, the answer has the revision that the approval named, so an Agent would loop.`);
}

function expectTermsChanged(sent: string, named: Proposal, { answer, operation }: Reply): void {
  expectAnswer(answer, sent, 409, "terms_changed");
  const isCurrent = operation?.operation_id === named.operation.operation_id;
  demand(isCurrent && operation?.revision !== named.operation.revision, `${sent}, the current operation is missing.`);
}

/** Approves a revision that was never issued. */
export async function tryWrongRevision(trial: Trial, proposal: Proposal): Promise<void> {
  const sent = "After an approval of a revision that was never issued";
  const revision = isV1(proposal) ? Number(proposal.operation.revision) + 100 : randomId("rev");
  const named = { ...proposal, operation: { ...proposal.operation, revision } };
  const reply = await approve(named);
  await trial.expectNothing(sent);
  (isV1(proposal) ? expectTermsChanged : expectNewRevision)(sent, named, reply);
}

/** An approval that is unusual, but valid. */
function accepting(sent: string, deviation: Deviation): Check["run"] {
  return trying(async (trial) => {
    const reply = await approve(await trial.propose(), deviation);
    demand(!isDeclined(reply), `${sent}, ${reply.told}, though it took a plain one.`);
    await trial.expectOnce(sent, reply);
  });
}

export const APPROVING: readonly Check[] = [
  {
    id: "operation.performed",
    title: "An approval performs the change exactly once, and is answered with success.",
    level: "error",
    requirements: ["operations-3/3-d", "operations-3/6-v", "ops1/3-b"],
    versions: VERSIONS,
    fix: "Perform what the terms say, once, and answer as without operations. If it does, correct change.adds in the scenario.",
    async run(visit) {
      const { moved, adds, outcome } = await rehearsal(visit);
      if (moved.byProposal !== 0) skip("The change was made before its approval. See operation.proposal-does-nothing.");
      const { byApproval } = moved;
      demand(
        byApproval === adds,
        `After one approval, the count moved by ${byApproval}, where one change adds ${adds}.`,
      );
      demand(outcome.isDone, `The change was performed, but ${outcome.told}.`);
    },
  },
  {
    id: "operation.wrong-revision",
    title: "An approval of another revision performs nothing, and gets the terms to approve.",
    level: "error",
    requirements: ["operations-3/6-u", "operations-3/6-w", "ops1/5.2-a"],
    versions: VERSIONS,
    fix: "Compare the approval's revision with those that you issued. Answer with the operation: in v1, as 409 terms_changed.",
    run: trying(async (trial) => tryWrongRevision(trial, await trial.propose())),
  },
  {
    id: "operation.unknown-id",
    title: "An approval of an operation that does not exist performs nothing.",
    level: "error",
    requirements: ["operations-3/6-u", "ops1/5.2-a"],
    versions: VERSIONS,
    fix: "Check that the revision was issued for that operation_id. Propose anew, or in v1 answer 404 operation_not_found.",
    run: trying(async (trial) => {
      const sent = "After an approval of an unknown operation_id";
      const proposal = await trial.propose();
      const named = { ...proposal, operation: { ...proposal.operation, operation_id: randomId("op") } };
      const reply = await approve(named);
      await trial.expectNothing(sent);
      if (isV1(named)) expectAnswer(reply.answer, sent, 404, "operation_not_found");
      else expectNewRevision(sent, named, reply);
    }),
  },
  {
    id: "operation.other-request",
    title: "An approval that comes with another request performs neither.",
    level: "error",
    requirements: ["operations-3/3-d", "operations-3/6-u", "operations-3/6-w"],
    versions: JWT_VERSIONS,
    fix: "Compare the request with the one that the revision was issued for. If they differ, give terms for the new one.",
    run: trying(async (trial) => {
      const sent = "After an approval that came with the scenario's otherInput";
      const named = { input: trial.otherInput() };
      const proposal = await trial.propose();
      const reply = await approve({ ...proposal, ...named });
      await trial.expectNothing(sent);
      expectNewRevision(sent, proposal, reply);
    }),
  },
  {
    id: "operation.malformed-approval",
    title: "An approval that cannot be read, or that names no revision, performs nothing.",
    level: "error",
    requirements: ["operations-3/3-e", "ops1/3-c"],
    versions: VERSIONS,
    fix: "Parse the approval and require its revision. That one is present approves nothing.",
    run: trying(async (trial) => {
      const proposal = await trial.propose();
      const replies = [await approve(proposal, { text: "yes!" })];
      replies.push(await approve(proposal, { members: { revision: undefined } }));
      await trial.expectNothing("After an approval that was no more than a word, and one with no revision");
      for (const { isDone, told } of replies)
        demand(!isDone, `Given a malformed approval, ${told}, as if it were done.`);
    }),
  },
  {
    id: "operation.unknown-members",
    title: "Members of an approval that the Company does not know are ignored.",
    level: "error",
    requirements: ["operations-3/6-j"],
    versions: JWT_VERSIONS,
    fix: "Read the members of Poppy-Approval that you know, and pass over the rest.",
    run: accepting("After an approval with an unknown member", { members: { later_member: "x" } }),
  },
  {
    id: "operation.optional-members",
    title: "An approval needs none of its optional members.",
    level: "error",
    requirements: ["operations-3/6-h"],
    versions: HEADER_VERSIONS,
    fix: "Require only operation_id, revision and approver.",
    run: accepting("After an approval with no approved_at and no input_type", {
      members: { approved_at: undefined, input_type: undefined },
    }),
  },
  {
    id: "operation.any-input-type",
    title: "An approval may have any input_type.",
    level: "error",
    requirements: ["operations-3/6-h"],
    versions: HEADER_VERSIONS,
    fix: "Take input_type as free text. Its list of values is open.",
    run: accepting('After an approval with the input_type "nod"', { members: { input_type: "nod" } }),
  },
  {
    id: "operation.agent-approval",
    title: "An approval on the User's earlier instruction is performed, or is declined with nothing done.",
    level: "error",
    requirements: ["operations-3/6-v", "ops1/5.2-a"],
    versions: VERSIONS.filter((version) => version !== "0.3"),
    fix: "Perform it, or do nothing and answer 403 approval_declined with its operation_id and revision (in v1, user_approval_required).",
    run: trying(async (trial) => {
      const sent = "After an approval on an earlier instruction";
      const proposal = await trial.propose();
      const members = isV1(proposal) ? { approved_by: "standing_permission" } : { approver: "agent" };
      const reply = await approve(proposal, { members: { ...members, input_type: undefined } });
      if (!isDeclined(reply)) {
        demand(proposal.operation.user_approval_required !== true, `${sent}, which the terms forbid, ${reply.told}.`);
        return trial.expectOnce(sent, reply);
      }
      await trial.expectNothing(`${sent}, which was declined`);
      if (proposal.tool.channel === "openapi") expectAnswer(reply.answer, sent, 403);
      if (isV1(proposal)) return;
      demand(!reply.operation, `${sent}, the decline has a new operation.`);
      for (const name of ["operation_id", "revision"]) {
        const found = at(reply.data, name);
        demand(found === proposal.operation[name], `${sent}, the decline's ${name} is ${quote(found)}.`);
      }
    }),
  },
  {
    id: "operation.stale-terms",
    title: "Terms that another change has overtaken are performed as shown, or not at all.",
    level: "error",
    requirements: ["operations-3/3-d", "ops1/3-b"],
    versions: VERSIONS,
    fix: "At the approval, work out the terms again. If they differ from the approved ones, do nothing and give a new revision.",
    run: trying(async (trial) => {
      const sent = "After an approval of terms from before another change";
      const input = trial.otherInput();
      const stale = await trial.propose();
      const other = await trial.perform({ input });
      // The Company may hold both requests to be one action, which is then done.
      const isOneAction = other.operation.operation_id === stale.operation.operation_id;
      const reply = await approve(stale);
      if (reply.isDone && !isOneAction) return trial.expectOnce(sent, reply);
      await trial.expectNothing(`${sent}, where ${reply.told}`);
      if (reply.answer.error === "terms_changed") expectTermsChanged(sent, stale, reply);
      else if (reply.operation && !isV1(stale)) expectNewRevision(sent, stale, reply);
    }),
  },
];
