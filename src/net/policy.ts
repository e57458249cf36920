import { misconfigured, PapaverError } from "../protocol/errors.ts";
import { printable } from "../protocol/text.ts";
import { isLocalName, parseUrl } from "../protocol/urls.ts";
import { addressIn, isPublicAddress } from "./addresses.ts";

/**
 * Which of a peer's URLs may be used (3). It follows from our own origin, so no peer can change it: an origin under
 * `localhost` is local mode, which admits other `localhost` names, over plain HTTP only if we use that ourselves.
 */
export class UrlPolicy {
  readonly #local: boolean;
  readonly #plainHttp: boolean;
  readonly #privateHosts: ReadonlySet<string>;

  constructor(ownOrigin: URL, privateHosts: readonly string[] = []) {
    this.#local = isLocalName(ownOrigin.hostname);
    this.#plainHttp = this.#local && ownOrigin.protocol === "http:";
    this.#privateHosts = new Set(privateHosts.map(readHostname));
  }

  /** A name that means this machine, in local mode. */
  isLocal(hostname: string): boolean {
    return this.#local && isLocalName(hostname);
  }

  /** A host that our own configuration lets have a private address, and any port. */
  isExempt(hostname: string): boolean {
    return this.isLocal(hostname) || this.#privateHosts.has(hostname);
  }

  allowsPlainHttp(hostname: string): boolean {
    return this.#plainHttp && isLocalName(hostname);
  }

  /** Why the URL may not be used, as a phrase that follows it. Names are checked again once they are resolved. */
  objection(text: string | URL): string | undefined {
    const url = text instanceof URL ? text : parseUrl(String(text));
    if (!url) return "is not a URL";
    if (url.protocol !== "https:" && !(url.protocol === "http:" && this.allowsPlainHttp(url.hostname))) {
      return "is not an HTTPS URL";
    }
    if (url.username || url.password) return "has credentials in it";
    if (this.isExempt(url.hostname)) return undefined;
    const address = addressIn(url.hostname);
    const isPrivate = address ? !isPublicAddress(address) : isLocalName(url.hostname.replace(/(?<!\.)\.+$/, ""));
    return isPrivate ? "names a private address" : undefined;
  }

  check(text: string | URL): URL {
    const url = parseUrl(String(text));
    const objection = this.objection(url ?? text);
    if (url && !objection) return url;
    throw new PapaverError("url_refused", `${nameOf(text)} ${objection}.`);
  }
}

/** A URL for a message, without its credentials, or its query, which may hold what the User typed. */
export function nameOf(text: string | URL): string {
  const url = parseUrl(String(text));
  return printable(url?.host ? `${url.protocol}//${url.host}${url.pathname}` : String(text).replace(/[?#].*/s, ""));
}

/** In the form that a URL's `hostname` has, since any other would silently match nothing. */
function readHostname(host: string): string {
  const url = parseUrl(`https://${host}:1`) ?? parseUrl(`https://[${host}]:1`);
  if (url && url.href === `https://${url.hostname}:1/` && !host.includes("*")) return url.hostname;
  throw misconfigured(`dangerouslyAllowPrivateHosts takes host names without scheme, port or wildcard, not "${host}".`);
}

/** Reads an `origin` option. */
export function parseOwnOrigin(origin: string, option = "origin"): URL {
  const url = parseUrl(origin);
  if (!url || url.href !== `${url.origin}/`) {
    throw misconfigured(`${option} must be a scheme and host, such as "https://shop.example", not "${origin}".`);
  }
  if (url.protocol !== "https:" && !(url.protocol === "http:" && isLocalName(url.hostname))) {
    throw misconfigured(`${option} must use HTTPS. Plain HTTP is only for localhost and *.localhost, not "${origin}".`);
  }
  return url;
}
