import { approvalTables } from "./agent/approval-tables.ts";
import { heldConversationTables } from "./agent/conversation-tables.ts";
import { agentTables } from "./agent/tables.ts";
import { adminTables } from "./company/admin-tables.ts";
import { channelTables } from "./company/channel-tables.ts";
import { companyTables } from "./company/tables.ts";
import type { Layout } from "./migrate.ts";

export const LAYOUT: Layout = {
  ledger: "papaver_migrations",
  migrations: [
    (schema) => [
      ...companyTables(schema),
      ...channelTables(schema),
      ...adminTables(schema),
      ...agentTables(schema),
      ...approvalTables(schema),
      ...heldConversationTables(schema),
    ],
  ],
};
