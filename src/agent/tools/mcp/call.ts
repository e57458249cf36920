import type { JsonObject } from "../../../protocol/json.ts";
import { APPROVAL_META } from "../../../protocol/operations.ts";
import type { Link } from "../../link.ts";
import type { Attempt, AttemptOptions } from "../../operations/attempt.ts";
import type { ToolCall } from "../../operations/entries.ts";
import { asSent } from "../../operations/statements.ts";
import { judgeAnswer, judgeUnanswered } from "./verdicts.ts";
import { UNTIMED, visit } from "./visit.ts";

export interface McpCall {
  /** The server's own name of the tool. */
  name: string;
  /** Kept only if it asks for arguments to be repeated in headers (MCP 2026-07-28). */
  inputSchema?: JsonObject;
}

/** Operations 6: an approval is the same call again, with the approval in `_meta`. */
export async function attemptMcp(
  link: Link,
  call: ToolCall,
  { name, inputSchema }: McpCall,
  options: AttemptOptions,
): Promise<Attempt> {
  const approval = options.approval && asSent(link, options.approval);
  const params = { name, arguments: call.input, ...(approval && { _meta: { [APPROVAL_META]: approval } }) };
  // With a definition the client never repeats a call by itself, and without an output schema it compiles none.
  const toolDefinition = { name, inputSchema: { ...inputSchema, type: "object" as const } };
  const last = await visit(link, call.request.url, options, (client) =>
    client.callTool(params, { ...UNTIMED, toolDefinition }),
  );

  const wasSent = last?.method === "tools/call";
  const verdict =
    wasSent && last.answer && last.delivery.reply && last.delivery.reply.status < 300
      ? judgeAnswer(link, last.answer, !!approval)
      : await judgeUnanswered(link, call.request.url, call.scopes, last);
  return {
    verdict,
    inDoubt: wasSent && last.delivery.inDoubt,
    signedIn: !!last?.delivery.signedIn,
    grantId: last?.delivery.grantId,
  };
}
