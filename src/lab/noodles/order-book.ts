import type { Layout } from "../../storage/migrate.ts";
import type { Sql } from "../../storage/sql.ts";
import type { LabDatabase } from "../site.ts";
import type { Customer } from "./customers.ts";
import { type Order, usualOrder } from "./orders.ts";
import { isBeforeCutoff } from "./slots.ts";

const ORDERS_SHOWN = 5;

interface Tables {
  noodles_order_versions: {
    order_id: string;
    version: number;
    customer: string;
    number: number;
    operation_id: string | null;
    contents: string;
  };
}

const LAYOUT: Layout = {
  ledger: "noodles_migrations",
  migrations: [
    (schema) => [
      schema
        .createTable("noodles_order_versions")
        .addColumn("order_id", "text", (column) => column.notNull())
        .addColumn("version", "integer", (column) => column.notNull())
        .addColumn("customer", "text", (column) => column.notNull())
        .addColumn("number", "integer", (column) => column.notNull())
        .addColumn("operation_id", "text", (column) => column.unique())
        .addColumn("contents", "text", (column) => column.notNull())
        .addPrimaryKeyConstraint("noodles_order_versions_key", ["order_id", "version"]),
      schema.createIndex("noodles_orders_by_customer").on("noodles_order_versions").columns(["customer", "number"]),
    ],
  ],
};

/**
 * Every version of every order. Rows are only ever added, and the primary key lets each version be written once, so
 * of two changes to the same version exactly one goes in, whichever processes they run in.
 */
export class OrderBook {
  readonly #db: Sql<Tables>;

  static async open(database: LabDatabase): Promise<OrderBook> {
    return new OrderBook(await database.open<Tables>(LAYOUT));
  }

  private constructor(db: Sql<Tables>) {
    this.#db = db;
  }

  /** Newest first. Once the newest is past its cut-off, the customer's usual is booked again. */
  async list(customer: Customer, now: number): Promise<Order[]> {
    const orders = await this.#recent(customer.id);
    const [newest] = orders;
    if (newest && isBeforeCutoff(newest.slot, now)) return orders;
    await this.append(usualOrder(customer, (newest?.number ?? 0) + 1, now));
    return this.#recent(customer.id);
  }

  async find(customer: string, id: string): Promise<Order | undefined> {
    return (await this.#select({ customer, order_id: id }, 1))[0];
  }

  /** The version that an operation wrote, if it did. */
  async writtenBy(operationId: string): Promise<Order | undefined> {
    const query = this.#db.build.selectFrom("noodles_order_versions").select("contents");
    const row = await this.#db.first(query.where("operation_id", "=", operationId));
    return row && JSON.parse(row.contents);
  }

  /** Gives false, and writes nothing, if that version of the order is taken. */
  append(order: Order, operationId: string | null = null): Promise<boolean> {
    const { id, version, customer, number } = order;
    return this.#db.changes(
      this.#db.build
        .insertInto("noodles_order_versions")
        .values({ order_id: id, version, customer, number, operation_id: operationId, contents: JSON.stringify(order) })
        .onConflict((conflict) => conflict.doNothing())
        .returning("version"),
    );
  }

  #recent(customer: string): Promise<Order[]> {
    return this.#select({ customer }, ORDERS_SHOWN);
  }

  /** The latest version of each order that matches. */
  async #select(filter: { customer: string; order_id?: string }, limit: number): Promise<Order[]> {
    const rows = await this.#db.all(
      this.#db.build
        .selectFrom("noodles_order_versions as this")
        .select("contents")
        .where((row) => row.and(filter))
        .where("version", "=", (row) =>
          row
            .selectFrom("noodles_order_versions as other")
            .select((other) => other.fn.max("other.version").as("latest"))
            .whereRef("other.order_id", "=", "this.order_id"),
        )
        .orderBy("number", "desc")
        .limit(limit),
    );
    return rows.map((row) => JSON.parse(row.contents));
  }
}
