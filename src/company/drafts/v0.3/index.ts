import { CORE, type Dialect } from "../../dialect.ts";
import { CONVERSATIONS } from "./conversations.ts";
import { taskListRoutes, toDocument } from "./documents.ts";
import { toRefusal } from "./errors.ts";
import { extensionsOf, fromApproval, toAnswer } from "./operations.ts";

/** Section numbers in this folder are those of 0.3 and of Operations v2. */
export const V0_3: Dialect = {
  version: "0.3",
  directory: "/v0.3",
  isNamedInHeader: false,
  knowsPar: false,
  keepsDpopKey: false,
  toDocument,
  extensionsOf,
  // 5.3: `sid` alone names a Session, and the User ID is as fixed in it as the Agent ID.
  sessionOf: ({ sid, sub, agent_id }) => ({ userId: "", sid, agentId: JSON.stringify([sub, agent_id]) }),
  toRefusal,
  taskListRoutes,
  nameScopes: CORE.nameScopes,
  operations: { staysInSession: true, fromApproval, toAnswer },
  website: { joinScopes: [], returnsOperations: false },
  conversations: CONVERSATIONS,
};
