import type { StoreSite } from "../../store/index.ts";
import type { WebApp } from "../../web/app.ts";
import type { Regular } from "../customers.ts";
import type { Kitchen } from "../orders.ts";
import { readChange } from "./change-form.ts";
import { homePage } from "./home.ts";

export function addPages(app: WebApp, site: StoreSite<Kitchen, Regular>): void {
  app.get("/", site.page(homePage));
  app.post(
    "/orders/:id",
    site.form("change_order", { input: (fields, { id = "" }) => readChange(id, fields), done: "/changed" }),
  );
  app.get("/changed", site.notice("Your order is changed", "The kitchen has the new ticket."));
}
