import { randomBytes } from "node:crypto";
import type { Account } from "papaver/company";
import type { SiteOptions } from "../../site.ts";
import { SignedCookie } from "../../web/cookie.ts";
import { accountId, customerOf } from "../accounts.ts";
import type { Customer } from "../definition.ts";

const LOGIN_SECONDS = 7 * 24 * 60 * 60;
const VISITOR_SECONDS = 90 * 24 * 60 * 60;

/** The website's own login. The customers are fictional, so it asks for no password: yours would. */
export class Logins {
  readonly #customers: readonly Customer[];
  readonly #login: SignedCookie;
  /** Names the browser's copy, and outlasts a logout. */
  readonly #visitor: SignedCookie;

  constructor(customers: readonly Customer[], options: SiteOptions) {
    this.#customers = customers;
    this.#login = new SignedCookie("customer", options);
    this.#visitor = new SignedCookie("visitor", options);
  }

  async accountOf(request: Request): Promise<Account | undefined> {
    const id = await this.#login.read(request);
    const customer = customerOf(this.#customers, id);
    return id && customer ? { id, name: customer.name } : undefined;
  }

  copyOf(request: Request): Promise<string | undefined> {
    return this.#visitor.read(request);
  }

  /** Gives the cookies to set. */
  async logIn(request: Request, customer: Customer): Promise<string[]> {
    const copy = (await this.copyOf(request)) ?? randomBytes(10).toString("hex");
    return [
      await this.#login.set(accountId(copy, customer), LOGIN_SECONDS),
      await this.#visitor.set(copy, VISITOR_SECONDS),
    ];
  }

  logOut(): Promise<string> {
    return this.#login.clear();
  }
}
