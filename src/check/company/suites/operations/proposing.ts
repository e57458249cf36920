import { ID_PATTERN } from "../../../../protocol/ids.ts";
import { firstDifference, isObject, type Json } from "../../../../protocol/json.ts";
import { SECOND } from "../../../../protocol/time.ts";
import { quote, textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { HEADER_VERSIONS, JWT_VERSIONS, VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { challengeParameter, expectAnswer } from "../../kit/answers.ts";
import { type Fixture, fixture } from "../../kit/visit.ts";
import { otherAgent, signedInActor } from "./actors.ts";
import { isV1, type Proposal } from "./desk.ts";
import { rehearsal, trying } from "./rehearsal.ts";
import type { Reply } from "./tools.ts";

const TIME_TO_DECIDE_MS = 30 * SECOND;

type Form = [wanted: string, holds: (value: Json | undefined) => boolean];

const ID: Form = ["up to 256 letters, digits, - or _", (value) => typeof value === "string" && ID_PATTERN.test(value)];
const TEXT: Form = ["text", (value) => typeof value === "string" && value !== ""];
const OBJECT: Form = ["an object", isObject];
const TIME: Form = ["an RFC 3339 time", isTime];
const optional = ([wanted, holds]: Form): Form => [wanted, (value) => value === undefined || holds(value)];
const exactly = (wanted: Json): Form => [JSON.stringify(wanted), (value) => value === wanted];

const V3 = { operation_id: ID, revision: ID, summary: optional(TEXT), terms: OBJECT, expires_at: TIME };
const V2 = { ...V3, summary: TEXT, terms: optional(OBJECT) };
const V1: Record<string, Form> = {
  ...V2,
  operation_id: TEXT,
  revision: ["a whole number from 1", (value) => Number.isInteger(value) && Number(value) >= 1],
  state: exactly("proposed"),
  user_approval_required: optional(["true or false", (value) => typeof value === "boolean"]),
  confirmation: exactly(null),
  result: exactly(null),
};

export function isTime(value: Json | undefined): boolean {
  const pattern = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/i;
  return typeof value === "string" && pattern.test(value) && !Number.isNaN(Date.parse(value));
}

export function expectMembers(proposal: Proposal): void {
  const forms = isV1(proposal) ? V1 : HEADER_VERSIONS.includes(proposal.visit.version) ? V3 : V2;
  for (const [name, [wanted, holds]] of Object.entries(forms)) {
    const value = proposal.operation[name];
    demand(holds(value), `The operation's ${name} is ${quote(value)}, where it should be ${wanted}.`);
  }
}

const twoRequests: Fixture<Record<"one" | "other", Proposal["operation"]>> = fixture(
  "proposals for two requests",
  trying(async (trial) => {
    const input = trial.otherInput();
    return { one: (await trial.propose()).operation, other: (await trial.propose({ input })).operation };
  }),
);

/** The answers to an Agent that does not have this version of the extension. */
const undeclared: Fixture<Reply[]> = fixture(
  "a request without the extension",
  trying(async (trial) => {
    const { visit, tool, input } = trial.desk();
    if (!HEADER_VERSIONS.includes(visit.version))
      return [await tool.call(await otherAgent(visit, { extensions: undefined }), input)];
    const replies = [];
    for (const declared of [undefined, '"operations";v="999"'])
      replies.push(await tool.call(signedInActor(visit), input, { headers: { "poppy-extensions": declared } }));
    return replies;
  }),
);

export const PROPOSING: readonly Check[] = [
  {
    id: "operation.scenario",
    title: "The scenario fits: its change gives an operation, and moves the count of its read.",
    level: "error",
    requirements: [],
    versions: VERSIONS,
    fix: "Correct the scenario's tools, inputs or count, as docs/reference/checks.md describes. If they are right, the Company fails at a plain change.",
    async run(visit) {
      const { undoFault } = await rehearsal.judged(visit);
      demand(!undoFault, `${undoFault}`);
    },
  },
  {
    id: "operation.proposal-does-nothing",
    title: "Nothing is performed before it is approved.",
    level: "error",
    requirements: ["operations-3/3-e", "operations-3/4-a", "ops1/3-c"],
    versions: VERSIONS,
    fix: "Only work out the terms when a request has no approval. Write nothing until the approval arrives.",
    async run(visit) {
      const { byProposal } = (await rehearsal(visit)).moved;
      demand(byProposal === 0, `After a request with no approval, the count moved by ${byProposal}.`);
    },
  },
  {
    id: "operation.asking-again",
    title: "Sending the request again does not approve it.",
    level: "error",
    requirements: ["operations-3/3-e", "ops1/3-c"],
    versions: VERSIONS,
    fix: "Answer a repeated request that has no approval with an operation again.",
    run: trying(async (trial) => {
      const { tool, actor, input } = await trial.propose();
      await tool.call(actor, input);
      await trial.expectNothing("After the same request twice, with no approval");
    }),
  },
  {
    id: "operation.proposal-status",
    title: "An API gives an operation with the status that its version sets.",
    level: "error",
    requirements: ["operations-3/4-a"],
    versions: VERSIONS,
    fix: 'Answer 403 with "error": "approval_required" in the body and not in WWW-Authenticate. In Operations v1, answer 202.',
    async run(visit) {
      const { tool, reply } = (await rehearsal(visit)).proposal;
      if (tool.channel !== "openapi") skip("The change is not in an OpenAPI description.");
      if (isV1({ visit })) return expectAnswer(reply.answer, "Asked for the change", 202);
      const isInBody = reply.answer.status === 403 && reply.answer.body.error === "approval_required";
      demand(isInBody, `Asked for the change, ${reply.told}, where it should answer 403 approval_required in JSON.`);
      demand(
        challengeParameter(reply.answer, "error") !== "approval_required",
        "Asked for the change, the API put approval_required in WWW-Authenticate too.",
      );
      return undefined;
    },
  },
  {
    id: "operation.members",
    title: "An operation has the members that its version requires, each in its form.",
    level: "error",
    requirements: [],
    versions: VERSIONS,
    fix: "Give the operation each member of the table in section 3 of Operations.",
    run: async (visit) => expectMembers((await rehearsal(visit)).proposal),
  },
  {
    id: "operation.time-to-decide",
    title: "An operation leaves the User time to read it and decide.",
    level: "warning",
    requirements: ["operations-3/3-h"],
    versions: JWT_VERSIONS,
    fix: "Set expires_at some minutes ahead, unless the terms cannot be held that long.",
    async run(visit) {
      const { proposal, proposedAt } = await rehearsal(visit);
      const left = Date.parse(textAt(proposal.operation, "expires_at") ?? "") - proposedAt;
      if (Number.isNaN(left)) skip("It needs an expires_at. See operation.members.");
      demand(left >= TIME_TO_DECIDE_MS, `The operation expired ${Math.round(left / SECOND)} seconds after it came.`);
    },
  },
  {
    id: "operation.new-id",
    title: "The ID of a performed operation is not used for another action.",
    level: "error",
    requirements: ["operations-3/3-a"],
    versions: VERSIONS,
    fix: "Give each action an operation_id of its own. It names one action, and not a kind of action.",
    async run(visit) {
      const used = (await rehearsal(visit)).proposal.operation.operation_id;
      const { other } = await twoRequests(visit);
      demand(other.operation_id !== used, `${quote(used)} was performed, and then came again for another request.`);
    },
  },
  {
    id: "operation.terms-complete",
    title: "Requests for different things get different terms.",
    level: "error",
    requirements: ["operations-3/3-c", "ops1/3-a"],
    versions: VERSIONS,
    fix: "Put all that affects the action, such as each item, amount and date, in terms and in summary.",
    async run(visit) {
      const { one, other } = await twoRequests(visit);
      for (const name of ["terms", "summary"]) {
        const differs = one[name] === undefined || firstDifference(one[name], other[name], name);
        demand(differs, `The scenario's input and otherInput got the same ${name}: ${quote(one[name])}.`);
      }
    },
  },
  {
    id: "operation.revision-per-terms",
    title: "Different terms never share a revision.",
    level: "error",
    requirements: ["operations-3/3-g", "ops1/3.1-a"],
    versions: VERSIONS,
    fix: "Change the revision whenever the terms change.",
    async run(visit) {
      const { one, other } = await twoRequests(visit);
      const differs = one.operation_id !== other.operation_id || one.revision !== other.revision;
      demand(differs, `Two different requests got one operation_id and the one revision ${quote(one.revision)}.`);
    },
  },
  {
    id: "operation.only-if-declared",
    title: "An Agent that does not declare this version of the extension gets no operation.",
    level: "error",
    requirements: ["operations-3/2-c", "ops1/2-a"],
    versions: VERSIONS,
    fix: "Look for operations and its version in Poppy-Extensions (before 0.4, in the client metadata) before proposing.",
    async run(visit) {
      for (const { operation, told } of await undeclared(visit))
        demand(!operation, `Asked for the change without the extension, ${told}.`);
    },
  },
  {
    id: "operation.extension-required",
    title: "A refusal for want of the extension names it.",
    level: "error",
    requirements: ["operations-3/2-d", "ops1/2-a"],
    versions: VERSIONS,
    fix: 'Send extension_required with the status 403 and with extension set to "operations". At an API of 0.2 or 0.3, both go in WWW-Authenticate.',
    async run(visit) {
      const isChallenge = ["0.3", "0.2"].includes(visit.version);
      for (const { answer, told } of await undeclared(visit)) {
        if (answer.error !== "extension_required") continue;
        const named = answer.body.extension ?? challengeParameter(answer, "extension");
        demand(answer.status === 403 && named === "operations", `${told}, and its extension is ${quote(named)}.`);
        const [error, extension] = ["error", "extension"].map((name) => challengeParameter(answer, name));
        demand(
          !isChallenge || (error === answer.error && extension === named),
          `${told}, but not in WWW-Authenticate.`,
        );
      }
    },
  },
];
