import type { Customer, StoreSite } from "../../store/index.ts";
import type { WebApp } from "../../web/app.ts";
import type { Shop } from "../shop.ts";
import { readBooking, readChange } from "./forms.ts";
import { homePage } from "./home.ts";

const done = "/#deliveries";

/** The forms call the same actions as an Agent does, and end at the same confirmation page. */
export function addPages(app: WebApp, site: StoreSite<Shop, Customer>): void {
  app.get("/", site.page(homePage));
  app.post("/deliveries", site.form("book_delivery", { input: readBooking, done }));
  app.post(
    "/deliveries/:id",
    site.form("change_delivery", { input: (fields, { id = "" }) => readChange(id, fields), done }),
  );
  app.post(
    "/deliveries/:id/cancel",
    site.form("cancel_delivery", { input: (_, { id }) => ({ delivery_id: id }), done }),
  );
}
