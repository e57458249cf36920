import { inspect } from "node:util";
import { printable, UNPRINTABLE } from "../protocol/text.ts";

/** Text may quote a peer or an argument, so nothing in it gets to steer the terminal. */
function plain(text: string, lineLength = 1000): string {
  const lines = text.trimEnd().split("\n");
  return `${lines.map((line) => printable(line, lineLength)).join("\n")}\n`;
}

export function print(text: string, lineLength?: number): void {
  process.stdout.write(plain(text, lineLength));
}

/** JSON escapes only the first 32 controls, and a terminal obeys others too. */
export function printJson(value: unknown): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(`${JSON.stringify(value).replace(UNPRINTABLE, escaped)}\n`);
}

export function complain(text: string): void {
  process.stderr.write(plain(`papaver: ${text}`));
}

/** Something that nobody expected, with its stack and causes. */
export function reportFault(error: unknown): void {
  complain(inspect(error));
}
