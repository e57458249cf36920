import type { ApprovalTables } from "./agent/approval-tables.ts";
import type { HeldConversationTables } from "./agent/conversation-tables.ts";
import type { AgentTables } from "./agent/tables.ts";
import type { AdminTables } from "./company/admin-tables.ts";
import type { ChannelTables } from "./company/channel-tables.ts";
import type { CompanyTables } from "./company/tables.ts";

/**
 * Times are milliseconds since the Unix epoch. JSON is text, since PostgreSQL's jsonb refuses \u0000. `company` is a
 * Company's identifier and `agent` an Agent's `client_id`, so one database holds any number of both.
 */
export interface Tables
  extends CompanyTables,
    ChannelTables,
    AdminTables,
    AgentTables,
    ApprovalTables,
    HeldConversationTables {}
