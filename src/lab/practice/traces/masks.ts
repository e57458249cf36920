import type { TraceEvent } from "papaver/company";
import { printable } from "../../../protocol/text.ts";

const JWT = /eyJ[\w-]*(\.[\w-]*)*/g;
const FROM_SLASH = /\/\S*/g;
const QUERY = /[?#][^\s"')]+/g;
/** Alone or in a URL, without the punctuation that follows it. It looks back only from a slash, to stay linear. */
const PATH = /\/(?<=(?:\s|:\/\/[^\s/]+)\/)\S*[^\s.,;:"')]/g;
const LONG_WORD = /[\w-]{20,}/g;
/** The fixed parts of a store's paths. Any other segment may be a secret, or name something in an account. */
const FIXED_SEGMENT = /^([a-z._-]{0,32}|v\d+(\.\d+)?|SKILL\.md)$/;

export function maskPath(path: string): string {
  const segments = path.split("/").map((segment) => (FIXED_SEGMENT.test(segment) ? segment : "{id}"));
  return printable(segments.join("/"));
}

/** A `client_id` is public, but what a request gives as one could be anything. */
export function maskClientId(text: unknown): string | undefined {
  const url = typeof text === "string" ? URL.parse(text) : null;
  return url?.protocol.startsWith("http") ? printable(url.origin + url.pathname.replace(JWT, "…"), 512) : undefined;
}

/** The library puts no secret in a message, but it may quote an Agent that sent one in the wrong place. */
export function maskMessage({ step, ok, message, details }: TraceEvent): string {
  // A store's own words may tell of the account.
  if (step === "call" && !ok && details?.action) return `The store refused ${details.action}: ${details.error}`;
  return message
    .replace(JWT, "…")
    .replace(FROM_SLASH, (rest) => rest.replace(QUERY, ""))
    .replace(PATH, (path) => maskPath(path))
    .replace(LONG_WORD, (word) => (/^[a-z_-]+$/.test(word) ? word : "…"));
}
