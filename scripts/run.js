// Every npm script starts here, perhaps in a fresh clone and on an old Node: install, find a recent Node, run the task.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { npm, onRecentNode, ROOT } from "../bin/relaunch.js";

/** @param {string} path */
function packagesIn(path) {
  return existsSync(join(ROOT, path)) ? JSON.parse(readFileSync(join(ROOT, path), "utf8")).packages : {};
}

/** npm keeps its own record of what it installed, which is compared with what the lockfile asks for. */
function isInstalled() {
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

// npm passes a signal only to its shell, and some shells then die alone. That must not leave a lab running.
const parent = process.ppid;
setInterval(() => process.ppid === parent || process.kill(process.pid, "SIGTERM"), 250).unref();

// The install below runs "prepare", and so this file. The task that began it builds, if it needs to.
if (process.env.PAPAVER_INSTALLING) process.exit(0);

if (!isInstalled()) {
  console.error("Installing dependencies…");
  // "npm ci" empties node_modules, and this may be running on the Node in there.
  const command = existsSync(join(ROOT, "node_modules")) ? ["install", "--no-save"] : ["ci"];
  // npm hands its own flags down, as those of "npm install --global" and "npm pack --dry-run".
  const flags = ["--include=dev", "--no-global", "--no-dry-run", "--no-audit", "--no-fund", "--loglevel=error"];
  const env = { ...process.env, PAPAVER_INSTALLING: "1" };
  if (npm([...command, ...flags], { cwd: ROOT, env, stdio: ["ignore", 2, 2] }).status !== 0) {
    console.error("The dependencies could not be installed. npm says why above.");
    process.exit(1);
  }
}

onRecentNode(async () => {
  const [name, ...args] = process.argv.slice(2);
  const { default: task } = await import(`./tasks/${name}.ts`);
  process.exitCode = await task(args);
});
