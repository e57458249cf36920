import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");

export interface Block {
  language: string;
  code: string;
  line: number;
}

const FENCE = /^( *)```(\S*).*\n([\s\S]*?)^\1```$/gm;

/** Every Markdown page that users read, split into its code blocks and the prose around them. */
export const pages = globSync(["*.md", "docs/**/*.md", "examples/*/README.md"], { cwd: ROOT }).map((path) => {
  const text = readFileSync(join(ROOT, path), "utf8");
  const blocks = [...text.matchAll(FENCE)].map(
    ({ 2: language, 3: code, index }): Block => ({ language, code, line: text.slice(0, index).split("\n").length }),
  );
  return { path: path.replaceAll("\\", "/"), blocks, prose: text.replace(FENCE, "") };
});
