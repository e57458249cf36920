import { buildIfStale } from "../build/build.ts";
import { runTool } from "../tools.ts";

/** Lints the package, then packs it and installs it as users do, which takes the npm registry. */
export default async function testPackage(args: string[]): Promise<number> {
  if (!(await buildIfStale())) return 1;
  return (
    runTool("publint", ["--strict", "--pack", "npm"]) ||
    runTool("vitest", ["run", "--config", "test/package/vitest.config.ts", ...args])
  );
}
