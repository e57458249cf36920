import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { entryPoints, ROOT } from "../../scripts/tools.ts";

const RUNTIME = new URL("../../src/protocol/runtime.ts", import.meta.url);
const NEEDED = manifest.engines.node.replace(">=", "");

/** What loading it says on a runtime that calls itself this. */
function complaintOn(node, userAgent) {
  const script = `
    Object.defineProperty(process.versions, "node", { value: "${node}" });
    Object.defineProperty(globalThis, "navigator", { value: ${JSON.stringify(userAgent && { userAgent })} });
    import("${RUNTIME}").catch((error) => console.log(error.message));`;
  return spawnSync(process.execPath, ["--eval", script], { encoding: "utf8" }).stdout.trim();
}

test.each([
  ["20.20.2", undefined],
  ["22.18.0", "Node.js/22"],
])("Node %s is told which one it takes", (node, userAgent) => {
  expect(complaintOn(node, userAgent)).toBe(`Papaver needs Node ${NEEDED} or newer, and this is Node ${node}.`);
});

test.each([
  [`${NEEDED}.0`, "Node.js/22"],
  ["22.14.0", "Cloudflare-Workers"],
])("%s passes as %s", (node, userAgent) => {
  expect(complaintOn(node, userAgent)).toBe("");
});

test.each([...entryPoints(manifest)])("%s checks the runtime before it loads anything else", (_name, path) => {
  const [first] = /^(import|export) .*/m.exec(readFileSync(join(ROOT, path), "utf8"));
  expect(first).toBe('import "../protocol/runtime.ts";');
});
