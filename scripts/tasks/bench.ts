import { buildIfStale } from "../build/build.ts";

/** The benchmark and the processes that it measures run what is in dist, so it is loaded only after the build. */
export default async function bench(args: string[]): Promise<number> {
  return (await buildIfStale()) ? (await import("../../bench/main.ts")).main(args) : 1;
}
