import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import { isObject, type JsonObject, toJson } from "../../protocol/json.ts";
import { CONFIRMATION_REQUIRED, NEEDS_APPROVAL_MEMBER, SCOPES_MEMBER } from "../../protocol/operations.ts";
import { bodyOf, type Reportable } from "../actions/answers.ts";
import type { Definition } from "../actions/definition.ts";
import type { Dialect } from "../dialect.ts";
import { scopesFor } from "../settings/scopes.ts";
import type { Settings } from "../settings.ts";

export function describeTool({ scopes }: Settings, action: Definition, { nameScopes }: Dialect): Tool {
  const readOnly = action.method === "GET";
  const isReversible =
    action.scopes.length > 0 && action.scopes.every((scope) => scopes.get(scope)?.changes !== "irreversible");
  return {
    name: action.name,
    description: action.description,
    inputSchema: action.inputSchema as Tool["inputSchema"],
    ...(hasOutputSchema(action) && { outputSchema: action.outputSchema as Tool["outputSchema"] }),
    annotations: readOnly ? { readOnlyHint: true } : { readOnlyHint: false, destructiveHint: !isReversible },
    _meta: {
      [SCOPES_MEMBER]: nameScopes(scopes, action.scopes),
      ...(action.needsApproval && { [NEEDS_APPROVAL_MEMBER]: true }),
    },
  };
}

/** Older clients check even an error's `structuredContent` against it, and would choke on an operation. */
function hasOutputSchema(action: Definition): boolean {
  return action.outputSchema?.type === "object" && !action.needsApproval;
}

/**
 * What an ordinary MCP client should ask for when it first signs in: the scopes of every tool. The SDK's 1.x client
 * answers a later `insufficient_scope` with a refresh, and so can never get more. The customer can still grant fewer.
 */
export function firstScopes({ actions, scopes }: Settings, needed: readonly string[]): string[] {
  const used = new Set([...actions.values()].flatMap((action) => action.scopes));
  return [...needed, ...scopesFor(scopes, "direct").filter((scope) => used.has(scope))];
}

/** The pipeline's answer in the form of Operations 4 and 6. */
export function toToolResult(action: Definition, answer: Reportable): CallToolResult {
  if (answer.kind === "done") {
    const { result = null } = answer;
    return {
      content: [{ type: "text", text: JSON.stringify(result) }],
      ...(isObject(result) && { structuredContent: result }),
    };
  }
  const body = toJson(bodyOf(answer)) as JsonObject;
  if (answer.kind === "refused") return toolError(body);
  if (answer.kind === "tracked") return { content: [{ type: "text", text: answer.text }], structuredContent: body };
  const text = explain(action, answer);
  return { isError: true, content: [{ type: "text", text }], structuredContent: body };
}

/** As JSON text, which a model and a program can both read. */
export function toolError(body: JsonObject): CallToolResult {
  return { isError: true, content: [{ type: "text", text: JSON.stringify(body) }] };
}

function explain({ name }: Definition, answer: Exclude<Reportable, { kind: "done" | "refused" | "tracked" }>): string {
  if (answer.kind === "declined") return `Not done. The Company declined the approval. ${answer.reason ?? ""}`.trim();
  const { summary, terms } = answer.operation;
  const what = summary ?? JSON.stringify(terms);
  if (answer.kind === "needs_approval") return `Not done yet. This needs approval: ${what}`;
  return [
    `Not done yet (${CONFIRMATION_REQUIRED}). Ask the user to open ${answer.url} and confirm it there.`,
    `Once they have, call ${name} again with the same arguments to learn the outcome.`,
    `The terms: ${what}`,
  ].join("\n");
}
