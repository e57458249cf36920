import { buildIfStale } from "../build/build.ts";
import { runTool } from "../tools.ts";

/** Packs the package and installs it as users do, which takes the npm registry. */
export default async function testPackage(args: string[]): Promise<number> {
  return (await buildIfStale()) ? runTool("vitest", ["run", "--config", "test/package/vitest.config.ts", ...args]) : 1;
}
