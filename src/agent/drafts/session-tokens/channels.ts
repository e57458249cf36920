import { CORE, type Dialect } from "../../dialect.ts";

/** Conversations and Operations. `readReply` gets a reply whose token errors have been read. */
export const channels: Pick<Dialect, "conversations" | "operations" | "extensions" | "readReply"> = {
  conversations: CORE.conversations,
  operations: CORE.operations,
  extensions: CORE.extensions,
  readReply: CORE.readReply,
};
