import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { chmod, link, mkdir, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

/** Reads a file that only its owner may see, making it first if need be. Processes that race all get the same text. */
export async function readOrCreateSecret(path: string, make: () => string | Promise<string>): Promise<string> {
  if (!existsSync(path)) {
    // Unlike a rename, a link never replaces the file of a process that was quicker.
    await publish(path, await make(), 0o600, link).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "EEXIST" || !existsSync(path)) throw error;
    });
  }
  return readFile(path, "utf8");
}

/** Makes sure that a public file holds this text. */
export async function keepFile(path: string, text: string): Promise<void> {
  if (!existsSync(path) || (await readFile(path, "utf8")) !== text) await publish(path, text, 0o644, rename);
}

/** Gives someone's file new content, whole or not at all. It keeps its permissions, and a link to it stays a link. */
export async function rewriteFile(path: string, content: Uint8Array): Promise<void> {
  const real = await realpath(path);
  const mode = (await stat(real)).mode & 0o777;
  await publish(real, content, mode, (draft) => chmod(draft, mode).then(() => rename(draft, real)));
}

/** Writes under another name first, so that no reader sees half a file. */
async function publish(path: string, text: string | Uint8Array, mode: number, place: typeof link): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${randomUUID()}`;
  try {
    await writeFile(draft, text, { mode, flush: true });
    await place(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
