import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { inject } from "vitest";
import { ROOT } from "../../scripts/tools.ts";

export const TARBALL: string = inject("tarball");

const machinePath = (process.env.PATH ?? "").split(delimiter).filter((folder) => !folder.includes("node_modules"));

/** Each is a PATH without the checkout's tools. The machine's own Node may be too old for Papaver. */
export const PATHS = {
  recentNode: [dirname(process.execPath), ...machinePath].join(delimiter),
  machineNode: machinePath.join(delimiter),
};

/** What npm and Vitest set for this run, and a user's shell would not have. */
const NOT_INHERITED = /^(npm_(?!config_)|npm_config_(local_prefix|allow_scripts)$|VITEST|PAPAVER_|NODE_ENV$|TEST$)/;

type Env = Record<string, string>;
export type Project = ReturnType<typeof emptyProject>;

/** A folder outside the checkout, with a PAPAVER_HOME of its own. It is removed when the run ends. */
export function emptyProject(projectEnv: Env = {}) {
  const folder = mkdtempSync(join(dirname(TARBALL), "project-"));
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name)));
  const base = { ...inherited, PATH: PATHS.recentNode, PAPAVER_HOME: `${folder}-home`, NO_COLOR: "1", ...projectEnv };

  /** Starts a program here. The caller must `stop` it, unless it ends by itself. */
  const start = (command: string[], env: Env = {}) => startGroup(command, folder, { ...base, ...env });

  /** Runs a program to its end, and throws all that it printed if it fails. */
  async function run(command: string[], env: Env = {}) {
    const { status, stdout, stderr } = await start(command, env).ended;
    if (status !== 0) throw new Error(`"${command.join(" ")}" ended with ${status}:\n${stdout}${stderr}`);
    return { stdout, stderr };
  }

  const install = (...args: string[]) =>
    run(["npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...args]);
  return { folder, start, run, install };
}

/** Copies a folder of the checkout, such as "examples/express", and installs it with the tarball as its `papaver`. */
export async function installCopy(source: string, env: Env = {}) {
  const project = emptyProject(env);
  const filter = (path: string) => !["node_modules", ".next", "package-lock.json"].includes(basename(path));
  cpSync(resolve(ROOT, source), project.folder, { recursive: true, filter });
  const path = join(project.folder, "package.json");
  const manifest = JSON.parse(readFileSync(path, "utf8"));
  manifest.dependencies = { ...manifest.dependencies, papaver: `file:${TARBALL}` };
  writeFileSync(path, JSON.stringify(manifest));
  await project.install("--include=dev");
  return project;
}

/** npm and npx put a shell between us and the program, so it gets a process group, which is stopped as a whole. */
function startGroup([program, ...args]: string[], cwd: string, env: NodeJS.ProcessEnv) {
  const child = spawn(program, args, { cwd, env, detached: true, stdio: "pipe" });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  let hasEnded = false;
  const ended = once(child, "close").then(([status]) => {
    hasEnded = true;
    return { status, ...output };
  });

  /** Standard output, once it holds this text. */
  async function printed(text: string, from = 0) {
    while (!output.stdout.includes(text, from)) {
      if (hasEnded) throw new Error(`${program} ended before it printed "${text}":\n${output.stdout}${output.stderr}`);
      await Promise.race([once(child.stdout, "data"), ended]);
    }
    return output.stdout;
  }

  function stop() {
    if (!hasEnded && child.pid) process.kill(-child.pid, "SIGTERM");
    return ended;
  }
  return { input: child.stdin, output, ended, printed, stop };
}
