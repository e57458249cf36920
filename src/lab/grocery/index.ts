import { defineStore } from "../store/index.ts";
import { roll } from "./accounts.ts";
import { LOGO, NAME } from "./brand.ts";
import { planner } from "./planner.ts";
import { SCOPES } from "./scopes.ts";
import { CUSTOMERS, seed } from "./seed.ts";
import { addPages } from "./site/routes.ts";
import { STYLES } from "./site/styles.ts";
import { groceryTasks } from "./tasks.ts";
import { BILLING } from "./tools/billing.ts";
import { DELIVERIES } from "./tools/deliveries.ts";
import { DETAILS } from "./tools/details.ts";
import { SHOPPING } from "./tools/shopping.ts";
import { SUPPORT } from "./tools/support.ts";

export const grocery = defineStore({
  subdomain: "grocery",
  name: NAME,
  blurb: "A grocery with a full account: basket, weekly delivery, orders, invoices and support.",
  planner,
  logo: LOGO,
  theme: STYLES,
  nav: [
    { href: "/", label: "Shop" },
    { href: "/basket", label: "Basket" },
    { href: "/account", label: "Account" },
  ],
  scopes: SCOPES,
  customers: CUSTOMERS,
  seed,
  roll,
  actions: [...SHOPPING, ...DELIVERIES, ...DETAILS, ...BILLING, ...SUPPORT],
  tasks: groceryTasks,
  assistant: {
    description: "Answers about products, orders and invoices, fills the basket, and changes the recurring delivery.",
  },
  pages: addPages,
});
