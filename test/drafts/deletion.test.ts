import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve, sep } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";

const ROOT = resolve(import.meta.dirname, "../..");
const DRAFTS = ["company", "agent"].map((role) => join("src", role, "drafts"));
const REGISTERS = [...DRAFTS.map((drafts) => join(drafts, "index.ts")), join("src", "lab", "versions.ts")];

/** A folder that is not named for a version holds what several share, and may stay. */
const VERSION_FOLDERS = DRAFTS.flatMap((drafts) =>
  readdirSync(join(ROOT, drafts))
    .filter((name) => /^v\d+\.\d+$/.test(name))
    .map((name) => join(drafts, name)),
);

const IMPORTS = readdirSync(join(ROOT, "src"), { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".ts"))
  .map((file) => join("src", file))
  .flatMap((file) =>
    [...readFileSync(join(ROOT, file), "utf8").matchAll(/\b(?:from|import)\s*\(?\s*"(\.[^"]+)"/g)].map(
      ([, path = ""]) => ({ file, target: relative(ROOT, resolve(ROOT, dirname(file), path)) }),
    ),
  );

/** Takes every draft out of a file that registers them. */
function unregister(source: string) {
  const draft = String.raw`"0\.\d+"`;
  return source
    .replace(/^(?:import|export) [^;]*"\.\/v\d[^"]*";\n/gm, "")
    .replace(/\bV0_\d+\b,?/g, "")
    .replace(new RegExp(String.raw`(type \w+ =)(?:\s*\|?\s*${draft})+;`, "g"), "$1 never;")
    .replace(new RegExp(String.raw`\{[^{}]*\bversion: ${draft}[^{}]*\},?`, "g"), "")
    .replace(new RegExp(`${draft},?`, "g"), "");
}

/** Gives what the program printed. A failure has that too, since tsc reports there. */
async function runNode(cwd: string, ...args: string[]) {
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd }).catch((error) =>
    expect.unreachable(`${error.message}\n${error.stdout}`),
  );
  return stdout;
}

test.each(VERSION_FOLDERS)("only its register imports %s", (folder) => {
  const isInside = (path: string) => path.startsWith(folder + sep);
  const importers = IMPORTS.filter(({ file, target }) => isInside(target) && !isInside(file)).map(({ file }) => file);
  expect([...new Set(importers)]).toEqual([join(dirname(folder), "index.ts")]);
});

test("without the drafts' folders and their lines, 1.0 type-checks and a journey runs", async () => {
  const copy = mkdtempSync(join(tmpdir(), "papaver-without-drafts-"));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  for (const path of ["src", "package.json", "tsconfig.json"])
    cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  cpSync(join(import.meta.dirname, "journey-without-drafts.ts"), join(copy, "journey.ts"));
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"), "junction");

  expect(VERSION_FOLDERS).not.toEqual([]);
  for (const folder of VERSION_FOLDERS) rmSync(join(copy, folder), { recursive: true });
  for (const file of REGISTERS) writeFileSync(join(copy, file), unregister(readFileSync(join(copy, file), "utf8")));

  const [, printed] = await Promise.all([
    runNode(copy, join("node_modules", "typescript", "bin", "tsc"), "--project", "."),
    runNode(copy, "--conditions=papaver-source", "--no-warnings", "journey.ts"),
  ]);
  expect(JSON.parse(printed)).toMatchObject({
    version: "1.0",
    approved: { status: "done", result: { count: 1 } },
    performed: ["alice"],
    reply: { status: "ok", events: [{ message: { text: "Hello" } }] },
    signedOut: { status: "needs_sign_in" },
    // The Agent no longer speaks a draft, so it is the copy that ran.
    refusal: "invalid_argument",
  });
}, 120_000);
