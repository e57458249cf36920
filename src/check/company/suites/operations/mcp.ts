import { listAt, textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS, TOKEN_VERSIONS, VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { type Fixture, fixture, given } from "../../kit/visit.ts";
import { otherUser } from "./actors.ts";
import { tryWrongRevision } from "./approving.ts";
import { mcpChanger } from "./bench.ts";
import { approve, isV1, type Proposal, propose } from "./desk.ts";
import { expectOneWinner, runRace } from "./once.ts";
import { expectMembers } from "./proposing.ts";
import { trying } from "./rehearsal.ts";
import type { Trial } from "./trial.ts";

async function proposeByMcp(trial: Trial): Promise<Proposal> {
  return trial.propose({ tool: await mcpChanger(trial.bench.visit) });
}

function needBothChannels({ bench }: Trial): void {
  if (bench.changer.channel === "mcp") skip("The change is not in an OpenAPI description.");
}

const toolCall: Fixture<{ proposal: Proposal; moved: number }> = fixture(
  "an operation from an MCP tool",
  trying(async (trial) => {
    const proposal = await propose(trial.desk({ tool: await mcpChanger(trial.bench.visit) }));
    return { proposal, moved: await given("the count", trial.moved()) };
  }),
);

export const THROUGH_MCP: readonly Check[] = [
  {
    id: "operation.mcp-proposal",
    title: "An MCP tool gives its operation in structuredContent, with text beside it.",
    level: "error",
    requirements: ["operations-3/4-a"],
    versions: VERSIONS,
    fix: "Put the operation in structuredContent.operation, add text such as its summary, and from Operations v2 on set isError.",
    async run(visit) {
      const { proposal } = await toolCall.judged(visit);
      const { isDone, result, told } = proposal.reply;
      demand(isV1(proposal) || !isDone, `Asked for the change, ${told}, without isError, as if it were done.`);
      const hasText = listAt(result, "content").some((part) => textAt(part, "text"));
      demand(hasText, `Asked for the change, ${told}, but no text.`);
      expectMembers(proposal);
    },
  },
  {
    id: "operation.mcp-does-nothing",
    title: "An MCP tool performs nothing before it is approved.",
    level: "error",
    requirements: ["operations-3/3-e", "ops1/3-c"],
    versions: VERSIONS,
    fix: "Send a tool call through the same approval code as the API.",
    async run(visit) {
      const { moved } = await toolCall(visit);
      demand(moved === 0, `After a tool call with no approval, the count moved by ${moved}.`);
    },
  },
  {
    id: "operation.mcp-once",
    title: "An MCP tool's operation is performed once, however its approval is raced and repeated.",
    level: "error",
    requirements: ["operations-3/7-a", "operations-3/7-b", "ops1/6-a"],
    versions: VERSIONS,
    fix: 'Read the approval from _meta["personalagentprotocol.org/approval"], and claim the operation in one atomic step.',
    run: trying(async (trial) => {
      const proposal = await proposeByMcp(trial);
      expectOneWinner(await runRace(trial, proposal));
      const { isDone, told } = await approve(proposal);
      await trial.expectNothing("After the approval of a tool call was repeated");
      demand(isDone, `Given the approval of a performed operation, ${told}.`);
    }),
  },
  {
    id: "operation.mcp-wrong-revision",
    title: "An MCP tool performs nothing on an approval of another revision.",
    level: "error",
    requirements: ["operations-3/6-u", "operations-3/6-w"],
    versions: JWT_VERSIONS,
    fix: "Make the same checks of an approval in _meta as of one in Poppy-Approval.",
    run: trying(async (trial) => tryWrongRevision(trial, await proposeByMcp(trial))),
  },
  {
    id: "operation.mcp-other-user",
    title: "An MCP tool performs nothing on another User's approval.",
    level: "error",
    requirements: ["operations-3/6-s"],
    versions: JWT_VERSIONS,
    fix: "Verify the Session header at the MCP server too, and compare its User with the operation's.",
    run: trying(async (trial) => {
      const actor = await otherUser(trial.bench.visit);
      const { result, told } = await approve({ ...(await proposeByMcp(trial)), actor });
      await trial.expectNothing("After a tool call with another User's approval");
      if (!result) skip(`It needs a second User whom the server lets in, but ${told}.`);
    }),
  },
  {
    id: "operation.once-across-channels",
    title: "An approval that was performed at the API performs nothing more through MCP.",
    level: "error",
    requirements: ["operations-3/7-a"],
    versions: JWT_VERSIONS,
    fix: "Keep one record of performed operations for all channels.",
    run: trying(async (trial) => {
      needBothChannels(trial);
      const tool = await mcpChanger(trial.bench.visit);
      await approve({ ...(await trial.perform()), tool });
      await trial.expectNothing("After a performed approval was sent again with a tool call");
    }),
  },
  {
    id: "operation.one-record",
    title: "The same action gets the same operation at the API and through MCP.",
    level: "warning",
    requirements: [],
    versions: TOKEN_VERSIONS,
    fix: "Before proposing, look for an open operation of this User for the same action, and give that.",
    run: trying(async (trial) => {
      needBothChannels(trial);
      const [first, second] = [await trial.propose(), await proposeByMcp(trial)];
      const isSame = first.operation.operation_id === second.operation.operation_id;
      demand(isSame, "One request got two operations on two channels, and both could be confirmed.");
    }),
  },
];
