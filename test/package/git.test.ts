import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/tools.ts";
import { expectImports, expectTypes } from "./libraries.ts";
import { expectMainJob, newProject } from "./main-job.ts";
import { emptyProject, PATHS } from "./project.ts";

/** What an example that has been run leaves behind. */
const LITTER = ["node_modules/a/index.js", ".next/a.js", ".wrangler/a.js", ".env.local", ".dev.vars", "poppy.db-wal"];

/** A repository of the checkout's files as they are now, committed or not, with litter in an example. */
async function repository() {
  const project = emptyProject({ PATH: PATHS.machineNode });
  const listed = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  for (const path of listed.toString().split("\0")) {
    if (path && existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(project.folder, path));
  }
  for (const path of LITTER.map((each) => join(project.folder, "examples", "used", each))) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, "");
  }
  writeFileSync(join(project.folder, "examples", "used", "kept.js"), "");
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "--force", "."], ["commit", "--message=Copy"]]) {
    await project.run(["git", ...settings.flatMap((setting) => ["-c", setting]), ...args]);
  }
  return project.folder;
}

test("from a git URL it builds itself, the lab does the main job, and the libraries have their types", async () => {
  const project = await newProject();
  await project.install(`git+${pathToFileURL(await repository())}`);
  await expectMainJob(project, ["npx", "papaver", "lab"]);
  const entries = ["papaver/company", "papaver/agent", "papaver/sqlite", "papaver/check"];
  await expectImports(project, entries);
  await expectTypes(project, entries, { module: "nodenext" });
  expect(readdirSync(join(project.folder, "node_modules", "papaver", "examples", "used"))).toEqual(["kept.js"]);
});
