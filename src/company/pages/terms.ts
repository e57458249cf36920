import { html } from "hono/html";
import { spansOf } from "../../protocol/emphasis.ts";
import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import type { Html } from "./layout.ts";

/** The summary, with the exact terms a click away, or the terms alone if there is no summary. */
export function showTerms({ summary, terms }: { summary: string | undefined; terms: JsonObject }): Html {
  if (!summary) return showValue(terms);
  return html`${summary.split(/\n\s*\n/).map(showBlock)}<details><summary>The exact terms</summary>${showValue(terms)}</details>`;
}

/** Operations 3 allows paragraphs, lists and emphasis. All else stays text. */
function showBlock(block: string): Html {
  const [lead = "", ...items] = block.split(/^[ \t]*[-*+] +/m);
  const list = items.length > 0 ? html`<ul>${items.map((item) => html`<li>${showEmphasis(item)}</li>`)}</ul>` : "";
  return html`${lead.trim() ? html`<p>${showEmphasis(lead)}</p>` : ""}${list}`;
}

function showEmphasis(markdown: string): Html {
  const parts = spansOf(markdown).map(({ text, style }) => {
    if (style === "plain") return text;
    return style === "strong" ? html`<strong>${text}</strong>` : html`<em>${text}</em>`;
  });
  return html`${parts}`;
}

function showValue(value: Json): Html {
  if (Array.isArray(value))
    return value.length > 0 ? html`<ul>${value.map((item) => html`<li>${showValue(item)}</li>`)}</ul>` : html`none`;
  if (!isObject(value)) return html`<bdi>${String(value ?? "none")}</bdi>`;
  return html`<dl>${Object.entries(value).map(([name, member]) => html`<div><dt>${name.replaceAll("_", " ")}</dt><dd>${showValue(member)}</dd></div>`)}</dl>`;
}
