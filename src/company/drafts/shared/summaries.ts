import { escapeEmphasis } from "../../../protocol/emphasis.ts";
import { isObject, type Json, type JsonObject } from "../../../protocol/json.ts";
import { unicodeEscapes } from "../../../protocol/text.ts";

/** In Operations v1 and v2 the User decides from the summary alone, so a missing one says what is done and lists all the terms. */
export function withSummary<Proposal extends { summary?: string | undefined; terms: JsonObject }>(
  proposal: Proposal,
  opening = "",
): Proposal & { summary: string } {
  if (proposal.summary) return { ...proposal, summary: proposal.summary };
  const lines = [`${opening}Go ahead on these terms:`, ...listed(proposal.terms, [])];
  return { ...proposal, summary: escapeEmphasis(lines.join("\n")) };
}

function listed(value: Json, path: string[]): string[] {
  const parts: [string, Json][] = Array.isArray(value)
    ? value.map((item, index) => [String(index + 1), item])
    : Object.entries(isObject(value) ? value : {});
  if (parts.length > 0) return parts.flatMap(([name, part]) => listed(part, [...path, name]));
  // As JSON, so that a line break in a value cannot pass for another term.
  return path.length > 0 ? [`- ${onOneLine(path.join(" ")).slice(1, -1)}: ${onOneLine(value)}`] : [];
}

/** `JSON.stringify` leaves the line breaks outside ASCII as they are. */
function onOneLine(value: Json): string {
  return JSON.stringify(value).replace(/[\u0085\u2028\u2029]/g, unicodeEscapes);
}
