import type { D1Database } from "@cloudflare/workers-types";
import { type Action, action, type Operation, Refusal } from "papaver/company";
import { z } from "zod";

const Table = z.object({ day: z.enum(["friday", "saturday", "sunday"]), guests: z.int().min(1).max(8) });
const Booking = Table.extend({ id: z.string() });
type Table = z.infer<typeof Table>;
type Booking = z.infer<typeof Booking>;
type Row = Booking & { state: "booked" | "void" };

export function bookingActions(db: D1Database): Action[] {
  /** The first write for an operation wins. Gives the row that stands. */
  function write(account: string, { id, terms }: Operation<Table, unknown>, state: Row["state"]): Promise<Row | null> {
    const insert = "insert into bookings values (?, ?, ?, ?, ?) on conflict (id) do update set id = id returning *";
    return db.prepare(insert).bind(id, account, terms.day, terms.guests, state).first<Row>();
  }

  return [
    action({
      name: "my_bookings",
      description: "List the tables that you have booked.",
      http: "GET /bookings",
      scopes: ["bookings:read"],
      output: z.object({ bookings: z.array(Booking) }),
      async run({ account }) {
        const mine = db.prepare("select * from bookings where account = ? and state = 'booked'").bind(account);
        return { bookings: (await mine.all<Booking>()).results };
      },
    }),
    action({
      name: "book_table",
      description: "Book a table for dinner.",
      http: "POST /bookings",
      scopes: ["bookings:write"],
      input: Table,
      output: Booking,
      propose: ({ input }) => ({ summary: `Book a table for ${input.guests} on ${input.day}, free.`, terms: input }),
      async run({ account, operation }) {
        const row = await write(account, operation, "booked");
        if (row?.state === "booked") return row;
        throw new Refusal("too_late", "The booking took too long and was not made. Ask for it again.");
      },
      // "Not there yet" is not "never": a slow `run` could still arrive. So this takes the row's place first.
      async recover({ account, operation }) {
        const row = await write(account, operation, "void");
        return row?.state === "booked" ? { outcome: "done", result: row } : { outcome: "never" };
      },
    }),
  ];
}
