import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { LabInfo } from "../../src/lab/lab.ts";

export const ROOT = join(import.meta.dirname, "..", "..");
export const LAUNCHER = join(ROOT, "bin", "papaver.js");

/** Windows has no file modes and no sh, and a signal sent to a process there ends it at once. */
export const isWindows = process.platform === "win32";

/** A folder that is removed when the current test ends. */
export function temporaryFolder() {
  // The system's folder is behind a link on macOS, and may have a short name on Windows.
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "papaver-test-")));
  onTestFinished(() => {
    try {
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    } catch (error) {
      // Windows cannot remove a file that is still open.
      if (!isWindows) throw error;
    }
  });
  return folder;
}

export interface RunOptions {
  home?: string;
  env?: Record<string, string>;
  /** What Node gets before Papaver's arguments. */
  node?: string[];
}

/** Starts the built command line. It is killed when the current test ends. */
export function papaver(args: string[], { home = temporaryFolder(), env, node = [LAUNCHER] }: RunOptions = {}) {
  const child = spawn(process.execPath, [...node, ...args], {
    env: { ...process.env, PAPAVER_HOME: home, PAPAVER_SECRET: "", PAPAVER_NO_NODE_FETCH: "", ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  // "close" comes only when every process that holds the pipes has gone, a relaunched one too.
  const ended = once(child, "close").then(([status, signal]) => ({ status, signal, ...output }));
  const stop = (signal: NodeJS.Signals = "SIGTERM") => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(async () => void (await stop("SIGKILL")));

  /** Standard output, once it holds this text. */
  async function printed(text: string) {
    while (!output.stdout.includes(text)) {
      const result = await Promise.race([once(child.stdout, "data"), ended]);
      if ("status" in result) throw new Error(`papaver ended with ${result.status}: ${result.stderr}`);
    }
    return output.stdout;
  }
  return { home, output, ended, stop, printed };
}

/** A running `papaver lab`, on a free port unless the arguments say otherwise. */
export async function runLab(args: string[] = [], options?: RunOptions) {
  const run = papaver(["lab", "--json", "--port", "0", ...args], options);
  const info: LabInfo = JSON.parse(await run.printed("\n"));
  return { ...run, ...info, store: info.stores.noodles as string };
}

export type RunningLab = Awaited<ReturnType<typeof runLab>>;
