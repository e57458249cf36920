import type { SiteOptions } from "../../site.ts";
import { SignedCookie } from "../../web/cookie.ts";
import { type Customer, findCustomer } from "../customers.ts";

const LOGIN_SECONDS = 7 * 24 * 60 * 60;

/** The website's own login. The customers are fictional, so it asks for no password: yours would. */
export class Logins {
  readonly #cookie: SignedCookie;

  constructor(options: SiteOptions) {
    this.#cookie = new SignedCookie("customer", options);
  }

  async customerOf(request: Request): Promise<Customer | undefined> {
    return findCustomer(await this.#cookie.read(request));
  }

  /** Gives the cookie to set. */
  logIn(customer: Customer): Promise<string> {
    return this.#cookie.set(customer.id, LOGIN_SECONDS);
  }

  logOut(): Promise<string> {
    return this.#cookie.clear();
  }
}
