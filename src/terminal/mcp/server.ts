import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  McpServer,
  type ServerContext,
  type Transport,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import manifest from "../../../package.json" with { type: "json" };
import { canonicalJson } from "../../protocol/json.ts";
import type { TerminalAgent } from "../agent.ts";
import type { Reach } from "./asking.ts";
import { type Attendance, attend, type Reply, takeAnswer } from "./attend.ts";
import { type Allowance, Companies, hostOf } from "./companies.ts";
import type { Abilities } from "./job.ts";
import { type Entry, Jobs } from "./jobs.ts";
import { refusal, toResult } from "./outcomes.ts";
import { PageServer } from "./page-server.ts";
import { type AssistantTool, INSTRUCTIONS, type Means, TOOLS } from "./tools.ts";

export interface AssistantOptions extends Allowance {
  transport: Transport;
  /** How long a tool call lasts before it says "waiting". */
  waitMs: number;
  show: Reach["show"];
  onError(error: unknown): void;
}

interface Call {
  name: string;
  tool: AssistantTool;
  input: Record<string, unknown>;
  abilities: Abilities;
}

const STALE = "That answer is to no open question, so it approved nothing. Use check_pending to see what is pending.";

/** Serves the Agent to one MCP client, until `close`. */
export function serveAssistant(agent: TerminalAgent, options: AssistantOptions): { close(): Promise<void> } {
  const { transport, waitMs, show, onError } = options;
  const pages = new PageServer(onError);
  const means = { companies: new Companies(agent, options), jobs: new Jobs(onError), reach: { pages, show } };
  const served = serveStdio(({ era }) => createServer(means, { era, waitMs }), { transport, onerror: onError });
  return {
    async close() {
      await served.close();
      await Promise.all([means.jobs.close(), pages.close()]);
    },
  };
}

function createServer(means: Means, setting: Pick<Attendance, "era" | "waitMs">): McpServer {
  const server = new McpServer({ name: "papaver", version: manifest.version }, { instructions: INSTRUCTIONS });
  for (const [name, tool] of Object.entries(TOOLS)) {
    const { run: _, ...definition } = tool;
    server.registerTool(name, definition, async (input, context): Promise<Reply> => {
      const abilities = abilitiesOf(server, context);
      const attendance = { ...setting, abilities };
      const state = context.mcpReq.requestState();
      if (state === undefined) {
        const { entry, isRepeat } = findOrStart({ name, tool, input, abilities }, means);
        return attend(entry, context, { ...attendance, isRepeat });
      }
      // A request that brings state is an answer, and never starts the work again. A late one learns what came of it.
      const entry = means.jobs.findAsker(state);
      if (!entry) return toResult(undefined, refusal(STALE));
      return attend(entry, context, { ...attendance, isRepeat: !takeAnswer(entry, context) });
    });
  }
  return server;
}

function findOrStart({ name, tool, input, abilities }: Call, means: Means): { entry: Entry; isRepeat: boolean } {
  const { jobs } = means;
  const awaited = typeof input.id === "string" ? jobs.get(input.id) : undefined;
  if (awaited) return { entry: awaited, isRepeat: false };
  const domain = typeof input.domain === "string" ? hostOf(input.domain) : undefined;
  const call = canonicalJson([name, { input: {}, ...input, domain }]);
  const repeated = jobs.findRepeated(call);
  const entry = repeated ?? jobs.start({ tool: name, call, domain }, abilities, (job) => tool.run(input, job, means));
  return { entry, isRepeat: !!repeated };
}

/** From 2026-07-28 on, each request declares them. An `elicitation` that names no mode means forms. */
function abilitiesOf({ server }: McpServer, { mcpReq }: ServerContext): Abilities {
  const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
  const declared = envelope[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined;
  const { elicitation } = declared ?? server.getClientCapabilities() ?? {};
  return { form: !!elicitation && (!!elicitation.form || !elicitation.url), url: !!elicitation?.url };
}
