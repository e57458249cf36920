export const POPPY_JSON_PATH = "/.well-known/poppy.json";

export function parseUrl(text: string, base?: string | URL): URL | undefined {
  return URL.parse(text, base) ?? undefined;
}

/** RFC 6761 §6.3. */
export function isLocalName(hostname: string): boolean {
  return hostname === "localhost" || hostname.endsWith(".localhost");
}

/** Whether `hostname` is `domain` or a subdomain of it. */
export function isWithin(hostname: string, domain: string): boolean {
  return hostname === domain || hostname.endsWith(`.${domain}`);
}

/** RFC 8414 §3.1 drops any trailing slash of the issuer's path. */
export function issuerMetadataUrl(issuer: string): string {
  const { origin, pathname } = new URL(issuer);
  return `${origin}/.well-known/oauth-authorization-server${pathname.replace(/\/$/, "")}`;
}

/** RFC 9728 §3.1 drops only a slash that directly follows the host, and keeps the query. */
export function resourceMetadataUrl(resource: string): string {
  const { origin, pathname, search } = new URL(resource);
  return `${origin}/.well-known/oauth-protected-resource${pathname === "/" ? "" : pathname}${search}`;
}

/** The form in which `htu` is compared (RFC 9449 §4.3): no query or fragment, normalized as in RFC 3986 §6.2.2-3. */
export function normalizeTarget(url: URL): string {
  return url.origin + normalizePath(url.pathname);
}

export function normalizePath(path: string): string {
  if (!path.includes("%")) return path;
  return path.replace(/%[0-9a-f]{2}/gi, (escaped) => {
    const char = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return /[\w.~-]/.test(char) ? char : escaped.toUpperCase();
  });
}

/** Text that cannot be decoded stays as it is, since people write `%` in a JSON Pointer without encoding it. */
export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

const LOOPBACK_REDIRECT = /^(http:\/\/(?:127\.0\.0\.1|\[::1\]|localhost))(?::\d{1,5})?(?=[/?]|$)/;

/** RFC 8252 §7.3. `localhost` is discouraged there (§8.3) but allowed, and native apps do use it. */
export function isLoopbackRedirect(uri: string): boolean {
  return LOOPBACK_REDIRECT.test(uri) && URL.canParse(uri);
}

/** 4.2: character for character, but for the port of a loopback URI. */
export function isSameRedirect(listed: string, sent: string): boolean {
  if (!isLoopbackRedirect(sent)) return listed === sent;
  return listed.replace(LOOPBACK_REDIRECT, "$1") === sent.replace(LOOPBACK_REDIRECT, "$1");
}
