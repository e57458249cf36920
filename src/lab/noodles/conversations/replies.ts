import { setTimeout as pause } from "node:timers/promises";
import type { Reply, Turn } from "papaver/company";
import { NAME } from "../brand.ts";
import { MENU } from "../menu.ts";
import { formatMoney } from "../money.ts";
import type { OrderView } from "../orders.ts";
import type { Slot } from "../slots.ts";

const ALLERGENS =
  "Our kitchen handles wheat, soy, sesame, walnuts, egg and milk, so any dish may hold traces of them. Tell us about an allergy before you order.";
const SLOTS_NAMED = 6;
const PIECE_MILLISECONDS = 10;

export const HELP: Reply = {
  text: `I am the scripted assistant of ${NAME}. I can tell you about the menu and delivery slots, show your orders, change one, or fetch a person. Try "What is on the menu?" or "Move my delivery to Saturday and add a side of gyoza".`,
};

export function aboutMenu(origin: string): Reply {
  const dishes = MENU.map(
    ({ name, price, vegetarian }) => `- ${name}, ${formatMoney(price)}${vegetarian ? " (vegetarian)" : ""}`,
  );
  return {
    text: `This is what we cook:\n\n${dishes.join("\n")}\n\nThe menu at ${origin}/ describes each dish.`,
    data: { items: [...MENU] },
    links: [{ url: `${origin}/`, title: "Our menu" }],
    disclosures: [ALLERGENS],
  };
}

export function aboutSlots(slots: Slot[]): Reply {
  const next = slots.slice(0, SLOTS_NAMED).map(({ label, fee }) => `- ${label}, for ${formatMoney(fee)}`);
  return {
    text: `We deliver lunch and dinner from Tuesday to Sunday, up to two weeks ahead. The next slots are:\n\n${next.join("\n")}`,
    data: { slots },
  };
}

export function aboutOrders(orders: OrderView[]): Reply {
  const described = orders.map(({ id, slot, items, total, changeable }) => {
    const dishes = items.map(({ quantity, name }) => `${quantity} × ${name}`).join(", ");
    return `Order ${id}, for ${slot.label}: ${dishes}. It comes to ${formatMoney(total)}, and ${changeable ? "can still be changed" : "is past its cut-off"}.`;
  });
  return { text: described.join("\n\n"), data: { orders } };
}

/** Sends a reply a few words at a time, as a model would. */
export function speak(turn: Turn, { text, ...rest }: Reply): Promise<void> {
  async function* pieces(): AsyncIterable<string> {
    for (const [words] of text.matchAll(/(\S+\s*){1,5}/g)) yield await pause(PIECE_MILLISECONDS, words);
  }
  return turn.stream(pieces(), rest);
}
