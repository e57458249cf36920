import { html } from "hono/html";
import type { Action, ExcludedTask, ScopeDefinition, Skill } from "papaver/company";
import { SCOPES } from "../actions.ts";
import { CUSTOMERS } from "../customers.ts";
import type { Message } from "../inbox.ts";
import { noodleTasks } from "../tasks.ts";
import { type Html, layout } from "./layout.ts";

/** Made from the same actions and scopes as the API, so that the two cannot disagree. */
export function forAgentsPage(origin: string, actions: readonly Action[], messages: readonly Message[]): Html {
  const discovery = `${origin}/.well-known/poppy.json`;
  const { excluded, skills } = noodleTasks(origin);
  return layout(
    "For agents",
    html`<h1>For agents</h1>
<p class="lead">We speak the Personal Agent Protocol. Any Agent whose identity checks out may connect.</p>
<div class="columns">
<section class="card">
<h2>Start here</h2>
<p>One document leads to our sign-in, the OpenAPI description of every tool, our assistant and the rest.</p>
<p><a href="${discovery}"><code>${discovery}</code></a></p>
<p>The same tools are on our MCP server. An ordinary MCP client can sign in there too, and the customer then confirms each change on our own page.</p>
<p><code>${origin}/poppy/mcp</code></p>
<p>We verify operator signatures, and do not require them. Customers see and end access under <a href="/poppy/agents">Connected agents</a>.</p>
</section>
<div>
<section><h2>Tools</h2><ul class="list">${actions.map(tool)}</ul></section>
<section><h2>Scopes</h2><ul class="list">${Object.entries(SCOPES).map(scope)}
<li><h3><code>poppy:browser-sign-in</code></h3><p class="soft">Use this website as you, with only the other scopes that you allow.</p></li></ul></section>
<section><h2>Conversations</h2><ul class="list">
<li><h3>Our assistant</h3><p class="soft">A script at <code>/poppy/conversations</code>, which streams its replies. Signed out, ask “What is on the menu?” (with a link and an allergen disclosure) or “When do you deliver?”</p></li>
<li><h3>Orders</h3><p class="soft">Say “Show my orders” or “Move my delivery to Saturday and add a side of gyoza”, or send the input of <code>change_order</code> as <code>data</code>. It asks for the scopes that it lacks, and carries on at your next message.</p></li>
<li><h3>People</h3><p class="soft">“Ask the user” invites a Direct Conversation. A handoff, or “I want a person”, brings simulated staff after two seconds, unless you cancel. “Thanks” sends them away.</p></li>
</ul></section>
<section><h2>This website</h2><ul class="list">
<li><h3>Joining</h3><p class="soft">Your browser joins your Session at <code>/poppy/browser-session</code>, signed in or out. Pages apply its scopes.</p></li>
<li><h3>Operations</h3><p class="soft">The form under an order on the <a href="/">home page</a> calls <code>change_order</code>. Approve its reference at <code>/poppy/operations</code>, and then press Continue.</p></li>
</ul></section>
<section><h2>Tasks</h2><ul class="list">${excluded.map(exclusion)}${skills.map(skill)}
<li><h3>Feedback</h3><p class="soft">These are listed at <code>/poppy/tasks</code>. Report anything else at <code>/poppy/feedback</code>: we answer with a way to do it if we know one, and keep nothing.</p></li>
</ul></section>
<section><h2>Signing in</h2><ul class="list">
<li><h3>Direct</h3><p class="soft">In the customer's browser, for any scope. PAR and DPoP are offered, and not required.</p></li>
<li><h3>Device</h3><p class="soft">The customer enters your code at <a href="/poppy/device">/poppy/device</a>, for any scope.</p></li>
<li><h3>Mediated</h3><p class="soft">For <code>orders:read</code> only. Send the <code>email</code> and <code>password</code> of a made-up customer, and then the one-time code.</p>
${CUSTOMERS.map(({ email, password }) => html`<p><code>${email}</code> with <code>${password}</code></p>`)}</li>
</ul></section>
<section id="codes"><h2>One-time codes</h2>
<p class="soft">We send no email. The latest codes appear here, newest first, for ten minutes.</p>
${messages.length > 0 ? html`<ul class="list">${messages.map(message)}</ul>` : html`<p>There is none just now.</p>`}
</section>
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

function exclusion({ task, alternative }: ExcludedTask): Html {
  return html`<li><h3>${task} <span class="tag">Not offered</span></h3>${alternative && html`<p class="soft">${alternative.instructions}</p>`}</li>`;
}

function skill({ name, description }: Skill): Html {
  return html`<li><h3><a href="/poppy/skills/${name}/SKILL.md"><code>${name}</code></a> <span class="tag">Skill</span></h3><p class="soft">${description}</p></li>`;
}

function message({ code, email, agent }: Message): Html {
  return html`<li><h3><code>${code}</code></h3><p class="soft">To ${email}, for the agent at ${agent}</p></li>`;
}
