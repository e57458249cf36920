import { html } from "hono/html";
import type { AgentIdentity } from "../caller.ts";
import type { Parameters } from "../http/body.ts";
import type { Exchange } from "../http/exchange.ts";
import type { ScopeDefinition } from "../options.ts";
import { expandScopes } from "../settings/scopes.ts";
import type { Settings } from "../settings.ts";
import type { Account } from "../sign-in-options.ts";
import { type Html, logo, page } from "./layout.ts";

const CHANGES: Record<ScopeDefinition["changes"], string> = {
  none: "Changes nothing",
  reversible: "Makes changes that can be undone",
  irreversible: "Makes changes that cannot be undone",
};

export interface ConsentForm {
  agent: AgentIdentity;
  account: Account;
  scopes: readonly string[];
  /** In Direct Sign-In: who will get the code. */
  destination?: string;
  /** In Device Sign-In: the code for the customer to compare. */
  userCode?: string;
  action: string;
  ticket: string;
}

/** 10.8. The Agent's domain leads, because its name and logo are only its own claims. */
export async function consentPage(
  { company: { settings, clients }, source }: Exchange,
  { agent, account, scopes, destination, userCode, action, ticket }: ConsentForm,
): Promise<Response> {
  return page(settings, {
    title: "Connect an agent",
    body: html`<h1>Let ${agent.domain} use your ${settings.name} account?</h1>
${agentNotice(agent, destination, await clients.logos.find(agent.logoUrl, source))}
${userCode ? html`<p>Check that your agent shows this code: <strong class="code">${userCode}</strong></p>` : ""}
<form method="post" action="${action}">
<input type="hidden" name="ticket" value="${ticket}">
<fieldset>
<legend>It asks to</legend>
${scopes.map((name) => scopeChoice(settings, name))}
</fieldset>
<p class="soft">${account.name ? html`You are logged in as <strong><bdi>${account.name}</bdi></strong>. ` : ""}Access lasts
${duration(settings.lifetimes.grant)}, unless you <a href="${settings.paths.agents}">end it sooner</a>.</p>
<div class="buttons">
<button type="submit" class="primary" name="decision" value="allow">Allow</button>
<button type="submit" name="decision" value="deny">Decline</button>
</div>
</form>`,
  });
}

/** 10.8: who is asking, and when to go on. */
export function agentNotice(agent: AgentIdentity, destination = agent.domain, embeddedLogo?: string): Html {
  const checked = agent.verified
    ? "Its domain has been checked. Its name has not."
    : `Who it is cannot be checked. Access goes to ${destination}.`;
  return html`<p class="agent">${logo(embeddedLogo)}<span><span>It calls itself <strong><bdi>${agent.name}</bdi></strong>.</span>
<small>${checked}</small></span></p>
<p class="note">Go on only if you have just asked this agent to connect. If someone sent you this link, decline.</p>`;
}

/** The requested scopes that the customer ticked and allowed. */
export function grantedScopes({ scopeGroups }: Settings, form: Parameters, requested: readonly string[]): string[] {
  const ticked = form.optional("decision") === "allow" ? form.all("scope") : [];
  return expandScopes(
    scopeGroups,
    requested.filter((scope) => ticked.includes(scope)),
  );
}

/** A group is one choice, which tells of every scope in it. */
function scopeChoice({ scopes, scopeGroups }: Settings, name: string): Html {
  const members = expandScopes(scopeGroups, [name]).flatMap((member) => scopes.get(member) ?? []);
  const gravest = Object.entries(CHANGES).findLast(([changes]) => members.some((scope) => scope.changes === changes));
  const hints =
    gravest && `${gravest[1]}${members.some((scope) => scope.personalData) ? " · Uses personal data" : ""} `;
  return html`<label><input type="checkbox" name="scope" value="${name}" checked>
<span><span>${members.map((scope) => scope.description).join(" · ")}</span> <small>${hints}<code>${name}</code></small></span></label>`;
}

function duration(seconds: number): string {
  const [unit, size] = seconds >= 86_400 ? ["day", 86_400] : seconds >= 3600 ? ["hour", 3600] : ["minute", 60];
  return new Intl.NumberFormat("en", { style: "unit", unit, unitDisplay: "long" }).format(Math.ceil(seconds / size));
}
