import { getNodePath, type Node } from "jsonc-parser";
import { isObject } from "../../../protocol/json.ts";
import { quote } from "../../values.ts";
import { skip } from "../../verdicts.ts";
import type { Blemish } from "../blemishes.ts";
import { flaw, repeated } from "../fields.ts";
import { startOf } from "../places.ts";
import { type Flaw, rules, type Subject } from "../rule.ts";

/** The limits that the protocol's guides suggest for metadata, and that Agents commonly set. */
const USUAL = { bytes: 100_000, depth: 64 };

/** A replacement character, or UTF-8 that was read as Windows-1252 and saved again. */
const GARBLED = /\ufffd|[ÂÃ][\xa1-\xbf]|â€/;

function blemishes(kind: Blemish["kind"], describe: (found: string) => string): (subject: Subject) => Flaw[] {
  return ({ reading }) =>
    reading.blemishes
      .filter((each) => each.kind === kind)
      .map(({ at, found }) => ({ message: describe(found), offset: at }));
}

function describeQuotes(found: string): string {
  const style = /^[\w$-]/.test(found) ? "no quotes" : /^'.*'$/.test(found) ? "single quotes" : "curly quotes";
  return `JSON takes only straight double quotes, and this has ${style}: ${found.slice(0, 60)}`;
}

function nodesIn(node: Node, nodes: Node[] = []): Node[] {
  nodes.push(node);
  for (const child of node.children ?? []) nodesIn(child, nodes);
  return nodes;
}

/** Its place takes time to find, and is needed only for the few that are reported. */
function repetition({ reading }: Subject, name: Node, value: Node): Flaw {
  return {
    message: `${quote(name.value)} is given again. Agents take the first, take the last, or refuse the file.`,
    get path() {
      return getNodePath(value);
    },
    get offset() {
      return startOf(reading, value);
    },
  };
}

function treeOf({ reading }: Subject): Node {
  return reading.tree ?? skip("The file could not be read as JSON. Correct that first.");
}

/** How the file was saved. */
export const TEXT_RULES = rules({ anchor: "saving-the-file", section: "RFC 8259 §2" }, [
  {
    id: "file.encoding",
    title: "The file is UTF-8.",
    section: "RFC 8259 §8.1",
    fix: "Save it as UTF-8, without a byte order mark.",
    inspect({ reading: { encoding, isCertain, text } }) {
      if (text.includes("\0")) skip("The file is not text.");
      if (encoding.startsWith("UTF-16"))
        return [{ message: `It is saved as ${encoding}. An Agent that reads it as UTF-8 finds no JSON.` }];
      if (encoding === "UTF-8" && isCertain) return [];
      const what = isCertain ? `It seems to be saved as ${encoding}` : "It has bytes that are not UTF-8";
      const offset = text.search(encoding === "UTF-8" ? /\ufffd/ : /\P{ASCII}/u);
      return [{ message: `${what}. An Agent refuses it, or garbles the characters beyond ASCII.`, offset }];
    },
  },
  {
    id: "file.bom",
    title: "The file has no byte order mark.",
    level: "warning",
    section: "RFC 8259 §8.1",
    fix: 'Save it as "UTF-8", not "UTF-8 with BOM".',
    inspect: ({ reading: { encoding, hasMark } }) =>
      hasMark && encoding === "UTF-8"
        ? [{ message: "It begins with a byte order mark, which some parsers skip and others refuse." }]
        : [],
  },
  {
    id: "file.json",
    title: "The file can be read as JSON.",
    fix: "Write one JSON object.",
    inspect: ({ reading: { obstacle } }) => (obstacle ? [obstacle] : []),
  },
  {
    id: "file.fence",
    title: "The file is not wrapped in Markdown.",
    fix: "Keep only what is between the lines of backticks.",
    inspect: (subject) =>
      [
        ...blemishes("fence", () => "The JSON is inside a Markdown code fence, which no Agent looks into.")(subject),
        ...blemishes("prose", () => "The JSON is inside a Markdown code fence, with words around it.")(subject),
      ].slice(0, 1),
  },
  {
    id: "file.comments",
    title: "The file has no comments.",
    fix: 'Delete the comment, or move it into a member such as "$comment", which Agents ignore.',
    inspect: blemishes("comment", (found) => `JSON has no comments, so an Agent stops at ${quote(found)}.`),
  },
  {
    id: "file.commas",
    title: "No list or object ends with a comma.",
    fix: "Delete the comma.",
    inspect: blemishes("comma", () => "JSON allows no comma after the last item, so an Agent stops here."),
  },
  {
    id: "file.quotes",
    title: "Names and strings stand in straight double quotes.",
    fix: 'Put " before and after it, and turn off smart quotes in your editor.',
    inspect: blemishes("quotes", describeQuotes),
  },
  {
    id: "file.spaces",
    title: "Only spaces, tabs and line breaks stand between values.",
    fix: "Replace it with an ordinary space. Such characters come with text copied from a page.",
    inspect: blemishes("space", (found) => {
      const code = found.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
      return `This is ${code === "00A0" ? "a non-breaking space" : "an invisible character"} (U+${code}), which JSON does not count as a space.`;
    }),
  },
  {
    id: "file.object",
    title: "The file holds one object.",
    section: "3",
    fix: "Make the document one object, with no list or quotes around it.",
    inspect(subject) {
      const { type } = treeOf(subject);
      return isObject(subject.reading.value) ? [] : [flaw({ path: [] }, `is a JSON ${type}, not an object`)];
    },
  },
  {
    id: "file.duplicates",
    title: "No object has two members of one name.",
    level: "warning",
    section: "RFC 8259 §4",
    fix: "Keep one of them, or merge the two. The last is the one that was checked.",
    inspect: (subject) =>
      nodesIn(treeOf(subject))
        .filter(({ type }) => type === "object")
        .flatMap(({ children = [] }) => repeated(children, (member) => member.children?.[0]?.value))
        .flatMap(({ children: [name, value] = [] }) => (name && value ? repetition(subject, name, value) : [])),
  },
  {
    id: "file.garbled",
    title: "No text shows the marks of a wrong encoding.",
    level: "warning",
    section: "RFC 8259 §8.1",
    fix: "Type the characters again, and save as UTF-8.",
    inspect({ reading: { text, isCertain } }) {
      const offset = isCertain ? text.search(GARBLED) : -1;
      const found = quote(text.slice(offset, offset + 3));
      return offset < 0 ? [] : [{ message: `${found} looks garbled, and Users would see it so.`, offset }];
    },
  },
  {
    id: "file.limits",
    title: "The file is within the size and depth that Agents commonly allow.",
    level: "warning",
    section: "RFC 8259 §9",
    fix: "Keep it short and flat, and link to large things by URL.",
    inspect: ({ reading: { size, depth } }) => [
      ...(size > USUAL.bytes ? [{ message: `It has ${size} bytes. An Agent may stop at ${USUAL.bytes}.` }] : []),
      ...(depth > USUAL.depth ? [{ message: `It is ${depth} levels deep. An Agent may stop at ${USUAL.depth}.` }] : []),
    ],
  },
]);
