import { OPERATIONS } from "../../../protocol/operations.ts";
import type { Route } from "../../http/router.ts";
import { CORE_OPERATIONS, type OperationFormat } from "../../operations/format.ts";
import type { Edition } from "../../settings/versions.ts";
import type { Settings } from "../../settings.ts";
import { endpointRoutes } from "./endpoint.ts";
import type { Ownership } from "./ownership.ts";
import { pageRoutes } from "./page.ts";
import { propose } from "./proposing.ts";

/* Section numbers in this folder are those of Operations v1. */

export const OPERATIONS_V1 = "1";

export const OPERATIONS_V1_FORMAT: OperationFormat = {
  ...CORE_OPERATIONS,
  staysInSession: true,
  proposeTracked: propose,
};

function hasOperations({ actions }: Settings): boolean {
  return [...actions.values()].some(({ needsApproval }) => needsApproval);
}

/** 2: the `extensions` of `poppy.json`. */
export function listOperations(settings: Settings, { paths }: Edition): Record<string, object> | undefined {
  return hasOperations(settings)
    ? { [OPERATIONS]: { version: OPERATIONS_V1, endpoint: settings.origin + paths.operations } }
    : undefined;
}

export function operationRoutes(settings: Settings, edition: Edition, rules: Ownership): Route[] {
  return hasOperations(settings) ? [...endpointRoutes(edition, rules), ...pageRoutes(edition, rules)] : [];
}
