import type { ModelMessage, ToolSet } from "ai";
import { type CompanyTools, companyTools } from "papaver/ai";
import { isObject, type Json } from "../../../protocol/json.ts";
import type { ModelNeed, ModelTurnOptions } from "./api.ts";
import type { Call } from "./step.ts";

const HELD = {
  status: "needs_approval",
  note: "Nothing was sent yet. The app shows the user this message, and only they can send it. Do not call again.",
};

/** The tools of one turn. None of them connects, so the model reaches only the Companies that it was given. */
export class Toolbox {
  /** For the model, with no way to run them. */
  readonly declared: ToolSet = {};
  readonly needs: ModelNeed[];
  readonly warnings: CompanyTools["warnings"];
  readonly instructions: string;
  readonly #offered: CompanyTools;
  readonly #onTool: ModelTurnOptions["onTool"];

  private constructor(offered: CompanyTools, needs: ModelNeed[], onTool: ModelTurnOptions["onTool"]) {
    this.#offered = offered;
    this.#onTool = onTool;
    this.needs = needs;
    this.warnings = offered.warnings;
    this.instructions = offered.instructions;
    for (const [name, { description, inputSchema }] of Object.entries(offered.tools)) {
      this.declared[name] = { description: String(description), inputSchema };
    }
  }

  static async open({ user, companies, onTool }: ModelTurnOptions): Promise<Toolbox> {
    const needs: ModelNeed[] = [];
    const offered = await companyTools(user, { companies, onNeed: (need) => needs.push(need) });
    return new Toolbox(offered, needs, onTool);
  }

  /** Runs what the model asked for, unless the visitor must see it first. */
  async run(call: Call): Promise<Json> {
    const { toolName, toolCallId, input } = call;
    const { tool, source } = this.#find(toolName) ?? {};
    if (!tool || !source || !isObject(input)) return this.runApproved(call);
    const { needsApproval } = tool;
    const context = { toolCallId, messages: [], context: undefined };
    const mustWait = typeof needsApproval === "function" ? await needsApproval(input, context) : needsApproval;
    if (!mustWait) return this.runApproved(call);
    const { company } = source;
    this.#onTool(source);
    this.needs.push({ status: "needs_message_approval", company, text: String(input.text), call: { toolName, input } });
    return { company: company.domain, ...HELD };
  }

  async runApproved({ toolName, toolCallId, input }: Call): Promise<Json> {
    const found = this.#find(toolName);
    if (!found) return { status: "failed", note: "Nothing happened. That company cannot be reached now." };
    if (!isObject(input)) return { status: "failed", note: "Nothing happened. The input must be an object." };
    this.#onTool(found.source);
    return (await found.tool.execute?.(input, { toolCallId, messages: [], context: undefined })) as Json;
  }

  #find(name: string): { tool: ToolSet[string]; source: CompanyTools["sources"][string] } | undefined {
    const [tool, source] = [this.#offered.tools[name], this.#offered.sources[name]];
    return Object.hasOwn(this.#offered.tools, name) && tool && source ? { tool, source } : undefined;
  }
}

export function resultMessage({ toolCallId, toolName }: Call, value: Json): ModelMessage {
  return { role: "tool", content: [{ type: "tool-result", toolCallId, toolName, output: { type: "json", value } }] };
}
