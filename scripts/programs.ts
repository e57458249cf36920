import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path of the first of these programs that is on PATH or in one of `folders`. */
export function findProgram(names: string[], folders: string[] = []): string | undefined {
  const places = [...(process.env.PATH ?? "").split(delimiter), ...folders];
  const files = names.flatMap((name) => (process.platform === "win32" ? [`${name}.exe`, name] : [name]));
  return places.flatMap((place) => files.map((file) => join(place, file))).find((path) => existsSync(path));
}
