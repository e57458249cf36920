import { OPERATIONS } from "../../../protocol/operations.ts";
import type { Dialect } from "../../dialect.ts";
import { OPERATIONS_V1, operations } from "../operations-v1/index.ts";
import { readReply } from "../shared/errors.ts";
import { conversations } from "./conversations.ts";

/** Conversations and Operations. `readReply` gets a reply whose token errors have been read. */
export const channels: Pick<Dialect, "conversations" | "operations" | "extensions" | "readReply"> = {
  conversations,
  operations,
  extensions: new Map([[OPERATIONS, OPERATIONS_V1]]),
  readReply,
};
