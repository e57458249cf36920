import { createHash } from "node:crypto";
import { existsSync, globSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../tools.ts";
import { bundleChecker, bundleCli, bundlePlayground } from "./bundles.ts";
import { compileLibraries } from "./libraries.ts";
import { noticesFor } from "./notices.ts";

const DIST = join(ROOT, "dist");
const STAMP = join(DIST, ".inputs");
const INPUTS = ["{src,playground,scripts}/**/*.*", "package.json", "package-lock.json", "tsconfig.json"];

/** Gives whether it worked. It reports on standard error, which leaves standard output to the task that follows. */
export async function buildAll(): Promise<boolean> {
  console.error("Building…");
  const stamp = hashInputs();
  rmSync(DIST, { recursive: true, force: true });
  if (!compileLibraries(DIST)) return false;
  const bundled = [
    ...(await bundleChecker(DIST)),
    ...(await bundleCli(DIST)),
    ...(await bundlePlayground(join(DIST, "playground"))),
  ];
  writeFileSync(join(DIST, "THIRD-PARTY-NOTICES.txt"), noticesFor(bundled));
  writeFileSync(STAMP, stamp);
  return true;
}

export async function buildIfStale(): Promise<boolean> {
  return (existsSync(STAMP) && readFileSync(STAMP, "utf8") === hashInputs()) || buildAll();
}

function hashInputs(): string {
  const hash = createHash("sha256");
  // A folder may have a dot in its name too.
  const files = globSync(INPUTS, { cwd: ROOT }).filter((path) => statSync(join(ROOT, path)).isFile());
  for (const path of files.sort()) hash.update(path).update(readFileSync(join(ROOT, path)));
  return hash.digest("hex");
}
