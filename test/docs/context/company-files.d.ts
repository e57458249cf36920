// What the Company's guide imports from the reader's project.
declare module "*/shop.ts" {
  export const deliveries: Map<string, string>;
  export const shop: Pick<import("papaver/company").CompanyOptions, "name" | "scopes" | "actions">;
}

declare module "*/lib/poppy" {
  export const company: import("papaver/company").Company;
}

declare module "next/server" {
  export function after(task: Promise<unknown> | (() => unknown)): void;
}
