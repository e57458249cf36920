import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { AgentTask } from "./task.ts";

/** How much of the end of standard error is kept. The rest is dropped as it comes. */
const MAX_KEPT = 32_000;
const MAX_COMPLAINT = 400;
/** As JavaScript, Java and .NET print them: after the message, which they would push out of the complaint. */
const STACK_FRAME = /^[ \t]+at .*$/gm;
const HAS_GROUPS = process.platform !== "win32";

/** Runs a shell command with the task on its standard input. What it prints is no evidence, so that is not read. */
export async function runProgram(command: string, task: AgentTask, signal: AbortSignal): Promise<void> {
  // In a process group of its own, so that what it starts ends with it, and nothing else does.
  const child = spawn(command, { shell: true, detached: HAS_GROUPS, stdio: ["pipe", "ignore", "pipe"] });
  const stop = (): void => end(child);
  signal.addEventListener("abort", stop);
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    stderr = (stderr + text).slice(-MAX_KEPT);
  });
  // A program may end without reading its input.
  child.stdin.on("error", () => {}).end(`${JSON.stringify(task)}\n`);
  try {
    const [status, killedBy] = await once(child, "exit");
    stop();
    if (status === 0) return;
    if (!child.stderr.closed) await once(child.stderr, "close", { signal: AbortSignal.timeout(500) }).catch(() => {});
    throw new Error(`The command ended with ${killedBy ?? `status ${status}`}. ${complaintIn(stderr)}`.trim());
  } finally {
    signal.removeEventListener("abort", stop);
    child.stderr.destroy();
  }
}

function complaintIn(stderr: string): string {
  const text = stderr.replace(STACK_FRAME, "").replace(/\s+/g, " ").trim();
  return text.length > MAX_COMPLAINT ? `…${text.slice(-MAX_COMPLAINT)}` : text;
}

function end(child: ChildProcess): void {
  if (child.pid === undefined) return;
  try {
    if (HAS_GROUPS) process.kill(-child.pid, "SIGKILL");
    else if (child.exitCode === null)
      spawn("taskkill", ["/pid", String(child.pid), "/t", "/f"], { stdio: "ignore" }).on("error", () => child.kill());
  } catch {
    // The whole group has ended already.
  }
}
