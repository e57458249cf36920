import { buildAll } from "../build/build.ts";

export default async function build(): Promise<number> {
  return (await buildAll()) ? 0 : 1;
}
