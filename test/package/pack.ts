import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { ROOT } from "../../scripts/tools.ts";

/** Packs the checkout once for the whole run, into a folder that also holds every project which installs it. */
export default function pack(project: TestProject) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "papaver-package-")));
  execFileSync("npm", ["pack", "--loglevel=error", "--pack-destination", scratch], { cwd: ROOT });
  project.provide("tarball", join(scratch, readdirSync(scratch)[0]));
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
