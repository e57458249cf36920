import type { Allowance } from "../../../openapi/allowance.ts";
import { merge, YamlValues } from "../../../openapi/yaml-values.ts";
import type { Json } from "../../../protocol/json.ts";
import { IN_BLOCK, IN_FLOW, meaningOf, readLines, readQuoted, readUnquoted, unquote } from "./scalars.ts";
import { giveUp, Scanner, Unusual } from "./scanner.ts";

const OPENING = /^(?: *(?:#[^\n]*)?\n)*--- *\n/;
/** Further documents, directives, and characters that the library's lexer treats as marks. */
const UNUSUAL = /^(?:---|\.\.\.|%)|[^\P{Cc}\t\n\x7f-\x9f]|\ufeff/mu;
const DASH = /-(?=[ \n])/y;
const COLON = / *:/y;
const JSON_KEY = /"[^"\\\n]*"(?=:)/y;
const ANCHOR = /&[\w./-]+(?=[ \n])/y;
const ALIAS = /\*[\w./-]+(?=[ \n,\]}])/y;
/** YAML allows 1024. */
const MAX_KEY_LENGTH = 1000;

/**
 * Reads the YAML that people and their tools usually write, straight into values. The library builds two trees first,
 * which for 10 MB can take over 10 s and 1 GB. Gives `undefined` for anything else, and for every mistake, so that
 * the library stays the judge.
 */
export function readQuickly(written: string, maxDepth: number, allowance: Allowance): Json | undefined {
  try {
    const text = written.replace(/\r\n?/g, "\n").replace(OPENING, "");
    if (UNUSUAL.test(text)) return undefined;
    return new QuickReader(text.endsWith("\n") ? text : `${text}\n`, maxDepth, allowance).document();
  } catch (error) {
    // A pattern runs out of stack on a line of many megabytes.
    if (error instanceof Unusual || error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Throughout, `indent` is the column of the nearest block map or list. */
class QuickReader {
  readonly #scanner: Scanner;
  readonly #values: YamlValues;
  readonly #allowance: Allowance;
  #levelsLeft: number;

  constructor(text: string, maxDepth: number, allowance: Allowance) {
    this.#scanner = new Scanner(text);
    this.#values = new YamlValues(maxDepth, allowance);
    this.#allowance = allowance;
    this.#levelsLeft = maxDepth;
  }

  document(): Json {
    const scanner = this.#scanner;
    scanner.skip();
    if (!scanner.sees(DASH) && !scanner.sees(IN_BLOCK.key) && scanner.char !== "{") giveUp();
    const value = this.#block(-1, "item");
    return scanner.column < 0 ? value : giveUp();
  }

  /** What follows a key or a dash. It ends at the start of a later line. */
  #block(indent: number, role: "member" | "item", hasAnchor = false): Json {
    const scanner = this.#scanner;
    scanner.skip();
    const { startsLine, column } = scanner;
    if (startsLine && column <= indent) {
      return role === "member" && column === indent && scanner.sees(DASH) ? this.#list(column) : null;
    }
    const anchor = hasAnchor ? undefined : scanner.take(ANCHOR);
    if (anchor) return this.#values.anchored(anchor.slice(1), () => this.#block(indent, role, true));
    if (startsLine || (role === "item" && !hasAnchor)) {
      if (scanner.sees(DASH)) return this.#list(column);
      if (scanner.sees(IN_BLOCK.key)) return this.#map(column);
    }
    if (hasAnchor && scanner.char === "*") giveUp();
    const isLines = scanner.char === "|" || scanner.char === ">";
    const value = isLines ? readLines(scanner, indent) : this.#inline(indent, IN_BLOCK);
    scanner.skip();
    return scanner.startsLine ? value : giveUp();
  }

  #map(indent: number): Json {
    const members = new Map<string, Json>();
    do this.#member(members, this.#scanner.take(IN_BLOCK.key), () => this.#block(indent, "member"));
    while (this.#scanner.column === indent);
    return this.#scanner.column < indent ? Object.fromEntries(members) : giveUp();
  }

  #list(indent: number): Json {
    const items: Json[] = [];
    while (this.#scanner.column === indent && this.#scanner.take(DASH)) {
      items.push(this.#child(String(items.length), () => this.#block(indent, "item")));
    }
    return this.#scanner.column <= indent ? items : giveUp();
  }

  #inline(indent: number, context: typeof IN_BLOCK): Json {
    const scanner = this.#scanner;
    const { char } = scanner;
    if (char === "{") {
      const members = new Map<string, Json>();
      const key = (): string | undefined => scanner.take(JSON_KEY) ?? scanner.take(IN_FLOW.key);
      this.#entries(indent, "}", context, () => this.#member(members, key(), () => this.#flow(indent)));
      return Object.fromEntries(members);
    }
    if (char === "[") {
      const items: Json[] = [];
      this.#entries(indent, "]", context, () =>
        items.push(this.#child(String(items.length), () => this.#flow(indent))),
      );
      return items;
    }
    if (char === "*") return this.#values.alias((scanner.take(ALIAS) ?? giveUp()).slice(1));
    if (char === '"' || char === "'") return readQuoted(scanner, indent);
    const text = readUnquoted(scanner, indent, context);
    return this.#values.scalar(meaningOf(text), text);
  }

  /** A value between brackets. */
  #flow(indent: number, hasAnchor = false): Json {
    const scanner = this.#scanner;
    this.#skipWithin(indent);
    if (hasAnchor && scanner.char === "*") giveUp();
    const anchor = hasAnchor ? undefined : scanner.take(ANCHOR);
    if (!anchor) return this.#inline(indent, IN_FLOW);
    return this.#values.anchored(anchor.slice(1), () => this.#flow(indent, true));
  }

  #entries(indent: number, closer: string, context: typeof IN_BLOCK, readEntry: () => void): void {
    const scanner = this.#scanner;
    const closes = (): boolean => {
      scanner.skip();
      // The outermost bracket may close in line with its key.
      this.#skipWithin(scanner.char === closer && context === IN_BLOCK ? indent - 1 : indent);
      return scanner.char === closer;
    };
    for (scanner.at++; !closes(); scanner.at++) {
      readEntry();
      if (closes()) break;
      if (scanner.char !== ",") giveUp();
    }
    scanner.at++;
  }

  #skipWithin(indent: number): void {
    this.#scanner.skip();
    if (this.#scanner.startsLine && this.#scanner.column <= indent) giveUp();
  }

  #member(members: Map<string, Json>, key: string | undefined, read: () => Json): void {
    if (key === undefined || key.length + (this.#scanner.take(COLON) ?? "").length > MAX_KEY_LENGTH) giveUp();
    const name = key.startsWith('"') || key.startsWith("'") ? unquote(key) : key;
    const value = this.#child(name, read);
    if (key === "<<") merge(members, value);
    else members.set(name, value);
  }

  #child(key: string, read: () => Json): Json {
    this.#allowance.spend(1);
    if (--this.#levelsLeft <= 0) giveUp();
    const value = this.#values.at(key, read);
    this.#levelsLeft++;
    return value;
  }
}
