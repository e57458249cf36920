import { type Dictionary, parseDictionary, serializeDictionary } from "structured-headers";
import { z } from "zod";
import type { JsonObject } from "./json.ts";
import { conform, jsonObject, wireId } from "./schema.ts";

export const OPERATIONS = "operations";
export const OPERATIONS_VERSION = "3";
export const APPROVAL_HEADER = "Poppy-Approval";

/**
 * Ours, not the protocol's. An OpenAPI operation with this member never acts without an approval, so an Agent that
 * loses the answer to an unapproved request knows that nothing happened.
 */
export const NEEDS_APPROVAL_MEMBER = "x-needs-approval";

/** Operations 3. */
export const wireOperation = z.object({
  operation_id: wireId,
  revision: wireId,
  summary: z.string().optional().catch(undefined),
  terms: jsonObject,
  expires_at: z.string().refine((time) => !Number.isNaN(Date.parse(time)), "expected an RFC 3339 time"),
});
export type WireOperation = z.infer<typeof wireOperation>;

/** Operations 6. An odd optional member is dropped, since it is never a reason to reject. */
export const wireApproval = z.object({
  operation_id: wireId,
  revision: wireId,
  approver: z.enum(["user", "agent"]),
  approved_at: z.int().min(0).max(1e11).optional().catch(undefined),
  input_type: z.string().max(64).optional().catch(undefined),
  reference: wireId.optional().catch(undefined),
});
export type WireApproval = z.infer<typeof wireApproval>;

/** 9.2: another way to do a task. */
export interface Alternative {
  instructions?: string;
  references?: (
    | { type: "web"; url: string }
    | { type: "openapi"; url: string; operation_id: string }
    | { type: "mcp"; url: string; tool: string }
  )[];
}

export function parseApprovalHeader(
  header: string,
  fail: (problem: string) => Error,
  translate: (members: JsonObject) => JsonObject = (members) => members,
): WireApproval {
  let members: Dictionary;
  try {
    members = parseDictionary(header);
  } catch {
    throw fail("it is not an RFC 9651 Dictionary");
  }
  // No member is defined as anything but a String or an Integer.
  const known = [...members].map(([name, [value]]) => [
    name,
    typeof value === "string" || typeof value === "number" ? value : null,
  ]);
  return conform(wireApproval, translate(Object.fromEntries(known)), fail);
}

export function serializeApprovalHeader(approval: WireApproval): string {
  return serializeDictionary(Object.fromEntries(Object.entries(approval).filter(([, value]) => value !== undefined)));
}

const UNFINISHED = /progress|processing|performing|pending|in.?flight|under.?way|concurrent|(?<!b)locked/i;

/** Operations 7: in place of 503, an API may answer a retry "as it does for work that hasn't finished", often with 409. */
export function saysUnfinished({ error, code, status }: JsonObject): boolean {
  return [error, code, status].some((word) => typeof word === "string" && UNFINISHED.test(word));
}

/** Operations 6: where an MCP tool call carries its approval, in `_meta`. */
export const APPROVAL_META = "personalagentprotocol.org/approval";

/** Ours: the scopes that an MCP tool needs, in its `_meta`, which also takes {@link NEEDS_APPROVAL_MEMBER}. */
export const SCOPES_MEMBER = "x-scopes";

/**
 * Ours, since Operations 8.1 leaves it open: the `error` of an answer that sends the User to the Company's own page,
 * which is in `confirmation_url`. The same request, sent again afterwards, gets the outcome.
 */
export const CONFIRMATION_REQUIRED = "confirmation_required";
