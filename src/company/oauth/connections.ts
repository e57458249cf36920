import { html } from "hono/html";
import { identityOf } from "../clients/identities.ts";
import type { Context } from "../context.ts";
import { readForm } from "../http/body.ts";
import type { Exchange } from "../http/exchange.ts";
import { redirect } from "../http/responses.ts";
import type { Login } from "../login/login.ts";
import { type Html, page } from "../pages/layout.ts";
import { issueTicket, readTicket } from "../pages/tickets.ts";
import type { Settings } from "../settings.ts";

/** An Agent or MCP client that can use an account, with all of its sign-ins together. */
export interface ConnectedAgent {
  clientId: string;
  domain: string;
  /** Its own claim. */
  name: string;
  scopes: string[];
  since: Date;
  until: Date;
}

export async function listConnections({ store, clock }: Context, account: string): Promise<ConnectedAgent[]> {
  const byClient = Map.groupBy(await store.grants.listGrants(account, clock()), (grant) => grant.clientId);
  return [...byClient].map(([clientId, grants]) => {
    const { domain, name } = identityOf(clientId, grants.at(-1)?.clientName, true);
    const scopes = [...new Set(grants.flatMap((grant) => grant.scopes))];
    const until = grants.reduce((latest, grant) => Math.max(latest, grant.expiresAt), 0);
    return { clientId, domain, name, scopes, since: new Date(grants[0]?.createdAt ?? 0), until: new Date(until) };
  });
}

/** 5.5. Gives whether it was connected. */
export async function disconnect(
  { store, clock, trace }: Context,
  account: string,
  clientId: string,
): Promise<boolean> {
  const ended = await store.grants.disconnect(account, clientId, clock());
  if (ended > 0) trace.about({ clientId }).ok("sign_out", "The customer disconnected an Agent", { sign_ins: ended });
  return ended > 0;
}

export async function showConnections(exchange: Exchange, login: Login): Promise<Response> {
  const { settings } = exchange.company;
  const account = await login.current(exchange);
  if (!account) return login.start(exchange);
  const entries = await Promise.all(
    (await listConnections(exchange.company, account.id)).map(async (agent) =>
      entry(settings, agent, await issueTicket(exchange, "disconnect", account, agent.clientId)),
    ),
  );
  const owner = account.name ? html`the account of <strong><bdi>${account.name}</bdi></strong>` : "your account";
  return page(settings, {
    title: "Connected agents",
    body: html`<h1>Connected agents</h1>
${exchange.url.searchParams.has("disconnected") ? html`<p class="note" role="status">Disconnected. It lost its access at once.</p>` : ""}
<p>${entries.length > 0 ? "These can" : "No agent can"} use ${owner}.</p>
${entries}`,
  });
}

export async function takeDisconnect(exchange: Exchange, login: Login): Promise<Response> {
  const { origin, paths } = exchange.company.settings;
  const form = await readForm(exchange, "sign_out");
  const { account, subject: clientId } = await readTicket(exchange, "disconnect", await login.current(exchange), form);
  await disconnect(exchange.company, account.id, clientId);
  return redirect(`${origin}${paths.agents}?disconnected`);
}

function entry(settings: Settings, { domain, name, scopes, since, until }: ConnectedAgent, ticket: string): Html {
  const day = (date: Date): string => date.toLocaleDateString("en", { dateStyle: "medium", timeZone: "UTC" });
  return html`<form method="post" action="${settings.paths.agents}" class="entry">
<h2>${domain}</h2>
<small>Calls itself <bdi>${name}</bdi> · From ${day(since)} to ${day(until)}</small>
<ul>${scopes.map((scope) => html`<li>${settings.scopes.get(scope)?.description ?? scope}</li>`)}</ul>
<input type="hidden" name="ticket" value="${ticket}">
<button type="submit" aria-label="Disconnect ${domain}">Disconnect</button>
</form>`;
}
