import { parseUrl } from "../../protocol/urls.ts";

/** RFC 1035 §2.3.4, and a port. */
const HOST = /^[\w.-]{1,253}(:\d+)?$/;

/** The one spelling of a host: lower case, punycode, no final dot and no port 443. Other text has none. */
export function normalizeHost(text: string): string | undefined {
  const url = /[\s/\\?#@]/.test(text) ? undefined : parseUrl(`https://${text}`);
  const host = url?.host.replace(/\.(?=:|$)/, "");
  return host && HOST.test(host) && !/^\.|\.(\.|:|$)/.test(host) ? host : undefined;
}

export function hostOf(url: string | URL): string | undefined {
  return normalizeHost(parseUrl(String(url))?.host ?? "");
}
