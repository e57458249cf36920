import { buildIfStale } from "../build/build.ts";

/** npm runs this after an install in a checkout, before it packs one, and when it installs from a git URL. */
export default async function prepare(): Promise<number> {
  return (await buildIfStale()) ? 0 : 1;
}
