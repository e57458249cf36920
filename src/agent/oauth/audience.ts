import type { Dialect } from "../dialect.ts";
import type { Issuer } from "../discovery/issuer.ts";

/** Kept for as long as the issuer's metadata, so that not every request is refused first. */
const wantsSecond = new WeakSet<Issuer>();

/** The `aud` of one request's client assertions: the issuer (4.1), unless a draft allows a second. */
export class Audience {
  readonly #issuer: Issuer;
  readonly #second: string | undefined;
  #isSecond: boolean;
  #hasChanged = false;

  constructor(dialect: Dialect, issuer: Issuer) {
    this.#issuer = issuer;
    this.#second = dialect.secondAudience?.(issuer);
    this.#isSecond = wantsSecond.has(issuer);
  }

  get value(): string {
    return (this.#isSecond && this.#second) || this.#issuer.issuer;
  }

  /** After `invalid_client`. Gives whether there is another to try. */
  change(): boolean {
    if (!this.#second || this.#hasChanged) return false;
    this.#hasChanged = true;
    this.#isSecond = !this.#isSecond;
    wantsSecond[this.#isSecond ? "add" : "delete"](this.#issuer);
    return true;
  }
}
