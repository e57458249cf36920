import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { messageOf } from "../../protocol/errors.ts";

/** Said before any question or long work. The write itself is what keeps the file safe. */
export function refuseToReplace(path: string, force = false): void {
  if (!force && existsSync(path)) {
    throw new Error(`${path} already exists. Add --force to replace it, or --out to write elsewhere.`);
  }
}

export async function save(path: string, content: string, force = false): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content, { flag: force ? "w" : "wx" });
  } catch (cause) {
    throw new Error(`Could not write ${path}: ${messageOf(cause)}`, { cause });
  }
}
