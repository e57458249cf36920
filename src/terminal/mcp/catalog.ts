import type { Connection, Tool } from "papaver/agent";
import { clip } from "../../ai/excerpts.ts";
import { RESULT_CHARACTERS } from "../../ai/tools/views.ts";
import type { Outcome } from "./outcomes.ts";

const PAGE_TOOLS = 20;
const DESCRIPTION_CHARACTERS = 1000;
/** Below the limit of a result, so that a page is never cut. */
const PAGE_CHARACTERS = RESULT_CHARACTERS - 1000;
const WARNINGS = 5;

export async function describeCompany(connection: Connection): Promise<Outcome> {
  const { name, version, signInTypes, scopes } = connection.company;
  const { excluded } = await connection.tasks();
  const said = {
    name,
    version,
    tools: connection.tools.length,
    agent: connection.companyAgent()?.description,
    offers_sign_in: signInTypes.some((type) => type !== "mediated"),
    granted_scopes: await connection.grantedScopes(),
    warnings: connection.warnings.slice(0, WARNINGS),
    scopes,
    tasks_not_for_agents: excluded.map(({ task, alternative }) => ({ task, instead: alternative?.instructions })),
  };
  return { status: "done", note: "The domain is verified. Use list_tools to see what can be done there.", said };
}

export function listTools({ tools }: Connection, query: string, offset: number): Outcome {
  const found = search(tools, query);
  const page: object[] = [];
  for (const tool of found.slice(offset, offset + PAGE_TOOLS)) {
    const view = viewOfTool(tool);
    if (page.length > 0 && JSON.stringify([...page, view]).length > PAGE_CHARACTERS) break;
    page.push(view);
  }
  const next = offset + page.length;
  const more = next < found.length ? ` For more, call again with offset ${next}.` : "";
  return { status: "done", note: `${page.length} of ${found.length} tools.${more}`, said: { tools: page } };
}

/** A word in the name counts for more than one in the description, and the whole name for most. */
function search(tools: readonly Tool[], query: string): readonly Tool[] {
  const words = query.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  if (!words) return tools;
  const hits = (text: string): number => words.filter((word) => text.toLowerCase().includes(word)).length;
  return tools
    .map((tool) => ({ tool, score: tool.name === query ? Infinity : 3 * hits(tool.name) + hits(tool.description) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ tool }) => tool);
}

function viewOfTool({ name, description, readOnly, scopes, inputSchema }: Tool): object {
  return {
    name,
    description: clip(description, DESCRIPTION_CHARACTERS),
    read_only: readOnly,
    scopes,
    input_schema: inputSchema,
  };
}
