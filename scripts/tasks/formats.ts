import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "../tools.ts";

/** Writes the samples in test/formats. It runs the source, which takes a condition that this process lacks. */
export default function formats(args: string[]): number {
  const script = join(ROOT, "test", "formats", "make.ts");
  return (
    spawnSync(process.execPath, ["--conditions=papaver-source", script, ...args], { stdio: "inherit" }).status ?? 1
  );
}
