import { type Company, createCompany } from "papaver/company";
import { isLocalName } from "../../protocol/urls.ts";
import type { Site, SiteOptions } from "../site.ts";
import type { Store } from "../store/index.ts";
import { everyVersionAt } from "../versions.ts";
import { noodleActions, SCOPES } from "./actions.ts";
import { NAME } from "./brand.ts";
import { answer } from "./conversations/assistant.ts";
import { SimulatedStaff } from "./conversations/staff.ts";
import { Inbox } from "./inbox.ts";
import { mediatedSignIn } from "./mediated.ts";
import { OrderBook } from "./order-book.ts";
import { planner } from "./planner.ts";
import { Logins } from "./site/logins.ts";
import { createWebsite } from "./site/routes.ts";
import { noodleTasks } from "./tasks.ts";

/** On one machine, every script and every Agent under test has the same address. */
const LOCAL_LIMITS = { guesses: 1000, codesPerHour: 10_000, unverifiedRequests: 30_000 };

/** The noodle bar: an ordinary website with a login of its own, and a Company beside it on the same data. */
export async function openNoodleBar(options: SiteOptions): Promise<Site> {
  const { origin, secret, database, trustProxy, clock, onError } = options;
  const book = await OrderBook.open(database);
  const logins = new Logins(options);
  const inbox = await Inbox.open(options);
  const actions = noodleActions(book, clock);
  const staff = new SimulatedStaff(() => company.conversations, onError);

  const company: Company = createCompany({
    origin,
    ...everyVersionAt(origin),
    name: NAME,
    description:
      "A fictional noodle bar: its menu, delivery slots and scheduled orders. Nothing is charged or shipped.",
    logoUrl: `${origin}/logo.svg`,
    secret,
    storage: database.storage,
    scopes: SCOPES,
    signIn: {
      account: (request) => logins.customerOf(request),
      loginUrl: (next) => `/login?${new URLSearchParams({ next })}`,
    },
    auth: { device: true, mediated: mediatedSignIn(inbox) },
    actions,
    website: { logout: async () => [await logins.logOut()] },
    conversations: {
      name: `${NAME} assistant`,
      description: "Answers about the menu and delivery slots, and shows or changes a customer's orders.",
      agent: (turn) => answer(turn, options),
      staff,
    },
    tasks: noodleTasks(origin),
    operatorSignatures: true,
    lifetimes: { devicePoll: 1 },
    limits: isLocalName(new URL(origin).hostname) ? LOCAL_LIMITS : undefined,
    trustProxy,
    clock,
    onError,
  });
  const website = createWebsite(options, { company, actions, book, logins, inbox });
  await staff.open();

  return {
    fetch(request, info) {
      if (company.handles(request.url)) return company.fetch(request, info);
      const { hostname, pathname, search } = new URL(request.url);
      // A further domain has only its documents. The login's cookie is for the store's own host.
      const isOwnHost = hostname === new URL(origin).hostname;
      return isOwnHost ? website.fetch(request, info) : Response.redirect(origin + pathname + search, 308);
    },
    async close() {
      await company.close();
      await staff.close();
    },
  };
}

export const noodles: Store = {
  subdomain: "noodles",
  name: NAME,
  blurb: "A noodle bar with a menu, delivery slots and scheduled orders.",
  planner,
  open: openNoodleBar,
};
