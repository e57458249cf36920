import type { ScopeDefinition } from "papaver/company";
import type { Api, ApiOperation } from "../description/api.ts";
import { isRead } from "../routes.ts";
import { subjectOf } from "./words.ts";

const MAX_NAME_LENGTH = 200;
/** OpenID Connect's own say who the customer is, and not what an Agent may do. */
const NOT_ACCESS = ["openid", "profile", "email", "offline_access", "__proto__"];

/** The description's own, or else one such as `orders:read`. */
export function scopesFor(operation: ApiOperation): string[] {
  const own = operation.scopes.filter((name) => !NOT_ACCESS.includes(name) && name.length <= MAX_NAME_LENGTH);
  return own.length > 0 ? own : [`${subjectOf(operation)}:${isRead(operation) ? "read" : "write"}`];
}

/** A description cannot tell what can be undone or what is personal, so the hints assume the worst. */
export function defineScopes(api: Api, names: ReadonlySet<string>): Map<string, ScopeDefinition> {
  const uses = api.operations.flatMap((operation) => scopesFor(operation).map((name) => ({ name, operation })));
  const byName = [...Map.groupBy(uses, ({ name }) => name)].filter(([name]) => names.has(name));
  return new Map(
    byName.map(([name, each]) => {
      const operations = each.map(({ operation }) => operation);
      const changes = operations.every(isRead) ? "none" : "irreversible";
      return [name, { description: api.scopes.get(name)?.trim() || describe(operations), changes, personalData: true }];
    }),
  );
}

function describe(operations: ApiOperation[]): string {
  const verb = operations.every(isRead) ? "See" : operations.some(isRead) ? "See and change" : "Change";
  const subjects = [...new Set(operations.map(subjectOf))].join(", ").replaceAll("-", " ");
  return `${verb} your ${subjects}`;
}
