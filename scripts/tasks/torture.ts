import { main } from "../../torture/main.ts";
import { buildIfStale } from "../build/build.ts";

/** The replicas run what is in dist. */
export default function torture(args: string[]): Promise<number> {
  return main(args, buildIfStale);
}
