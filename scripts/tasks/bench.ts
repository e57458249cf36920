import { main } from "../../bench/main.ts";
import { buildIfStale } from "../build/build.ts";

/** The measured processes run what is in dist. */
export default function bench(args: string[]): Promise<number> {
  return main(args, buildIfStale);
}
