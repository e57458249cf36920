import {
  action,
  type Company,
  type CompanyOptions,
  createCompany,
  type Decline,
  type Recovery,
  Refusal,
  type RequestContext,
  TermsChanged,
  type TraceEvent,
} from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { expect, onTestFinished } from "vitest";
import { z } from "zod";
import { type RawAgentOptions, startRawAgent } from "./raw-agent.ts";
import { type Fetch, localFetch, serve } from "./server.ts";

export const SECRET = "a secret that only these tests use; long enough";
export const SCOPES = {
  "orders:read": { description: "See your orders", changes: "none", personalData: true },
  "orders:write": { description: "Change your orders", changes: "reversible", personalData: true },
} as const;

const Order = z.object({ id: z.string(), slot_id: z.string() });

/** Something that an action did. */
interface Effect {
  action: string;
  account: string | undefined;
  operationId?: string;
  terms?: object;
}

/** Where a test steps into `change_order`. */
interface Hooks {
  propose?: () => unknown;
  decline?: () => Decline | undefined | Promise<Decline | undefined>;
  beforeEffect?: () => unknown;
  afterEffect?: () => unknown;
  /** Default: done if the ledger has the effect, and otherwise unknown. */
  recover?: () => Recovery<z.infer<typeof Order>> | Promise<Recovery<z.infer<typeof Order>>>;
}

/** The shop's own data. Each account has one order, `o1`. */
class ShopData {
  readonly ledger: Effect[] = [];
  readonly hooks: Hooks = {};
  readonly #orders = new Map<string, { id: string; slot_id: string; version: number }>();
  fee = 200;

  orderOf(account: string) {
    const order = this.#orders.get(account) ?? { id: "o1", slot_id: "friday", version: 1 };
    this.#orders.set(account, order);
    return order;
  }
}

function shopActions(data: ShopData) {
  const { ledger, hooks } = data;
  return [
    action({
      name: "menu",
      description: "List the dishes.",
      http: "GET /menu",
      output: z.object({ items: z.array(z.object({ id: z.string(), name: z.string() })) }),
      run: () => ({ items: [{ id: "gyoza", name: "Gyoza" }] }),
    }),
    action({ name: "whoami", description: "Show the caller.", http: "GET /whoami", run: (call) => call }),
    action({
      name: "leave_note",
      description: "Leave a note for the kitchen, with no approval.",
      http: "POST /notes",
      input: z.object({ text: z.string(), extra: z.unknown().optional() }),
      run: ({ account, input }) => {
        ledger.push({ action: "leave_note", account });
        return input;
      },
    }),
    action({
      name: "my_orders",
      description: "List your orders.",
      http: "GET /orders",
      scopes: ["orders:read"],
      output: z.object({ orders: z.array(Order) }),
      run: ({ account }) => ({ orders: [data.orderOf(account)] }),
    }),
    action({
      name: "reserve_table",
      description: "Reserve a table, signed in or not.",
      http: "POST /tables",
      input: z.object({ guests: z.int().min(1) }),
      propose: ({ input }) => ({ terms: { guests: input.guests, deposit: data.fee } }),
      run: ({ account, operation }) => {
        ledger.push({ action: "reserve_table", account, operationId: operation.id, terms: operation.terms });
        return { table: ledger.length, approval: operation.approval };
      },
    }),
    action({
      name: "change_order",
      description: "Move a delivery.",
      http: "PATCH /orders/{order_id}",
      scopes: ["orders:write"],
      input: z.object({ order_id: z.string(), slot_id: z.string() }),
      output: Order,
      async propose({ account, input }) {
        await hooks.propose?.();
        const { id, slot_id, version } = data.orderOf(account);
        if (input.order_id !== id) throw new Refusal("no_such_order", "There is no such order.", { status: 404 });
        if (input.slot_id === slot_id) throw new Refusal("no_change", "The delivery is in that slot already.");
        const terms = { order_id: id, from: slot_id, to: input.slot_id, fee: data.fee };
        return { summary: `Move the delivery to ${input.slot_id}.`, terms, basis: { version, fee: data.fee } };
      },
      decline: () => hooks.decline?.(),
      async run({ account, operation }) {
        await hooks.beforeEffect?.();
        const order = data.orderOf(account);
        if (order.version !== operation.basis.version) throw new TermsChanged();
        Object.assign(order, { slot_id: operation.terms.to, version: order.version + 1 });
        ledger.push({ action: "change_order", account, operationId: operation.id, terms: operation.terms });
        await hooks.afterEffect?.();
        return order;
      },
      recover: ({ account, operation }) =>
        hooks.recover?.() ??
        (ledger.some((effect) => effect.operationId === operation.id)
          ? { outcome: "done", result: data.orderOf(account) }
          : { outcome: "unknown" }),
    }),
  ];
}

/** The site's own login. Its form logs in as alice, and the cookie `customer` names the account. */
async function login(request: Request) {
  const next = new URL(request.url).searchParams.get("next") ?? "/";
  if (request.method === "GET") {
    const form = '<form method="post"><input name="customer" value="alice"><button>Log in</button></form>';
    return new Response(form, { headers: { "content-type": "text/html" } });
  }
  const customer = new URLSearchParams(await request.text()).get("customer");
  return new Response(null, { status: 303, headers: { location: next, "set-cookie": `customer=${customer}; Path=/` } });
}

/**
 * A Company for one test, closed when that ends. A fault that the test has not taken with `takeFaults` fails it.
 * Without an `origin` it is in local mode on a real server. With one, every request stays in this process.
 */
export async function openShop(overrides: Partial<CompanyOptions> = {}) {
  const server = overrides.origin ? undefined : await serve("shop");
  const origin = overrides.origin ?? server?.origin ?? "";
  const data = new ShopData();
  const events: TraceEvent[] = [];
  const faults: unknown[] = [];
  const closers: (() => unknown)[] = [];
  const peers = new Map<string, (request: Request) => Promise<Response>>();
  /** What the Company tried to fetch, when it has no server. */
  const fetched: string[] = [];
  let now = Math.floor(Date.now() / 1000) * 1000;

  const dangerouslyFetch = async (url: string, init: RequestInit) => {
    fetched.push(url);
    return peers.get(new URL(url).origin)?.(new Request(url, init)) ?? Promise.reject(new Error("no such host"));
  };
  const options: CompanyOptions = {
    origin,
    name: "Test Shop",
    secret: SECRET,
    storage: overrides.storage ?? sqlite(":memory:"),
    scopes: SCOPES,
    signIn: {
      account: (request) => /(?:^|; )customer=(\w+)/.exec(request.headers.get("cookie") ?? "")?.[1],
      loginUrl: (next) => `/login?next=${encodeURIComponent(next)}`,
    },
    actions: shopActions(data),
    network: server ? undefined : { dangerouslyFetch },
    clock: () => now,
    trace: (event) => event.step !== "request" && events.push(event),
    onError: (error) => faults.push(error),
    ...overrides,
  };
  onTestFinished(async () => {
    for (const close of closers) await close();
    await server?.close();
    if (!overrides.storage) await options.storage.close();
    expect(faults, "faults that the Company reported").toEqual([]);
  });

  /** Another process of the same Company, on the same storage. Assign it to `company` to have it answer. */
  function replica(changes: Partial<CompanyOptions> = {}) {
    const company = createCompany({ ...options, ...changes });
    closers.push(() => company.close({ seconds: 0 }));
    return company;
  }
  const answer = (request: Request, info?: RequestContext) =>
    new URL(request.url).pathname === "/login" ? login(request) : shop.company.fetch(request, info);
  const fetch: Fetch = server ? localFetch : (url, init) => answer(new Request(url, init));
  if (server) server.handler = answer;

  const shop = Object.assign(data, {
    origin,
    options,
    company: replica() as Company,
    replica,
    fetch,
    fetched,
    events,
    clock: () => now,
    /** Moves the clock of the Company and of its test Agents. */
    advance(seconds: number) {
      now += Math.round(seconds * 1000);
    },
    takeFaults: () => faults.splice(0),
    /** A raw Agent that this Company can reach. */
    async agent({ name = "agent", ...rest }: RawAgentOptions = {}) {
      const origin = server ? undefined : `https://${name}.example`;
      const agent = await startRawAgent({ name, origin, fetch, clock: () => now, ...rest });
      peers.set(agent.origin, (request) => agent.answer(request));
      closers.push(agent.close);
      return agent;
    },
  });
  return shop;
}

export type Shop = Awaited<ReturnType<typeof openShop>>;

/** A shop, an Agent, and one of its Users in a signed-out Session. */
export async function visitShop(overrides?: Partial<CompanyOptions>) {
  const shop = await openShop(overrides);
  const agent = await shop.agent();
  return { shop, agent, user: await agent.visit(shop.origin) };
}

/** The same, signed in as alice with every scope. */
export async function signInAtShop(overrides?: Partial<CompanyOptions>) {
  const visit = await visitShop(overrides);
  await visit.user.signIn();
  return visit;
}
