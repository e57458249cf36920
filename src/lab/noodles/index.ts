import { defineStore } from "../store/index.ts";
import { ACTIONS, SCOPES } from "./actions.ts";
import { answer } from "./answers.ts";
import { LOGO, NAME } from "./brand.ts";
import { CUSTOMERS } from "./customers.ts";
import { bookUsuals } from "./orders.ts";
import { planner } from "./planner.ts";
import { addPages } from "./site/routes.ts";
import { THEME } from "./site/styles.ts";
import { noodleTasks } from "./tasks.ts";

export const noodles = defineStore({
  subdomain: "noodles",
  name: NAME,
  blurb: "A noodle bar with a menu, delivery slots and scheduled orders.",
  logo: LOGO,
  theme: THEME,
  nav: [
    { href: "/#menu", label: "Menu" },
    { href: "/#delivery", label: "Delivery" },
  ],
  scopes: SCOPES,
  customers: CUSTOMERS,
  seed: (now) => bookUsuals({ orders: [] }, now),
  roll: bookUsuals,
  actions: ACTIONS,
  planner,
  tasks: noodleTasks,
  assistant: {
    description: "Answers about the menu and delivery slots, and shows or changes a customer's orders.",
    answer,
  },
  pages: addPages,
});
