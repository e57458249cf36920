import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";

/** A line that is begun sooner after a question was not begun because of it. */
export const READING_MILLISECONDS = 500;

/** Asks the User for one line. It gives undefined if they leave instead, as with Ctrl+C or Ctrl+D. */
export type Ask = (question: string) => Promise<string | undefined>;

/** Whether a person is there to see a question and answer it. */
export function isInteractive(): boolean {
  return !!process.stdin.isTTY && !!process.stderr.isTTY;
}

export const askAtTerminal: Ask = async (question) => {
  await dropTypeAhead();
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string | undefined>((resolve) => {
    lines.on("SIGINT", () => resolve(undefined)).on("close", () => resolve(undefined));
    lines.question(question, resolve);
  });
  lines.close();
  if (answer === undefined) process.stderr.write("\n");
  return answer;
};

/** What was typed or pasted before the terms could be read is no answer, such as a second yes to the old ones. */
async function dropTypeAhead(): Promise<void> {
  process.stdin.setRawMode(true).resume();
  await pause(READING_MILLISECONDS);
  process.stdin.setRawMode(false).pause();
}

/** Anything but a yes is a no. */
export async function confirm(ask: Ask, question: string): Promise<boolean> {
  return /^y(es)?$/i.test((await ask(`${question} [y/N] `))?.trim() ?? "");
}
