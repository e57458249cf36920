import { html } from "hono/html";
import type { AgentIdentity } from "papaver/company";
import type { Customer } from "../definition.ts";
import type { Html, Page } from "./layout.ts";

export function loginPage(customers: readonly Customer[], next: string, agent: AgentIdentity | undefined): Page {
  return {
    title: "Log in",
    body: html`<form class="card narrow" method="post" action="/login">
<h1>Log in</h1>
${agent && agentNotice(agent)}
<p class="soft">Our customers are made up, so there is no password. Choose who to be. No other visitor sees what you do.</p>
<input type="hidden" name="next" value="${next}">
${customers.map(({ id, name }) => html`<button type="submit" name="customer" value="${id}">Continue as ${name}</button>`)}
</form>`,
  };
}

/** A page of its own, so that on every other page the first form is the store's. */
export function logoutPage(): Page {
  return {
    title: "Log out",
    body: html`<form class="card narrow" method="post" action="/logout">
<h1>Log out</h1>
<p class="soft">This browser keeps its copy of the store, and agents that you connected stay connected.</p>
<button type="submit">Log out</button>
</form>`,
  };
}

/** 10.8: a sign-in link can be forwarded, so say whose it is. The domain leads, as the name is only a claim. */
function agentNotice({ domain, name }: AgentIdentity): Html {
  return html`<p>The agent at <strong>${domain}</strong>, which calls itself <bdi>${name}</bdi>, wants to use your account.
You choose what it may do on the next page.</p>
<p class="note">Go on only if you have just asked this agent to connect.</p>`;
}
