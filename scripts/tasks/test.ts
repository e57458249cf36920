import { buildIfStale } from "../build/build.ts";
import { runTool } from "../tools.ts";

/** The tests of the command line and the playground run what is in dist. */
export default async function test(args: string[]): Promise<number> {
  return (await buildIfStale()) ? runTool("vitest", ["run", ...args]) : 1;
}
