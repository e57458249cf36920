import { html } from "hono/html";
import type { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Route } from "../http/router.ts";
import { page } from "./layout.ts";

/** A route for a person in a browser. Anyone can open it, so it counts against the address. */
export function pageRoute(method: string, path: string, show: Route["handle"]): Route {
  const handle: Route["handle"] = async (exchange, parameters) => {
    await exchange.company.limiter.spend(["unverifiedRequests", "page", exchange.source]);
    return show(exchange, parameters);
  };
  return { method, path, handle, present: errorPage };
}

export function errorPage({ company }: Exchange, refusal: ProtocolError): Promise<Response> {
  const retryAfter = refusal.toResponse().headers.get("retry-after");
  return page(company.settings, {
    title: "This did not work",
    status: refusal.status,
    headers: retryAfter ? { "retry-after": retryAfter } : {},
    body: html`<h1>This did not work</h1>
<p>${refusal.message}</p>
<p>${refusal.status >= 429 ? "Wait a moment, and then reload this page." : "Go back to your agent and start again."}</p>
<p class="soft"><code>${refusal.code}</code></p>`,
  });
}
