import { CST } from "yaml";
import { giveUp, type Scanner } from "./scanner.ts";

/** The patterns for text without quotes, which also ends at any of `stops`. */
function unquoted(stops: string): { line: RegExp; more: RegExp; key: RegExp } {
  const safe = `[^ \\t\\n${stops}]`;
  const first = `(?:[^-?:,[\\]{}#&*!|>'"%@\` \\t\\n]|[-?:](?=${safe}))`;
  const next = `(?:[^ \\t\\n:#${stops}]|:(?=${safe}))`;
  const rest = `(?:[ \\t]*${next}|#)*`;
  return {
    line: new RegExp(first + rest, "y"),
    more: new RegExp(next + rest, "y"),
    key: new RegExp(`(?:${first}${rest}|"(?:[^"\\\\\\n]|\\\\.)*"|'(?:[^'\\n]|'')*')(?= *:[ \\n])`, "y"),
  };
}

export const IN_BLOCK = unquoted("");
export const IN_FLOW = unquoted(",[\\]{}");

const QUOTED = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*(?:''[^']*)*'/sy;
const LINE_BREAKS = /(?: *\n)+ */y;
const BLOCK_HEADER = /[|>](?:[1-9][-+]?|[-+][1-9]?)?(?= *\n| +#)/y;
const LINE = /[^\n]*\n/y;
const NUMBER = /^(?:[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?|0o[0-7]+|0x[\da-fA-F]+)$/;
const WORDS = new Map<string, boolean | null>([
  ...["~", "null", "Null", "NULL"].map((word) => [word, null] as const),
  ...["true", "True", "TRUE"].map((word) => [word, true] as const),
  ...["false", "False", "FALSE"].map((word) => [word, false] as const),
]);

/** What text without quotes means in the core schema of YAML 1.2. */
export function meaningOf(text: string): string | number | boolean | null {
  const word = WORDS.get(text);
  if (word !== undefined) return word;
  return NUMBER.test(text) ? Number(text) : text;
}

/** Here and below, `indent` is that of the block around the scalar. */
export function readUnquoted(scanner: Scanner, indent: number, { line, more }: typeof IN_BLOCK): string {
  const start = scanner.at;
  const first = scanner.take(line) ?? giveUp();
  let end = scanner.at;
  for (let gap = scanner.take(LINE_BREAKS); gap; gap = scanner.take(LINE_BREAKS)) {
    if (gap.length - gap.lastIndexOf("\n") - 1 <= indent || !scanner.take(more)) break;
    end = scanner.at;
  }
  scanner.at = end;
  return end === start + first.length ? first : decode("scalar", scanner.text.slice(start, end));
}

export function readQuoted(scanner: Scanner, indent: number): string {
  const source = scanner.take(QUOTED) ?? giveUp();
  if (source.includes("\n") && source.split("\n").some((line, index) => index > 0 && !isWithin(line, indent))) giveUp();
  return unquote(source);
}

export function unquote(source: string): string {
  const inner = source.slice(1, -1);
  if (!/[\\\n]|''/.test(inner)) return inner;
  return decode(source.startsWith('"') ? "double-quoted-scalar" : "single-quoted-scalar", source);
}

/** A scalar that begins with `|` or `>`. */
export function readLines(scanner: Scanner, indent: number): string {
  const header = scanner.take(BLOCK_HEADER) ?? giveUp();
  scanner.take(LINE);
  const start = scanner.at;
  let margin = /\d/.test(header) ? indent + Number(header.replace(/\D/g, "")) : undefined;
  let end = start;
  for (let line = scanner.take(LINE); line; line = scanner.take(LINE)) {
    const depth = line.search(/[^ ]/);
    if (line[depth] !== "\n") {
      margin ??= Math.max(depth, indent + 1);
      if (depth < margin) break;
    }
    end = scanner.at;
  }
  // The last line feed is left for `skip`, which counts columns from it.
  scanner.at = end - 1;
  const source = scanner.text.slice(start, end);
  // The library has its own way with a last line of spaces that goes past the margin.
  if (endsPast(source, margin ?? indent + 1)) giveUp();
  if (source.trim() === "") return /^\n*$/.test(source) && !header.includes("+") ? "" : giveUp();
  const props = [{ type: "block-scalar-header", offset: 0, indent, source: header } as const];
  return CST.resolveAsScalar({ type: "block-scalar", offset: 0, indent, props, source }, true, giveUp).value;
}

function endsPast(source: string, margin: number): boolean {
  const blanks = source.slice(source.trimEnd().length).split("\n").slice(1);
  return blanks.some((line) => line.length > margin);
}

function isWithin(line: string, indent: number): boolean {
  const depth = line.search(/[^ ]/);
  return depth < 0 || depth > indent;
}

function decode(type: "scalar" | "single-quoted-scalar" | "double-quoted-scalar", source: string): string {
  return CST.resolveAsScalar({ type, offset: 0, indent: 0, source }, true, giveUp).value;
}
