import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { entryPoints, ROOT, readManifest } from "../../scripts/tools.ts";
import { type Figure, percentile } from "./figures.ts";

const RUNS = 5;
const TIMED_IMPORT = "const t = performance.now(); await import(process.argv[1]); console.log(performance.now() - t)";

/** The median over new processes, without Node's own start. */
export async function imports(): Promise<Figure[]> {
  return [...entryPoints(readManifest()).keys()].map((entry) => {
    const name = entry.replace(/^(\.\/|papaver\/)?/, "papaver/");
    const args = ["--input-type=module", "--eval", TIMED_IMPORT, name];
    const runs = Array.from({ length: RUNS }, () => Number(execFileSync(process.execPath, args, { cwd: ROOT })));
    return { name, value: percentile(runs, 0.5), unit: "ms" };
  });
}

/** The Workers example with all that it imports, under the conditions that wrangler uses. */
export async function bundle(): Promise<Figure[]> {
  const result = await build({
    root: ROOT,
    configFile: false,
    logLevel: "error",
    resolve: {
      alias: { "papaver/company": join(ROOT, "dist/company/index.js"), "papaver/d1": join(ROOT, "dist/storage/d1.js") },
    },
    ssr: { target: "webworker", noExternal: true, resolve: { conditions: ["workerd", "worker", "browser"] } },
    build: { ssr: join(ROOT, "examples/worker/src/index.ts"), write: false, minify: true },
  });
  const chunks = "output" in result ? result.output : [];
  const code = Buffer.from(chunks.map((chunk) => (chunk.type === "chunk" ? chunk.code : "")).join(""));
  return [
    { name: "minified", value: code.length / 1000, unit: "KB" },
    { name: "minified and gzipped", value: gzipSync(code).length / 1000, unit: "KB" },
  ];
}
