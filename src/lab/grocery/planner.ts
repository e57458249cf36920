import type { Plan, Planner, Read } from "../planner.ts";
import {
  fetchAs,
  type Product,
  say,
  tellBasket,
  tellInvoices,
  tellOrders,
  tellProduct,
  tellRecurring,
} from "./planning/answers.ts";
import { changeOrder, changeRecurring, checkOut, moveRecurring } from "./planning/deliveries.ts";
import { ADD, changeGoods, REMOVE } from "./planning/goods.ts";
import { readProduct, readWhen } from "./planning/words.ts";

const SAMPLES = [
  "Move my recurring delivery to Saturday.",
  "What is in my basket?",
  "Add 2 lemons to my basket.",
  "Skip my next recurring delivery.",
];

const RECURRING = /\b(recurring|weekly|regular|standing|repeat(ing)?|subscription)\b/;
const OURS = /\b(grocer(y|ies)?|basket|invoices?)\b/;
const GOODS =
  /\b(quinces?|apples?|lemons?|figs?|carrots?|tomato(es)?|leeks?|mushrooms?|sourdough|bread|croissants?|milk|eggs|butter|cheddar|cheese|honey|olive oil|coffee|oats)\b/;
const MOVE = /\b(move|change|switch|shift|reschedule|push|make|bring|want|like|deliver)\b/;
const QUESTION = /^\W*(what|when|which|how|is|does|do|show|list|tell)\b/;
const NEGATION = /\b(not|never|don't|dont|swap|replace|instead of|except)\b/;
const HELP = `I can move, skip or pause your recurring delivery, fill and check out your basket, and show your orders and invoices. Try "${SAMPLES[0]}"`;

export const planner: Planner = {
  samples: SAMPLES,

  rate(sentence) {
    const text = sentence.toLowerCase();
    if ([RECURRING, OURS, GOODS].some((words) => words.test(text))) return 2;
    // A plain "my delivery" is left to the noodle bar.
    return /\b(orders|check ?out)\b/.test(text) ? 1 : 0;
  },

  async plan(sentence, read, now) {
    const text = sentence.toLowerCase().replaceAll("’", "'");
    if (NEGATION.test(text)) return say(`I am only a script, and could get that backwards. ${HELP}`);
    return (!QUESTION.test(text) && (await planChange(text, read, now))) || answer(text, read);
  },
};

async function planChange(text: string, read: Read, now: number): Promise<Plan | undefined> {
  const when = readWhen(text, now);
  const isRecurring = RECURRING.test(text);
  const isOrder = !isRecurring && /\b(order|qy-\w+)\b/.test(text);
  const checksOut = /\bcheck ?out\b/.test(text);
  const moves = MOVE.test(text) && Boolean(when.weekday ?? when.window) && !checksOut;
  const pauses = /\b(skip|pause|unpause|resume|restart)\b/.test(text);
  const shops = ADD.test(text) || REMOVE.test(text);
  const cancels = /\bcancel\b/.test(text);
  if ([checksOut, moves, pauses, shops, cancels].filter(Boolean).length > 1)
    return say("Ask me for one change at a time, please.");
  if (moves && /\b(just|only|once|this week)\b/.test(text) && !isOrder) {
    return say(
      "A recurring delivery moves for every week. For one week, skip it and check out a basket for the day that suits you.",
    );
  }
  if (checksOut) return checkOut(when, read);
  if (moves) return isOrder ? changeOrder(text, when, read) : moveRecurring(when, read);
  if (pauses && GOODS.test(text))
    return say('To go without one product, say "Remove the milk from my recurring delivery".');
  if (pauses && !isOrder) return changeRecurring(text, read);
  if (shops)
    return isOrder
      ? say("A placed order keeps its goods. I can add to your basket or your recurring delivery.")
      : changeGoods(text, isRecurring, read);
  if (cancels)
    return isOrder
      ? changeOrder(text, null, read)
      : say("I can skip your next recurring delivery, pause it, or cancel an order.");
  return undefined;
}

async function answer(text: string, read: Read): Promise<Plan> {
  if (/\b(basket|cart)\b/.test(text)) return tellBasket(read);
  if (/\b(invoices?|bills?|receipts?)\b/.test(text)) return tellInvoices(read);
  if (RECURRING.test(text) || /\bmy (next )?delivery\b/.test(text)) return tellRecurring(read);
  if (/\bmy\b.{0,200}\borders?\b/.test(text)) return tellOrders(read);
  const { products } = await fetchAs<{ products: Product[] }>(read, "catalogue");
  const found = readProduct(text, products);
  if (found) return tellProduct(found.product);
  return say(
    /\b(sell|catalog(ue)?|products)\b/.test(text)
      ? `The shop has: ${products.map(({ name }) => name).join(", ")}.`
      : HELP,
  );
}
