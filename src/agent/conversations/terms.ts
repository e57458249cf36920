import { CONVERSATION_TOOL } from "../../protocol/conversations.ts";
import { sha256 } from "../../protocol/ids.ts";
import { isObject, type JsonObject } from "../../protocol/json.ts";
import { OPERATIONS } from "../../protocol/operations.ts";
import type { ApprovalRow } from "../../storage/agent/approvals.ts";
import type { Link } from "../link.ts";
import {
  type Content,
  type Entry,
  findEntry,
  forgetAt,
  KEEP,
  openEntry,
  sealContent,
  toPending,
} from "../operations/entries.ts";
import type { Operation } from "../operations/format.ts";
import type { PendingApproval } from "../results.ts";
import { beginningAt } from "../resumption.ts";
import { findEndpoint, requestTo } from "./endpoint.ts";
import type { Reader } from "./reader.ts";
import type { ReadMessage } from "./wire.ts";

/** Where terms were offered, and so where their approval goes (Operations 6). */
export interface ConversationOffer {
  id: string;
  /** That of the message with the terms. */
  eventId: string;
}

/** Where terms were read. */
type Source = Pick<Reader, "link" | "conversationId" | "signedIn">;

/**
 * The rules on declines and unknown outcomes hold for each tool, and a conversation names none. So each operation
 * counts as one: an outcome that was only told in words then blocks that operation, and not all later ones.
 */
export function toolOf(operationId: string): string {
  return CONVERSATION_TOOL + operationId;
}

/** 3.3: the content of an extension that is not in use is ignored. */
export function contentOf({ company }: Link, { extensions }: ReadMessage, extension: string): JsonObject {
  const content = extensions?.[extension];
  return company.extensions.has(extension) && isObject(content) ? content : {};
}

export function operationIn(link: Link, message: ReadMessage): Operation | undefined {
  return link.company.dialect.operations.read(contentOf(link, message, OPERATIONS).operation);
}

/** Operations 4: stores a message's terms for the User to decide on, once however many readers meet them. */
export async function storeTerms(source: Source, eventId: string, operation: Operation): Promise<Entry> {
  const { link, conversationId } = source;
  const { operation_id, revision } = operation;
  // As unguessable as a random ID, and as unlinkable (Operations 6), since the User ID is random for each Company.
  const digest = await sha256([link.userId, conversationId, operation_id, revision].join(" "));
  const id = `apr_${digest.slice(0, 22)}`;
  const content = contentFor(source, eventId, operation);
  const now = link.agent.clock();
  const row: ApprovalRow = {
    id,
    user_id: link.userId,
    tool: content.tool,
    state: "pending",
    sealed: await sealContent(link, id, content),
    lease: null,
    lease_until: 0,
    created_at: now,
    decided_at: null,
    forget_at: now + KEEP,
  };
  const earlier = await link.agent.store.approvals.listApprovals(link.userId, "pending", row.tool);
  if (!(await link.agent.store.conversations.addTermsOnce(row))) return findEntry(link, id);
  link.trace.ok("proposal", "The Company proposed terms in a conversation", { id, operation_id, revision });
  const entry = { row, content };
  const others = await Promise.all(earlier.map((each) => openEntry(link, each)));
  // A later revision may have come first, in answer to an approval.
  const later = others.find(({ content }) => (content.offer?.operation.sequence ?? 0) > (operation.sequence ?? 0));
  for (const old of later ? [entry] : others) await supersede(link, old, toPending(link, later ?? entry));
  return later ? findEntry(link, id) : entry;
}

function contentFor({ link, conversationId, signedIn }: Source, eventId: string, operation: Operation): Content {
  const endpoint = findEndpoint(link)?.endpoint ?? link.company.origin;
  return {
    ...beginningAt(link),
    tool: toolOf(operation.operation_id),
    scopes: [],
    input: { conversation_id: conversationId },
    request: {
      ...requestTo(endpoint, `${conversationId}/messages`),
      method: "POST",
      conversation: { id: conversationId, eventId },
    },
    offer: { operation, signedIn },
  };
}

/** Operations 5: a new revision needs a new approval. Whoever approves the old one is shown both. */
async function supersede(link: Link, old: Entry, pending: PendingApproval): Promise<void> {
  const { row, content } = old;
  const result = { status: "needs_approval", pending, previous: toPending(link, old) } as const;
  const sealed = await sealContent(link, row.id, { ...content, result });
  await link.agent.store.approvals.moveApproval(row, { state: "settled", sealed, forget_at: forgetAt(link, row) });
}
