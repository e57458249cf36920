import { unicodeEscapes } from "./text.ts";

/** Controls, and what shows as nothing or as a mere gap: format marks, fillers, other spaces than U+0020. */
const INVISIBLE = /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;
const GUTTER = "  │ ";
const MIN_WIDTH = 16;

/** One line with nothing dropped: what could steer a terminal or hide is written as JSON would escape it. */
export function visible(text: string): string {
  return text.replace(INVISIBLE, unicodeEscapes);
}

/**
 * A Company's text, whole, behind a bar that none of our own lines has. It is wrapped here, since a line that the
 * terminal wrapped would go on without the bar, and could pose as ours.
 */
export function behindBar(text: string, columns: number): string[] {
  const width = Math.max(MIN_WIDTH, columns - GUTTER.length - 1);
  return text.split(/\r?\n/).flatMap((line) => wrap(visible(line), width).map((row) => GUTTER + row));
}

/** The terminal wraps a URL, so that it can be opened. With no spaces and a last bracket, no row of it is like ours. */
export function inOnePiece(url: string): string {
  return `<${visible(url)}>`;
}

/** Breaks after a space where it can. Whatever is beyond Latin script is taken to be two columns wide. */
function wrap(line: string, width: number): string[] {
  const rows: string[] = [];
  let [row, used] = ["", 0];
  for (const word of line.match(/[^ ]+ ?| /g) ?? []) {
    const parts = widthOf(word) > width / 2 ? word : [word];
    for (const part of parts) {
      if (used + widthOf(part) > width) {
        rows.push(row);
        [row, used] = ["", 0];
      }
      row += part;
      used += widthOf(part);
    }
  }
  return [...rows, row];
}

function widthOf(text: string): number {
  return text.length + (text.match(/[\u0250-\ud7ff\ue000-\uffff]/g)?.length ?? 0);
}
