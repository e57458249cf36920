import type { SignInType } from "../../../protocol/grants.ts";
import { coversScopes } from "../../../protocol/scopes.ts";
import { expandScopes, type ScopeGroups, type Scopes, scopesFor } from "../../settings/scopes.ts";

/* 4.4. Grants and actions have the Company's own scopes, and only the wire has the broad ones. */

const BROAD = ["poppy:read", "poppy:write"] as const;

/** The prefix is reserved, and the drafts define no other scope with it. */
function isNameable(name: string): boolean {
  return !name.startsWith("poppy:") || BROAD.some((broad) => broad === name);
}

/** A Company that defines a broad scope itself has said what it stands for. */
export function broadScopes(scopes: Scopes): ScopeGroups {
  const grouped = [...scopes].filter(([name, { custom }]) => !custom && !name.startsWith("poppy:"));
  const members = (broad: string): string[] =>
    grouped.filter(([, { changes }]) => (changes === "none") === (broad === "poppy:read")).map(([name]) => name);
  const groups = BROAD.filter((broad) => !scopes.has(broad)).map((broad) => [broad, members(broad)] as const);
  return new Map(groups.filter(([, names]) => names.length > 0));
}

/** What to ask for: a broad scope if any part of it is needed. */
export function nameNeeded(scopes: Scopes, needed: readonly string[]): string[] {
  return rename(needed, [...broadScopes(scopes)]);
}

/** What is held: a broad scope only if all of it is, and otherwise its parts by their own names. */
export function nameHeld(scopes: Scopes, held: readonly string[]): string[] {
  return rename(
    held,
    [...broadScopes(scopes)].filter(([, members]) => coversScopes(held, members)),
  );
}

function rename(names: readonly string[], groups: (readonly [string, readonly string[]])[]): string[] {
  const renamed = names.map((name) => groups.find(([, members]) => members.includes(name))?.[0] ?? name);
  return [...new Set(renamed)].filter(isNameable);
}

export function offeredScopes(scopes: Scopes, type: SignInType): string[] {
  return nameHeld(scopes, scopesFor(scopes, type));
}

export function describeScopes(scopes: Scopes, names: readonly string[]): Record<string, string> {
  const describe = (name: string): string =>
    expandScopes(broadScopes(scopes), [name])
      .map((member) => scopes.get(member)?.description)
      .join(" · ");
  return Object.fromEntries(names.map((name) => [name, describe(name)]));
}
