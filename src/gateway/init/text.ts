import { printable } from "../../protocol/text.ts";

/** YAML forbids some of these, and the reader takes U+FFFD for a sign of the wrong encoding. */
const UNSAFE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\uFEFF\uFFFD-\uFFFF]/gu;

/** Someone's prose as one short line, for a comment or a value. */
export function oneLine(text: string, limit: number): string {
  return printable(text.trim().replace(/\s+/g, " "), limit).replace(UNSAFE, " ").trim();
}

/** Plain only where YAML could take it for nothing but text, even within brackets. */
export function key(text: string): string {
  if (/^[a-z]([\w./:-]*\w)?$/i.test(text) && !/^(true|false|null|yes|no|on|off|y|n)$/i.test(text)) return text;
  return JSON.stringify(text).replace(UNSAFE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** It reads back as this very text, and never as a variable. */
export function value(text: string): string {
  return key(text.replaceAll("${", () => "$${"));
}

export function list(items: readonly string[]): string {
  return `[${items.map(value).join(", ")}]`;
}
