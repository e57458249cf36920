import { isObject, type Json, type JsonObject } from "../../../protocol/json.ts";
import { printable } from "../../../protocol/text.ts";
import type { Link } from "../../link.ts";
import { codeIn, judge, judgeRefusal, messageIn, type Verdict } from "../../operations/verdicts.ts";
import { failed } from "../../results.ts";
import { type Answer, readText } from "./answers.ts";
import { type Exchange, requestTo } from "./bridge.ts";

/** JSON-RPC's errors for a message that could not be parsed, routed or validated. */
const EARLY_RPC_ERRORS: Json[] = [-32700, -32600, -32601, -32602];
/** How the official SDKs word an error result for a call that they did not hand to the tool. */
const NEVER_RAN =
  /^(MCP error -32602: )?(Input validation error|Invalid arguments for tool|Tool \S+ (not found|disabled))/;
/** They give "invalid params" for a bad output too, and then the tool has run. */
const BAD_OUTPUT = /output (validation|schema)|structured content/i;
/** Codes that stand where an API would answer 500 or 503. */
const FAULT = /^(server_error|internal(_server)?_error|temporarily_unavailable|timeout|outcome_unknown)$/i;

/** Judges the JSON-RPC response to a tool call. */
export function judgeAnswer(link: Link, { result, error }: Answer, isApproved: boolean): Verdict {
  if (error) return judgeRpcError(error);
  if ((result.resultType ?? "complete") !== "complete") {
    return {
      kind: "silence",
      result: failed("invalid_response", "The tool did not finish, and wants what this Agent does not offer."),
    };
  }
  const value = valueIn(result, link.agent.settings.limits.jsonDepth);
  if (result.isError !== true) return { kind: "final", result: { status: "done", result: value } };

  const members = isObject(value) ? value : {};
  const code = codeIn(members);
  const message = messageIn(members) ?? (printable(textOf(result), 1000) || "The tool failed.");
  const failure = { ...failed(code ?? "tool_error", message), ...(isObject(value) && { body: value }) };
  // Operations 4: at MCP the operation comes without an `error`. A tool's own error may have an `operation` too.
  const hasTerms = isObject(members.operation) && "revision" in members.operation;
  const asked = judgeRefusal(link, hasTerms ? { error: "approval_required", ...members } : members, failure);
  if (asked) return asked;
  if (NEVER_RAN.test(message)) return { kind: "turned_away", result: failure };
  // The SDKs turn whatever a tool throws into an error result, even after its effect. So one proves that nothing
  // happened only if it has a code, or answers an approval, which must not seem to fail while in doubt (Operations 7).
  const isRefusal = code ? !FAULT.test(code) : isApproved && !BAD_OUTPUT.test(message);
  return isRefusal ? { kind: "final", result: failure, ownError: members } : { kind: "silence", result: failure };
}

function judgeRpcError(error: JsonObject): Verdict {
  const message = messageIn(error) ?? "The MCP server gave an error.";
  const isEarly = EARLY_RPC_ERRORS.includes(error.code ?? null) && !BAD_OUTPUT.test(message);
  return { kind: isEarly ? "turned_away" : "silence", result: { ...failed("mcp_error", message), body: error } };
}

/** Judges a visit that ended at the level of HTTP, or before the request that it was for. */
export async function judgeUnanswered(
  link: Link,
  url: string,
  needs: readonly string[],
  last: Exchange | undefined,
): Promise<Extract<Verdict, { kind: "turned_away" | "silence" }>> {
  const verdict = last && (await judge(link, requestTo(url), needs, last.delivery));
  const told = verdict && verdict.kind !== "operation" ? verdict.result : undefined;
  if (told?.status === "needs_sign_in") return { kind: "turned_away", result: told };
  const said = last?.answer?.error && messageIn(last.answer.error);
  const result =
    told?.status === "failed" ? told : failed("invalid_response", said ?? "The server gave no usable MCP answer.");
  // A 4xx comes from the transport and not from the tool, so it says nothing of an earlier copy.
  const mayHaveRun = last?.method === "tools/call" && (verdict?.kind === "silence" || told?.status === "done");
  return { kind: mayHaveRun ? "silence" : "turned_away", result };
}

/** The structured result; else the text, as JSON if it parses; else the blocks of content as they are. */
function valueIn(result: JsonObject, maxDepth: number): Json {
  const { structuredContent, content } = result;
  if (structuredContent !== undefined && structuredContent !== null) return structuredContent;
  if (!Array.isArray(content) || content.length === 0) return null;
  return content.every((block) => isObject(block) && block.type === "text")
    ? readText(textOf(result), maxDepth)
    : content;
}

function textOf({ content }: JsonObject): string {
  const blocks = Array.isArray(content) ? content : [];
  return blocks.flatMap((block) => (isObject(block) && typeof block.text === "string" ? block.text : [])).join("\n");
}
