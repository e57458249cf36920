import { defineStore } from "../store/index.ts";
import { ACTIONS, SCOPES } from "./actions.ts";
import { GUESTS, seed } from "./guests.ts";
import { planner } from "./planner.ts";
import { LOGO } from "./site/art.ts";
import { pages } from "./site/pages.ts";
import { THEME } from "./site/theme.ts";
import { tasks } from "./tasks.ts";

export const stays = defineStore({
  subdomain: "stays",
  name: "Quillmere House",
  blurb: "A guesthouse on a lake: its rooms, free nights and your stays.",
  planner,
  logo: LOGO,
  theme: THEME,
  nav: [
    { href: "/#rooms", label: "Rooms" },
    { href: "/#calendar", label: "Dates" },
    { href: "/my-stays", label: "Stays" },
  ],
  scopes: SCOPES,
  customers: GUESTS,
  seed,
  actions: ACTIONS,
  tasks,
  assistant: { description: "I answer about rooms, rates and free nights, and show or change a guest's stays." },
  pages,
});
