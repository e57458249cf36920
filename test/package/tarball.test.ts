import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { isRecentEnough } from "../../bin/relaunch.js";
import manifest from "../../package.json" with { type: "json" };
import { expectCompiles, expectImports, expectTypes } from "./libraries.ts";
import { ENTRY_POINTS, expectMainJob, newProject } from "./main-job.ts";
import { emptyProject, PATHS, type Project, TARBALL } from "./project.ts";

const machineNode = execFileSync("node", ["-p", "process.versions.node"], { env: { PATH: PATHS.machineNode } })
  .toString()
  .trim();

const RESOLUTIONS = [{ module: "nodenext" }, { module: "preserve", moduleResolution: "bundler" }];
const without = (...names) => ENTRY_POINTS.filter((entry) => !names.includes(entry.replace("papaver/", "")));

test("it holds the build, the manual, the examples and the licences, in under 3 MB", () => {
  const paths = execFileSync("tar", ["-tzf", TARBALL], { encoding: "utf8" }).trim().split("\n");
  const tops = new Set(paths.map((path) => path.split("/")[1]));
  expect([...tops].sort()).toEqual(["LICENSE", "README.md", "bin", "dist", "docs", "examples", "package.json"]);
  expect(paths).toContain("package/dist/THIRD-PARTY-NOTICES.txt");
  expect(statSync(TARBALL).size).toBeLessThan(3_000_000);
});

describe("in an empty project", () => {
  let project: Project;
  beforeAll(async () => {
    project = await newProject();
    await project.install(TARBALL);
  });

  test("npx papaver lab does the main job, also where npm runs no install scripts", async () => {
    await expectMainJob(project, ["npx", "papaver", "lab"], { npm_config_ignore_scripts: "true" });
  });

  test("the libraries load without the optional peers, papaver/ai and papaver/otel aside", async () => {
    await expectImports(project, without("ai", "otel"));
  });

  test.for(RESOLUTIONS)("their types need neither those nor Node's types, with module $module", async (options) => {
    await expectTypes(project, without("ai", "otel", "node"), { ...options, types: [] });
  });

  test("approved terms are typed as they come back from JSON", async () => {
    const source = readFileSync(join(import.meta.dirname, "fixtures", "terms.mts"), "utf8");
    await expectCompiles(project, source, { module: "nodenext", types: [] });
  });

  describe("with the optional peers", () => {
    beforeAll(async () => {
      const peers = Object.entries(manifest.peerDependencies).map(([name, range]) => `${name}@${range}`);
      // The AI SDK's own declarations import json-schema, whose types it does not install.
      const types = [`@types/node@${manifest.devDependencies["@types/node"]}`, "@types/json-schema"];
      await project.install(...peers, ...types);
    });

    test("every entry point loads", () => expectImports(project, ENTRY_POINTS));

    test.for(RESOLUTIONS)("every entry point has its types, with module $module", async (options) => {
      await expectTypes(project, ENTRY_POINTS, { ...options, types: ["node"] });
    });

    test.skipIf(isRecentEnough(machineNode))("on an old Node, each way in says what it needs", async () => {
      const uses = {
        sqlite: ['sqlite(":memory:")'],
        postgres: ['postgres("postgres://database.invalid/poppy")'],
        d1: ["d1({ prepare() {}, batch() {} })"],
        testing: ['createRig({ company: { name: "Shop" } })'],
        check: ['checkFile("{}", {})', 'fixFile("{}", {})', 'checkCompany({ target: "shop.invalid" })', "checkAgent()"],
      };
      const script = Object.entries(uses).flatMap(([entry, calls]) =>
        calls.map(
          (call) => `await import("papaver/${entry}").then((it) => it.${call}).catch((e) => console.log(e.message));`,
        ),
      );
      const needed = manifest.engines.node.replace(">=", "");
      expect(await project.run(["node", "--input-type=module", "--eval", script.join("\n")])).toEqual({
        stdout: `Papaver needs Node ${needed} or newer, and this is Node ${machineNode}.\n`.repeat(script.length),
        stderr: "",
      });
    });
  });
});

test("installed globally, the command runs from anywhere", async () => {
  const project = emptyProject({ PATH: PATHS.machineNode });
  await project.install("--global", "--prefix", project.folder, TARBALL);
  const { stdout } = await emptyProject({ PATH: PATHS.machineNode }).run([
    join(project.folder, "bin", "papaver"),
    "--version",
  ]);
  expect(stdout).toBe(`${manifest.version}\n`);
});
