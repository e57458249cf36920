import { readFileSync } from "node:fs";
import { expect } from "vitest";

const manual = readFileSync(new URL("../../docs/reference/production.md", import.meta.url), "utf8").replaceAll(
  "\r\n",
  "\n",
);

/** The manual's block of code in this language, with names, ports and paths replaced. Each must occur in it. */
export function blockOf(language: string, replacements: Record<string, string> = {}) {
  let block = manual.split(`\`\`\`${language}\n`)[1]?.split("```")[0] ?? "";
  expect(block).not.toBe("");
  for (const [written, actual] of Object.entries(replacements)) {
    expect(block).toContain(written);
    block = block.replaceAll(written, actual);
  }
  return block;
}
