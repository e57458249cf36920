import type { Customer } from "../store/index.ts";

/** A fictional regular, who always has a next delivery. */
export interface Regular extends Customer {
  /** How many of each dish a new order starts with. */
  usual: Record<string, number>;
}

export const CUSTOMERS: readonly Regular[] = [
  {
    id: "ines",
    name: "Ines Okafor",
    email: "ines@noodles.example",
    password: "extra-nori",
    usual: { "smoked-shoyu-ramen": 2, "smashed-cucumber": 1 },
  },
  {
    id: "tobias",
    name: "Tobias Lindqvist",
    email: "tobias@noodles.example",
    password: "no-coriander",
    usual: { "burnt-miso-udon": 1, "black-sesame-mochi": 1 },
  },
];
