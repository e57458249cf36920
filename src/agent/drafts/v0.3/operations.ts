import { isObject } from "../../../protocol/json.ts";
import { CORE, type Dialect } from "../../dialect.ts";

export const OPERATIONS_V2 = "2";

export const operations: Dialect["operations"] = {
  // Operations 3: the User decides from the summary alone, and the terms are optional.
  read(given) {
    const operation = isObject(given) ? CORE.operations.read({ ...given, terms: given.terms ?? {} }) : undefined;
    return operation?.summary?.trim() ? operation : undefined;
  },
  approvalMembers: ["operation_id", "revision"],
  // Operations 5: every approval states that the User gave it.
  agentMayApprove: false,
  outliveSession: false,
};
