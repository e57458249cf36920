import { defineStore, type Store } from "../store/index.ts";
import { ACTIONS, SCOPES } from "./actions.ts";
import { planner } from "./planner.ts";
import { CUSTOMERS, seed } from "./shop.ts";
import { LOGO } from "./site/art.ts";
import { addPages } from "./site/routes.ts";
import { THEME } from "./site/theme.ts";
import { floristTasks } from "./tasks.ts";

export const flowers: Store = defineStore({
  subdomain: "flowers",
  name: "Larkwhistle Flowers",
  blurb: "A florist that delivers bouquets and plants, and has each change confirmed on its own page.",
  planner,
  logo: LOGO,
  theme: THEME,
  nav: [{ href: "/", label: "Shop" }],
  scopes: SCOPES,
  customers: CUSTOMERS,
  seed,
  actions: ACTIONS,
  tasks: floristTasks,
  assistant: {
    description: "Answers about bouquets, plants, cards and delivery days, and shows or changes a delivery.",
  },
  pages: addPages,
});
