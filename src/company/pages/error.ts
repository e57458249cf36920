import { html } from "hono/html";
import type { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { page } from "./layout.ts";

export function errorPage({ company }: Exchange, refusal: ProtocolError): Promise<Response> {
  const retryAfter = refusal.toResponse().headers.get("retry-after");
  return page(company.settings, {
    title: "This did not work",
    status: refusal.status,
    headers: retryAfter ? { "retry-after": retryAfter } : {},
    body: html`<h1>This did not work</h1>
<p>${refusal.message}</p>
<p>Nothing was shared or changed. Go back to your agent and start again.</p>
<p class="soft"><code>${refusal.code}</code></p>`,
  });
}
