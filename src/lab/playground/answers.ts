import { z } from "zod";

/* What the script reads of the noodle bar's answers. Like any Agent it knows the store only by what comes over HTTP. */

const Money = z.object({ amount: z.number(), currency: z.string().regex(/^[A-Z]{3}$/) });

const Dish = z.object({ id: z.string(), name: z.string() });

const Slot = z.object({
  id: z.string(),
  label: z.string(),
  day: z.string(),
  meal: z.string(),
  starts_at: z.string(),
  fee: Money,
});

const Order = z.object({
  id: z.string(),
  changeable: z.boolean(),
  slot: Slot,
  items: z.array(z.object({ item_id: z.string(), name: z.string(), quantity: z.number(), unit_price: Money })),
  total: Money,
});
export type Order = z.infer<typeof Order>;

export const Menu = z.object({ items: z.array(Dish) });
export const Slots = z.object({ slots: z.array(Slot) });
export const Orders = z.object({ orders: z.array(Order) });
