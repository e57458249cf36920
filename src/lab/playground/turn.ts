import { setTimeout as sleep } from "node:timers/promises";
import type { Connection, User } from "papaver/agent";
import type { Agents } from "./agents.ts";
import type { Domains } from "./domains.ts";
import type { ModelSettings } from "./model/index.ts";
import { type LabStore, Refusal } from "./options.ts";
import { sortScopes } from "./scopes.ts";
import type { CompanyName, CompanyView, Entry, TurnEvent } from "./view.ts";
import { addEntry, type Held, type Kept, shown, type Visit } from "./visit.ts";

/** The script's words come in pieces like a model's, at about the pace of a fast one. */
const PIECE = /(?:\S+\s*){1,3}/g;
const PACE_MS = 15;
const MAX_PACED = 60;
const MAX_LISTED = 100;

/** What every visitor's turns share. */
export interface Stage {
  /** By domain. */
  stores: ReadonlyMap<string, LabStore>;
  agents: Agents;
  domains: Domains;
  clock: () => number;
  onError: (error: unknown) => void;
}

export interface TurnOptions {
  stage: Stage;
  visit: Visit;
  user: User;
  /** Only for this turn: it is put in nothing that lasts. */
  model: ModelSettings | undefined;
  /** Aborts when the visitor leaves. Only a model stops for that, since a change must be seen to its end. */
  signal: AbortSignal;
  emit(event: TurnEvent): void;
}

/** One command of one visitor: how it reaches Companies, and how it writes to the chat. */
export interface Turn extends TurnOptions {
  /** Connects to a store or a listed Company, in the version that the visitor pinned. */
  connect(domain: string): Promise<Connection>;
  /** Lists a Company, and keeps its connection for the rest of the turn. */
  adopt(store: Connection, pinned: string | null): Promise<void>;
  /** Notes what is granted now at each Company that was used. */
  finish(): Promise<void>;
  add<Item extends Entry>(entry: Item, held?: Held): Kept<Item>;
  /** Changes an entry that is in the chat. */
  update<Item extends Kept>(entry: Item, changes: Partial<Item>): void;
  write(entry: Kept<Extract<Entry, { kind: "agent" }>>, text: string): void;
  /** In the script's voice, or beside a model in the playground's own. */
  say(text: string): Promise<void>;
  warn(text: string): void;
}

export function openTurn(options: TurnOptions): Turn {
  const { stage, visit, user, model, emit } = options;
  const connections = new Map<string, Connection>();
  const listed = (domain: string): CompanyView | undefined => visit.companies.find((each) => each.domain === domain);

  const turn: Turn = {
    ...options,
    async connect(domain) {
      const open = connections.get(domain);
      if (open) return open;
      if (!listed(domain) && !stage.stores.has(domain)) throw new Refusal("Connect that Company first.");
      const pinned = listed(domain)?.pinned ?? null;
      const store = await user.connect(domain, { version: pinned ?? undefined });
      await turn.adopt(store, pinned);
      return store;
    },
    async adopt(store, pinned) {
      const view = await describe(stage, store, pinned);
      connections.set(view.domain, store);
      const known = listed(view.domain);
      if (known) Object.assign(known, view);
      else visit.companies.push(view);
    },
    async finish() {
      for (const [domain, store] of connections) {
        const known = listed(domain);
        if (known) await turn.adopt(store, known.pinned);
      }
    },
    add(entry, held) {
      const kept = addEntry(visit, entry, held);
      emit({ type: "entry", entry: shown(kept) });
      return kept;
    },
    update(entry, changes) {
      emit({ type: "entry", entry: shown(Object.assign(entry, changes)) });
    },
    write(entry, text) {
      entry.text += text;
      emit({ type: "text", id: entry.id, text });
    },
    async say(text) {
      if (model) return void turn.add({ kind: "notice", text });
      const entry = turn.add({ kind: "agent", text: "" as string, by: "script" });
      for (const [index, piece] of (text.match(PIECE) ?? []).entries()) {
        turn.write(entry, piece);
        if (index < MAX_PACED) await sleep(PACE_MS);
      }
    },
    warn: (text) => void turn.add({ kind: "problem", text: text.trim() }),
  };
  return turn;
}

export function nameOf({ company: { name, domain } }: { company: CompanyName }): CompanyName {
  return { name, domain };
}

async function describe({ stores, domains }: Stage, store: Connection, pinned: string | null): Promise<CompanyView> {
  const { domain, version, offersOperations, signInTypes, scopes } = store.company;
  const granted = await store.grantedScopes();
  return {
    ...{ ...nameOf(store), version, pinned, offersOperations, granted },
    website: domains.originOf(domain),
    isStore: stores.has(domain),
    canSignIn: signInTypes.some((type) => type !== "mediated"),
    scopes: scopes.slice(0, MAX_LISTED),
    allowsChanges: sortScopes(store).change.some(({ name }) => granted.includes(name)),
    tools: store.tools.slice(0, MAX_LISTED).map(({ name, readOnly }) => ({ name, readOnly })),
    warnings: store.warnings.slice(0, 10),
  };
}
