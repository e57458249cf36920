import { hasCode } from "../../../../protocol/errors.ts";
import { firstDifference } from "../../../../protocol/json.ts";
import { quote } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS, TOKEN_VERSIONS, VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { fetchWellKnown, findVisits } from "../../discover.ts";
import { sharedGrant } from "../../kit/grants.ts";
import { type Fixture, fixture, given, type Visit } from "../../kit/visit.ts";
import { signedInActor } from "./actors.ts";
import { approve, isUnderWay, isV1, outcomeOf, type Proposal, sendApproval } from "./desk.ts";
import { rehearsal, trying } from "./rehearsal.ts";
import { apiTool, mcpTool, type Reply } from "./tools.ts";
import type { Trial } from "./trial.ts";

const RACERS = 4;
const ONCE = ["operations-3/7-a", "operations-3/6-t", "ops1/6-a"];

const repeat: Fixture<{ first: Reply; second: Reply; moved: number }> = fixture(
  "a repeated approval",
  trying(async (trial) => {
    const performed = await trial.perform();
    return { first: performed.outcome, second: await approve(performed), moved: await trial.moved() };
  }),
);

interface Race {
  proposal: Proposal;
  replies: Reply[];
  moved: number;
  adds: number;
}

/** Sends one approval several times at once. */
export async function runRace(trial: Trial, proposal: Proposal): Promise<Race> {
  const racers = Array.from({ length: RACERS }, () => sendApproval(proposal));
  await Promise.allSettled(racers);
  const replies = await Promise.all(racers);
  const settled = replies.find(({ isDone }) => isDone);
  const { isDone } = settled ?? (await outcomeOf(proposal, await sendApproval(proposal)));
  return { proposal, replies, moved: await trial.moved(isDone), adds: trial.adds };
}

export function expectOneWinner({ moved, adds }: Race): void {
  demand(
    moved === adds,
    `After ${RACERS} copies of one approval at once, the count moved by ${moved}, and not by ${adds}.`,
  );
}

const race: Fixture<Race> = fixture(
  "a race of approvals",
  trying(async (trial) => runRace(trial, await trial.propose())),
);

const allVisits: Fixture<Visit[]> = fixture(
  "the versions on offer",
  async ({ run }) => findVisits(run, await fetchWellKnown(run)),
  () => "all",
);

export const AT_MOST_ONCE: readonly Check[] = [
  {
    id: "operation.repeat-once",
    title: "A repeated approval performs nothing more.",
    level: "error",
    requirements: ONCE,
    versions: VERSIONS,
    fix: "Record the operation_id in the same transaction as the action, and look for it before acting.",
    async run(visit) {
      const { moved } = await repeat(visit);
      demand(moved === 0, `After the approval was sent a second time, the count moved again, by ${moved}.`);
    },
  },
  {
    id: "operation.repeat-succeeds",
    title: "A repeated approval is answered with success, like the first.",
    level: "error",
    requirements: ["operations-3/7-b", "ops1/5.2-a"],
    versions: VERSIONS,
    fix: "Keep the first response with the operation, and give it again. An error or new terms would say that it was not done.",
    async run(visit) {
      const { second } = await repeat(visit);
      demand(second.isDone, `Given the approval of a performed operation, ${second.told}.`);
    },
  },
  {
    id: "operation.repeat-same-result",
    title: "A repeated approval gets the result that the first got.",
    level: "warning",
    requirements: ["operations-3/7-b"],
    versions: VERSIONS,
    fix: "Give the stored result again. Where the two differ, they must still say the same.",
    async run(visit) {
      const { first, second } = await repeat(visit);
      if (!second.isDone) skip("It needs a repeat that succeeds. See operation.repeat-succeeds.");
      const place = firstDifference(first.data, second.data, "result");
      demand(!place, `The answer to a repeated approval differs from the first at ${quote(place)}.`);
    },
  },
  {
    id: "operation.remembered",
    title: "An approval stays spent after later changes to the account.",
    level: "error",
    requirements: ["operations-3/7-a", "operations-3/7-c", "ops1/6-a"],
    versions: VERSIONS,
    fix: "Remember each performed operation_id until its expires_at. After an undo the terms match again, so they cannot tell.",
    run: trying(async (trial) => {
      await approve((await rehearsal(trial.bench.visit)).proposal);
      await trial.expectNothing("After the first approval of the run was sent again");
    }),
  },
  {
    id: "operation.race-once",
    title: "Copies of an approval that arrive together perform it once.",
    level: "error",
    requirements: ONCE,
    versions: VERSIONS,
    fix: "Claim the operation in one atomic step, such as an insert with a unique key. A read and then a write is a race.",
    run: async (visit) => expectOneWinner(await race(visit)),
  },
  {
    id: "operation.race-no-failure",
    title: "No copy of an approval is told that it failed while another performs it.",
    level: "error",
    requirements: ["operations-3/7-e", "ops1/5.2-a"],
    versions: VERSIONS,
    fix: "Answer a copy with the result, or with 503 and Retry-After. In v1, give the operation as it is.",
    async run(visit) {
      const { proposal, replies, moved } = await race(visit);
      if (moved === 0) skip("It needs a race that one approval wins. See operation.race-once.");
      for (const reply of replies)
        demand(reply.isDone || isUnderWay(proposal, reply), `While the change was being performed, ${reply.told}.`);
    },
  },
  {
    id: "operation.dropped-response",
    title: "A retry after a lost response performs the change once.",
    level: "error",
    requirements: ["operations-3/7-a", "operations-3/7-b", "ops1/6-a"],
    versions: VERSIONS,
    fix: "Record the operation with its action, and not once the response is sent. Finish it if the connection closes.",
    run: trying(async (trial) => {
      for (const when of ["as the answer began", "before any answer"]) {
        const began = performance.now();
        const proposal = await trial.propose();
        // Half a round trip lets the request arrive, and is seldom enough for the answer.
        const timeoutMs = Math.ceil((performance.now() - began) / 2);
        const budget = when === "before any answer" ? { timeoutMs } : { maxBytes: 1 };
        await sendApproval(proposal, { budget }).catch((error: unknown) => {
          if (!hasCode(error, "connection_lost", "response_too_large")) throw error;
        });
        await trial.expectOnce(`After the connection was cut ${when}, and a retry`, await approve(proposal));
      }
    }),
  },
  {
    id: "operation.once-across-revisions",
    title: "An operation is performed once, whichever of its revisions are approved.",
    level: "error",
    requirements: ["operations-3/7-a"],
    versions: JWT_VERSIONS,
    fix: "Record what was performed by operation_id alone, and not by operation_id and revision.",
    run: trying(async (trial) => {
      const input = trial.otherInput();
      const earlier = await trial.propose({ input });
      const asked = { ...earlier, input: trial.desk().input };
      const { operation } = await given("a second revision", approve(asked));
      if (!operation) skip("It needs a second revision. See operation.other-request.");
      if (operation.operation_id !== earlier.operation.operation_id) return "Other terms get another operation.";
      const reply = await approve({ ...asked, operation });
      await given("an approval of the second revision", trial.expectOnce("After an approval", reply));
      await approve(earlier);
      return trial.expectNothing("After an approval of an earlier revision of a performed operation");
    }),
  },
  {
    id: "operation.once-across-versions",
    title: "An approval that is sent again in another version on offer performs nothing more.",
    level: "error",
    requirements: ["operations-3/7-a", "ops1/6-a"],
    versions: VERSIONS,
    fix: "Keep one record of performed operations for all the versions that you serve.",
    run: trying(async (trial) => {
      const { visit, change } = trial.bench;
      const kindred = isV1({ visit }) ? TOKEN_VERSIONS : JWT_VERSIONS;
      const others = (await allVisits(visit)).filter(
        ({ version }) => version !== visit.version && kindred.includes(version),
      );
      if (others.length === 0) skip("No other version on offer takes approvals in this form.");
      const performed = await trial.perform();
      for (const other of others) {
        const actor = signedInActor(other, await sharedGrant(visit));
        const tool = (await apiTool(other, change)) ?? (await mcpTool(other, change, actor));
        if (!tool) skip(`Version ${other.version} does not have the change.`);
        const { answer, isDone, operation, told } = await approve({ ...performed, visit: other, actor, tool });
        await trial.expectNothing(`After a performed approval was sent again in ${other.version}`);
        const wasHeard = isDone || operation || answer.error === "operation_not_found";
        if (!wasHeard) skip(`The request was not taken in ${other.version}: ${told}.`);
      }
    }),
  },
];
