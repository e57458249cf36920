import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import open from "open";
import { SECOND, within } from "../protocol/time.ts";

/** Opens a page in the User's browser, which is the program in `BROWSER` if that is set. Gives false if that fails. */
export async function openBrowser(url: string): Promise<boolean> {
  const program = process.env.BROWSER;
  // Other schemes would start other programs.
  if (program === "none" || !/^https?:\/\//.test(url)) return false;
  try {
    // `open` would take the name for an application's on macOS.
    return await hasStarted(program ? spawn(program, [url], { stdio: "ignore", detached: true }) : await open(url));
  } catch {
    return false;
  }
}

/** A launcher that finds no browser soon exits with an error. A browser itself goes on running. */
async function hasStarted(child: ChildProcess): Promise<boolean> {
  child.unref();
  const [status] =
    child.exitCode === null ? ((await within(2 * SECOND, once(child, "exit"))) ?? [0]) : [child.exitCode];
  return status === 0;
}
