import { BadArguments } from "../../openapi/requests.ts";
import { messageOf } from "../../protocol/errors.ts";
import { isObject, type JsonObject, toJson } from "../../protocol/json.ts";
import { OPERATIONS } from "../../protocol/operations.ts";
import { HOUR } from "../../protocol/time.ts";
import type { Link } from "../link.ts";
import type { CallResult } from "../results.ts";
import type { Callable } from "../tools/catalog.ts";
import { attempt } from "./attempt.ts";
import {
  beginWrite,
  blockedBy,
  type Entry,
  findUnsettled,
  holdForApproval,
  sealContent,
  type ToolCall,
} from "./entries.ts";
import type { Operation } from "./format.ts";
import { recordOutcome, release } from "./outcomes.ts";
import type { Verdict } from "./verdicts.ts";

/** How long the answer to a write without an approval is kept, for a task that saw it on its way and resumes it. */
const WRITE_KEEP = HOUR;

export async function callTool(link: Link, callable: Callable, given: unknown): Promise<CallResult> {
  const { tool, onlyProposes } = callable;
  let call: ToolCall;
  try {
    const input = readInput(given);
    call = {
      domain: link.company.domain,
      tool: tool.name,
      scopes: tool.scopes,
      input,
      request: callable.request(input),
      onlyProposes,
    };
  } catch (error) {
    if (!(error instanceof BadArguments)) throw error;
    return { status: "failed", code: "invalid_input", message: error.message };
  }
  if (tool.readOnly) return sendUnapproved(link, call, "read");

  const unsettled = await findUnsettled(link, tool.name);
  if (unsettled) return blockedBy(unsettled);
  // Such a Company acts on whatever it is sent, so the User's approval has to come first.
  if (!link.company.extensions.has(OPERATIONS)) return holdForApproval(link, call);
  return sendUnapproved(link, call, onlyProposes ? "proposal" : "write");
}

function readInput(given: unknown): JsonObject {
  try {
    const input = toJson(given);
    if (isObject(input)) return input;
  } catch (error) {
    throw new BadArguments(`The input is not JSON: ${messageOf(error)}`);
  }
  throw new BadArguments("The input must be an object.");
}

/** Sends a request that carries no approval. Only a `"write"` may have an effect. */
export async function sendUnapproved(
  link: Link,
  call: ToolCall,
  kind: "read" | "proposal" | "write",
): Promise<CallResult> {
  if (kind === "write") return inTurn(link, call, (entry) => write(link, entry));
  const isRead = kind === "read";
  const account = isRead && call.scopes.length === 0 ? "optional" : "wanted";
  const { verdict, signedIn } = await attempt(link, call, { repeatable: true, account, isRead });
  if (verdict.kind === "silence" && verdict.watch)
    return inTurn(link, call, (entry) => leaveUnknown(link, entry, verdict));
  return verdict.kind === "operation" ? offerToUser(link, call, verdict.operation, signedIn) : verdict.result;
}

/** The row comes first, so that a crash in flight reads as unknown. */
async function inTurn(link: Link, call: ToolCall, act: (entry: Entry) => Promise<CallResult>): Promise<CallResult> {
  for (;;) {
    const entry = await beginWrite(link, call);
    if (entry) return act(entry);
    const unsettled = await findUnsettled(link, call.tool);
    if (unsettled) return blockedBy(unsettled);
  }
}

async function write(link: Link, entry: Entry): Promise<CallResult> {
  const { content } = entry;
  const { verdict, signedIn } = await attempt(link, content, { repeatable: false, account: "wanted" });
  if (verdict.kind === "silence") return leaveUnknown(link, entry, verdict);
  const result =
    verdict.kind === "operation" ? await offerToUser(link, content, verdict.operation, signedIn) : verdict.result;
  return recordOutcome(link, entry, result, link.agent.clock() + WRITE_KEEP);
}

/** An operation that is under way is noted, so that `resume` can look it up. */
export async function leaveUnknown(
  link: Link,
  entry: Entry,
  { result, watch }: Extract<Verdict, { kind: "silence" }>,
  leasedUntil = 0,
): Promise<CallResult> {
  const { row, content } = entry;
  if (watch && !content.watch) {
    const sealed = await sealContent(link, row.id, { ...content, watch });
    await link.agent.store.approvals.moveApproval(row, { sealed });
  }
  return (await release(link, entry, leasedUntil)) ?? unknown(link, row.id, result.message);
}

export async function offerToUser(
  link: Link,
  call: ToolCall,
  operation: Operation,
  signedIn: boolean,
): Promise<CallResult> {
  if (link.company.extensions.has(OPERATIONS)) return holdForApproval(link, call, { operation, signedIn });
  return {
    status: "failed",
    code: "invalid_response",
    message: `The Company asks for approval, but lists no Operations version ${link.company.dialect.extensions.get(OPERATIONS)}.`,
  };
}

export function unknown({ trace }: Link, id: string, why: string): CallResult {
  trace.refused("outcome", `It is not known whether the action happened. ${why}`, { id });
  return { status: "unknown", id, message: `It is not known whether this happened. ${why}` };
}
