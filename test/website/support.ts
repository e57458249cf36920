import type { CompanyOptions, WebsiteOptions } from "papaver/company";
import { parseDictionary } from "structured-headers";
import { expect } from "vitest";
import { approvalOf, type CallOptions, type RawUser } from "../support/raw-agent.ts";
import { type Page, RawBrowser } from "../support/raw-browser.ts";
import { openShop, type Shop } from "../support/shop.ts";

export const ORIGIN = "https://shop.example";
export const SESSION_COOKIE = "__Host-poppy_session";
export const JOIN_COOKIE = "__Host-poppy_join";

/** The shop's own pages. `/` shows the visitor, `/orders` needs a scope, and `/do/<action>` takes a form. */
async function servePage({ company: { website } }: Shop, request: Request) {
  const { pathname } = new URL(request.url);
  if (pathname === "/logout") return website.signOut(request).then(() => new Response("Logged out"));
  if (!pathname.startsWith("/do/")) {
    const visit = await website.identify(request, { scopes: pathname === "/orders" ? ["orders:read"] : [] });
    return visit.ok ? Response.json(visit.visitor) : visit.response;
  }
  const fields = new URLSearchParams(await request.text());
  const input = Object.fromEntries([...fields].map(([name, value]) => [name, Number(value) || value]));
  const acted = await website.act(request, pathname.slice("/do/".length), input, { fields });
  return acted.status === "answered" ? acted.response : Response.json(acted);
}

/** A shop with a website, an Agent, and one of its Users with the Agent's browser. Nothing is joined yet. */
export async function visitSite(website: WebsiteOptions = {}, overrides: Partial<CompanyOptions> = {}) {
  const logout = () => ["customer=; Path=/; Max-Age=0"];
  const shop = await openShop({ origin: ORIGIN, website: { logout, ...website }, ...overrides });
  const fetch: Shop["fetch"] = (url, init) =>
    shop.company.handles(url) || new URL(url).pathname === "/login"
      ? shop.fetch(url, init)
      : servePage(shop, new Request(url, init));
  const agent = await shop.agent({ fetch });
  const user = await agent.visit(ORIGIN);
  return { shop, agent, user, browser: new AgentBrowser(user) };
}

/** The same, signed in as alice with every scope, and joined. */
export async function joinSite(website?: WebsiteOptions, overrides?: Partial<CompanyOptions>) {
  const visit = await visitSite(website, overrides);
  await visit.user.signIn();
  await visit.browser.join();
  return visit;
}

export function codeIn(page: Page) {
  return /<input type="hidden" name="code" value="([^"]+)"/.exec(page.html)?.[1] ?? "";
}

/** Operations 4. */
export function referenceIn(page: Page) {
  const header = parseDictionary(page.headers.get("poppy-operation") ?? "");
  return { sid: header.get("sid")?.[0], ref: header.get("ref")?.[0] };
}

/** The Agent's own browser, and the requests that the Agent makes for it. */
export class AgentBrowser extends RawBrowser {
  user: RawUser;
  readonly endpoint: string;

  constructor(user: RawUser) {
    super(user.agent.fetch);
    this.user = user;
    this.endpoint = user.company.poppy.web.browser_session_endpoint;
  }

  /** 6, step 2. */
  authorize(code: unknown, options?: CallOptions) {
    return this.user.call(`POST ${this.endpoint}/authorize`, { json: { code }, ...options });
  }

  /** Steps 1 and 2. */
  async beginJoin(options?: CallOptions) {
    const page = await this.open(this.endpoint);
    expect((await this.authorize(codeIn(page), options)).status).toBe(204);
    return page;
  }

  async join(options?: CallOptions) {
    const landed = await this.submit(await this.beginJoin(options));
    expect(landed.status).toBe(200);
    return landed;
  }

  /** Who the site takes this browser for. */
  async visitor() {
    return JSON.parse((await this.open(new URL("/", this.endpoint))).html);
  }

  post(path: string, fields: Record<string, string>, headers: Record<string, string> = {}) {
    const url = new URL(path, this.endpoint);
    return this.open(url, {
      method: "POST",
      body: new URLSearchParams(fields),
      headers: { origin: url.origin, ...headers },
    });
  }

  move(slot_id = "saturday", headers?: Record<string, string>) {
    return this.post("/do/change_order", { order_id: "o1", slot_id }, headers);
  }

  reserve() {
    return this.post("/do/reserve_table", { guests: "2" });
  }
}

/** A request to the `endpoint` of Operations. */
export function askEndpoint(user: RawUser, ref: unknown, options?: CallOptions) {
  return user.call(`POST ${user.company.poppy.extensions.operations[0].endpoint}`, { json: { ref }, ...options });
}

/** Gets the operation that a page waits for, and approves it. */
export async function approveWaiting(user: RawUser, waiting: Page) {
  const { ref } = referenceIn(waiting);
  const { operation } = (await askEndpoint(user, ref)).body;
  expect((await askEndpoint(user, ref, { headers: approvalOf(operation) })).status).toBe(204);
  return { ref, operation };
}
