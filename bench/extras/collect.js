import { existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** Collects garbage in a process that was started without flags. */
export function collect(options) {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")(...(options ? [options] : []));
}

export async function giveMemoryBack() {
  collect({ type: "major", execution: "sync", flavor: "last-resort" });
  // Pages are unmapped on another thread.
  await sleep(500);
}

/** Collects now, and keeps V8 from starting again on its own, as it does some seconds later, until `work` is done. */
export async function withoutFullCollections(work) {
  collect();
  setFlagsFromString("--no-incremental-marking");
  try {
    // Pages are swept on another thread.
    await sleep(500);
    return await work();
  } finally {
    setFlagsFromString("--incremental-marking");
  }
}

/** In bytes. On Linux `maxRSS` starts at the size of the parent. */
export function peakResident() {
  const status = existsSync("/proc/self/status") ? readFileSync("/proc/self/status", "utf8") : "";
  return Number(/^VmHWM:\s*(\d+)/m.exec(status)?.[1] ?? process.resourceUsage().maxRSS) * 1024;
}
