import { Refusal } from "papaver/company";
import type { Window } from "./calendar.ts";

/** Quantities by product ID. */
export type Items = Record<string, number>;

export interface Address {
  id: string;
  label: string;
  street: string;
  postcode: string;
}

export interface Card {
  id: string;
  /** Masked. There is no full number anywhere. */
  label: string;
  /** As YYYY-MM. It is good until that month ends. */
  expires: string;
}

/** It keeps the address and card in words, so that it outlasts them. */
export interface Order {
  id: string;
  date: string;
  window: Window;
  items: Items;
  address: string;
  card: string;
  isRecurring?: true;
  isCancelled?: true;
}

export interface Recurring {
  /** The first delivery that is not yet among the orders. The others follow weekly. */
  date: string;
  window: Window;
  items: Items;
  address: string;
  card: string;
  isPaused: boolean;
}

export interface SupportCase {
  id: string;
  subject: string;
  order_id: string | null;
  status: "open" | "closed";
  messages: { from: "customer" | "store"; date: string; text: string }[];
}

export interface Account {
  profile: { name: string; email: string; phone: string; substitutions: boolean };
  basket: Items;
  /** Of each, the first is the default. */
  addresses: Address[];
  cards: Card[];
  recurring: Recurring;
  orders: Order[];
  cases: SupportCase[];
}

/** One visitor's copy of the store. Its customers share the shelves and the vans. */
export interface State {
  stock: Items;
  accounts: Record<string, Account>;
  /** For the next order, address or case. */
  serial: number;
}

export function byId<Thing extends { id: string }>(things: Thing[], id: string | undefined, kind: string): Thing {
  const thing = id === undefined ? things[0] : things.find((thing) => thing.id === id);
  if (!thing) throw new Refusal(`${kind}_not_found`, `You have no such ${kind.replace("_", " ")}.`, { status: 404 });
  return thing;
}

export function conflict(code: string, message: string): Refusal {
  return new Refusal(code, message, { status: 409 });
}

export function describeAddress({ label, street, postcode }: Address): string {
  return `${label}, ${street}, ${postcode}`;
}
