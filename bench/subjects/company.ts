/* Our side: a Company with the default options, but for its rate limits. */
import type { IncomingMessage } from "node:http";
import { action, type Company, type CompanyOptions, createCompany, type Version } from "papaver/company";
import { handler } from "papaver/node";
import { sqlite } from "papaver/sqlite";
import { ORIGIN, ordersOf, SCOPE } from "../shop.ts";
import { listen } from "./listen.ts";

export interface ShopSettings {
  /** A SQLite file. */
  database: string;
  secret: string;
  origin?: string;
  versions?: Version[];
}

/** Requests are still counted, but a run is far faster than any customer. */
const PLENTY = 100_000_000;

const listOrders = action({
  name: "list_orders",
  description: "List the customer's orders.",
  http: "GET /orders",
  scopes: [SCOPE],
  run: ({ account }) => ordersOf(account),
});

export function openShop(options: Pick<CompanyOptions, "storage" | "secret" | "origin" | "versions">): Company {
  return createCompany<IncomingMessage>({
    name: "Shop",
    scopes: { [SCOPE]: { description: "See your orders", changes: "none", personalData: true } },
    signIn: {
      account: (request) => /customer=([\w-]+)/.exec(request.headers.cookie ?? "")?.[1],
      loginUrl: () => "/login",
    },
    actions: [listOrders],
    limits: {
      requestsPerUser: PLENTY,
      requestsPerClient: PLENTY,
      unverifiedRequests: PLENTY,
      newSessions: PLENTY,
      refreshesPerGrant: PLENTY,
    },
    ...options,
  });
}

export function serve({ database, ...options }: ShopSettings): Promise<number> {
  return listen(handler(openShop({ origin: ORIGIN, ...options, storage: sqlite(database) })));
}
