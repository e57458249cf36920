import type { Context } from "hono";
import type { Action, Company, RequestContext, Visitor } from "papaver/company";
import type { Json } from "../../../protocol/json.ts";
import type { SiteOptions } from "../../site.ts";
import { copyOf, customerOf } from "../accounts.ts";
import type { Customer, StoreDefinition } from "../definition.ts";
import type { Inbox } from "../inbox.ts";
import type { SessionLog } from "../session-log.ts";
import type { Shop } from "../tools.ts";
import { layout, notice, type Page } from "./layout.ts";
import type { Logins } from "./logins.ts";

type WebContext = Context<{ Bindings: RequestContext }>;
type Handler = (c: WebContext) => Promise<Response>;
/** A page that gives nothing is not found. */
type Rendered = Page | Response | undefined | Promise<Page | Response | undefined>;

/** Who is at a page, and their copy of the store. */
export interface Visit<State, Who> {
  /** All of the copy. Show a customer's part only to whom `customerWith` gives that customer. */
  state: State;
  now: number;
  visitor: Visitor;
  /** The customer, if there is one and the visitor has all of these scopes. A person's own login has every scope. */
  customerWith(...scopes: string[]): Who | undefined;
  params: Record<string, string>;
  query: URLSearchParams;
  request: Request;
}

interface FormOptions {
  /** The action's input, which the action then checks. */
  input(fields: URLSearchParams, params: Record<string, string>): Record<string, unknown>;
  /** Where to go once it is done. */
  done: string | ((result: Json) => string);
  /** Where the page that explains a refusal leads. Default: `/`. */
  back?: string;
}

/** Makes the handlers of a store's pages, as in `app.get("/", site.page(home))`. */
export interface StoreSite<State, Who> {
  origin: string;
  /** For anyone. */
  page(render: (visit: Visit<State, Who>) => Rendered): Handler;
  /** A person who is not logged in is sent to the login, and an Agent is told which scopes it lacks. */
  accountPage(scopes: string[], render: (visit: Visit<State, Who>, customer: Who) => Rendered): Handler;
  /**
   * For a POST that calls an action. A person confirms its terms on a page, and a joined browser's Agent approves
   * them. The form must hold no single-use token, since it is then sent again.
   */
  form(action: string, options: FormOptions): Handler;
  /** A page that says only this, as after a change. */
  notice(title: string, text: string, back?: string): Handler;
}

/** The parts of an open store. */
export interface Parts<State, Who extends Customer> {
  store: StoreDefinition<State, Who>;
  options: SiteOptions;
  company: Company;
  shop: Shop<State, Who>;
  actions: readonly Action[];
  logins: Logins;
  inbox: Inbox;
  log: SessionLog;
  isLocal: boolean;
}

export const NOT_FOUND: Page = {
  ...notice("We have no such page", "It may have been moved, or never made."),
  status: 404,
};

export function createStoreSite<State, Who extends Customer>(parts: Parts<State, Who>): StoreSite<State, Who> {
  const { store, options, company, shop, logins } = parts;
  const show = async (c: WebContext, page: Page, visitor?: Visitor): Promise<Response> =>
    c.html(layout(store, page, c.req.path, visitor), page.status);

  // `identify` stands in for the login check: it knows our own login, a joined browser and an Agent that fetches.
  const page =
    (render: (visit: Visit<State, Who>, c: WebContext) => Rendered, scopes?: string[]): Handler =>
    async (c) => {
      const request = c.req.raw;
      const identified = await company.website.identify(request, { ...c.env, scopes });
      if (!identified.ok) return identified.response;
      const { visitor } = identified;
      shop.notice(visitor);
      const customer = customerOf(store.customers, visitor.account);
      const copy = customer && visitor.account ? copyOf(visitor.account) : await logins.copyOf(request);
      const visit: Visit<State, Who> = {
        state: await shop.copies.read(copy),
        now: options.clock(),
        visitor,
        customerWith: (...needed) => (needed.every((scope) => visitor.scopes.includes(scope)) ? customer : undefined),
        params: c.req.param(),
        query: new URL(request.url).searchParams,
        request,
      };
      const rendered = (await render(visit, c)) ?? NOT_FOUND;
      return "body" in rendered && "title" in rendered ? show(c, rendered, visitor) : rendered;
    };

  return {
    origin: options.origin,
    page: (render) => page((visit) => render(visit)),
    accountPage: (scopes, render) =>
      page((visit, c) => {
        const customer = visit.customerWith(...scopes);
        const { pathname, search } = new URL(c.req.url);
        return customer ? render(visit, customer) : toLogin(c, pathname + search);
      }, scopes),
    notice: (title, text, back) => page(() => notice(title, text, back)),
    form:
      (action, { input, done, back = "/" }) =>
      async (c) => {
        const fields = new URLSearchParams(await c.req.text());
        const acted = await company.website.act(c.req.raw, action, input(fields, c.req.param()), { ...c.env, fields });
        switch (acted.status) {
          case "done":
            return c.redirect(typeof done === "string" ? done : done(acted.result), 303);
          case "refused":
            return show(c, { ...notice("Nothing was changed", acted.message, back), status: 400 });
          case "needs_login":
            return toLogin(c, back);
          case "answered":
            return acted.response;
        }
      },
  };
}

function toLogin(c: WebContext, next: string): Response {
  return c.redirect(next === "/" ? "/login" : `/login?${new URLSearchParams({ next })}`, 303);
}
