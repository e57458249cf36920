import { buildIfStale } from "../build/build.ts";

export default async function start(args: string[]): Promise<number> {
  if (!(await buildIfStale())) return 1;
  const { main } = await import(new URL("../../dist/cli/main.js", import.meta.url).href);
  return main(["lab", ...args]);
}
