// The shop's own data, which knows nothing of Poppy.
import { DatabaseSync } from "node:sqlite";

export const slots = ["friday", "saturday", "sunday"] as const;

export type Order = { order_id: string; slot_id: string };

const db = new DatabaseSync("shop.db", { timeout: 5000 });
db.exec(`
  create table if not exists orders (order_id text primary key, customer text, slot_id text);
  create table if not exists moves (key text primary key, order_id text, slot_id text);
  create trigger if not exists move after insert on moves begin
    update orders set slot_id = new.slot_id where order_id = new.order_id;
  end;
  insert or ignore into orders values ('o1', 'ines', 'friday');
`);

export function ordersOf(customer: string): (Order & { moves: number })[] {
  const moves = "select count(*) from moves where order_id = orders.order_id";
  const orders = db.prepare(`select order_id, slot_id, (${moves}) as moves from orders where customer = ?`);
  return orders.all(customer) as (Order & { moves: number })[];
}

export function hasOrder(customer: string, id: string): boolean {
  return ordersOf(customer).some(({ order_id }) => order_id === id);
}

/** A second call with the same key changes nothing. */
export function moveOrder({ order_id, slot_id }: Order, key: string): Order {
  db.prepare("insert or ignore into moves values (?, ?, ?)").run(key, order_id, slot_id);
  return { order_id, slot_id };
}
