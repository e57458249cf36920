import type { PendingApproval, TraceEvent } from "papaver/agent";

/* What the playground's server tells its page. The page imports these types. */

export interface Money {
  amount: number;
  currency: string;
}

/** An order as the store reported it. */
export interface Receipt {
  id: string;
  slot: { label: string; fee: Money };
  items: { item_id: string; name: string; quantity: number; unit_price: Money }[];
  total: Money;
}

export type Decision = "open" | "approved" | "declined" | "withdrawn";

export type Entry =
  | { kind: "visitor"; text: string }
  | { kind: "agent"; text: string }
  | { kind: "problem"; text: string }
  | { kind: "order"; title: string; order: Receipt }
  | { kind: "terms"; pending: PendingApproval; decision: Decision };

export type Step = Pick<TraceEvent, "step" | "section" | "ok" | "message">;

/** IDs rise through a visit, across entries and steps. */
export type Numbered<Item> = Item & { id: number };

/** What the script needs from the visitor before it can go on. */
export type Waiting =
  { for: "sign_in"; scopes: string[] } | { for: "approval"; id: string } | { for: "outcome"; id: string };

export interface Transcript {
  entries: Numbered<Entry>[];
  steps: Numbered<Step>[];
  waiting: Waiting | null;
  /** As discovery found it, and what the visitor has granted there. */
  company: { name: string; domain: string; scopes: string[] } | null;
}

export interface View extends Transcript {
  storeUrl: string;
  /** Where the browser should go now. */
  redirect?: string | undefined;
}
