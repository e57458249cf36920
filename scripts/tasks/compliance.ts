import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "../tools.ts";

/** Writes docs/reference/compliance.md. It loads the checker's source, which takes a condition that this process lacks. */
export default function compliance(): number {
  const args = ["--conditions=papaver-source", join(ROOT, "scripts", "compliance", "write.ts")];
  return spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1;
}
