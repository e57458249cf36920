import type { JsonObject, PendingApproval } from "papaver/agent";
import type { HeldMessage, ModelHistory } from "./model/index.ts";
import type { CompanyView, Dossier, Entry, Inspection, Numbered } from "./view.ts";

const MAX_ENTRIES = { count: 100, characters: 200_000 };

/** What the server needs to act on a card. The page neither sees nor sends it. */
export interface Held {
  /** Sign-in: the scopes that were missing, and the script's request to pick up. */
  scopes?: string[];
  sentence?: string | undefined;
  /** Confirmation: the call to make again. A model makes its own. */
  call?: { tool: string; input: JsonObject } | undefined;
  /** Confirmation or unknown outcome: the terms that the visitor approved. */
  pending?: PendingApproval | undefined;
  /** Unknown outcome: the call's ID, and until when a copy of it could still act. */
  unknown?: { id: string; settlesAt: number };
  message?: HeldMessage;
}

export type Kept<Item extends Entry = Entry> = Numbered<Item> & { held?: Held };
export type Card<Kind extends Entry["kind"]> = Kept<Extract<Entry, { kind: Kind }>>;

/** One visitor's time in the playground. It is stored as JSON, and holds no secret. */
export interface Visit extends Pick<Inspection, "exchanges" | "steps"> {
  entries: Kept[];
  companies: CompanyView[];
  /** By domain. */
  sessions: Record<string, Dossier["session"]>;
  /** The sign-in that was begun last, until the visitor is back from it. */
  signingIn: { domain: string; id: string } | null;
  /** The store of the script's last request. */
  lastStore: string | null;
  history: ModelHistory;
  lastId: number;
}

export function newVisit(): Visit {
  const lists = { entries: [], companies: [], exchanges: [], steps: [], history: [] };
  return { ...lists, sessions: {}, signingIn: null, lastStore: null, lastId: 0 };
}

export function addEntry<Item extends Entry>(visit: Visit, entry: Item, held?: Held): Kept<Item> {
  const kept = { ...entry, id: ++visit.lastId, ...(held && { held }) };
  visit.entries = latest([...visit.entries, kept as Kept], MAX_ENTRIES);
  return kept;
}

export function shown({ held: _, ...entry }: Kept): Numbered<Entry> {
  return entry;
}

export function openCards<Kind extends Entry["kind"]>({ entries }: Visit, kind: Kind): Card<Kind>[] {
  const isOpen = (entry: Entry): boolean =>
    ("decision" in entry && entry.decision === "open") || ("state" in entry && entry.state === "open");
  return entries.filter((entry) => entry.kind === kind && isOpen(entry)) as Card<Kind>[];
}

/** The end of a list, within both bounds. */
export function latest<Item>(items: Item[], most: { count: number; characters: number }): Item[] {
  let size = 0;
  const firstTooMany = items.findLastIndex((item) => {
    size += JSON.stringify(item).length;
    return size > most.characters;
  });
  return items.slice(firstTooMany + 1).slice(-most.count);
}
