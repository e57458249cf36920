import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { approvalOf, startRawAgent } from "../support/raw-agent.ts";
import { RawBrowser } from "../support/raw-browser.ts";

const SOURCE = ["--conditions=papaver-source", "--no-warnings"];

async function startSite(env: Record<string, string>) {
  const child = spawn(process.execPath, [...SOURCE, join(import.meta.dirname, "fixtures", "site.cjs")], {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill());
  const exit = once(child, "exit").then(() => Promise.reject(new Error("The site ended.")));
  const [origin] = await Promise.race([once(createInterface(child.stdout), "line"), exit]);
  return origin as string;
}

test("a CommonJS Express app with express.json() and express-session becomes a Company", async () => {
  const origin = await startSite({ POPPY: "1" });
  const agent = await startRawAgent();
  onTestFinished(agent.close);
  const user = await agent.visit(origin);
  expect((await user.signIn()).scope).toBe("delivery:read delivery:write");

  const json = { day: "monday" };
  const { operation } = (await user.call("PUT /delivery", { json })).body;
  expect(operation.terms).toEqual({ from: "friday", to: "monday" });
  const approve = () => user.call("PUT /delivery", { json, headers: approvalOf(operation) });
  expect([(await approve()).status, (await approve()).status]).toEqual([200, 200]);

  // The browser is logged in by the site's own form, and the site's own route shows one move.
  expect(JSON.parse((await user.browser.open(`${origin}/delivery`)).html)).toEqual({ day: "monday", moves: 1 });
});

test("its login and its own routes answer as they did before", async () => {
  async function tour(origin: string) {
    const browser = new RawBrowser();
    const put = (body: string) => ({ method: "PUT", headers: { "content-type": "application/json" }, body });
    const pages = [
      await browser.open(`${origin}/delivery`),
      await browser.submit(await browser.open(`${origin}/login`)),
      await browser.open(`${origin}/delivery`, put('{"day":"sunday"}')),
      await browser.open(`${origin}/poppy/not-ours`),
      await browser.open(`${origin}/.well-known/security.txt`),
    ];
    return pages.map(({ status, html, headers }) => ({ status, html, headers: [...headers.keys()] }));
  }
  const [before, after] = await Promise.all([
    startSite({ POPPY: "" }).then(tour),
    startSite({ POPPY: "1" }).then(tour),
  ]);
  expect(before.map(({ status }) => status)).toEqual([401, 200, 200, 404, 404]);
  expect(after).toEqual(before);
});

test("every entry point loads by require, and leaves the globals alone", () => {
  const names = Object.keys(manifest.exports).map((path) => `papaver${path.slice(1)}`);
  const script = `
    const before = [Request, Response, Headers, fetch];
    for (const name of ${JSON.stringify(names)}) require(name);
    const isKept = [Request, Response, Headers, fetch].every((each, index) => each === before[index]);
    console.log(JSON.stringify([isKept, Object.keys(require("papaver/node")), Object.keys(require("papaver/testing"))]));`;
  const output = execFileSync(process.execPath, [...SOURCE, "--input-type=commonjs", "--eval", script], {
    cwd: join(import.meta.dirname, "..", ".."),
    encoding: "utf8",
  });
  expect(JSON.parse(output)).toEqual([true, ["callerOf", "guard", "handler", "website"], ["createRig"]]);
});
