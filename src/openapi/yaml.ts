import { Composer, type CST, Lexer, type ParsedNode, Parser } from "yaml";
import type { Json } from "../protocol/json.ts";
import { printable } from "../protocol/text.ts";
import { sleep } from "../protocol/time.ts";
import type { Allowance } from "./allowance.ts";
import { YamlValues } from "./yaml-values.ts";

/** YAML is slow to parse, so other requests get a turn this often. */
const TOKENS_A_TURN = 50_000;

/** Parses in the library's separate stages, since its own `parse` can be stopped only once the memory is spent. */
export async function parseYaml(written: string, maxDepth: number, allowance: Allowance): Promise<Json> {
  const text = written.replace(/\r\n?/g, "\n");
  const contents = compose(text, await tokenize(text, maxDepth, allowance));
  return new YamlValues(maxDepth, allowance).read(contents);
}

async function tokenize(text: string, maxDepth: number, allowance: Allowance): Promise<CST.Token[]> {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    allowance.spend(costOf(lexeme));
    for (const token of parser.next(lexeme)) {
      if (token.type === "error") throw invalid(text, token.offset, token.message);
      tokens.push(token);
    }
    if (parser.stack.length > maxDepth) throw new SyntaxError(`is nested deeper than ${maxDepth} levels`);
    if (++count % TOKENS_A_TURN === 0) await sleep(0);
  }
  return [...tokens, ...parser.end()];
}

/** By the memory that the library takes: much for a collection, and some for each character of these scalars. */
function costOf(lexeme: string): number {
  if (lexeme === "{" || lexeme === "[") return 6;
  return lexeme.startsWith('"') || lexeme.includes("\n") ? 1 + (lexeme.length >> 2) : 1;
}

type Place = number | number[] | { offset: number };

/** OpenAPI asks for YAML 1.2, in which `no` and `2026-01-01` are text. Of repeated keys the last counts, as in JSON. */
function compose(text: string, tokens: CST.Token[]): ParsedNode | null {
  const composer = new Composer({ schema: "core", merge: false, resolveKnownTags: false, uniqueKeys: false });
  let first: SyntaxError | undefined;
  // The library would keep an Error, with its stack, for each of a million mistakes.
  Object.assign(composer, {
    onError(place: Place, _code: string, message: string, isWarning?: boolean): void {
      if (!isWarning) first ??= invalid(text, offsetOf(place), message);
    },
  });
  for (const { contents, errors } of composer.compose(tokens)) {
    if (errors[0]) first ??= invalid(text, errors[0].pos[0], errors[0].message);
    if (first) throw first;
    // A leading `---` after a comment or another `---` makes a document with nothing in it.
    if (contents && contents.range[0] < contents.range[1]) return contents;
  }
  return null;
}

function offsetOf(place: Place): number {
  if (typeof place === "number") return place;
  return Array.isArray(place) ? (place[0] ?? 0) : place.offset;
}

function invalid(text: string, offset: number, problem: string): SyntaxError {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return new SyntaxError(`is not valid YAML at line ${line}: ${printable(problem)}`);
}
