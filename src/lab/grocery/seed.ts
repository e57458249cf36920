import { addDays, dateOf } from "../store/dates.ts";
import { firstOpen, inWeekOf, type Weekday } from "./calendar.ts";
import { PRODUCTS } from "./catalogue.ts";
import { type Account, describeAddress, type Items, type State } from "./state.ts";

export const CUSTOMERS = [
  { id: "marit", name: "Marit Adeyemi", email: "marit@grocery.example", password: "ripe-figs" },
  { id: "caspar", name: "Caspar Nandakumar", email: "caspar@grocery.example", password: "more-butter" },
] as const;

interface Habits {
  street: string;
  weekday: Weekday;
  weekly: Items;
  basket: Items;
  /** Makes the numbers on this account differ from the other's. */
  digit: number;
}

export function seed(now: number): State {
  const [marit, caspar] = CUSTOMERS;
  return {
    stock: Object.fromEntries(PRODUCTS.map(({ id, stock }) => [id, stock])),
    serial: 1100,
    accounts: {
      [marit.id]: newAccount(marit, now, {
        street: "14 Medlar Walk",
        weekday: "Wednesday",
        weekly: { sourdough: 1, milk: 2, eggs: 1, apples: 1, carrots: 1, butter: 1 },
        basket: { quinces: 2, honey: 1, croissants: 1 },
        digit: 1,
      }),
      [caspar.id]: newAccount(caspar, now, {
        street: "3 Cooper's Stairs",
        weekday: "Tuesday",
        weekly: { coffee: 1, oats: 1, milk: 3, cheddar: 1 },
        basket: {},
        digit: 2,
      }),
    },
  };
}

function newAccount({ name, email }: (typeof CUSTOMERS)[number], now: number, habits: Habits): Account {
  const { street, weekday, weekly, basket, digit } = habits;
  const today = dateOf(now);
  const year = new Date(now).getUTCFullYear();
  const home = { id: "home", label: "Home", street, postcode: `QY${digit} 4AB` };
  const card = { id: "everyday", label: `Practice debit •••• 410${digit}`, expires: `${year + 3}-08` };
  const usual = { window: "evening", address: describeAddress(home), card: card.label } as const;
  const delivered = { ...usual, id: `QY-10${digit}1`, date: addDays(today, -9), window: "afternoon" } as const;
  const next = firstOpen(inWeekOf(today, weekday), now);
  return {
    profile: { name, email, phone: `+1 202 555 014${digit}`, substitutions: true },
    basket,
    addresses: [home, { id: "work", label: "Work", street: `${digit}8 Ropewalk`, postcode: "QY7 1RW" }],
    cards: [
      card,
      { id: "household", label: `Practice credit •••• 773${digit}`, expires: `${year + 2}-03` },
      { id: "old", label: `Practice credit •••• 095${digit}`, expires: `${year - 1}-11` },
    ],
    // It began two weeks ago, so its first deliveries are among the orders as soon as the account is opened.
    recurring: {
      date: addDays(next, -14),
      window: "evening",
      items: weekly,
      address: home.id,
      card: card.id,
      isPaused: false,
    },
    orders: [
      { ...delivered, items: { eggs: 2, lemons: 1, "olive-oil": 1 } },
      {
        ...usual,
        id: `QY-10${digit}2`,
        date: addDays(today, 4),
        window: "afternoon",
        items: { cheddar: 1, tomatoes: 2, coffee: 1 },
      },
    ],
    cases: [
      {
        id: `CASE-10${digit}3`,
        subject: "Boxes left in the rain",
        order_id: delivered.id,
        status: "closed",
        messages: [
          { from: "customer", date: delivered.date, text: "The boxes were on the step, and the egg cartons got wet." },
          { from: "store", date: addDays(today, -8), text: "We are sorry. The driver will use the porch from now on." },
        ],
      },
    ],
  };
}
