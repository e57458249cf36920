import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // Tests import "papaver/company" and the like, and get the source rather than the build.
  ssr: { resolve: { conditions: ["papaver-source", "node"] } },
  test: {
    include: ["test/**/*.test.ts"],
    // Tests mostly wait, so a machine with two cores has room for more than the default of one worker.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    testTimeout: 30_000,
    hookTimeout: 60_000,
  },
});
