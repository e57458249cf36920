import {
  type Agent,
  type AgentOptions,
  type CallResult,
  type Connection,
  createAgent,
  type TraceEvent,
} from "papaver/agent";
import type { CompanyOptions } from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { expect, onTestFinished } from "vitest";
import { RawBrowser } from "./raw-browser.ts";
import { serve } from "./server.ts";
import { openShop, SECRET } from "./shop.ts";

/** An app with our Agent in it, closed when the test ends. The cookie `user` says who is logged in to it. */
export function openApp(overrides: Partial<AgentOptions> & { origin: string }) {
  const events: TraceEvent[] = [];
  const faults: unknown[] = [];
  const agents: Agent[] = [];
  const options: AgentOptions = {
    name: "Helper",
    secret: SECRET,
    storage: overrides.storage ?? sqlite(":memory:"),
    currentUser: (request) => /user=(\w+)/.exec(request.headers.get("cookie") ?? "")?.[1],
    trace: (event) => events.push(event),
    onError: (error) => faults.push(error),
    ...overrides,
  };
  onTestFinished(async () => {
    for (const agent of agents) await agent.close();
    if (!overrides.storage) await options.storage.close();
    expect(faults, "faults that the Agent reported").toEqual([]);
  });

  /** Another process of the same Agent, on the same storage. */
  function replica(changes: Partial<AgentOptions> = {}) {
    const agent = createAgent({ ...options, ...changes });
    agents.push(agent);
    return agent;
  }
  const agent = replica();
  /** The browser of `user` comes back from a Company. */
  const comeBack = (url: string | URL, user = "ada") =>
    agent.fetch(new Request(url, { headers: { cookie: `user=${user}` } }));
  /** Where a sign-in link leads the browser of `user`, past the Agent's own page if it is to that. */
  async function follow(url: string, user = "ada") {
    if (new URL(url).origin !== options.origin) return url;
    const response = await comeBack(url, user);
    expect(response.status).toBe(303);
    return response.headers.get("location") ?? "";
  }
  return { agent, replica, options, events, faults, comeBack, follow };
}

/** Our Agent and our test Company, each on a real server. */
export async function openAppAndShop(
  agentOptions: Partial<AgentOptions> = {},
  shopOptions: Partial<CompanyOptions> = {},
) {
  const shop = await openShop(shopOptions);
  const server = await serve("helper");
  onTestFinished(server.close);
  const app = openApp({ origin: server.origin, clock: shop.clock, ...agentOptions });
  server.handler = app.agent.fetch;
  const domain = new URL(shop.origin).host;

  async function signIn(
    connection: Connection,
    { scopes = ["orders:read", "orders:write"], user = "ada", account = "alice" } = {},
  ) {
    const browser = new RawBrowser();
    browser.cookies.set("customer", account);
    const url = await app.follow((await connection.signIn({ scopes })).url, user);
    expect((await app.comeBack(await browser.clickThrough(url), user)).status).toBe(200);
  }
  return { ...app, shop, domain, signIn, connection: await app.agent.user("ada").connect(domain) };
}

/** The result, which must have this status. */
export function having<Status extends CallResult["status"]>(status: Status, result: CallResult) {
  expect(result).toMatchObject({ status });
  return result as Extract<CallResult, { status: Status }>;
}
