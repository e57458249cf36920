import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compileLibraries } from "../../scripts/build/libraries.ts";
import { entryPoints, ROOT, readManifest } from "../../scripts/tools.ts";
import { exportsOf, reportOn } from "./declarations.ts";
import { expectPinned } from "./source.ts";

const manifest = readManifest();
const entries = [...entryPoints(manifest).keys()].map((name) => name.replace("papaver/", ""));

// The package as it is built, so that what is marked @internal is gone.
const folder = mkdtempSync(join(tmpdir(), "papaver-surface-"));
const typesOf = (entry: string) => join(folder, manifest.exports[`./${entry}`].types);
afterAll(() => rmSync(folder, { recursive: true }));
beforeAll(() => {
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  cpSync(join(ROOT, "package.json"), join(folder, "package.json"));
  expect(compileLibraries(join(folder, "dist"))).toBe(true);
}, 120_000);

test("what each entry point exports at run time", async () => {
  const namesIn = async (entry: string) => Object.keys(await import(`papaver/${entry}`)).sort();
  const lines = entries.map(async (entry) => [
    `papaver/${entry}`,
    ...(await namesIn(entry)).map((name) => `  ${name}`),
  ]);
  await expectPinned("exports", (await Promise.all(lines)).flat());
});

describe.each(entries)("papaver/%s", (entry) => {
  test("its declarations", () => expectPinned(`types/${entry}`, reportOn(typesOf(entry))));

  test("each export has a doc comment", () => {
    const bare = exportsOf(typesOf(entry)).filter(({ isDocumented }) => !isDocumented);
    expect(bare.map(({ name }) => name)).toEqual([]);
  });
});

test("the types accept right uses, and refuse wrong ones", { timeout: 120_000 }, () => {
  cpSync(join(import.meta.dirname, "usage.ts"), join(folder, "usage.ts"));
  const compilerOptions = { module: "nodenext", types: ["node"], strict: true, skipLibCheck: true, noEmit: true };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["usage.ts"] }));
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const { stdout, status } = spawnSync(process.execPath, [tsc, "--pretty", "false"], { cwd: folder, encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});
