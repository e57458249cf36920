import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { entryPoints, ROOT, readManifest, runTool } from "../tools.ts";

/** Compiles, file by file and with declarations, all that the entry points in package.json reach. */
export function compileLibraries(outDir: string): boolean {
  const manifest = readManifest();
  // The compiler follows only one branch of a conditional import, and a user's runtime may take another.
  const branches = Object.values(manifest.imports ?? {}).flatMap((target) => Object.values(target["papaver-source"]));
  const project = {
    extends: join(ROOT, "tsconfig.json"),
    // Types are checked by "npm run typecheck".
    compilerOptions: {
      noCheck: true,
      noEmit: false,
      declaration: true,
      stripInternal: true,
      rootDir: join(ROOT, "src"),
      outDir,
    },
    include: [],
    files: [...new Set([...entryPoints(manifest).values(), ...branches])].map((path) => join(ROOT, path)),
  };
  const path = join(outDir, "tsconfig.json");
  mkdirSync(outDir, { recursive: true });
  writeFileSync(path, JSON.stringify(project));
  const status = runTool("tsc", ["--project", path], ["ignore", 2, 2]);
  rmSync(path);
  return status === 0;
}
