import type { ModelMessage } from "ai";
import type { CallResult, PendingApproval } from "papaver/agent";
import { toolName } from "./names.ts";
import { RESULT_CHARACTERS, toOutput, viewOf } from "./views.ts";

const NOTICE = "[From the app: the user has decided on terms outside this chat. The outcome follows. Tell them of it.]";

/**
 * Messages to add to a chat after `approve`, in any process. The outcome is the Company's content, so it comes as a
 * tool's result and never in the User's voice (10.1).
 */
export async function outcomeMessages(pending: PendingApproval, result: CallResult): Promise<ModelMessage[]> {
  const { company, tool, input } = pending;
  const call = {
    // Some providers take no more than 40 characters.
    toolCallId: crypto.randomUUID(),
    toolName: await toolName(company.domain, "api", tool),
  };
  const value = toOutput(company.domain, viewOf(result), RESULT_CHARACTERS);
  return [
    { role: "user", content: NOTICE },
    { role: "assistant", content: [{ type: "tool-call", ...call, input }] },
    { role: "tool", content: [{ type: "tool-result", ...call, output: { type: "json", value } }] },
  ];
}
