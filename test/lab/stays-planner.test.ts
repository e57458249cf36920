import { expect, test } from "vitest";
import type { Read } from "../../src/lab/planner.ts";
import { ACTIONS } from "../../src/lab/stays/actions.ts";
import { Change, quoteChange } from "../../src/lab/stays/changes.ts";
import { GUESTS, seed } from "../../src/lab/stays/guests.ts";
import { planner } from "../../src/lab/stays/planner.ts";

const SAMPLE = "Move my stay to the weekend after and add breakfast.";
const A_FRIDAY = Date.parse("2030-03-01T00:00:00Z");
const HOUR = 3_600_000;

function plan(sentence: string, now = A_FRIDAY, state = seed(now)) {
  const read = async (name: string, input = {}) =>
    ACTIONS.find((tool) => tool.name === name)?.preview?.(state, GUESTS[0], input, now);
  return planner.plan(sentence, read as Read, now);
}

test("the sample works at any hour of any day, and moves on a further weekend when repeated", async () => {
  for (let now = A_FRIDAY; now < A_FRIDAY + 28 * 24 * HOUR; now += 5 * HOUR) {
    let state = seed(now);
    for (const difference of [6400, 0]) {
      const before = Date.parse(state.stays[1]?.check_in ?? "");
      const { input } = (await plan(SAMPLE, now, state)) as { input: object };
      const { terms, next, result } = quoteChange(state, "marit", Change.parse(input), now);
      expect(terms).toMatchObject({ price_difference: { amount: difference } });
      expect([Date.parse(result.check_in) - before, result.extras]).toEqual([7 * 24 * HOUR, ["breakfast"]]);
      expect(result.label).toMatch(/^Friday .* to Sunday/);
      state = next;
    }
  }
});

test.each([
  [
    "Could you push our booking to the following weekend, with breakfast?",
    { check_in: "2030-03-15", add_extras: ["breakfast"] },
  ],
  ["Add breakfast and move my stay a week later", { check_in: "2030-03-15", add_extras: ["breakfast"] }],
  ["Postpone my stay by two weeks", { check_in: "2030-03-22" }],
  ["Move my stay to the weekend before", { check_in: "2030-03-01" }],
  ["Move my stay to Friday the 22nd of March", { check_in: "2030-03-22" }],
  ["Move stay QM-2042 to April 5", { check_in: "2030-04-05" }],
  ["Move my stay to 2030-04-12.", { check_in: "2030-04-12" }],
  ["Move my stay to Saturday", { check_in: "2030-03-09" }],
  ["Add a night to my stay.", { nights: 3 }],
  ["Make it 4 nights", { nights: 4 }],
  ["Switch us to the Orchard Room and add a guest", { room_id: "orchard-room", guests: 3 }],
  ["I’d like the rowing boat and a late checkout", { add_extras: ["rowing-boat", "late-check-out"] }],
  ["Add the sauna instead of breakfast", { add_extras: ["sauna"] }],
  ["Swap breakfast for the sauna", { add_extras: ["sauna"] }],
])("%s", async (sentence, input) => {
  expect(await plan(sentence)).toEqual({
    kind: "change",
    tool: "change_stay",
    input: { stay_id: "QM-2042", ...input },
  });
});

test.each([
  ["When is my stay?", "Boat Loft from Friday 8 March to Sunday 10 March"],
  ["How much is breakfast?", "Breakfast: $16.00 per guest and night"],
  ["What are your room rates?", "Pine Cabin, sleeps 4: $175.00 a night"],
  ["Is my room free the weekend after?", "Boat Loft, sleeps 2: $330.00"],
  ["Which rooms are free next weekend?", "Friday 8 March to Sunday 10 March"],
  ["Is breakfast free?", "Breakfast: $16.00"],
  ["Do you have a room free on Tuesday for one night?", "Tuesday 5 March to Wednesday 6 March"],
  ["Move my stay from Friday to Saturday", "changed nothing"],
  ["Remove breakfast", "nothing to change"],
  ["Cancel my stay", "cannot be cancelled"],
  ["Book a room for next weekend", "only change stays"],
  ["Add breakfast on Saturday", "whole stay"],
  ["Add breakfast for one guest", "whole stay"],
  ["Add the sauna tomorrow", "changed nothing"],
  ["Don't move my stay to the weekend after", "changed nothing"],
  ["Move my stay to the weekend after and add champagne", "changed nothing"],
  ["Move my stay to 31 April and add breakfast", "changed nothing"],
  ["Shorten my stay by two nights", "at least one night"],
])("%s proposes nothing", async (sentence, text) => {
  expect(await plan(sentence)).toEqual({ kind: "say", text: expect.stringContaining(text) });
});

test("it removes an extra that a stay has, and asks which of two stays is meant", async () => {
  const state = seed(A_FRIDAY);
  Object.assign(state.stays[1] ?? {}, { extras: ["breakfast", "sauna"] });
  expect(await plan("Drop the sauna and breakfast", A_FRIDAY, state)).toMatchObject({
    input: { remove_extras: ["breakfast", "sauna"] },
  });
  Object.assign(state.stays[2] ?? {}, { customer: "marit" });
  expect(await plan(SAMPLE, A_FRIDAY, state)).toMatchObject({ text: expect.stringMatching(/Which.*2042.*2043/s) });
});

test("it claims its own samples, and none of the other stores'", () => {
  expect(planner.samples.map(planner.rate)).toEqual([2, 2, 2, 2]);
  const others = [
    "Move my recurring delivery to Saturday.",
    "Add a matcha ice cream and move it to Sunday lunchtime.",
    "Change Friday's bouquet to the peonies and add a card.",
  ];
  expect(others.map(planner.rate)).toEqual([0, 0, 0]);
});
