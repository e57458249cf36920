import { html } from "hono/html";
import { counted } from "../../../protocol/text.ts";
import type { SessionTrace, Step, Traces } from "../session-trace.ts";
import type { Html, Page } from "./layout.ts";

/** `traces` is missing for an Agent, since no scope opens what other Agents did. */
export function sessionsPage(traces: Traces | undefined): Page {
  const empty = html`<div class="card"><h2>No Session yet</h2>
<p>Ask an agent to do something here, and sign it in through this browser. Its Session appears once it has used your account, with its earlier steps too.</p>
<a class="button" href="/for-agents">See what to ask</a></div>`;
  const closed = html`<p class="note">Only the customer's own browser is shown the Sessions.</p>`;
  return {
    title: "Sessions",
    body: html`<h1>Sessions</h1>
<p class="lead">What agents did in your copy of the store, step by step, with the section of the specification for each. Times are UTC.</p>
${traces?.sessions.length === 0 ? empty : (traces?.sessions.map(session) ?? closed)}
${traces && signIns(traces.signIns)}`,
  };
}

function signIns(traces: readonly SessionTrace[]): Html | undefined {
  if (traces.length === 0) return undefined;
  return html`<section class="sign-ins"><h2>Sign-ins</h2>
<p class="soft">One sign-in can serve many Sessions, so its steps stand here, by agent and customer.</p>
${traces.map(session)}</section>`;
}

function session({ clientId, dropped, steps }: SessionTrace, index: number): Html {
  const count = dropped + steps.length;
  return html`<details class="card session"${index === 0 && " open"}>
<summary><strong>${URL.parse(clientId)?.host ?? clientId}</strong> <span class="soft">${counted(count, "step")}, last at ${steps.at(-1)?.at.slice(11, 19)}</span></summary>
${dropped > 0 && html`<p class="soft">Only the latest ${steps.length} are kept.</p>`}
<ol class="steps">${steps.map(step)}</ol>
</details>`;
}

function step({ at, section, ok, message }: Step): Html {
  return html`<li><time class="soft price" datetime="${at}">${at.slice(11, 19)}</time> <span><span class="tag">${/^\d/.test(section) && "§ "}${section}</span></span>
<span>${!ok && html`<strong class="refused">Refused:</strong> `}<bdi>${message.replace(/^Refused /, "")}</bdi></span></li>`;
}
