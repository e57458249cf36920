import { html } from "hono/html";
import type { Action, ExcludedTask, ScopeDefinition, Skill } from "papaver/company";
import { draftHostsOf } from "../../versions.ts";
import type { Customer, StoreDefinition } from "../definition.ts";
import type { Email } from "../inbox.ts";
import { taggedEmail } from "../mediated.ts";
import type { Html, Page } from "./layout.ts";

type Described = Pick<StoreDefinition<unknown, Customer>, "scopes" | "customers" | "planner" | "tasks" | "assistant">;

interface Facts {
  origin: string;
  actions: readonly Action[];
  /** The browser's own, once it has logged in. */
  copy: string | undefined;
  emails: readonly Email[];
  isLocal: boolean;
}

/** Made from the same actions and scopes as the API, so that the two cannot disagree. */
export function forAgentsPage(store: Described, facts: Facts): Page {
  const { origin, actions } = facts;
  const discovery = `${origin}/.well-known/poppy.json`;
  const { excluded, skills } = store.tasks(origin);
  const body = html`<h1>For agents</h1>
<p class="lead">We speak the Personal Agent Protocol. Any Agent whose identity checks out may connect.</p>
<div class="columns">
<section class="card">
<h2>Start here</h2>
<p>One document leads to our sign-in, the <a href="/poppy/openapi.json">OpenAPI description</a> of every tool, our assistant and the rest.</p>
<p><a href="${discovery}"><code>${discovery}</code></a></p>
<p>The same tools are on our MCP server. An ordinary MCP client can sign in there too, and the customer then confirms each change on our own page.</p>
<p><code>${origin}/poppy/mcp</code></p>
<p>Drafts 0.3, 0.2 and 0.1 each have a domain:</p>
<p>${draftHostsOf(new URL(origin).host).map((host) => html`<code>${host}</code><br>`)}</p>
<p>We verify operator signatures, and do not require them. Customers see and end access under <a href="/poppy/agents">Connected agents</a>.</p>
</section>
<div>
<section><h2>Ask your agent</h2><ul class="list">${store.planner.samples.map((sample) => html`<li>“${sample}”</li>`)}</ul></section>
<section><h2>Tools</h2><ul class="list">${actions.map(tool)}</ul></section>
<section><h2>Scopes</h2><ul class="list">${Object.entries(store.scopes).map(scope)}
<li><h3><code>poppy:browser-sign-in</code></h3><p class="soft">Use this website as you, with only the other scopes that you allow.</p></li></ul></section>
<section><h2>Conversations</h2><ul class="list">
<li><h3>Our assistant</h3><p class="soft">A script at <code>/poppy/conversations</code>, which streams its replies. ${store.assistant.description} It asks for the scopes that it lacks, and carries on at your next message.</p></li>
<li><h3>People</h3><p class="soft">“Ask the user” invites a Direct Conversation. A handoff, or “I want a person”, brings simulated staff after two seconds, unless you cancel. “Thanks” sends them away.</p></li>
</ul></section>
<section><h2>This website</h2><ul class="list">
<li><h3>Joining</h3><p class="soft">Your browser joins your Session at <code>/poppy/browser-session</code>, signed in or out. Pages apply its scopes.</p></li>
<li><h3>Operations</h3><p class="soft">Our forms call the same tools. Approve the reference that one gives at <code>/poppy/operations</code>, and then press Continue.</p></li>
</ul></section>
<section><h2>Tasks</h2><ul class="list">${Array.isArray(excluded) && excluded.map(exclusion)}${Array.isArray(skills) && skills.map(skill)}
<li><h3>The list</h3><p class="soft">These are at <code>/poppy/tasks</code>.${store.tasks(origin).feedback && html` Report anything else at <code>/poppy/feedback</code>: we answer with a way to do it if we know one, and keep nothing.`}</p></li>
</ul></section>
${signingIn(store, facts)}
</div>
</div>`;
  return { title: "For agents", body };
}

function signingIn({ scopes, customers }: Described, { copy, emails, isLocal }: Facts): Html {
  const mediated = Object.keys(scopes).filter((name) => scopes[name]?.signInTypes?.includes("mediated"));
  const logins = (address: (customer: Customer) => string): Html[] =>
    customers.map((each) => html`<p><code>${address(each)}</code> with <code>${each.password}</code></p>`);
  return html`<section><h2>Signing in</h2><ul class="list">
<li><h3>Direct</h3><p class="soft">In the customer's browser, for any scope. PAR and DPoP are offered, and not required. The account is in that browser's copy of the store.</p></li>
<li><h3>Device</h3><p class="soft">The customer enters your code at <a href="/poppy/device">/poppy/device</a>, for any scope.</p></li>
<li><h3>Mediated</h3><p class="soft">For ${mediated.join(", ")} only. Send the <code>email</code> and <code>password</code> of a made-up customer, and then the one-time code. These open a copy that is your Agent's own, and the code is ${isLocal ? "shown below" : html`in <code>sent_to</code>`}:</p>
${logins(({ email }) => email)}
${copy ? html`<p class="soft">These open this browser's copy, and only this browser is shown the code:</p>${logins((each) => taggedEmail(each, copy))}` : html`<p class="soft"><a href="/login?next=/for-agents">Log in</a> for addresses that open this browser's copy.</p>`}</li>
</ul></section>
<section id="codes"><h2>One-time codes</h2>
<p class="soft">We send no email. Your latest codes appear here, newest first, for ten minutes.</p>
${emails.length > 0 ? html`<ul class="list">${emails.map(message)}</ul>` : html`<p>There is none just now.</p>`}
</section>`;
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

function message({ code, email, agent }: Email): Html {
  return html`<li><h3><code>${code}</code></h3><p class="soft">To ${email}, for the agent at ${agent}</p></li>`;
}
