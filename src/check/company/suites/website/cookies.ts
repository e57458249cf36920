import { isWithin } from "../../../../protocol/urls.ts";
import { quote } from "../../../values.ts";
import { skip } from "../../../verdicts.ts";
import type { Answer } from "../../kit/answers.ts";

const MAX_COOKIES = 50;

/** One `Set-Cookie` line, as RFC 6265 §5.2 reads it. */
export interface SetCookie {
  name: string;
  value: string;
  /** Names and, but for `path`, values are in lower case. */
  attributes: Map<string, string>;
  /** How long the browser keeps it. `Infinity` is until the browser closes. */
  seconds: number;
}

/** The cookies that the answer sets or removes. */
export function cookieLines({ headers }: Answer): SetCookie[] {
  return headers.getSetCookie().slice(0, MAX_COOKIES).map(readCookie);
}

export function cookiesSet(answer: Answer): SetCookie[] {
  return cookieLines(answer).filter((cookie) => !isRemoval(cookie));
}

export function isRemoval({ value, seconds }: SetCookie): boolean {
  return seconds <= 0 || value === "";
}

function readCookie(line: string): SetCookie {
  const [[name, value] = ["", ""], ...rest] = line.split(";").map(splitPair);
  const attributes = new Map(
    rest.map(([key, text]) => [key.toLowerCase(), /^path$/i.test(key) ? text : text.toLowerCase()]),
  );
  const maxAge = attributes.get("max-age") ?? "";
  const seconds = /^-?\d+$/.test(maxAge)
    ? Number(maxAge)
    : (Date.parse(attributes.get("expires") ?? "") - Date.now()) / 1000;
  return { name, value, attributes, seconds: Number.isNaN(seconds) ? Infinity : seconds };
}

function splitPair(pair: string): [string, string] {
  const [name = "", ...value] = pair.split("=");
  return [name.trim(), value.join("=").trim()];
}

export function isAmong(cookies: readonly SetCookie[], { name }: SetCookie): boolean {
  return cookies.some((cookie) => cookie.name === name);
}

/** For a message, which never holds a value. */
export function namesOf(cookies: readonly SetCookie[]): string {
  return cookies.map(({ name }) => quote(name)).join(" or ");
}

/** The `Cookie` header of a browser that holds these. */
export function cookieHeader(cookies: readonly SetCookie[]): string | undefined {
  return cookies.map(({ name, value }) => `${name}=${value}`).join("; ") || undefined;
}

/** RFC 6265 §5.4: whether a cookie that was set at `from` goes with a request to `to`. */
export function reaches({ attributes }: SetCookie, from: URL, to: URL): boolean {
  const domain = attributes.get("domain")?.replace(/^\./, "");
  const isOnHost = domain
    ? isWithin(from.hostname, domain) && isWithin(to.hostname, domain)
    : from.hostname === to.hostname;
  const stated = attributes.get("path");
  const path = stated?.startsWith("/") ? stated : from.pathname.replace(/[^/]*$/, "");
  return isOnHost && `${to.pathname}/`.startsWith(path.replace(/\/?$/, "/"));
}

export function needHttps({ protocol }: URL): void {
  if (protocol !== "https:") skip("It cannot be tried over plain HTTP. Serve the Company over HTTPS.");
}
