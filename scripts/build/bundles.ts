import { join } from "node:path";
import { ROOT, readManifest } from "../tools.ts";

/* Each function gives the paths of the modules that went in. The bundlers are loaded only when there is work to do. */

/** The command line and the lab, with what only they need inside, so that users of the libraries install none of it. */
export async function bundleCli(outDir: string): Promise<string[]> {
  const { build } = await import("tsdown");
  const { name, dependencies = {} } = readManifest();
  const external = [name, "pg-native", ...Object.keys(dependencies)];
  const modules: string[] = [];
  await build({
    config: false,
    cwd: ROOT,
    entry: join(ROOT, "src", "cli", "main.ts"),
    outDir,
    platform: "node",
    fixedExtension: false,
    dts: false,
    logLevel: "warn",
    checks: { ineffectiveDynamicImport: false },
    deps: {
      neverBundle: external.map((dependency) => new RegExp(`^${dependency}(/|$)`)),
      // The libraries have it as an optional peer, but `papaver lab --db postgres://…` must work without it.
      alwaysBundle: ["pg"],
      onlyBundle: false,
    },
    plugins: [listModules(modules)],
  });
  return modules;
}

export async function bundlePlayground(outDir: string): Promise<string[]> {
  const { build } = await import("vite");
  const modules: string[] = [];
  await build({
    configFile: false,
    root: join(ROOT, "playground"),
    logLevel: "warn",
    build: { outDir, emptyOutDir: true, assetsDir: "", modulePreload: false },
    plugins: [listModules(modules)],
  });
  return modules;
}

interface ModuleLister {
  name: string;
  renderChunk(code: string, chunk: { moduleIds: string[] }): void;
}

function listModules(modules: string[]): ModuleLister {
  return { name: "list-modules", renderChunk: (_code, chunk) => void modules.push(...chunk.moduleIds) };
}
