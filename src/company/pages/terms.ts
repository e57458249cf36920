import { html } from "hono/html";
import { spansOf } from "../../protocol/emphasis.ts";
import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import type { Html } from "./layout.ts";

const UNIT_UNKNOWN = "An amount without a decimal point may be in the smallest unit of its currency, such as cents.";

/** The summary, with the exact terms a click away, or the terms alone if there is no summary. */
export function showTerms({ summary, terms }: { summary: string | undefined; terms: JsonObject }): Html {
  const caveat = hasWholeAmount(terms) ? html`<p class="soft">${UNIT_UNKNOWN}</p>` : "";
  const values = html`${showValue(terms)}${caveat}`;
  if (!summary) return values;
  return html`${summary.split(/\n\s*\n/).map(showBlock)}<details><summary>The exact terms</summary>${values}</details>`;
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

/** An amount beside a currency's code, as written. The Company defines the keys, so no unit is ever assumed. */
function amountOf(value: Json): string | undefined {
  if (!isObject(value) || typeof value.currency !== "string" || !/^[a-z]{3}$/i.test(value.currency)) return undefined;
  return typeof value.amount === "string" || typeof value.amount === "number" ? String(value.amount) : undefined;
}

function hasWholeAmount(value: Json): boolean {
  if (/^-?[1-9]\d*$/.test(amountOf(value) ?? "")) return true;
  return !!value && typeof value === "object" && Object.values(value).some(hasWholeAmount);
}

function showValue(value: Json): Html {
  if (Array.isArray(value))
    return value.length > 0 ? html`<ul>${value.map((item) => html`<li>${showValue(item)}</li>`)}</ul>` : html`none`;
  if (!isObject(value)) return html`<bdi>${String(value ?? "none")}</bdi>`;
  // The form of the examples in Operations 3.
  if (/^-?\d+\.\d+$/.test(amountOf(value) ?? "") && Object.keys(value).length === 2)
    return html`<bdi>${amountOf(value)} ${String(value.currency)}</bdi>`;
  return html`<dl>${Object.entries(value).map(([name, member]) => html`<div><dt>${name.replaceAll("_", " ")}</dt><dd>${showValue(member)}</dd></div>`)}</dl>`;
}
