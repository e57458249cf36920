import { type ChildProcess, fork } from "node:child_process";

/** Starts a file of this folder with Node's default flags, so that `papaver/…` is the built code. */
export function start(file: string, env: Record<string, string> = {}): ChildProcess {
  return fork(new URL(file, import.meta.url), { execArgv: [], env: { ...process.env, ...env } });
}

export function nextMessage<Message>(child: ChildProcess): Promise<Message> {
  return new Promise((resolve, reject) => {
    const fail = (code: number | null): void => reject(new Error(`${child.spawnargs.at(-1)} ended with ${code}.`));
    child.once("exit", fail).once("message", (message) => {
      child.off("exit", fail);
      resolve(message as Message);
    });
  });
}
