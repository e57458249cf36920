import { html } from "hono/html";
import type { Action, ScopeDefinition } from "papaver/company";
import { SCOPES } from "../actions.ts";
import { type Html, layout } from "./layout.ts";

/** Made from the same actions and scopes as the API, so that the two cannot disagree. */
export function forAgentsPage(origin: string, actions: readonly Action[]): Html {
  const discovery = `${origin}/.well-known/poppy.json`;
  return layout(
    "For agents",
    html`<h1>For agents</h1>
<p class="lead">We speak the Personal Agent Protocol. Any Agent whose identity checks out may connect.</p>
<div class="columns">
<section class="card">
<h2>Start here</h2>
<p>One document leads to our sign-in and to the OpenAPI description of every tool.</p>
<p><a href="${discovery}"><code>${discovery}</code></a></p>
</section>
<div>
<section><h2>Tools</h2><ul class="list">${actions.map(tool)}</ul></section>
<section><h2>Scopes</h2><ul class="list">${Object.entries(SCOPES).map(scope)}</ul></section>
</div>
</div>`,
  );
}

function tool({ name, description, http, scopes, needsApproval }: Action): Html {
  const access = scopes.length > 0 ? `Needs ${scopes.join(" and ")}` : "Works signed out";
  return html`<li><div class="row wraps"><h3><code>${name}</code></h3> <code class="soft">${http}</code></div>
<p class="soft">${description}</p>
<p><span class="tag">${access}</span> ${needsApproval && html`<span class="tag">Needs approval</span>`}</p></li>`;
}

function scope([name, { description }]: [string, ScopeDefinition]): Html {
  return html`<li><h3><code>${name}</code></h3><p class="soft">${description}.</p></li>`;
}
