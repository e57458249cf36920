import type { Node } from "jsonc-parser";
import { offsetBefore } from "./edits.ts";
import type { Reading } from "./reading.ts";

export type Path = readonly (string | number)[];

/** RFC 6901. */
export function pointerOf(path: Path): string {
  return path.map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

/** Such as `apis[0].url`. */
export function labelOf(path: Path): string {
  const steps = path.map((step) => (/^[a-z_]\w{0,60}$/i.test(`${step}`) ? `.${step}` : `[${JSON.stringify(step)}]`));
  return steps.join("").replace(/^\./, "") || "The document";
}

const indexes = new WeakMap<Node, Map<unknown, Node | undefined>>();

/** Indexed, so that many flaws in one large object cost little. */
function membersOf(node: Node): Map<unknown, Node | undefined> {
  const members =
    indexes.get(node) ?? new Map(node.children?.map(({ children }) => [children?.[0]?.value, children?.[1]]));
  indexes.set(node, members);
  return members;
}

/** The value at this path, or else the nearest that holds it. Of repeated members the last counts, as in `JSON.parse`. */
export function nodeAt(node: Node, [step, ...rest]: Path): Node {
  if (step === undefined) return node;
  const child = node.type === "array" ? node.children?.[Number(step)] : membersOf(node).get(step);
  return child ? nodeAt(child, rest) : node;
}

/** Where in the file's text a node begins. A member begins at its name. */
export function startOf({ blemishes }: Reading, node: Node): number {
  return offsetBefore(blemishes, (node.parent?.type === "property" ? node.parent : node).offset);
}

/** Counted from 1, and in characters. */
export function positionOf(text: string, offset: number): { line: number; column: number } {
  let [line, column] = [1, 1];
  for (let at = 0; at < offset; at++) {
    const code = text.charCodeAt(at);
    if (code === 10 || (code === 13 && text[at + 1] !== "\n")) {
      line++;
      column = 1;
    } else if (code < 0xdc00 || code > 0xdfff) column++;
  }
  return { line, column };
}
