import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, test } from "vitest";

/** The path of the first of these programs that is on PATH or in one of `folders`. */
export function findProgram(names: string[], folders: string[] = []) {
  const places = [...(process.env.PATH ?? "").split(delimiter), ...folders];
  const files = names.flatMap((name) => (process.platform === "win32" ? [`${name}.exe`, name] : [name]));
  return places.flatMap((place) => files.map((file) => join(place, file))).find((path) => existsSync(path));
}

/** A suite that needs a program. Without it the suite says so and skips, except under CI, where it fails. */
export function describeWith(program: string, found: unknown, name: string, suite: () => void) {
  if (found) {
    describe(name, suite);
    return;
  }
  const message = `${program} was not found, so "${name}" cannot run. See "Tests" in the README.`;
  if (!process.env.CI) process.stderr.write(`Skipped: ${message}\n`);
  test(name, (context) => {
    if (process.env.CI) throw new Error(message);
    context.skip(message);
  });
}
