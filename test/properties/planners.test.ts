import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PRODUCTS as FLOWERS } from "../../src/lab/flowers/catalogue.ts";
import { readRequest } from "../../src/lab/flowers/sentence.ts";
import { roll } from "../../src/lab/grocery/accounts.ts";
import { PRODUCTS as GOODS } from "../../src/lab/grocery/catalogue.ts";
import { planner as grocery } from "../../src/lab/grocery/planner.ts";
import { readProduct, readWhen } from "../../src/lab/grocery/planning/words.ts";
import { CUSTOMERS, seed as seedGrocery } from "../../src/lab/grocery/seed.ts";
import { BILLING } from "../../src/lab/grocery/tools/billing.ts";
import { DELIVERIES } from "../../src/lab/grocery/tools/deliveries.ts";
import { SHOPPING } from "../../src/lab/grocery/tools/shopping.ts";
import type { Read } from "../../src/lab/planner.ts";
import { ACTIONS } from "../../src/lab/stays/actions.ts";
import { GUESTS, seed as seedStays } from "../../src/lab/stays/guests.ts";
import { planner as stays } from "../../src/lab/stays/planner.ts";
import { takeDay, Words } from "../../src/lab/stays/wishes.ts";
import { addDays, dateLabel, WEEKDAYS } from "../../src/lab/store/dates.ts";
import { anyCase, forAll, mutated, oneOf, text, upTo, word } from "./support.ts";

const TODAY = "2030-03-01";
const now = Date.parse(`${TODAY}T10:00:00Z`);
const weekday = oneOf(...WEEKDAYS);
const damaged = (samples: readonly string[]) =>
  fc.oneof(text, mutated(oneOf(...samples), [..." ,.'\"|(\\0", " 99 ", " and ", " to ", " tomorrow ", ""]));

describe("the guesthouse's planner", () => {
  const state = seedStays(now);
  const read = (async (name: string, input = {}) =>
    ACTIONS.find((tool) => tool.name === name)?.preview?.(state, GUESTS[0], input, now)) as Read;

  test("reads a date in each way of writing it", () =>
    forAll(
      [upTo(364), upTo(3)],
      (ahead, way) => {
        const date = addDays(TODAY, ahead);
        const [, day, month = ""] = dateLabel(date).split(" ");
        const words = new Words(
          [date, dateLabel(date), `the ${day}th of ${month}`, `${month.slice(0, 3)} ${day}`][way] ?? "",
        );
        expect([takeDay(words, TODAY), words.rest]).toEqual([date, "|"]);
      },
      30,
    ));

  test("moves a stay only to a day that exists", () =>
    forAll([oneOf("00", "02", "04", "12", "13"), oneOf("00", "01", "28", "29", "31", "32")], async (month, day) => {
      const exists = +month >= 1 && +day >= 1 && +day <= ({ "02": 28, "04": 30, "12": 31 }[month as "02"] ?? 0);
      expect(await stays.plan(`Move my stay to 2030-${month}-${day}`, read, now)).toMatchObject(
        exists ? { input: { check_in: `2030-${month}-${day}` } } : { kind: "say" },
      );
    }));

  test("gives the numbers that are named, and changes nothing if a word is unknown", () =>
    forAll([upTo(9), upTo(9), word], async (nights, guests, stray) => {
      const sentence = `Change my stay to ${nights + 5} nights for ${guests + 5} guests and add breakfast`;
      expect(await stays.plan(sentence, read, now)).toMatchObject({
        input: { nights: nights + 5, guests: guests + 5, add_extras: ["breakfast"] },
      });
      expect((await stays.plan(`${sentence} zz${stray}`, read, now)).kind).toBe("say");
    }));

  test("answers any sentence", () =>
    forAll([damaged(stays.samples)], async (sentence) => {
      const lenient: Read = (name, input) =>
        read(name, name === "availability" ? { check_in: "2030-03-08", nights: 2 } : input);
      const plan = await stays.plan(sentence, lenient, now);
      expect(plan.kind === "say" ? plan.text : JSON.stringify(plan)).not.toMatch(/undefined|NaN|null/);
    }));
});

describe("the grocer's planner", () => {
  const state = roll(seedGrocery(now), now);
  const tools = [...SHOPPING, ...DELIVERIES, ...BILLING];
  const read = (async (name: string, input = {}) =>
    tools.find((tool) => tool.name === name)?.preview?.(state, CUSTOMERS[0], input, now)) as Read;

  test("takes the time that a delivery goes to, not the one that it has", () =>
    forAll(
      [weekday, weekday, oneOf("morning", "afternoon", "evening"), oneOf("my @ delivery", "it from @")],
      (from, to, window, what) =>
        expect(readWhen(`move ${what.replace("@", from)} to ${to} ${window}`.toLowerCase(), now)).toEqual({
          weekday: to,
          window,
        }),
    ));

  test("takes the number before a product, and no other word for one", () => {
    const numbers = oneOf(["", undefined], ["7", 7], ["one", 1], ["three", 3], ["twelve", 12], ["a couple of", 2]);
    return forAll([oneOf(...GOODS), numbers, oneOf("", "more", "on offer")], (product, [said, quantity], aside) =>
      expect(readProduct(`add ${said} ${aside} ${product.id}`, [product])).toEqual({ product, quantity }),
    );
  });

  test("answers any sentence, and changes nothing after a negation", () =>
    forAll([damaged(grocery.samples)], async (sentence) => {
      expect(JSON.stringify(await grocery.plan(sentence, read, now))).not.toMatch(/undefined|NaN|null/);
      expect((await grocery.plan(`Don’t ${sentence}`, read, now)).kind).toBe("say");
    }));
});

describe("the florist's planner", () => {
  const flower = oneOf(...FLOWERS);

  test("tells what is there from what is wanted, whatever the card says", () =>
    forAll(
      [weekday.chain(anyCase), flower, flower, weekday, oneOf("cancel it", "move to Monday", "no card, roses!")],
      (day, from, to, later, message) => {
        const sentence = `Change ${day}'s ${from.variety} to the ${to.name} and move it to ${later} with a card "${message}"`;
        expect(readRequest(sentence, FLOWERS)).toMatchObject({
          ...{ ofDay: day.toLowerCase(), toDay: later.toLowerCase(), ofProduct: from.id, toProduct: to.id },
          ...{ card: { message }, cancels: false, removesCard: false, unknown: [] },
        });
      },
    ));

  test("owns up to an unknown word, whatever follows it", () =>
    forAll([damaged(["Change Friday's bouquet to the peonies and add a card."]), word], (sentence, stray) =>
      expect(readRequest(`zz${stray} ${sentence}`, FLOWERS).unknown).toContain(`zz${stray}`),
    ));
});
