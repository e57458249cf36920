import { existsSync, globSync, rmSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { ROOT, readManifest } from "../tools.ts";

const COMPILED = "compiled:";

const ALWAYS_BUNDLED = [
  // The libraries have these as optional peers, but the lab must work without them.
  "pg",
  "ai",
  "@opentelemetry/api",
  // The AI SDK needs an older major version than the libraries install.
  "eventsource-parser",
];

/* Each function gives the paths of the modules that went in. The bundlers are loaded only when there is work to do. */

/** The command line and the lab, with what only they need inside, so that users of the libraries install none of it. */
export function bundleCli(dist: string): Promise<string[]> {
  return bundleForNode(dist, "cli", "main.ts");
}

/** `papaver/check`, likewise. It takes the place of the compiled files, whose declarations stay. */
export function bundleChecker(dist: string): Promise<string[]> {
  for (const path of globSync(["check/**/*.js", "local/{authority,listener}.js"], { cwd: dist }))
    rmSync(join(dist, path));
  return bundleForNode(dist, "check", "index.ts");
}

async function bundleForNode(dist: string, folder: string, entry: string): Promise<string[]> {
  const { build } = await import("tsdown");
  const { name, dependencies = {} } = readManifest();
  const external = [
    "#admin",
    "pg-native",
    ...Object.keys(dependencies).filter((each) => !ALWAYS_BUNDLED.includes(each)),
  ];
  const modules: string[] = [];
  await build({
    config: false,
    cwd: ROOT,
    // It is read as a pattern, where the backslashes of a Windows path would be escapes.
    entry: `src/${folder}/${entry}`,
    outDir: join(dist, folder),
    clean: false,
    platform: "node",
    fixedExtension: false,
    dts: false,
    logLevel: "warn",
    checks: { ineffectiveDynamicImport: false },
    deps: {
      neverBundle: [new RegExp(`^${name}/(?!(ai|otel)$)`), ...external.map((each) => new RegExp(`^${each}(/|$)`))],
      alwaysBundle: ALWAYS_BUNDLED.map((each) => new RegExp(`^${each}(/|$)`)),
      onlyBundle: false,
    },
    // The compiled ones would import the optional peers.
    alias: { [`${name}/ai`]: join(ROOT, "src/ai/index.ts"), [`${name}/otel`]: join(ROOT, "src/otel/index.ts") },
    // The `main` of jsonc-parser is UMD, whose `require` calls a bundler cannot follow.
    inputOptions: { resolve: { mainFields: ["module", "main"] } },
    plugins: [shareCompiled(dist), listModules(modules)],
    outputOptions: { paths: (id) => id.replace(COMPILED, "../") },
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

interface Resolver {
  name: string;
  resolveId(source: string, importer: string | undefined): { id: string; external: true } | null;
}

/** A bundle imports the libraries' own `protocol` and `net`. With a copy, there would be two classes of `PapaverError`. */
function shareCompiled(dist: string): Resolver {
  return {
    name: "share-compiled",
    resolveId(source, importer) {
      if (!importer || !source.startsWith(".")) return null;
      const inSource = relative(join(ROOT, "src"), resolve(dirname(importer), source));
      const path = inSource.replaceAll("\\", "/").replace(/\.ts$/, ".js");
      const isShared = /^(protocol|net)\//.test(path) && existsSync(join(dist, path));
      return isShared ? { id: COMPILED + path, external: true } : null;
    },
  };
}

interface ModuleLister {
  name: string;
  renderChunk(code: string, chunk: { moduleIds: string[] }): void;
}

function listModules(modules: string[]): ModuleLister {
  return { name: "list-modules", renderChunk: (_code, chunk) => void modules.push(...chunk.moduleIds) };
}
