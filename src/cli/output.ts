import { inspect } from "node:util";
import { printable } from "../protocol/text.ts";

/** Text may quote a peer or an argument, so nothing in it gets to steer the terminal. */
function plain(text: string): string {
  const lines = text.trimEnd().split("\n");
  return `${lines.map((line) => printable(line, 1000)).join("\n")}\n`;
}

export function print(text: string): void {
  process.stdout.write(plain(text));
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

export function complain(text: string): void {
  process.stderr.write(plain(`papaver: ${text}`));
}

/** Something that nobody expected, with its stack and causes. */
export function reportFault(error: unknown): void {
  complain(inspect(error));
}
