import { misconfigured } from "../../protocol/errors.ts";
import type { SignInType } from "../../protocol/grants.ts";
import { isScopeName } from "../../protocol/scopes.ts";
import type { CompanyOptions, ScopeDefinition } from "../options.ts";

export type Scopes = ReadonlyMap<string, ScopeDefinition>;

/** Names that an Agent may ask for in place of several scopes, which the customer then allows together or not at all. */
export type ScopeGroups = ReadonlyMap<string, readonly string[]>;

export function expandScopes(groups: ScopeGroups, names: readonly string[]): string[] {
  return [...new Set(names.flatMap((name) => groups.get(name) ?? name))];
}

export function readScopes(given: CompanyOptions["scopes"] = {}): Scopes {
  for (const [name, scope] of Object.entries(given)) {
    if (!isScopeName(name))
      throw misconfigured(`The scope "${name}" must be printable ASCII, without spaces or quotes.`);
    const isRated = ["none", "reversible", "irreversible"].includes(scope?.changes);
    if (!scope?.description || !isRated || typeof scope.personalData !== "boolean") {
      throw misconfigured(
        `The scope "${name}" needs a description, changes ("none", "reversible" or "irreversible") and personalData.`,
      );
    }
    const { signInTypes = ["direct"], custom = false } = scope;
    if (typeof custom !== "boolean") throw misconfigured(`custom of the scope "${name}" must be true or false.`);
    if (!Array.isArray(signInTypes) || !signInTypes.every((type) => ["direct", "device", "mediated"].includes(type))) {
      throw misconfigured(`signInTypes of the scope "${name}" must list "direct", "device" or "mediated".`);
    }
  }
  return new Map(Object.entries(given));
}

export function checkScopesExist(user: string, needed: readonly string[], scopes: Scopes): void {
  const unknown = needed.find((scope) => !scopes.has(scope));
  if (unknown !== undefined) throw misconfigured(`${user} needs the scope "${unknown}". Add it to the option scopes.`);
}

/** The scopes that one way of signing in can grant. */
export function scopesFor(scopes: Scopes, type: SignInType): string[] {
  return [...scopes]
    .filter(([, { signInTypes = ["direct", "device"] }]) => signInTypes.includes(type))
    .map(([name]) => name);
}

/** An object with a member for each scope, as documents list them. */
export function byScope<Value>(scopes: Scopes, pick: (scope: ScopeDefinition) => Value): Record<string, Value> {
  return Object.fromEntries([...scopes].map(([name, scope]) => [name, pick(scope)]));
}
