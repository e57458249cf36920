import type { GrantFilter, Settlement } from "papaver/company";
import type { OpenedAdmin } from "#admin";
import { messageOf, PapaverError } from "../../protocol/errors.ts";
import { counted } from "../../protocol/text.ts";

/* Each subcommand reads its arguments first, so that a wrong one is told before any database is opened. */

export interface Flags extends GrantFilter {
  reason?: string;
  limit?: number;
  result?: string;
  yes?: boolean;
}

interface Given {
  args: string[];
  flags: Flags;
  misuse(message: string): never;
}

type Task = (admin: OpenedAdmin) => Promise<{ value: object; lines: string[] }>;

export function block({ args: [agent = ""], flags }: Given): Task {
  return async (admin) => {
    const block = await admin.block(agent, flags.reason);
    return { value: { block }, lines: [`Blocked ${block.agent}. Every replica refuses it within 5 seconds.`] };
  };
}

export function unblock({ args: [agent = ""] }: Given): Task {
  return async (admin) => {
    if (await admin.unblock(agent)) return { value: { unblocked: agent }, lines: [`Lifted the block of ${agent}.`] };
    throw new PapaverError("invalid_argument", `There is no block of ${agent}. See papaver admin blocks.`);
  };
}

export function blocks(): Task {
  return async (admin) => {
    const blocks = await admin.blocks();
    const entries = blocks.map(({ agent, since, reason }) => entry(agent, { Since: since, Reason: reason }));
    return { value: { blocks }, lines: listing(entries, "No Agent is blocked.") };
  };
}

export function grants({ flags }: Given): Task {
  return async (admin) => {
    const { items, hasMore } = await page(flags, (limit) => admin.grants({ ...filterOf(flags), limit }));
    const entries = items.map(({ id, account, clientId, scopes, since, until }) =>
      entry(id, { Account: account, Agent: clientId, Scopes: scopes.join(" "), Since: since, Until: until }),
    );
    return { value: { grants: items, hasMore }, lines: listing(entries, "No live sign-in matches.", hasMore) };
  };
}

export function revoke({ flags, misuse }: Given): Task {
  const filter = filterOf(flags);
  if (Object.keys(filter).length === 0) misuse("Say which sign-ins: give --account, --agent or --id.");
  return async (admin) => {
    const revoked = await admin.revoke(filter);
    const line = revoked === 0 ? "No live sign-in matches." : `Revoked ${counted(revoked, "sign-in")}.`;
    return { value: { revoked }, lines: [line] };
  };
}

export function unknown({ flags }: Given): Task {
  return async (admin) => {
    const { items, hasMore } = await page(flags, (limit) => admin.unknownOperations({ limit }));
    const entries = items.map(({ id, action, account = "(signed out)", clientId, since, summary, input, terms }) =>
      entry(id, {
        ...{ Action: action, Account: account, Agent: clientId, Since: since, Summary: summary },
        ...{ Input: JSON.stringify(input), Terms: JSON.stringify(terms) },
      }),
    );
    return { value: { operations: items, hasMore }, lines: listing(entries, "No outcome is unknown.", hasMore) };
  };
}

export function settle(given: Given): Task {
  const [id = ""] = given.args;
  const settlement = settlementOf(given);
  return async (admin) => {
    await admin.settle(id, settlement);
    const how = settlement.outcome === "done" ? "done" : "never performed";
    return { value: { id, outcome: settlement.outcome }, lines: [`Settled ${id} as ${how}.`] };
  };
}

export function feedback({ flags }: Given): Task {
  return async (admin) => {
    const { items, hasMore } = await page(flags, (limit) => admin.feedback({ limit }));
    const entries = items.map(({ at, clientId, account, kind, task, description }) =>
      entry(timeOf(at), { Agent: clientId, Account: account, Kind: kind, Task: task, Report: description }),
    );
    return { value: { feedback: items, hasMore }, lines: listing(entries, "There is no feedback.", hasMore) };
  };
}

export function sweep(): Task {
  return async (admin) => {
    const deleted = await admin.sweep();
    return { value: { deleted }, lines: [`Deleted ${counted(deleted, "expired row")}.`] };
  };
}

export function erase({ args: [account = ""], flags, misuse }: Given): Task {
  if (!flags.yes) misuse("Erasing cannot be undone. Add --yes to go ahead.");
  return async (admin) => {
    const erased = await admin.erase(account);
    const parts = [
      counted(erased.grants, "sign-in"),
      counted(erased.sessions, "Session"),
      counted(erased.operations, "operation"),
      counted(erased.conversations, "conversation"),
      counted(erased.feedback, "report"),
    ];
    const line = Object.values(erased).some(Boolean)
      ? `Erased ${account}: ${parts.join(", ")}.`
      : `Found no sign-in, Session, operation, conversation or report of ${account}.`;
    return { value: { erased }, lines: [line] };
  };
}

function settlementOf({ args: [, outcome], flags: { result }, misuse }: Given): Settlement {
  if (outcome === "never") return result === undefined ? { outcome } : misuse("--result goes only with done.");
  try {
    return { outcome: "done", result: result === undefined ? undefined : JSON.parse(result) };
  } catch (error) {
    return misuse(`--result is not JSON: ${messageOf(error)}`);
  }
}

function filterOf({ id, account, agent }: Flags): GrantFilter {
  return { ...(id && { id }), ...(account && { account }), ...(agent && { agent }) };
}

async function page<Item>(
  { limit = 100 }: Flags,
  list: (limit: number) => Promise<Item[]>,
): Promise<{ items: Item[]; hasMore: boolean }> {
  const items = await list(limit + 1);
  return { items: items.slice(0, limit), hasMore: items.length > limit };
}

function listing(entries: string[][], none: string, hasMore = false): string[] {
  if (entries.length === 0) return [none];
  return [...entries.flat(), ...(hasMore ? ["", "There are more. Raise --limit to see them."] : [])];
}

function entry(heading: string, fields: Record<string, string | Date | undefined>): string[] {
  const rows = Object.entries(fields).flatMap(([label, value]) =>
    value === undefined ? [] : `  ${label.padEnd(9)}${value instanceof Date ? timeOf(value) : value}`,
  );
  return ["", heading, ...rows];
}

function timeOf(date: Date): string {
  return date.toISOString().replace(/\.\d+Z$/, "Z");
}
