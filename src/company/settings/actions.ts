import { misconfigured } from "../../protocol/errors.ts";
import type { Action } from "../actions/action.ts";
import { type Definition, definitionOf } from "../actions/definition.ts";
import { checkScopesExist, type Scopes } from "./scopes.ts";

export function readActions(given: readonly Action[] = [], scopes: Scopes): ReadonlyMap<string, Definition> {
  if (!Array.isArray(given)) throw misconfigured("actions must be a list, such as [menu, myOrders].");
  const actions = new Map<string, Definition>();
  for (const action of given.map(definitionOf)) {
    if (actions.has(action.name)) throw misconfigured(`Two actions are named "${action.name}".`);
    checkScopesExist(`The action "${action.name}"`, action.scopes, scopes);
    // OpenAPI takes paths that differ only in their parameters' names for one path.
    const twin = [...actions.values()].find(
      ({ path }) => path.shape === action.path.shape && path.text !== action.path.text,
    );
    if (twin) throw misconfigured(`Spell ${twin.path.text} and ${action.path.text} alike: they are the same path.`);
    const rival = [...actions.values()].find(
      ({ method, path }) => method === action.method && path.text === action.path.text,
    );
    if (rival)
      throw misconfigured(`"${rival.name}" and "${action.name}" both use ${action.method} ${action.path.text}.`);
    actions.set(action.name, action);
  }
  return actions;
}
