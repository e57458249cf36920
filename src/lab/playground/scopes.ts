import type { Connection, ScopeInfo } from "papaver/agent";
import { BROWSER_SCOPE } from "../../protocol/website.ts";

/** A Company's scopes in the version in use: those that only read, and those that its changes need. */
export function sortScopes({ company, tools }: Connection): { read: ScopeInfo[]; change: ScopeInfo[] } {
  const changes = tools.filter(({ readOnly }) => !readOnly);
  // That scope opens the whole website to the Agent's browser, and the playground has none.
  const usable = company.scopes.filter(({ name }) => name !== BROWSER_SCOPE);
  // Scope hints (4.7) are optional, and the drafts have none. Then the name must say it, and no tool may belie that.
  const onlyReads = ({ name, changes: hint }: ScopeInfo): boolean =>
    hint === "none" || (/(^|[:._])read$/.test(name) && !changes.some(({ scopes }) => scopes.join(" ") === name));
  const others = usable.filter((scope) => !onlyReads(scope));
  const needed = others.filter(({ name }) => changes.some(({ scopes }) => scopes.includes(name)));
  return { read: usable.filter(onlyReads), change: needed.length > 0 ? needed : others };
}

/**
 * What a sign-in could add to `granted`, for calls that lacked `needed`. A list that would not help is empty. Once
 * calls have named scopes of a kind, no others of that kind are asked for (4.7).
 */
export function offerScopes(
  store: Connection,
  granted: readonly string[],
  needed: readonly string[],
): { read: ScopeInfo[]; change: ScopeInfo[] } {
  const isNew = ({ name }: ScopeInfo): boolean => !granted.includes(name);
  const sorted = sortScopes(store);
  const [read, change] = [sorted.read.filter(isNew), sorted.change.filter(isNew)];
  const lacking = needed.map((name) => describe(store, name)).filter(isNew);
  if (lacking.length === 0) return { read, change };
  // A task reads before it changes anything, so which changes it needs is not known yet. The visitor may allow them.
  if (lacking.every((scope) => read.some(({ name }) => name === scope.name))) return { read: lacking, change };
  return { read: [], change: lacking };
}

function describe({ company }: Connection, name: string): ScopeInfo {
  const unrated = { name, description: undefined, changes: "irreversible", personalData: true } as const;
  return company.scopes.find((scope) => scope.name === name) ?? unrated;
}
