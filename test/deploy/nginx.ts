import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { vi } from "vitest";
import { findProgram } from "../support/programs.ts";

/** On Windows its worker would outlive the process that is killed here. */
export const nginxProgram = process.platform === "win32" ? undefined : findProgram(["nginx"], ["/usr/sbin"]);

/** Runs an nginx of its own, with `site` as its `http` block and every file in `folder`. */
export async function startNginx(folder: string, site: string) {
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${use};`);
  // Root's workers would otherwise become nobody, who cannot enter the folder.
  const user = process.getuid?.() === 0 ? `user ${userInfo().username};` : "";
  const main = `${user} daemon off; pid nginx.pid; error_log stderr; events {}`;
  writeFileSync(join(folder, "nginx.conf"), `${main}\nhttp { access_log off; ${temporary.join(" ")}\n${site}}`);

  const child = spawn(nginxProgram ?? "", ["-p", folder, "-c", "nginx.conf"], { stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  const abandon = () => child.kill();
  process.on("exit", abandon);
  let log = "";
  child.stderr.on("data", (chunk) => {
    log = (log + chunk).slice(-2000);
  });
  // It writes the file once it listens.
  await vi.waitUntil(() => child.exitCode !== null || existsSync(join(folder, "nginx.pid")), { timeout: 20_000 });
  if (child.exitCode !== null) throw new Error(`nginx did not start:\n${log}`);
  return async () => {
    process.off("exit", abandon);
    child.kill();
    await exited;
  };
}
