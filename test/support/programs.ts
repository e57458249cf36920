import { describe, test } from "vitest";

export { findProgram } from "../../scripts/programs.ts";

/** A suite that needs a program. Without it the suite says so and skips, except under .ci/run, where it fails. */
export function describeWith(program: string, found: unknown, name: string, suite: () => void) {
  if (found) {
    describe(name, suite);
    return;
  }
  const message = `${program} was not found, so "${name}" cannot run. See CONTRIBUTING.md.`;
  if (!process.env.REQUIRE_PROGRAMS) process.stderr.write(`Skipped: ${message}\n`);
  test(name, (context) => {
    if (process.env.REQUIRE_PROGRAMS) throw new Error(message);
    context.skip(message);
  });
}
