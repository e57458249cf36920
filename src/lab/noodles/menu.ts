import { z } from "zod";
import { cents, Money } from "../store/index.ts";

export const Dish = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  course: z.enum(["noodles", "side", "dessert"]),
  vegetarian: z.boolean(),
  price: Money,
});
export type Dish = z.infer<typeof Dish>;

export const MENU: readonly Dish[] = [
  {
    id: "smoked-shoyu-ramen",
    name: "Smoked shoyu ramen",
    description: "Clear chicken broth, cherrywood-smoked soy and a jammy egg.",
    course: "noodles",
    vegetarian: false,
    price: cents(1450),
  },
  {
    id: "burnt-miso-udon",
    name: "Burnt miso udon",
    description: "Thick noodles, charred leek and sweetcorn in browned butter.",
    course: "noodles",
    vegetarian: true,
    price: cents(1375),
  },
  {
    id: "walnut-soba",
    name: "Walnut soba",
    description: "Cold buckwheat noodles to dip in a sauce of pounded walnuts.",
    course: "noodles",
    vegetarian: true,
    price: cents(1250),
  },
  {
    id: "gyoza",
    name: "Gyoza",
    description: "Six pork and garlic chive dumplings, joined by a crisp skirt.",
    course: "side",
    vegetarian: false,
    price: cents(625),
  },
  {
    id: "smashed-cucumber",
    name: "Smashed cucumber",
    description: "With black vinegar, toasted sesame and a little chilli oil.",
    course: "side",
    vegetarian: true,
    price: cents(425),
  },
  {
    id: "blistered-edamame",
    name: "Blistered edamame",
    description: "Straight from the wok, with yuzu salt.",
    course: "side",
    vegetarian: true,
    price: cents(475),
  },
  {
    id: "matcha-ice-cream",
    name: "Matcha ice cream",
    description: "Two scoops, more bitter than sweet.",
    course: "dessert",
    vegetarian: true,
    price: cents(525),
  },
  {
    id: "black-sesame-mochi",
    name: "Black sesame mochi",
    description: "Three to a box, rolled each morning.",
    course: "dessert",
    vegetarian: true,
    price: cents(450),
  },
];

/** On the board, but never to be had: here an Agent can practise being refused. */
export const SOLD_OUT: readonly Dish[] = [
  {
    id: "crab-tantanmen",
    name: "Crab tantanmen",
    description: "Brown crab and sesame broth, with a slow burn. Back when the boats are.",
    course: "noodles",
    vegetarian: false,
    price: cents(1850),
  },
];

export function findDish(id: string): Dish | undefined {
  return MENU.find((dish) => dish.id === id);
}
