import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };

const RUNTIME = new URL("../../src/protocol/runtime.ts", import.meta.url);
const NEEDED = manifest.engines.node.replace(">=", "");

/** What it says on a runtime that calls itself this. */
function complaintOn(node, userAgent) {
  const script = `
    Object.defineProperty(process.versions, "node", { value: "${node}" });
    Object.defineProperty(globalThis, "navigator", { value: ${JSON.stringify(userAgent && { userAgent })} });
    import("${RUNTIME}").then((module) => module.requireRecentNode()).catch((error) => console.log(error.message));`;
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
