import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS, TOKEN_VERSIONS, VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { expectAnswer } from "../../kit/answers.ts";
import { type Fixture, fixture, type Visit } from "../../kit/visit.ts";
import { type Actor, narrowedActor, otherAgent, otherUser, signedInActor, signedOutActor } from "./actors.ts";
import { bench } from "./bench.ts";
import { approve, atEndpoint, isV1 } from "./desk.ts";
import { rehearsal, trying } from "./rehearsal.ts";
import type { Reply } from "./tools.ts";

const readOnly: Fixture<Actor> = fixture("a token that can only read", async (visit) => {
  const { reader, changer } = await bench(visit);
  return narrowedActor(visit, reader.scopes, changer.scopes);
});

/** A refusal of the token itself says nothing of who owns the operation. */
function needAdmitted({ answer, told }: Reply): void {
  if (answer.status === 401) skip(`It needs a second sign-in that works, but ${told}.`);
}

/** Operations 6, check 1, and 3.2 of v1. */
function approvingAs(who: string, stranger: (visit: Visit) => Promise<Actor>): Check["run"] {
  return trying(async (trial) => {
    const sent = `After an approval from ${who}`;
    const actor = await stranger(trial.bench.visit);
    const proposal = await trial.propose();
    const reply = await approve({ ...proposal, actor });
    await trial.expectNothing(sent);
    needAdmitted(reply);
    if (isV1(proposal)) expectAnswer(reply.answer, sent, 404, "operation_not_found");
    else demand(!reply.isDone, `${sent}, ${reply.told}, where it should answer as if there were no approval.`);
  });
}

export const OWNERSHIP: readonly Check[] = [
  {
    id: "operation.other-user",
    title: "Another User cannot approve an operation, even in the same account.",
    level: "error",
    requirements: ["operations-3/3-i", "operations-3/6-s", "ops1/3.2-b"],
    versions: VERSIONS,
    fix: "Keep the User ID with the operation, and compare it at the approval.",
    run: approvingAs("another User", otherUser),
  },
  {
    id: "operation.other-agent",
    title: "Another Agent cannot approve an operation, even with the same User ID.",
    level: "error",
    requirements: ["operations-3/3-i", "operations-3/6-s", "ops1/3.2-b"],
    versions: VERSIONS,
    fix: "Keep the client_id with the operation, and compare it at the approval. A User ID is unique only within one Agent.",
    run: approvingAs("another Agent", otherAgent),
  },
  {
    id: "operation.signed-out",
    title: "An account's operation cannot be approved signed out.",
    level: "error",
    requirements: ["operations-3/3-i", "operations-3/3-j", "ops1/3.2-b"],
    versions: VERSIONS,
    fix: "Require the account's token at the approval too, and challenge a request that has none.",
    run: trying(async (trial) => {
      const sent = "After an approval from the same User, signed out";
      const proposal = await trial.propose();
      const { answer, told } = await approve({ ...proposal, actor: signedOutActor(proposal.visit) });
      await trial.expectNothing(sent);
      if (isV1(proposal)) expectAnswer(answer, sent, [403, 404], "sign_in_required", "operation_not_found");
      else demand(answer.challenges.length > 0, `${sent}, ${told}, with no challenge in WWW-Authenticate.`);
    }),
  },
  {
    id: "operation.other-session",
    title: "Another Session of the same User and account can approve an operation.",
    level: "error",
    requirements: ["operations-3/3-i", "ops1/3.2-b"],
    versions: VERSIONS,
    fix: "Bind an operation to its Agent, User and account, and not to the Session that asked.",
    run: trying(async (trial) => {
      const proposal = await trial.propose();
      const reply = await approve({ ...proposal, actor: signedInActor(proposal.visit) });
      await trial.expectOnce("After an approval in a later Session of the owner", reply);
    }),
  },
  {
    id: "operation.result-private",
    title: "Another User who repeats a performed approval does not get its result.",
    level: "error",
    requirements: ["operations-3/6-r", "operations-3/6-s"],
    versions: JWT_VERSIONS,
    fix: "Check who owns the operation before you look whether it was performed.",
    run: trying(async (trial) => {
      const { proposal } = await rehearsal(trial.bench.visit);
      const reply = await approve({ ...proposal, actor: await otherUser(proposal.visit) });
      needAdmitted(reply);
      demand(!reply.isDone, `Given the owner's performed approval by another User, ${reply.told}.`);
    }),
  },
  {
    id: "operation.private",
    title: "Another User can neither read nor cancel an operation.",
    level: "error",
    requirements: ["ops1/3.2-b"],
    versions: TOKEN_VERSIONS,
    fix: "Answer 404 operation_not_found to anyone but the owner, at each route of the endpoint.",
    run: trying(async (trial) => {
      const stranger = { ...(await trial.propose()), actor: await otherUser(trial.bench.visit) };
      for (const step of ["", "/cancel"] as const) {
        const reply = await atEndpoint(stranger, step);
        needAdmitted(reply);
        expectAnswer(reply.answer, "Asked by another User", 404, "operation_not_found");
      }
    }),
  },
  {
    id: "operation.scope-to-propose",
    title: "A token without the change's scope gets no operation.",
    level: "error",
    requirements: ["1.0/7-d", "0.1/4.4-d"],
    versions: VERSIONS,
    fix: "Check the token's scopes before working out terms, and answer 403 insufficient_scope.",
    run: trying(async (trial) => {
      const sent = "After a request for the change with a token that can only read";
      const { visit, tool, input } = trial.desk();
      const { answer } = await tool.call(await readOnly(visit), input);
      await trial.expectNothing(sent);
      expectAnswer(answer, sent, 403, "insufficient_scope");
    }),
  },
  {
    id: "operation.scope-to-approve",
    title: "A token without the change's scope cannot approve it.",
    level: "error",
    requirements: ["1.0/7-d", "ops1/5.2-a"],
    versions: VERSIONS,
    fix: "Check the scopes of the token that comes with the approval. Those of the proposal's token do not carry over.",
    run: trying(async (trial) => {
      const sent = "After an approval with a token that can only read";
      const actor = await readOnly(trial.bench.visit);
      const { answer } = await approve({ ...(await trial.propose()), actor });
      await trial.expectNothing(sent);
      expectAnswer(answer, sent, 403, "insufficient_scope", "sign_in_required");
    }),
  },
];
