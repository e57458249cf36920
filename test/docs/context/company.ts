// What the Company's pages leave to the reader.
import type { Express } from "express";
import type { CompanyOptions } from "papaver/company";

declare global {
  const app: Express;
  const helpDesk: { enqueue(conversationId: string): Promise<boolean> };
  function findTenant(host: string): Promise<{ options: CompanyOptions; version: number } | undefined>;
  function checkPassword(email: string | undefined, password: string | undefined): Promise<string | undefined>;
  function textCode(account: string, code: string): Promise<string | false>;
  function ordersPage(account: string): string;
}
