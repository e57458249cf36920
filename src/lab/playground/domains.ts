import { UrlPolicy } from "../../net/policy.ts";
import { printable } from "../../protocol/text.ts";
import { isLocalName } from "../../protocol/urls.ts";
import { Refusal } from "./options.ts";

/** Which Companies a visitor may name. It follows from the lab's own origin, so nothing typed can change it. */
export class Domains {
  readonly isLocalMode: boolean;
  readonly #own: URL;
  readonly #policy: UrlPolicy;

  constructor(origin: string) {
    this.#own = new URL(origin);
    this.#policy = new UrlPolicy(this.#own);
    this.isLocalMode = isLocalName(this.#own.hostname);
  }

  /** The host in a domain or a pasted URL. What a name resolves to is checked later, as it is dialled. */
  read(typed: string): string {
    const url = URL.parse(/^https?:\/\//i.test(typed) ? typed : `https://${typed}`);
    if (!url || url.username || url.password || !/[.:]|^localhost$/.test(url.hostname)) {
      throw new Refusal("That is not a domain. Give one such as shop.example.");
    }
    const host = printable(url.host, 300);
    if (this.#policy.objection(this.originOf(host))) {
      throw new Refusal(`${host} is a private address, which this playground does not reach.`);
    }
    if (url.port && !this.isLocal(host)) throw new Refusal(`${host} names a port. A public Company is on port 443.`);
    return host;
  }

  /** Whether it is on this machine, which in public mode nothing is. */
  isLocal(domain: string): boolean {
    return this.#policy.isLocal(URL.parse(`https://${domain}`)?.hostname ?? "");
  }

  originOf(domain: string): string {
    return `${this.isLocal(domain) ? this.#own.protocol : "https:"}//${domain}`;
  }
}
