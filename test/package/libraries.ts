import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "../../scripts/tools.ts";
import { PATHS, type Project } from "./project.ts";

/** On the machine's Node and on a recent one, each entry point gives the same exports to `import` and to `require`. */
export async function expectImports(project: Project, entries: string[]) {
  const script = `(async () => {
    for (const entry of ${JSON.stringify(entries)}) {
      const [required, imported] = [require(entry), await import(entry)].map((module) => Object.keys(module).join());
      if (imported && imported === required) console.log(entry);
    }
  })()`;
  for (const PATH of Object.values(PATHS)) {
    const { stdout } = await project.run(["node", "--eval", script], { PATH });
    expect(stdout.trim().split("\n")).toEqual(entries);
  }
}

/** The declarations are checked too, and an entry point that came out as `any` would leave an error unmet. */
export async function expectTypes(project: Project, entries: string[], options: object) {
  const lines = entries.map((entry, n) => `import * as e${n} from "${entry}";\n// @ts-expect-error\ne${n}.absent;\n`);
  await expectCompiles(project, lines.join(""), options);
}

export async function expectCompiles(project: Project, source: string, options: object) {
  writeFileSync(join(project.folder, "types.mts"), source);
  const compilerOptions = { target: "es2022", strict: true, skipLibCheck: false, noEmit: true, ...options };
  writeFileSync(join(project.folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["types.mts"] }));
  const { stdout } = await project.run([process.execPath, join(ROOT, "node_modules", "typescript", "bin", "tsc")]);
  expect(stdout).toBe("");
}
