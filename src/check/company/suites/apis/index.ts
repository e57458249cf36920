import type { Suite } from "../../check.ts";
import { CALL_CHECKS } from "./calls.ts";
import { DESCRIPTION_CHECKS } from "./description.ts";
import { MCP_SERVER_CHECKS } from "./mcp-server.ts";
import { MCP_TOKEN_CHECKS } from "./mcp-tokens.ts";

/** Section 7, which is section 6 in 0.1 and 0.2. The first listed API of each type is checked. */
export const API_SUITES: readonly Suite[] = [
  { checks: [...DESCRIPTION_CHECKS, ...CALL_CHECKS] },
  { checks: [...MCP_SERVER_CHECKS, ...MCP_TOKEN_CHECKS] },
];
