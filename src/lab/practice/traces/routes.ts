import type { WebApp } from "../../web/app.ts";
import { refuse, wantsPage } from "../page.ts";
import type { RequestLog } from "./log.ts";
import { tracesPage } from "./page.ts";

export function addTraceRoutes(app: WebApp, log: RequestLog, storeNames: () => string[]): void {
  app.on("GET", ["/traces", "/traces.json"], (c) => {
    const { store = "", client = "", refused = "" } = c.req.query();
    const stores = storeNames();
    const filter = { store, client: client.trim(), refused: !["", "0", "false"].includes(refused) };
    const problem = store && !stores.includes(store) ? `The store must be one of ${stores.join(", ")}.` : undefined;
    const requests = log
      .latest()
      .filter((entry) => !store || entry.store === store)
      .filter((entry) => !filter.client || entry.client_id?.includes(filter.client))
      .filter((entry) => !filter.refused || entry.refused);
    if (c.req.path === "/traces" && wantsPage(c)) {
      return c.html(tracesPage(requests, { stores, filter, problem }), problem ? 400 : 200);
    }
    return problem ? refuse(c, 400, "invalid_request", problem) : c.json({ requests });
  });
}
