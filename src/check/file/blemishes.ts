import type { Edit } from "jsonc-parser";

/** Something that people write and JSON forbids, with the edit that makes JSON of it. */
export interface Blemish extends Edit {
  kind: "fence" | "prose" | "comment" | "comma" | "quotes" | "space";
  /** What it is, without the spaces that go with it. */
  found: string;
  /** Where `found` begins. */
  at: number;
}

/** A quotation mark ends a string only before one of these, since apostrophes and curly quotes also stand inside. */
const AFTER = String.raw`(?=[^\S\r\n]*(?:[,:}\]\r\n#]|/[/*]|$)|\s+["'“„‘])`;
const TOKEN = new RegExp(
  [
    String.raw`"(?:[^"\\\r\n]|\\.)*"${AFTER}`,
    String.raw`["“”„«](?<double>(?:[^"\\\r\n]|\\.)*?)["“”»]${AFTER}`,
    String.raw`['‘’](?<single>(?:[^\\\r\n]|\\.)*?)['‘’]${AFTER}`,
    // What cannot be made a string is left to the parser.
    String.raw`"(?:[^"\\\r\n]|\\.)*"?|['‘’“”„«][^\r\n]*`,
    String.raw`(?<comment>(?://|#)[^\r\n]*|/\*[^]*?\*/)|/\*[^]*`,
    String.raw`(?<blank>[ \t\r\n]+)`,
    String.raw`(?<space>[^\S \t\r\n]+|[\u200b-\u200f\u2060]+)`,
    String.raw`(?<name>[\w$-]+)(?=[ \t]*:)|[\w$-]+|[^]`,
  ].join("|"),
  "gy",
);

/** Also gives how deep the text is nested and about how many values it has, before any parser pays for them. */
export function findBlemishes(text: string): { blemishes: Blemish[]; depth: number; values: number } {
  const { from, to, blemishes } = findFence(text);
  const add = (kind: Blemish["kind"], at: number, found: string, content: string): unknown =>
    blemishes.push({ kind, at, found, offset: at, length: found.length, content });
  let values = 1;
  let [level, depth, last, beforeLast] = [0, 0, { token: "", at: 0 }, ""];
  for (const { 0: token, index, groups = {} } of text.slice(from, to).matchAll(TOKEN)) {
    const at = from + index;
    const { double, single, comment, blank, space, name } = groups;
    if (comment) blemishes.push(commentAt(text, at, comment));
    if (space) add("space", at, token, token.replace(/\p{Cf}/gu, "").replace(/./gs, " "));
    if (comment || space || blank) continue;
    if (double !== undefined && !/^".*"$/s.test(token)) add("quotes", at, token, `"${double}"`);
    if (single !== undefined) add("quotes", at, token, `"${single.replace(/\\.|"/g, requote)}"`);
    if (name && (last.token === "{" || last.token === ",")) add("quotes", at, token, `"${name}"`);
    if (/^[,[{]$/.test(token)) values++;
    if (token === "{" || token === "[") depth = Math.max(depth, ++level);
    if (token === "}" || token === "]") {
      level = Math.max(0, level - 1);
      if (last.token === "," && !/^[,:[{]$/.test(beforeLast)) add("comma", last.at, ",", "");
    }
    [beforeLast, last] = [last.token, { token, at }];
  }
  return { blemishes, depth, values };
}

function requote(part: string): string {
  return { '"': '\\"', "\\'": "'" }[part] ?? part;
}

/** The spaces before a comment go with it, and so does a line that holds nothing else. */
function commentAt(text: string, at: number, found: string): Blemish {
  let offset = at;
  while (text[offset - 1] === " " || text[offset - 1] === "\t") offset--;
  const end = at + found.length;
  const lineBreak = offset === 0 || text[offset - 1] === "\n" ? /^\r?\n/.exec(text.slice(end, end + 2))?.[0] : "";
  return { kind: "comment", at, found, offset, length: end - offset + (lineBreak?.length ?? 0), content: "" };
}

/** A Markdown code block, as a chat or a wiki gives it, perhaps with words around it. */
function findFence(text: string): { from: number; to: number; blemishes: Blemish[] } {
  const opening = /^ {0,3}(?:```|~~~)[`~]*(?: ?[a-z]\w*)?[ \t]*\r?\n/im.exec(text);
  if (!opening || /^\s*[{[]/.test(text)) return { from: 0, to: text.length, blemishes: [] };
  const from = opening.index + opening[0].length;
  const closing = /^ {0,3}(?:```|~~~)[`~]*/m.exec(text.slice(from));
  const to = closing ? from + closing.index : text.length;
  const hasProse = /\S/.test(text.slice(0, opening.index) + text.slice(to + (closing?.[0].length ?? 0)));
  const common = {
    kind: hasProse ? "prose" : "fence",
    at: opening.index,
    found: opening[0].trim(),
    content: "",
  } as const;
  return {
    from,
    to,
    blemishes: [
      { ...common, offset: 0, length: from },
      { ...common, offset: to, length: text.length - to },
    ],
  };
}
