import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { PapaverError } from "../protocol/errors.ts";

/** Of the names and contents of a home's files. A database has a number of its own. */
const FORMAT = "1";

/** Where the command line keeps its keys, its default database and the local certificate authority. */
export function homeFolder(): string {
  return resolve(process.env.PAPAVER_HOME || envPaths("papaver", { suffix: "" }).data);
}

/**
 * Refuses a home that a newer Papaver has rearranged, before a key that has only moved is taken for missing and made
 * anew. Such a release writes the file `format`. This one writes none, so that a home may be read-only or absent.
 */
export function checkHome(home: string): void {
  const path = join(home, "format");
  if (!existsSync(path) || readFileSync(path, "utf8").trim() === FORMAT) return;
  throw new PapaverError(
    "storage_too_new",
    `${path} says that this folder is not in format ${FORMAT}, the only one that this Papaver knows. Upgrade Papaver.`,
  );
}

/** The certificate of the local authority, which local mode trusts for `localhost` names. */
export function authorityCertificatePath(home: string = homeFolder()): string {
  return join(home, "ca.pem");
}
