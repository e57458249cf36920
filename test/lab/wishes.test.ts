import { expect, test } from "vitest";
import { MENU } from "../../src/lab/noodles/menu.ts";
import { upcomingSlots, usualSlot } from "../../src/lab/noodles/slots.ts";
import { chooseSlot, readWish } from "../../src/lab/wishes.ts";

const A_FRIDAY = Date.parse("2030-03-01T10:00:00Z");

function understood(sentence: string) {
  const wish = readWish(sentence, [...MENU], upcomingSlots(A_FRIDAY).slots, A_FRIDAY);
  if (wish.kind !== "change") return wish.kind === "reply" ? wish.text : wish.kind;
  return [
    ...(wish.slots ? [chooseSlot(wish.slots, usualSlot(A_FRIDAY))?.id] : []),
    ...wish.add.map(({ item_id, quantity }) => `+${quantity} ${item_id}`),
    ...wish.remove.map(({ item_id, quantity }) => `-${quantity} ${item_id}`),
  ].join(", ");
}

test.each([
  ["Move my delivery to Saturday and add a side of gyoza", "2030-03-02-dinner, +1 gyoza"],
  ["Add a matcha ice cream and move it to Sunday lunchtime.", "2030-03-03-lunch, +1 matcha-ice-cream"],
  ["move it from tuesday to THURSDAY", "2030-03-07-dinner"],
  ["Move Tuesday’s delivery to tomorrow at noon", "2030-03-02-lunch"],
  ["Make it lunch", "2030-03-05-lunch"],
  ["add two gyozas and 3 mochi", "+2 gyoza, +3 black-sesame-mochi"],
  ["Add gyoza and two mochi to Saturday 2 March", "2030-03-02-dinner, +1 gyoza, +2 black-sesame-mochi"],
  ["Add gyoza for Saturday 2 March", "2030-03-02-dinner, +1 gyoza"],
  [
    "Remove the cucumber and one ramen, then add udon",
    "+1 burnt-miso-udon, -1 smashed-cucumber, -1 smoked-shoyu-ramen",
  ],
  ["What's in my order?", "show_order"],
])("%s", (sentence, meaning) => {
  expect(understood(sentence)).toBe(meaning);
});

test.each([
  ["Move it to Monday", "no slot then"],
  ["Move it to Saturday and add a pizza", 'no dish in "add a pizza"'],
  ["Don't add gyoza", "could get that backwards"],
  ["What is on the menu?", "Walnut soba"],
  ["Write me a poem", "I am a script"],
])("%s gets an answer in words", (sentence, words) => {
  expect(understood(sentence)).toContain(words);
});
