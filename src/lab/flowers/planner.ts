import type { JsonObject } from "../../protocol/json.ts";
import { DAY } from "../../protocol/time.ts";
import type { Plan, Planner, Read } from "../planner.ts";
import { say } from "../planner.ts";
import { bullets } from "../store/bullets.ts";
import { dateOf } from "../store/dates.ts";
import { answer, type Day, type Delivery, describe, readCatalogue, readDates, readUpcoming } from "./questions.ts";
import { type Request, readRequest, split } from "./sentence.ts";

const SAMPLE = "Change Friday's bouquet to the peonies and add a card.";
const HELP = `I follow a script. I can swap a delivery's flowers, move it, cancel it, or add a card with the words that you put in quotes. Try: ${SAMPLE}`;
const MAX_SENTENCE = 1000;
const OURS =
  /\b(bouquets?|florist|flowers?|peon(y|ies)|(tulip|rose|sunflower|cornflower|dahlia|fern|orchid|plant)s?|larkwhistle)\b/;
const SHARED = /\b(cards?|deliver(y|ies)?)\b/;
const QUESTION = /^(please |can you |could you )?(what|which|when|how|until|do|does|is|are|show|list|tell|see|check)\b/;

export const planner: Planner = {
  samples: [
    SAMPLE,
    'Add a card to Friday\'s bouquet saying "Happy birthday!"',
    "Move Friday's bouquet to Saturday.",
    "Which bouquets do you have?",
  ],

  rate(sentence) {
    const { text } = split(sentence.slice(0, MAX_SENTENCE));
    if (OURS.test(text) || /\badd a card\b(?! ending)/.test(text)) return 2;
    return SHARED.test(text) ? 1 : 0;
  },

  async plan(sentence, read, now) {
    if (sentence.length > MAX_SENTENCE) return say(`I read up to ${MAX_SENTENCE} characters at a time. ${HELP}`);
    const { text } = split(sentence);
    if (QUESTION.test(text)) return say((await answer(text, read)) ?? HELP);

    const request = readRequest(sentence, (await readCatalogue(read)).products);
    const { toDay, toProduct, card, removesCard, cancels, unknown } = request;
    const changes = Boolean(toDay || toProduct || card || removesCard);
    if (unknown.length > 0) return say(`I could not place “${unknown.join(" ")}”, and will not guess. ${HELP}`);
    if (changes === cancels || (card && removesCard)) return say(HELP);

    const upcoming = await readUpcoming(read);
    const [delivery, another] = upcoming.filter((one) => isMeant(one, request, now));
    if (upcoming.length === 0) return say("You have no delivery to come. You can book one on the shop's website.");
    if (!delivery || another) {
      const problem = another ? "More than one delivery fits. Name its day or its flowers" : "No delivery fits that";
      return say(bullets(`${problem}. You have:`, upcoming.map(describe)));
    }
    if (delivery.status !== "booked")
      return say(`That delivery is past its cut-off, and final. ${describe(delivery)}.`);
    if (cancels) return { kind: "change", tool: "cancel_delivery", input: { delivery_id: delivery.id } };
    return planChange(delivery, request, read, now);
  },
};

function isMeant(delivery: Delivery, { ofDay, ofProduct, ofKind }: Request, now: number): boolean {
  if (ofDay && !isCalled(delivery.day, ofDay, now)) return false;
  if (ofProduct) return delivery.product.id === ofProduct;
  return Boolean(ofDay) || !ofKind || delivery.product.kind === ofKind;
}

/** `words` is "today", "tomorrow", a date, or whole words of a label such as "Friday 8 March". */
function isCalled({ date, label }: Day, words: string, now: number): boolean {
  const daysOff = ["today", "tomorrow"].indexOf(words);
  if (daysOff >= 0) return date === dateOf(now + daysOff * DAY);
  return date === words || ` ${label.toLowerCase()} `.includes(` ${words} `);
}

/** Leaves out what is so already, so that a repeated request proposes nothing and keeps the card's words. */
async function planChange(delivery: Delivery, request: Request, read: Read, now: number): Promise<Plan> {
  const { toDay, toProduct, card, removesCard } = request;
  const input: JsonObject = {};
  if (toProduct && toProduct !== delivery.product.id) input.product_id = toProduct;
  if (toDay && !isCalled(delivery.day, toDay, now)) {
    const distance = ({ date }: Day): number => Math.abs(Date.parse(date) - Date.parse(delivery.day.date));
    const fitting = (await readDates(read)).filter((day) => isCalled(day, toDay, now));
    const [nearest] = fitting.sort((a, b) => distance(a) - distance(b));
    if (!nearest) return say(`That day cannot be booked. ${await answer("dates", read)}`);
    input.date = nearest.date;
  }
  if (card?.message && card.message !== delivery.card_message) input.card = { message: card.message };
  else if (card && delivery.card_message === null) input.card = {};
  if (removesCard && delivery.card_message !== null) input.remove_card = true;
  if (Object.keys(input).length === 0) {
    const hint = card ? " To change the card's words, put them in quotes." : "";
    return say(`That is how it is booked already. ${describe(delivery)}.${hint}`);
  }
  return { kind: "change", tool: "change_delivery", input: { delivery_id: delivery.id, ...input } };
}
