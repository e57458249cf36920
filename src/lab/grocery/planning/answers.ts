import type { Plan, Read } from "../../planner.ts";
import { formatMoney, type Money } from "../../store/money.ts";

/* The parts of the tools' answers that the planner uses. */
export type Slot = { id: string; label: string; date: string; weekday: string; window: string };
type Line = { product_id: string; name: string; quantity: number };
export type Product = { id: string; name: string; size: string; price: Money; in_stock: number };
export type Basket = { items: Line[]; subtotal: Money; short_of_minimum: Money };
export type Order = { id: string; status: string; slot: Slot; total: Money };
export type Recurring = { paused: boolean; slot: Slot; items: Line[]; total: Money };
type Invoice = { id: string; issued_on: string; status: string; total: Money };

export async function fetchAs<Answer>(read: Read, tool: string): Promise<Answer> {
  return (await read(tool)) as Answer;
}

export function say(text: string): Plan {
  return { kind: "say", text };
}

export async function tellBasket(read: Read): Promise<Plan> {
  const { items, subtotal, short_of_minimum: short } = await fetchAs<Basket>(read, "my_basket");
  if (items.length === 0) return say("Your basket is empty.");
  const minimum = short.amount ? `, ${formatMoney(short)} short of the minimum order` : "";
  return say(`Your basket has ${listOf(items)}. That is ${formatMoney(subtotal)}${minimum}.`);
}

export async function tellRecurring(read: Read): Promise<Plan> {
  const { paused, slot, items, total } = await fetchAs<Recurring>(read, "my_recurring_delivery");
  const next = paused ? "is paused" : `next comes on ${slot.label}`;
  return say(`Your recurring delivery ${next}. It has ${listOf(items)}, for ${formatMoney(total)} a week.`);
}

export async function tellOrders(read: Read): Promise<Plan> {
  const { orders } = await fetchAs<{ orders: Order[] }>(read, "my_orders");
  return latest(
    "orders",
    orders.map(({ id, slot, status, total }) => `${id}: ${slot.label}, ${formatMoney(total)}, ${status}`),
  );
}

export async function tellInvoices(read: Read): Promise<Plan> {
  const { invoices } = await fetchAs<{ invoices: Invoice[] }>(read, "my_invoices");
  return latest(
    "invoices",
    invoices.map(({ id, issued_on, status, total }) => `${id}: ${issued_on}, ${formatMoney(total)}, ${status}`),
  );
}

export function tellProduct({ name, size, price, in_stock }: Product): Plan {
  return say(`${name}, ${size}: ${formatMoney(price)}, ${in_stock ? `with ${in_stock} in stock` : "but sold out"}.`);
}

function latest(name: string, lines: string[]): Plan {
  return say(
    lines.length
      ? [`Your latest ${name}:\n`, ...lines.slice(0, 5).map((line) => `- ${line}`)].join("\n")
      : `You have no ${name}.`,
  );
}

function listOf(items: Line[]): string {
  return new Intl.ListFormat("en-GB").format(items.map(({ quantity, name }) => `${quantity} × ${name}`));
}
