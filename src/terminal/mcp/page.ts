import { html } from "hono/html";
import { isObject, type Json } from "../../protocol/json.ts";
import { type Html, pageInShell } from "../../protocol/page-shell.ts";
import { printable } from "../../protocol/text.ts";
import { ASKED_HEADING, askedFor, cautions, exactly, type Proposal, summaryLines, termsHeading } from "./terms.ts";

const OWN_STYLES = "h2 { margin: 1.25rem 0 0.4rem; } dd code { white-space: pre-wrap; }";

export function approvalPage(proposal: Proposal): Promise<Response> {
  const { domain, name } = proposal.company;
  const asked = askedFor(proposal);
  const body = html`<p class="soft">That domain is verified. It calls itself “<bdi>${printable(name, 80)}</bdi>”.</p>
${cautions(proposal).map((text) => html`<p class="note">${text}</p>`)}
${asked ? html`<h2>${ASKED_HEADING}</h2>${showValue(asked)}` : ""}
${showSummary(summaryLines(proposal))}
<h2>${termsHeading(proposal)}</h2>
${showValue(proposal.terms)}
<form method="post" class="buttons">
<button class="primary" name="decision" value="approve">Approve</button>
<button name="decision" value="decline">Decline</button>
</form>`;
  return page(200, `Your approval at ${domain}`, body);
}

export function noticePage(status: number, title: string, text: string): Promise<Response> {
  return page(status, title, html`<p>${text}</p>`);
}

function showSummary(lines: string[]): Html {
  if (lines.length === 0) return html``;
  return html`<h2>Summary</h2><p>${lines.map((line) => html`<bdi>${line}</bdi><br>`)}</p>`;
}

/** Names and values stay as in the JSON, so that "5" and 5, or null and "null", can be told apart. */
function showValue(value: Json): Html {
  if (Array.isArray(value) && value.length > 0) {
    return html`<ul>${value.map((item) => html`<li>${showValue(item)}</li>`)}</ul>`;
  }
  const members = isObject(value) ? Object.entries(value) : [];
  if (members.length === 0) return html`<code dir="ltr">${exactly(value)}</code>`;
  return html`<dl>${members.map(([name, member]) => html`<div><dt>${exactly(name).slice(1, -1)}</dt><dd>${showValue(member)}</dd></div>`)}</dl>`;
}

function page(status: number, title: string, body: Html): Promise<Response> {
  return pageInShell({
    title: `${title} · Papaver`,
    header: html`<strong>Papaver</strong><span class="soft">for your assistant</span>`,
    body: html`<h1>${title}</h1>${body}`,
    status,
    styles: OWN_STYLES,
    policy: "img-src data:; form-action 'self'",
  });
}
