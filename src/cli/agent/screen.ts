import { visible } from "../../terminal/visible.ts";

export { visible };

const GUTTER = "  │ ";
const MIN_WIDTH = 16;

/** Takes lines that are already fit for a terminal. */
export type Show = (lines: readonly string[]) => void;

export const toOutput: Show = (lines) => void process.stdout.write(`${lines.join("\n")}\n`);
/** For prompts and progress, so that standard output holds only the result. */
export const toPerson: Show = (lines) => void process.stderr.write(`${lines.join("\n")}\n`);

/**
 * A Company's text, whole, behind a bar that none of our own lines has. It is wrapped here, since a line that the
 * terminal wrapped would go on without the bar, and could pose as ours.
 */
export function quoted(text: string, columns = process.stderr.columns || process.stdout.columns || 80): string[] {
  const width = Math.max(MIN_WIDTH, columns - GUTTER.length - 1);
  return text.split(/\r?\n/).flatMap((line) => wrap(visible(line), width).map((row) => GUTTER + row));
}

/** The terminal wraps a URL, so that it can be opened. With no spaces and a last bracket, no row of it is like ours. */
export function inOnePiece(url: string): string {
  return `<${visible(url)}>`;
}

/** JSON over several lines, which reads back as the same value. */
export function jsonLines(value: unknown): string[] {
  return JSON.stringify(value, null, 2).split("\n").map(visible);
}

export function quotedJson(value: unknown): string[] {
  return quoted(JSON.stringify(value, null, 2));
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

/** A word of a command that we suggest, safe to paste into a POSIX shell or, on Windows, into PowerShell. */
export function shellWord(text: string, platform: NodeJS.Platform = process.platform): string {
  if (platform === "win32") {
    // PowerShell takes the typographic single quotes for quotes too.
    return /^\w[\w+=:./-]*$|^--?\w[\w-]*$/.test(text)
      ? text
      : `'${visible(text).replace(/['\u2018-\u201b]/g, "$&$&")}'`;
  }
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${visible(text).replaceAll("'", `'\\''`)}'`;
}
