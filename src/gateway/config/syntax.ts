import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { type Document, type ErrorCode, LineCounter, parseDocument } from "yaml";
import { decodeText } from "../../net/bodies.ts";
import { messageOf, misconfigured } from "../../protocol/errors.ts";
import type { Mistakes } from "./mistakes.ts";

const MAX_MEBIBYTES = 4;
const QUOTE_IT = "Put the value in single quotes.";
const LINE_UP = "Line it up with the other keys of its section, and quote a value that holds a colon and a space.";

/** In our own words, since the parser's may quote a secret and seldom name the fix. */
const ADVICE: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: "Indent with spaces, not tabs.",
  BAD_INDENT: "Line it up with the other keys of its section, and close any [ or { before it.",
  BLOCK_AS_IMPLICIT_KEY: LINE_UP,
  MULTILINE_IMPLICIT_KEY: "Follow each key with a colon and a space, and line it up with the others of its section.",
  MISSING_CHAR: "A closing quote or bracket, a comma, a colon or a space is missing.",
  MULTIPLE_DOCS: "Remove this ---, since the file must be one document.",
  BAD_DQ_ESCAPE: `A backslash is an escape within double quotes. ${QUOTE_IT}`,
  BAD_SCALAR_START: QUOTE_IT,
  TAG_RESOLVE_FAILED: QUOTE_IT,
};

export interface Source {
  document: Document.Parsed;
  lines: LineCounter;
}

/** Throws if the file is not YAML, since nothing else can be said of it then. */
export async function readSource(path: string, mistakes: Mistakes): Promise<Source> {
  const text = (await readText(path)).replace(/\r\n?/g, "\n");
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, schema: "core", uniqueKeys: false, prettyErrors: false });
  const unknownTags = document.warnings.filter(({ code }) => code === "TAG_RESOLVE_FAILED");
  const reported = new Set<number>();
  for (const { code, pos } of [...document.errors, ...unknownTags]) {
    const position = lines.linePos(pos[0]);
    // One slip sets off several errors on its line.
    if (reported.has(position.line)) continue;
    reported.add(position.line);
    const line = text.slice(lines.lineStarts[position.line - 1], lines.lineStarts[position.line]);
    mistakes.addAt(position, `This is not valid YAML. ${adviceFor(code, line, position.col)}`);
    // The parser has lost its footing, and would object to every later line.
    if (code === "UNEXPECTED_TOKEN" || line.startsWith("```")) break;
  }
  const undecodable = text.search(/[\0\uFFFD]/);
  if (undecodable >= 0) mistakes.addAt(lines.linePos(undecodable), "This is not UTF-8. Save the file as UTF-8.");
  if (document.has("paths") && document.has("info")) {
    mistakes.add([], "This is an API's description. Write a configuration from it: papaver init --openapi FILE");
  }
  mistakes.throwIfAny();
  return { document, lines };
}

function adviceFor(code: ErrorCode, line: string, col: number): string {
  if (line.startsWith("```")) return "Remove the lines with ```.";
  if (line.includes("\u00a0")) return "Replace the no-break spaces on this line with ordinary ones.";
  if (line.startsWith("${", col - 2)) return "Within [ ] or { }, put a variable in quotes.";
  return ADVICE[code] ?? "Check the indentation, quotes and brackets.";
}

async function readText(path: string): Promise<string> {
  const limit = MAX_MEBIBYTES * 2 ** 20;
  const bytes = await buffer(createReadStream(path, { end: limit })).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") throw misconfigured(`There is no ${path}. Write one: papaver init --openapi FILE`);
    throw misconfigured(`Cannot read ${path}: ${messageOf(error)}.`);
  });
  if (bytes.length > limit) throw misconfigured(`Cannot read ${path}: it is larger than ${MAX_MEBIBYTES} MiB.`);
  return decodeText(bytes);
}
