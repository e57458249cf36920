import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { checkImports } from "../../scripts/check-imports.ts";
import { ROOT, temporaryFolder } from "./process.ts";

function breachesIn(files: Record<string, string>) {
  const root = temporaryFolder();
  writeFileSync(join(root, "package.json"), JSON.stringify(manifest));
  for (const [path, source] of Object.entries(files)) {
    mkdirSync(dirname(join(root, "src", path)), { recursive: true });
    writeFileSync(join(root, "src", path), source);
  }
  return checkImports(root);
}

describe("the import rule", () => {
  test.each([
    ["protocol/a.ts", 'import { a } from "../net/a.ts";', "protocol may not import net"],
    ["net/a.ts", 'export * from "../storage/a.ts";', "net may not import storage"],
    ["company/a.ts", 'import type { A } from "../agent/a.ts";', "company may not import agent"],
    ["agent/a.ts", 'await import("papaver/company");', "agent may not import company"],
    ["lab/deep/a.ts", 'import "../../company/index.ts";', 'only as "papaver/company"'],
    ["lab/a.ts", 'export { a } from "../cli/a.ts";', "lab may not import cli"],
    ["testing/a.ts", 'import "../agent/context.ts";', 'only as "papaver/agent"'],
    ["company/a.ts", 'import "papaver/node";', "company may not import node"],
    ["ai/a.ts", 'import "../company/context.ts";', 'only as "papaver/company"'],
    ["agent/a.ts", 'import "papaver/ai";', "agent may not import ai"],
    ["ai/index.ts", 'import "node:crypto";', 'may not import "node:crypto"'],
    ["check/a.ts", 'import "papaver/company";', "check may not import company"],
    ["check/agent/a.ts", 'import type { A } from "../../agent/a.ts";', "check may not import agent"],
    ["check/a.ts", 'import "../lab/lab.ts";', "check may not import lab"],
    ["misc/a.ts", "", "has no row"],
    ["agent/index.ts", 'import "undici";', 'may not import "undici"'],
    ["storage/d1.ts", 'import { type Stats } from "fs";', 'may not import "fs"'],
  ])("refuses, in %s, %s", (path, source, message) => {
    expect(breachesIn({ [path]: source })).toEqual([expect.stringContaining(message)]);
  });

  test("follows a portable entry point to Node, except through #transport", () => {
    const net = { "net/node.ts": 'import "node:dns";' };
    expect(breachesIn({ ...net, "company/index.ts": 'import "../net/node.ts";' })).toEqual([
      'src/net/node.ts: "papaver/company" reaches this file, so it may not import "node:dns"',
    ]);
    expect(
      breachesIn({ ...net, "company/index.ts": 'import "#transport"; import type { A } from "../net/node.ts";' }),
    ).toEqual([]);
  });
});

test("the build holds every file that package.json points to", () => {
  const paths = JSON.stringify([manifest.exports, manifest.imports]).match(/\.\/dist\/[^"]+/g) ?? [];
  expect(paths).toContain("./dist/company/index.d.ts");
  expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

test("the build carries the licences of what it bundles", () => {
  const notices = readFileSync(join(ROOT, "dist", "THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const name of [
    "commander",
    "pg",
    "react-dom",
    "@peculiar/x509",
    "@hono/node-server",
    "node-html-parser",
    "jsonc-parser",
  ]) {
    expect(notices).toMatch(new RegExp(`^${name} \\S+ \\(MIT\\)\\n\\n[^]{0,200}Copyright`, "m"));
  }
});

test("the lockfile names no registry", () => {
  expect(readFileSync(join(ROOT, "package-lock.json"), "utf8")).not.toContain('"resolved"');
});
