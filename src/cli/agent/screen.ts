import { behindBar, inOnePiece, visible } from "../../protocol/quoting.ts";

export { inOnePiece, visible };

/** Takes lines that are already fit for a terminal. */
export type Show = (lines: readonly string[]) => void;

export const toOutput: Show = (lines) => void process.stdout.write(`${lines.join("\n")}\n`);
/** For prompts and progress, so that standard output holds only the result. */
export const toPerson: Show = (lines) => void process.stderr.write(`${lines.join("\n")}\n`);

export function screenColumns(): number {
  return process.stderr.columns || process.stdout.columns || 80;
}

export function quoted(text: string, columns = screenColumns()): string[] {
  return behindBar(text, columns);
}

/** JSON over several lines, which reads back as the same value. */
export function jsonLines(value: unknown): string[] {
  return JSON.stringify(value, null, 2).split("\n").map(visible);
}

export function quotedJson(value: unknown): string[] {
  return quoted(JSON.stringify(value, null, 2));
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
