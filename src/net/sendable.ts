import { PapaverError } from "../protocol/errors.ts";
import { nameOf } from "./policy.ts";
import type { SendInit } from "./transport.ts";

type Parts = Pick<SendInit, "method" | "headers" | "body">;

/** The highest of the ports that `fetch` refuses, as being those of other protocols. */
const LAST_BAD_PORT = 10_080;
/** `fetch` drops or replaces these, or adds others beside them. */
const SPECIAL_HEADER = /^(?:host|range|content-length|sec-fetch-mode|if-.*)$/i;

/** Whether it is a GET that `fetch` would neither refuse nor change. */
export function isPlainRead({ port }: URL, { method, headers, body }: Parts): boolean {
  if (method !== "GET" || body !== undefined || (port !== "" && Number(port) <= LAST_BAD_PORT)) return false;
  return Object.entries(headers).every(
    ([name, value]) => /^[\w-]+$/.test(name) && !SPECIAL_HEADER.test(name) && /^[\x20-\x7e]*$/.test(value),
  );
}

/** `fetch` would refuse these too, but like a lost connection, and with the header's value in its message. */
export function checkSendable(url: URL, parts: Parts): void {
  try {
    new Request(url, parts);
  } catch {
    throw new PapaverError("invalid_argument", `HTTP does not allow this method, header or body for ${nameOf(url)}.`);
  }
}
