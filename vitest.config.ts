import { defineConfig } from "vitest/config";

export default defineConfig({
  // Tests import "papaver/company" and the like, and get the source rather than the build.
  ssr: { resolve: { conditions: ["papaver-source", "node"] } },
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 30_000,
    hookTimeout: 60_000,
  },
});
