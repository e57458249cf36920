import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { RequestContext } from "papaver/company";
import type { SiteOptions } from "../site.ts";
import { PAGE_HEADERS } from "./headers.ts";

const MAX_BODY_BYTES = 32 * 1024;

export type WebApp = Hono<{ Bindings: RequestContext }>;

/** The start of a website: safe headers, small bodies, and no change on another origin's say. */
export function createWebApp({ origin, onError }: SiteOptions, contentPolicy: string): WebApp {
  const policy = `default-src 'none'; base-uri 'none'; frame-ancestors 'none'; ${contentPolicy}`;
  const app: WebApp = new Hono();
  app.use(async (c, next) => {
    for (const [name, value] of Object.entries(PAGE_HEADERS)) c.header(name, value);
    c.header("content-security-policy", policy);
    const isSafe = c.req.method === "GET" || c.req.method === "HEAD";
    return isSafe || !isCrossOrigin(c.req.raw, origin) ? next() : c.text("This was sent from another site.", 403);
  });
  app.use(
    bodyLimit({ maxSize: MAX_BODY_BYTES, onError: (c) => c.text(`The body is over ${MAX_BODY_BYTES} bytes.`, 413) }),
  );
  app.onError((error, c) => {
    if (!c.req.raw.signal.aborted) onError(error);
    return c.text("Something went wrong. The lab's terminal says what.", 500);
  });
  return app;
}

/** A browser always says where a POST comes from. A client that says nothing holds only its own cookies. */
function isCrossOrigin({ headers }: Request, origin: string): boolean {
  const site = headers.get("sec-fetch-site") ?? "none";
  return (headers.get("origin") ?? origin) !== origin || (site !== "same-origin" && site !== "none");
}
