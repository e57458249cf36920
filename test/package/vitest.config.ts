import { join } from "node:path";
import { defineConfig } from "vitest/config";

/** The tests of the package as users install it. They need the npm registry, so "npm test" leaves them out. */
export default defineConfig({
  root: join(import.meta.dirname, "..", ".."),
  ssr: { resolve: { conditions: ["papaver-source", "node"] } },
  test: {
    include: ["test/package/**/*.test.ts"],
    globalSetup: ["test/package/pack.ts"],
    setupFiles: ["test/support/setup.ts"],
    // Much of an install is spent waiting for the registry.
    maxWorkers: 3,
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
