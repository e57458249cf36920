import { globSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { LongestFirst } from "./test/support/sequencer.ts";

const root = import.meta.dirname;
/** Those in test/package need the npm registry, and have a configuration of their own. */
const files = globSync("test/**/*.test.ts", { cwd: root })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => !file.startsWith("test/package/"));
const matching = (pattern: RegExp) => files.filter((file) => pattern.test(readFileSync(join(root, file), "utf8")));

/** Replacing a module takes Vite's loader. The other files are loaded by Node, which is faster. */
const mocking = matching(/\bvi\.mock\(|"\.\/wire\.ts"/);
/** Timers and globals belong to a whole process, so a file that replaces or watches them gets one of its own. */
const alone = matching(/\bvi\.(useFakeTimers|stubGlobal|spyOn)\(|\.setGlobal/).filter(
  (file) => !mocking.includes(file),
);
const shared = files.filter((file) => !mocking.includes(file) && !alone.includes(file));

const native = { experimental: { viteModuleRunner: false, nodeLoader: false } };

// Workers and the processes that they start then strip and compile each module once between them.
process.env.NODE_COMPILE_CACHE ??= join(root, "node_modules", ".cache", "papaver-tests");
// Tests reach only their own servers, and a machine's bundle of authorities would be parsed for each connection.
delete process.env.NODE_EXTRA_CA_CERTS;

export default defineConfig({
  // Tests import "papaver/company" and the like, and get the source rather than the build.
  ssr: { resolve: { conditions: ["papaver-source", "node"] } },
  test: {
    // Tests often wait, so a machine with two cores has room for more than the default of one worker.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 10_000 } },
    setupFiles: ["test/support/setup.ts"],
    sequence: { sequencer: LongestFirst },
    projects: [
      { extends: true, test: { name: "mocking", include: mocking } },
      { extends: true, test: { name: "alone", include: alone, ...native } },
      { extends: true, test: { name: "shared", include: shared, isolate: false, ...native } },
    ],
  },
});
