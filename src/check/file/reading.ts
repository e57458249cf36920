import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Json } from "../../protocol/json.ts";
import { quote } from "../values.ts";
import { type Blemish, findBlemishes } from "./blemishes.ts";
import { type Decoded, decode } from "./decode.ts";
import { applyEdits, offsetBefore } from "./edits.ts";

const MAX_BYTES = 1_000_000;
const MAX_VALUES = 25_000;
const MAX_DEPTH = 500;

/** All that can be made of a file, however it was saved. */
export interface Reading extends Decoded {
  size: number;
  depth: number;
  blemishes: Blemish[];
  /** The text without its blemishes. The offsets of `tree` are in this. */
  mended: string;
  /** Why even that is not JSON. The offset is in `text`. */
  obstacle?: { message: string; fix: string; offset: number };
  /** Absent where too little could be read to go on. */
  tree?: Node;
  value?: Json;
}

type Code = ReturnType<typeof printParseErrorCode>;

const EXPLANATIONS: Partial<Record<Code, string>> = {
  CommaExpected: "A comma is missing before this, or a quotation mark inside a string has no backslash",
  ColonExpected: "A colon is missing before this",
  CloseBraceExpected: "A closing } is missing",
  CloseBracketExpected: "A closing ] is missing",
  PropertyNameExpected: "A name in double quotes belongs here",
  ValueExpected: "A value belongs here",
  EndOfFileExpected: "There is more after the end of the document",
  UnexpectedEndOfString: "This string is not closed on its line",
  UnexpectedEndOfComment: "This comment is never closed",
  InvalidCharacter: "This string holds a tab or another control character, which must be escaped",
  InvalidEscapeCharacter: "A backslash in this string must be doubled",
  InvalidUnicode: "A \\u in this string needs four hexadecimal digits",
};

/** After these the parser loses no member, so what it read is worth checking. */
const RECOVERABLE: readonly Code[] = ["CommaExpected", "InvalidCharacter", "InvalidEscapeCharacter"];

export function readContent(content: Uint8Array | string): Reading {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const isTooLarge = bytes.length > MAX_BYTES;
  const decoded = decode(isTooLarge ? new Uint8Array() : bytes);
  const { text } = decoded;
  const unread = { ...decoded, size: bytes.length, depth: 0, blemishes: [], mended: text };
  const stop = (message: string, fix: string): Reading => ({ ...unread, obstacle: { message, fix, offset: 0 } });
  const writeOne = "Write one JSON object. `papaver init` makes one to start from.";
  const linkToThem = "Link to large things by URL.";
  const plainText = "Save it from a text editor as plain text, in UTF-8.";

  if (isTooLarge) return stop(`It has more than ${MAX_BYTES} bytes, and was not read.`, linkToThem);
  if (!text.trim()) return stop("The file is empty.", writeOne);
  if (text.includes("\0")) return stop("It holds zero bytes, so it is binary, compressed or UTF-32.", plainText);
  if (text.startsWith("{\\rtf")) return stop("It is rich text (RTF), not JSON.", plainText);
  if (/^\s*</.test(text)) {
    const fix = "Serve the JSON file itself at this path, ahead of any catch-all route, login or error page.";
    return stop("It is an HTML or XML page, not JSON.", fix);
  }
  const { blemishes, depth, values } = findBlemishes(text);
  const tooDeep = (): Reading => stop(`It is nested over ${MAX_DEPTH} levels deep, and was not read.`, "Flatten it.");
  if (depth > MAX_DEPTH) return tooDeep();
  if (values > MAX_VALUES) return stop(`It has more than ${MAX_VALUES} values, and was not read.`, linkToThem);
  try {
    return parse({ ...unread, depth, blemishes, mended: applyEdits(text, blemishes) }, writeOne);
  } catch (error) {
    // Brackets that do not pair can take the parser deeper than they were counted.
    if (error instanceof RangeError) return tooDeep();
    throw error;
  }
}

function parse(reading: Reading, writeOne: string): Reading {
  const { mended, blemishes } = reading;
  const errors: ParseError[] = [];
  const tree = parseTree(mended, errors, { disallowComments: true });
  const codes = errors.map(({ error }) => printParseErrorCode(error));
  const canGoOn = tree && codes.every((code) => RECOVERABLE.includes(code));
  const read = canGoOn ? { ...reading, tree, value: getNodeValue(tree) as Json } : reading;
  const [[first], [code]] = [errors, codes];
  if (!first || !code) return read;
  const found = mended.slice(first.offset, first.offset + first.length);
  const explanation = EXPLANATIONS[code] ?? "JSON has only text in double quotes, numbers, true, false and null here";
  if (!/^\s*[{["]/.test(mended))
    return {
      ...reading,
      blemishes: [],
      obstacle: { message: "It does not begin with {, so it is not JSON.", fix: writeOne, offset: 0 },
    };
  const message = `${explanation}: ${found ? quote(found) : "the file ends too soon"}.`;
  const fix = "Correct it there, and check again. An Agent reads nothing of a file that is not JSON.";
  return { ...read, obstacle: { message, fix, offset: offsetBefore(blemishes, first.offset) } };
}
