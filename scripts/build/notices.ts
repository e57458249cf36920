import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, readManifest } from "../tools.ts";

const PACKAGE_FOLDER = /^\0?(.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+)/;
/** Published with no licence file. The other package is of the same repository, under the same licence. */
const LICENSED_AS: Record<string, string> = { "@ai-sdk/provider-utils": "@ai-sdk/provider" };
const RULE = `\n\n${"-".repeat(80)}\n\n`;

/** The licence of every package that one of these modules came from. */
export function noticesFor(modules: readonly string[]): string {
  const folders = new Set(modules.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[1] ?? []));
  const notices = new Set([...folders].map(noticeOf).sort());
  return `${["The command line, the checker and the playground include these packages.", ...notices].join(RULE)}\n`;
}

function noticeOf(folder: string): string {
  const { name, version, license } = readManifest(folder);
  const sibling = LICENSED_AS[name];
  const source = sibling ? join(ROOT, "node_modules", sibling) : folder;
  const read = (pattern: RegExp): string[] =>
    readdirSync(source)
      .filter((file) => pattern.test(file))
      .map((file) => readFileSync(join(source, file), "utf8").trim());
  const files = read(/^(licen[cs]e|notice|copying|copyrightnotice)/i);
  // A few packages have their licence only at the end of their README.
  const texts = files.length > 0 ? files : read(/^readme/i).flatMap((text) => /^#+ licen[cs]e.*/ims.exec(text) ?? []);
  if (texts.length === 0) throw new Error(`${name} would be bundled, but its licence text was not found in ${folder}.`);
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}
