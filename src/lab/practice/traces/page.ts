import { html } from "hono/html";
import { type Html, page, sectionMark } from "../page.ts";
import { type Entry, MAX_REQUESTS, type Step } from "./log.ts";

interface View {
  stores: string[];
  filter: { store: string; client: string; refused: boolean };
  problem: string | undefined;
}

export function tracesPage(requests: Entry[], { stores, filter, problem }: View): Html {
  const { store, client, refused } = filter;
  const query = new URLSearchParams({ store, client, refused: refused ? "1" : "" }).toString();
  const empty =
    store || client || refused
      ? html`No request matches. <a href="/traces">Show all</a>`
      : html`No Agent has called a store yet. <a href="/identities">Get an identity</a> for yours, or <a href="/">try the playground</a>.`;
  return page(
    "Traces",
    html`<p class="pr-lead">The last ${MAX_REQUESTS} requests to the stores' protocol endpoints, newest first, with the
reason for each refusal.</p>
<form class="pr-panel pr-filter" action="/traces">
  <label>Store <select name="store"><option value="">All</option>
    ${stores.map((name) => html`<option ${name === store && "selected"}>${name}</option>`)}</select></label>
  <label class="pr-wide">Agent <input name="client" placeholder="client_id, or a part" value="${client}"></label>
  <label class="pr-check"><input type="checkbox" name="refused" value="1" ${refused && "checked"}> Refused only</label>
  <button class="pr-button">Refresh</button>
</form>
${problem && html`<p class="pr-problem" role="alert">${problem}</p>`}
${requests.length > 0 ? html`<ol class="pr-requests">${requests.map(request)}</ol>` : html`<p class="pr-empty">${empty}</p>`}
<p class="pr-note">Bodies, headers, queries and everything of an account are left out, and an ID in a path reads
<code>{id}</code>. Sections are those of 1.0, whichever version was spoken. <a href="/traces.json?${query}">As JSON</a></p>`,
  );
}

function request(entry: Entry): Html {
  const { at, host, method, path, status, duration_ms, client_id, verified, refused, error, reason, steps } = entry;
  const isInSteps = steps.some(({ message }) => message === reason);
  const link = `/traces?${new URLSearchParams({ client: client_id ?? "" })}`;
  return html`<li class="pr-panel ${refused && "pr-refused"}">
  <p class="pr-line"><span class="pr-status">${status}</span> <code>${method} ${path}</code>
    <small><time datetime="${at}">${at.slice(11, 19)} UTC</time> · ${duration_ms} ms</small></p>
  <p class="pr-note">${host} · ${client_id ? html`<a href="${link}">${client_id}</a>${!verified && " (not verified)"}` : "No Agent named"}</p>
  ${reason && html`<p class="pr-reason"><strong>Refused${error && html` with <code>${error}</code>`}.</strong> ${!isInSteps && reason}</p>`}
  ${steps.length > 0 && stepList(steps)}
</li>`;
}

export function stepList(steps: readonly Step[]): Html {
  const rows = steps.map(
    ({ step, section, ok, message }) => html`<li>${sectionMark(section)}
<span><b class="${!ok && "pr-failed"}">${step.replace("_", "-")}${!ok && " failed"}</b> ${message}</span></li>`,
  );
  return html`<ol class="pr-steps">${rows}</ol>`;
}
