import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { pages, ROOT } from "./pages.ts";

const WRONG = { path: "wrong", line: 0, code: 'import { sqlite } from "papaver/sqlite";\nsqlite(1);\n' };
const blocks = pages.flatMap(({ path, blocks }) => blocks.map((block) => ({ path, ...block })));
const inLanguage = (...names: string[]) => blocks.filter(({ language }) => names.includes(language));

// Within the package, so that a snippet finds it by its name.
const folder = mkdtempSync(join(import.meta.dirname, ".snippets-"));
afterAll(() => rmSync(folder, { recursive: true }));

function compile(): string[] {
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const { stdout } = spawnSync(process.execPath, [tsc, "--pretty", "false"], { cwd: folder, encoding: "utf8" });
  return stdout.split(/\r?\n(?=\S)/).filter(Boolean);
}

let errors: string[];

/** Each snippet is a module of its own. What it leaves to the reader is declared in ./context. */
beforeAll(() => {
  const snippets = [...inLanguage("ts"), WRONG];
  for (const [index, { code }] of snippets.entries()) writeFileSync(join(folder, `${index}.ts`), code);
  const project = {
    extends: join(ROOT, "tsconfig.json"),
    compilerOptions: { moduleDetection: "force", noUnusedLocals: false, noUnusedParameters: false },
    include: ["*.ts", "../context"],
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(project));
  const first = compile();
  // One error of syntax makes the compiler keep quiet about all types.
  const unparsed = first.flatMap((error) => /^(\d+\.ts)\S+ error TS1\d{3}:/.exec(error)?.[1] ?? []);
  for (const file of new Set(unparsed)) rmSync(join(folder, file));
  errors = [...new Set([...first, ...(unparsed.length > 0 ? compile() : [])])].map((error) =>
    error.replace(/^(\d+)\.ts\((\d+),\d+\)/, (_, index, line) => {
      const snippet = snippets[index];
      return `${snippet.path}:${snippet.line + Number(line)}`;
    }),
  );
}, 120_000);

test("every TypeScript snippet compiles", () => {
  expect(inLanguage("ts").length).toBeGreaterThan(0);
  expect(errors.filter((error) => !error.startsWith("wrong:"))).toEqual([]);
});

test("a snippet that misuses the library would not", () => {
  expect(errors).toContainEqual(expect.stringMatching(/^wrong:2: error TS2345/));
});

test("no snippet escapes the compiler as JavaScript", () => {
  expect(inLanguage("js", "javascript", "typescript", "tsx").map(({ path, line }) => `${path}:${line}`)).toEqual([]);
});

test.each(inLanguage("json", "jsonc", "yaml"))("the $language at $path:$line parses", ({ language, code }) => {
  const problems: unknown[] = [];
  const value = language === "yaml" ? parseYaml(code) : parseJsonc(code, problems);
  expect(problems).toEqual([]);
  expect(value).toBeTypeOf("object");
});
