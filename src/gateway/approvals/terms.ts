import { escapeEmphasis } from "../../protocol/emphasis.ts";
import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";
import type { Served } from "../plan.ts";
import { UpstreamFault } from "../upstream/replies.ts";

const MAX_LINES = 20;
/** Members that tell one quote from the next, and say nothing of what is offered. */
const VOLATILE =
  /^((quote|request|trace|correlation)?_?id|nonce|timestamp|(created|quoted|generated|issued|expires)_?at|valid_?until)$/i;

export interface Offer {
  summary: string;
  terms: JsonObject;
  /** What must be the same when the approval comes. */
  stable: JsonObject;
  /** Goes with the write as `If-Match`. */
  etag: string | undefined;
}

export function offerOfRequest(served: Served, input: JsonObject): Offer {
  const terms = { action: served.operation.name, request: input };
  return { summary: summarize(served, input), terms, stable: {}, etag: undefined };
}

/**
 * A quote is `{ terms, summary?, etag? }`, or any other object, which is then the terms. `unseen` is the input
 * that it was not asked about.
 */
export function offerOfQuote(served: Served, input: JsonObject, unseen: JsonObject, quote: Json | undefined): Offer {
  const mistake = (problem: string): Error => new UpstreamFault(`The quote for ${served.operation.name} ${problem}.`);
  if (!isObject(quote)) throw mistake("must be a JSON object");
  const { summary, etag, ...rest } = quote;
  if (etag != null && (typeof etag !== "string" || !/^(W\/)?"[!#-~]*"$|^[!#-~]+$/.test(etag))) {
    throw mistake("has an etag that cannot go in If-Match");
  }
  const terms = isObject(quote.terms) ? quote.terms : typeof summary === "string" ? rest : quote;
  const stable = isObject(quote.terms) ? terms : Object.fromEntries(Object.entries(terms).filter(isLasting));
  // Operations 3: all that affects the action is in the terms and the summary. Only `terms` vouches for what it saw.
  const request = isObject(quote.terms) ? unseen : input;
  const hasSummary = typeof summary === "string" && summary !== "";
  return {
    summary: hasSummary ? paragraphs(escapeEmphasis(summary), listOf(request)) : summarize(served, input, stable),
    terms: withRequest(terms, request),
    stable,
    etag: etag == null ? undefined : etag.endsWith('"') ? etag : `"${etag}"`,
  };
}

function withRequest(terms: JsonObject, request: JsonObject): JsonObject {
  if (Object.keys(request).length === 0) return terms;
  return Object.hasOwn(terms, "request") ? { quote: terms, request } : { ...terms, request };
}

function paragraphs(...texts: string[]): string {
  return texts.filter(Boolean).join("\n\n");
}

function isLasting([name]: [string, Json]): boolean {
  return !VOLATILE.test(name);
}

function summarize({ description }: Served, input: JsonObject, quoted: JsonObject = {}): string {
  const title = escapeEmphasis(printable(description.trim().split("\n")[0] ?? ""));
  const quote = listOf(quoted);
  return paragraphs(title, listOf(input), quote && `Terms:\n\n${quote}`);
}

/** Each value keeps to its line, so that none can pose as another. A long list is packed, and never cut. */
function listOf(object: JsonObject): string {
  const lines = Object.entries(object).flatMap(([name, value]) => linesOf(value, name));
  const packed = (): string[] => Object.entries(object).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  const shown = lines.length > MAX_LINES ? packed() : lines;
  return shown.map((line) => `- ${escapeEmphasis(printable(line, Number.POSITIVE_INFINITY))}`).join("\n");
}

function linesOf(value: Json, label: string): string[] {
  const members = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (members.length === 0) return [`${label}: ${typeof value === "string" && value ? value : JSON.stringify(value)}`];
  return members.flatMap(([name, member]) => linesOf(member, `${label} ${Array.isArray(value) ? +name + 1 : name}`));
}
