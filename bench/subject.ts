import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { basename, join } from "node:path";

const COMPILE_CACHE = join(import.meta.dirname, ".scratch", "compile-cache");

/** A process of its own, whose commands are the functions that one module exports. It takes one at a time. */
export class Subject {
  readonly #child: ChildProcess;
  readonly #ended: Promise<never>;

  constructor(module: URL) {
    this.#child = fork(new URL("host.ts", import.meta.url), [module.href], {
      env: { ...process.env, NODE_ENV: "production", NODE_COMPILE_CACHE: COMPILE_CACHE },
      execArgv: ["--disable-warning=ExperimentalWarning"],
      // Standard output is kept for the report.
      stdio: ["ignore", 2, 2, "ipc"],
    });
    this.#ended = once(this.#child, "exit").then(([status, signal]) => {
      throw new Error(`The process of ${basename(module.pathname)} ended with ${signal ?? status}.`);
    });
    this.#ended.catch(() => {});
  }

  ask<Result = void>(command: string, argument?: unknown): Promise<Result> {
    const answered = new Promise<Result>((resolve) => this.#child.once("message", ([it]: [Result]) => resolve(it)));
    // Sending fails only once the process has ended, which says more.
    this.#child.send([command, argument], () => {});
    return Promise.race([answered, this.#ended]);
  }

  async stop(): Promise<void> {
    this.#child.kill("SIGKILL");
    await this.#ended.catch(() => {});
  }
}
