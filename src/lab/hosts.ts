import { html } from "hono/html";
import type { Lifetime } from "../local/lifetime.ts";
import type { Site } from "./site.ts";
import { draftHostsOf } from "./versions.ts";
import { PAGE_HEADERS } from "./web/headers.ts";

/** Sends each request to the site at its host. The port is ignored, since a proxy or a replica may have another. */
export class Hosts {
  #sites: ReadonlyMap<string, Site> | undefined;
  #origins: string[] = [];
  readonly #lifetime: Lifetime;

  constructor(lifetime: Lifetime) {
    this.#lifetime = lifetime;
  }

  /** Until this is called, every request is asked to come back. The `stores` also answer at their drafts' hosts. */
  open(byOrigin: ReadonlyMap<string, Site>, stores: readonly string[]): void {
    this.#origins = [...byOrigin.keys()];
    const entries = [...byOrigin].flatMap(([origin, site]) => {
      const { hostname } = new URL(origin);
      const names = stores.includes(origin) ? [hostname, ...draftHostsOf(hostname)] : [hostname];
      return names.map((name) => [name, site] as const);
    });
    this.#sites = new Map(entries);
  }

  readonly fetch: Site["fetch"] = (request, info) => {
    if (!this.#sites) return new Response("The lab is starting.\n", { status: 503, headers: { "retry-after": "1" } });
    const { hostname } = new URL(request.url);
    return (
      this.#lifetime.answer(request) ??
      this.#sites.get(hostname)?.fetch(request, info) ??
      unknownHost(hostname, this.#origins)
    );
  };
}

async function unknownHost(hostname: string, origins: readonly string[]): Promise<Response> {
  const page = await html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Papaver lab</title>
<main>
<h1>The lab has no site at ${hostname}</h1>
<p>Each of its sites has a name of its own. Open one of these:</p>
<ul>${origins.map((origin) => html`<li><p><a href="${origin}">${origin}</a></p></li>`)}</ul>
<p>If your browser cannot find a name that ends in <code>.localhost</code>, use Chrome, Edge or Firefox, or give that
name the address 127.0.0.1 in your hosts file. Behind a proxy, pass the <code>Host</code> header on unchanged, and start
the lab with <code>--domain</code>.</p>
</main>
</html>`;
  const headers = {
    ...PAGE_HEADERS,
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": "default-src 'none'",
  };
  return new Response(String(page), { status: 404, headers });
}
