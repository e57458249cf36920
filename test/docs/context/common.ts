// What the manual's snippets leave to the reader.
import type * as Agents from "papaver/agent";
import type * as Companies from "papaver/company";

declare global {
  const z: typeof import("zod").z;
  const action: typeof Companies.action;
  const createCompany: typeof Companies.createCompany;
  const createAgent: typeof Agents.createAgent;
  const sqlite: typeof import("papaver/sqlite").sqlite;

  const company: Companies.Company;
  const options: Companies.CompanyOptions;
  const agent: Agents.Agent;
  const shop: Agents.Connection;
  const storage: Companies.Storage;
  const secret: string;
  const request: Request;
  const userId: string;
  const model: import("ai").LanguageModel;
}
