// What the Personal Agent's pages leave to the reader.
import type * as Agents from "papaver/agent";

declare global {
  const agentOptions: Agents.AgentOptions;
  const privateJwk: Agents.JsonObject;
  const stockApi: NonNullable<import("papaver/company").CompanyOptions["apis"]>[number];
  const terminal: import("node:readline/promises").Interface;
  const pending: Agents.PendingApproval;
  const messages: import("ai").ModelMessage[];
  const page: import("playwright-core").Page;
  const email: string;
  const password: string;
  const oneTimeCode: string;
  function show(event: Agents.StreamEvent): void;
  function userApproves(pending: Agents.PendingApproval): Promise<boolean>;
}
