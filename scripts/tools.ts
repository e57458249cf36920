import { type StdioOptions, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const ROOT = dirname(import.meta.dirname);

export interface Manifest {
  name: string;
  version: string;
  license?: string;
  bin?: Record<string, string>;
  dependencies?: Record<string, string>;
  exports?: Record<string, string | Record<string, string>>;
  imports?: Record<string, { "papaver-source": Record<string, string> }>;
}

export function readManifest(folder: string = ROOT): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

/** The source file of each entry point, by the name that users import. */
export function entryPoints({ name, exports = {} }: Manifest): Map<string, string> {
  return new Map(
    Object.entries(exports).flatMap(([subpath, target]) => {
      const source = typeof target === "string" ? undefined : target["papaver-source"];
      return source ? [[name + subpath.slice(1), source] as const] : [];
    }),
  );
}

const PACKAGES = { tsc: "typescript", biome: "@biomejs/biome", vitest: "vitest", publint: "publint", knip: "knip" };

/** Runs a development tool on this Node, without a shell, and gives its exit status. */
export function runTool(tool: keyof typeof PACKAGES, args: string[], stdio: StdioOptions = "inherit"): number {
  const folder = join(ROOT, "node_modules", PACKAGES[tool]);
  const script = join(folder, readManifest(folder).bin?.[tool] ?? tool);
  return spawnSync(process.execPath, [script, ...args], { cwd: ROOT, stdio }).status ?? 1;
}
