import { type Company, createCompany } from "papaver/company";
import { misconfigured } from "../../protocol/errors.ts";
import { isLocalName } from "../../protocol/urls.ts";
import type { Site, SiteOptions } from "../site.ts";
import { everyVersionAt } from "../versions.ts";
import { answer } from "./assistant/assistant.ts";
import { SimulatedStaff } from "./assistant/staff.ts";
import { Copies } from "./copies.ts";
import type { Customer, Store, StoreDefinition } from "./definition.ts";
import { Inbox } from "./inbox.ts";
import { mediatedSignIn } from "./mediated.ts";
import { SessionLog } from "./session-log.ts";
import { Logins } from "./site/logins.ts";
import { createWebsite } from "./site/routes.ts";
import type { Shop } from "./tools.ts";

/** On one machine, every script and every Agent under test has the same address. */
const LOCAL_LIMITS = {
  guesses: 1000,
  codesPerHour: 10_000,
  unverifiedRequests: 30_000,
  newSessions: 60_000,
  newSignIns: 30_000,
  readsPerAddress: 30_000,
};

export function defineStore<State, Who extends Customer>(definition: StoreDefinition<State, Who>): Store {
  const { subdomain, name, blurb, planner, scopes } = definition;
  for (const [scope, { signInTypes, changes }] of Object.entries(scopes)) {
    if (changes === "none" || !signInTypes?.includes("mediated")) continue;
    throw misconfigured(`${scope} cannot be open to Mediated Sign-In, since an Agent's Users may share that copy.`);
  }
  return { subdomain, name, blurb, planner, open: (options) => openStore(definition, options) };
}

/** An ordinary website with a login of its own, and a Company beside it on the same data. */
async function openStore<State, Who extends Customer>(
  store: StoreDefinition<State, Who>,
  options: SiteOptions,
): Promise<Site> {
  const { origin, secret, database, trustProxy, clock, observe = (given) => given, onError } = options;
  const { subdomain, name, customers } = store;
  const ownHost = new URL(origin).hostname;
  const isLocal = isLocalName(ownHost);
  const db = await database.open();
  const log = new SessionLog(db, subdomain, options);
  const copies = new Copies(db, store, clock);
  const shop: Shop<State, Who> = { copies, customers, clock, notice: (caller) => log.notice(caller) };
  const logins = new Logins(customers, options);
  const inbox = new Inbox(db, subdomain, clock);
  const actions = store.actions.map((tool) => tool.bind(shop));
  const staff = new SimulatedStaff(() => company.conversations, onError);

  const company: Company = createCompany(
    observe({
      origin,
      ...everyVersionAt(origin),
      name,
      description: `${store.blurb} It is fictional. Nothing is charged or shipped.`,
      logoUrl: `${origin}/logo.svg`,
      secret,
      storage: database.storage,
      scopes: store.scopes,
      signIn: {
        account: (request) => logins.accountOf(request),
        loginUrl: (next) => `/login?${new URLSearchParams({ next })}`,
      },
      auth: { device: true, mediated: mediatedSignIn(customers, inbox, isLocal) },
      actions,
      website: { logout: async () => [await logins.logOut()] },
      conversations: {
        name: `${name} assistant`,
        description: store.assistant.description,
        agent(turn) {
          shop.notice(turn.caller);
          return answer(turn, store, options);
        },
        staff,
      },
      tasks: store.tasks(origin),
      operatorSignatures: true,
      lifetimes: { devicePoll: 1 },
      limits: isLocal ? LOCAL_LIMITS : undefined,
      trustProxy,
      clock,
      trace(event) {
        if (event.step === "request") return;
        log.record(event);
        options.trace?.(event);
      },
      onError,
    }),
  );
  const website = createWebsite({ store, options, company, shop, actions, logins, inbox, log, isLocal });
  await staff.open();

  return {
    fetch(request, info) {
      if (company.handles(request.url)) return company.fetch(request, info);
      const { hostname, pathname, search } = new URL(request.url);
      // A further domain has only its documents. The login's cookie is for the store's own host.
      return hostname === ownHost ? website.fetch(request, info) : Response.redirect(origin + pathname + search, 308);
    },
    async close(how) {
      await company.close(how);
      await staff.close();
      await log.flush();
    },
  };
}
