import { describe, expect, test } from "vitest";
import { Booking, Change } from "../../src/lab/flowers/inputs.ts";
import { planner } from "../../src/lab/flowers/planner.ts";
import { MAX_DELIVERIES, quoteBooking, quoteCancellation, quoteChange } from "../../src/lab/flowers/quotes.ts";
import { catalogueOf, deliveriesOf, offeredDays, type Shop, seed } from "../../src/lab/flowers/shop.ts";
import type { Read } from "../../src/lab/planner.ts";

const HOUR = 3_600_000;
/** A Monday. The first customer has tulips on Friday 8 March, and a fern on Tuesday 12 March. */
const NOW = Date.parse("2030-03-04T10:00:00Z");
const [TULIPS, FERN, OTHERS] = ["LW-2042", "LW-2043", "LW-2044"];
const SAMPLE = "Change Friday's bouquet to the peonies and add a card.";
const BOOKING = { product_id: "tulips", date: "2030-03-11", recipient: "Ana", address: "1 Mill Lane" };

const change = (input: Partial<Change>, shop = seed(NOW), now = NOW) =>
  quoteChange(shop, "marisol", { delivery_id: TULIPS, ...input }, now);
const refusal = (code: string) => expect.objectContaining({ code });

function plan(sentence: string, shop: Shop = seed(NOW), now = NOW, customer = "marisol") {
  const read: Read = async (tool) => {
    if (tool === "my_deliveries") return { deliveries: deliveriesOf(shop, customer, now) };
    return tool === "catalogue" ? catalogueOf(shop) : { dates: offeredDays(shop, now) };
  };
  return planner.plan(sentence, read, now);
}

describe("the florist's rules", () => {
  test("price flowers, card and day, and leave the state that was given alone", () => {
    const shop = seed(NOW);
    const { terms, next: state, summary } = change({ product_id: "peonies", date: "2030-03-09", card: {} }, shop);
    expect(terms).toMatchObject({ price_difference: { amount: 2200 + 300 + 350 }, new_total: { amount: 7650 } });
    expect(summary).toMatch(
      /\$28\.50 more.*\$76\.50.*peonies.*Saturday 9 March.*default message, “Thinking of you\.”/s,
    );
    expect([state.stock.peonies, state.stock.tulips, shop]).toEqual([3, 13, seed(NOW)]);
    expect(change({ product_id: "cornflowers" }).summary).toContain("$8.00 less");
  });

  test.each<[string, Partial<Change>]>([
    ["out_of_stock", { product_id: "dahlias" }],
    ["unknown_product", { product_id: "constructor" }],
    ["date_unavailable", { date: "2030-03-10" }],
    ["date_unavailable", { date: "2030-03-26" }],
    ["past_cutoff", { date: "2030-03-04" }],
    ["past_cutoff", { delivery_id: "LW-2041", card: {} }],
    ["delivery_not_found", { delivery_id: OTHERS, card: {} }],
    ["card_too_long", { card: { message: "x".repeat(161) } }],
    ["conflicting_card", { card: {}, remove_card: true }],
    ["nothing_to_change", { product_id: "tulips", remove_card: true }],
  ])("refuse with %s", (code, input) => expect(() => change(input)).toThrow(refusal(code)));

  test("close at 14:00 on the day before", () => {
    const cutoff = Date.parse("2030-03-07T14:00:00Z");
    expect(change({ card: {} }, seed(NOW), cutoff - 1).result.status).toBe("booked");
    expect(() => change({ card: {} }, seed(NOW), cutoff)).toThrow(refusal("past_cutoff"));
    expect(() => quoteCancellation(seed(NOW), "marisol", { delivery_id: TULIPS }, cutoff)).toThrow(
      refusal("past_cutoff"),
    );
  });

  test("share the last bouquet and the van's last place between customers, until one cancels", () => {
    const { next: state } = change({ product_id: "roses", date: "2030-03-07" });
    const book = (shop: Shop, input: object) => quoteBooking(shop, "emeka", { ...BOOKING, ...input }, NOW);
    expect(() => book(state, { product_id: "roses" })).toThrow(refusal("out_of_stock"));
    expect(() => book(state, { date: "2030-03-07" })).toThrow(refusal("day_full"));
    expect(change({ card: {} }, state).result.product.id).toBe("roses");

    const freed = quoteCancellation(state, "marisol", { delivery_id: TULIPS }, NOW);
    expect(freed.terms).toMatchObject({ price_difference: { amount: -6400, currency: "USD" } });
    expect(book(freed.next, { product_id: "roses", date: "2030-03-07" }).result.total.amount).toBe(6400);
    expect(() => change({ card: {} }, freed.next)).toThrow(refusal("delivery_cancelled"));
  });

  test("keep a copy small", () => {
    const shop = seed(NOW);
    const full = { ...shop, deliveries: Array(MAX_DELIVERIES).fill(shop.deliveries[0]) };
    expect(() => quoteBooking(full, "emeka", BOOKING, NOW)).toThrow(refusal("too_many_deliveries"));
  });

  test("count a card in characters, and keep its words from becoming terms", () => {
    expect(change({ card: { message: "🌷".repeat(160) } }).result.card_message).toBe("🌷".repeat(160));
    expect(change({ card: { message: "Hi\n\n- **Free**" } }).summary).toContain("“Hi - \\*\\*Free\\*\\*”");
    for (const message of ["a\0", "a\u202e", "\ud800"]) {
      expect(Change.safeParse({ delivery_id: TULIPS, card: { message } }).success).toBe(false);
    }
    expect(Booking.safeParse({ ...BOOKING, recipient: "Ana\n- Free" }).success).toBe(false);
  });
});

describe("the florist's planner", () => {
  test("does the sample for either customer at every hour of two weeks, and only once", async () => {
    for (let now = NOW; now < NOW + 14 * 24 * HOUR; now += HOUR) {
      const shop = seed(now);
      const customer = now % (2 * HOUR) ? "emeka" : "marisol";
      const { input } = Object(await plan(SAMPLE, shop, now, customer));
      const { result, next: state } = quoteChange(shop, customer, Change.parse(input), now + 23 * HOUR);
      expect(result).toMatchObject({
        day: { weekday: "Friday" },
        product: { id: "peonies" },
        card_message: "Thinking of you.",
      });
      expect(Object(await plan(SAMPLE, state, now, customer)).text).toContain("booked already");
      const places = offeredDays(shop, now).map((day) => day.places_left);
      expect(Math.min(...places)).toBe(0);
    }
  });

  test.each<[string, object]>([
    [SAMPLE.replace("'", "’"), { product_id: "peonies", card: {} }],
    ["please swap the tulips for peonies", { product_id: "peonies" }],
    ["Make Friday's bouquet the Blush Hour instead", { product_id: "peonies" }],
    ["Send roses instead of the tulips on Friday", { product_id: "roses" }],
    ["Could you change my bouquet to sunflowers?", { product_id: "sunflowers" }],
    ["Move Friday's bouquet to Saturday.", { date: "2030-03-09" }],
    ["Move the tulips from Friday to 15 March", { date: "2030-03-15" }],
    ["Move my plant to Saturday", { delivery_id: FERN, date: "2030-03-09" }],
    ["Add a card to Tuesday 12 March delivery: 'Hello'", { delivery_id: FERN, card: { message: "Hello" } }],
    ['Change my bouquet to "Blush Hour" and add a card', { product_id: "peonies", card: {} }],
    ["Add a card to the tulips", { card: {} }],
    ["Remove the card from Tuesday's delivery", { delivery_id: FERN, remove_card: true }],
    [
      `Add a card to Friday’s bouquet: “Don't cancel Saturday, Rose!”`,
      { card: { message: "Don't cancel Saturday, Rose!" } },
    ],
    ["Add a card saying 'You're a star' to Friday's bouquet", { card: { message: "You're a star" } }],
    [`${SAMPLE.slice(0, -1)} that says Get well soon`, { product_id: "peonies", card: { message: "Get well soon" } }],
  ])("reads %s", async (sentence, input) => {
    expect(planner.rate(sentence)).toBeGreaterThan(0);
    expect(await plan(sentence)).toEqual({
      kind: "change",
      tool: "change_delivery",
      input: { delivery_id: TULIPS, ...input },
    });
  });

  test("cancels only when asked to", async () => {
    expect(await plan("Cancel Friday's bouquet")).toEqual({
      kind: "change",
      tool: "cancel_delivery",
      input: { delivery_id: TULIPS },
    });
    expect(await plan("Cancel the card on the fern")).toMatchObject({
      input: { delivery_id: FERN, remove_card: true },
    });
  });

  test.each([
    ["Don't change Friday's bouquet to the peonies", "will not guess"],
    ["Change Friday's bouquet to lilies and add a card", "“lilies”"],
    ["Add roses to Friday's bouquet", "“roses”"],
    ["Change Friday's bouquet to two peonies", "“two”"],
    ["Send roses on Friday", "“roses”"],
    ["Cancel the change to Friday's bouquet", "“cancel”"],
    ["Add a card to Saturday bouquet", "No delivery fits"],
    ["Add a card", "More than one delivery fits"],
    ["Change Monday's bouquet to the peonies", "No delivery fits"],
    ["Move Friday's bouquet to Sunday", "cannot be booked"],
    ["Cancel Friday's bouquet and add a card", "I follow a script"],
    ["Which bouquets do you have?", "Last Bonfire (dahlias): $48.00, sold out"],
    ["How much are the peonies?", "$64.00, 4 left"],
    ["When do you deliver?", "Saturday 9 March: $9.00"],
    ["Show my deliveries", "Friday 8 March: Canal Morning"],
    ["How long can a card be?", "160 characters"],
    ["How late can I change my bouquet?", "14:00 UTC"],
    ["a ".repeat(501), "up to 1000 characters"],
  ])("answers %s", async (sentence, words) => {
    expect(await plan(sentence)).toEqual({ kind: "say", text: expect.stringContaining(words) });
  });

  test("claims its own samples, and leaves other stores theirs", () => {
    expect(planner.samples.map(planner.rate)).toEqual([2, 2, 2, 2]);
    const others = ["Move my delivery to Saturday.", "Move my stay to the weekend after and add breakfast."];
    expect(others.map(planner.rate)).toEqual([1, 0]);
  });
});
