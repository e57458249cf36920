import { at, quote } from "../../../values.ts";
import { demand, fail, skip } from "../../../verdicts.ts";
import { sharedGrant } from "../../kit/grants.ts";
import { type Fixture, fixture, type Visit } from "../../kit/visit.ts";
import type { ScenarioChange, ScenarioStep } from "../../scenario.ts";
import { type Actor, signedInActor } from "./actors.ts";
import { Tally } from "./tally.ts";
import { apiTool, mcpTool, type Tool } from "./tools.ts";

/** A scenario, fitted to one version of a Company. */
export interface Bench {
  visit: Visit;
  owner: Actor;
  tally: Tally;
  reader: Tool;
  change: ScenarioChange;
  /** OpenAPI where that has the change, and otherwise MCP. */
  changer: Tool;
  undo: { step: ScenarioStep; tool: Tool } | undefined;
}

export const bench: Fixture<Bench> = fixture("a scenario that fits", async (visit) => {
  if (at(visit.document, "extensions", "operations") === undefined) skip("The Company does not list operations.");
  const { read, change, undo } = visit.options.scenario ?? {};
  if (!read || !change) skip("It changes a test account. Give --scenario a file with a read and a change.");
  await sharedGrant(visit);
  const owner = signedInActor(visit);
  const toolOf = async (member: string, step: ScenarioStep): Promise<Tool> =>
    (await apiTool(visit, step)) ??
    (await mcpTool(visit, step, owner)) ??
    fail(`${member}.tool is ${quote(step.tool)}, which is neither an operationId nor an MCP tool of the Company.`);

  const [reader, changer] = [await toolOf("read", read), await toolOf("change", change)];
  const undoing = undo && { step: undo, tool: await toolOf("undo", undo) };
  const tally = new Tally(read, reader, owner);
  const [first, second] = [await tally.read(), await tally.read()];
  demand(first === second, `The count went from ${first} to ${second} between two reads, with no change asked for.`);
  // An input that cannot be filled in is found before anything is changed.
  for (const input of [change.input, change.otherInput]) tally.fill(input);
  return { visit, owner, tally, reader, change, changer, undo: undoing };
});

export const mcpChanger: Fixture<Tool> = fixture("the change as an MCP tool", async (visit) => {
  const { change, owner } = await bench(visit);
  return (await mcpTool(visit, change, owner)) ?? skip("The change is no MCP tool, or needs its name in mcpTool.");
});
