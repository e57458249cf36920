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
