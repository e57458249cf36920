import type { IncomingMessage, ServerResponse } from "node:http";
import { parseUrl } from "../protocol/urls.ts";

/** Stands in for a missing or malformed `Host`. It is nobody's domain (RFC 6761 §6.4). */
const NO_HOST = "unknown.invalid";

/** The URL that the client asked for, whatever path the middleware is mounted at. `OPTIONS *` has none. */
export function urlOf(req: IncomingMessage & { originalUrl?: string }): URL | undefined {
  const target = req.originalUrl ?? req.url ?? "";
  if (target.startsWith("/")) return onHostOf(req, target.split("#", 1)[0] ?? target);
  // RFC 9112 §3.2.2: a client may send a whole URL.
  const url = parseUrl(target);
  return url && /^https?:$/.test(url.protocol) ? new URL(url.origin + url.pathname + url.search) : undefined;
}

function onHostOf({ headers, socket }: IncomingMessage, path: string): URL | undefined {
  const host = String(headers.host ?? headers[":authority"] ?? "");
  const scheme = "encrypted" in socket || host.endsWith(":443") ? "https" : "http";
  // Joined as text: resolved against a base, "//a/b" would name a host.
  const url = /^[\w.:[\]-]+$/.test(host) ? parseUrl(`${scheme}://${host}${path}`) : undefined;
  return url ?? parseUrl(`${scheme}://${NO_HOST}${path}`);
}

export function headersOf(req: IncomingMessage): Headers {
  const headers = new Headers();
  for (const [name, value] of Object.entries(req.headers)) {
    if (!name.startsWith(":")) for (const each of [value ?? []].flat()) headers.append(name, each);
  }
  return headers;
}

/** The request without its body, or undefined if a web `Request` cannot stand for it. */
export function headOf(req: IncomingMessage): Request | undefined {
  const url = urlOf(req);
  return url && !isForbiddenMethod(req) ? new Request(url, { method: req.method, headers: headersOf(req) }) : undefined;
}

/** Aborts if the client leaves before the whole response has been sent. */
export function departureOf(res: ServerResponse): AbortSignal {
  const controller = new AbortController();
  // Under HTTP/2 only the socket tells.
  if (res.destroyed || res.req.socket.destroyed) controller.abort();
  res.once("close", () => {
    if (!res.writableFinished) controller.abort();
  });
  return controller.signal;
}

/** A web `Request` cannot have these methods. */
export function isForbiddenMethod({ method }: IncomingMessage): boolean {
  return method === "TRACE" || method === "TRACK" || method === "CONNECT";
}
