import { spawnSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { kindOfTarget, readKey } from "../../src/cli/check-inputs.ts";
import { isWindows, LAUNCHER, ROOT, temporaryFolder } from "../cli/process.ts";
import { DOCUMENT } from "./peer.ts";

const SOUND = JSON.stringify(DOCUMENT, null, 2);

/** Runs the built command in a folder that holds this poppy.json. */
function inFolder(content = SOUND) {
  const cwd = temporaryFolder();
  fs.writeFileSync(join(cwd, "poppy.json"), content);
  const check = (args: string, input = "") =>
    spawnSync(process.execPath, [LAUNCHER, "check", ...args.split(" ")], { cwd, input, encoding: "utf8" });
  return { check, path: (name: string) => join(cwd, name) };
}

describe("papaver check FILE", () => {
  test("prints one JSON value for a sound file, also from standard input", () => {
    const { check } = inFolder();
    for (const { status, stdout } of [check("poppy.json --domain shop.example --json"), check("- --json", SOUND)]) {
      expect(Object.keys(JSON.parse(stdout))).toEqual(["ok", "version", "findings", "checks"]);
      expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 0, ok: true, version: "1.0" });
    }
  });

  test("fails with the place, a guide that exists and no colour, and writes the other reports", () => {
    const { check, path } = inFolder();
    const { status, stdout } = check("poppy.json --domain other.example --junit out/a.xml --html out/a.html");
    expect(status).toBe(1);
    expect(stdout).toMatch(/poppy\.json:5:\d+ \/organization\/domain/);
    expect(stdout).not.toContain("\x1b");
    expect(fs.existsSync(/Guide +([^#\n]+)/.exec(stdout)?.[1] ?? "")).toBe(true);
    expect(fs.readFileSync(path("out/a.xml"), "utf8")).toContain("<failure ");
    expect(fs.readFileSync(path("out/a.html"), "utf8")).toContain('href="file://');
  });

  test("a report that cannot be written fails the run, and the one on standard output stays", () => {
    const { status, stdout, stderr } = inFolder().check("poppy.json --json --html poppy.json/a.html");
    expect([status, JSON.parse(stdout).version]).toEqual([1, "1.0"]);
    expect(stderr).toContain("could not be written");
  });

  test.skipIf(isWindows)("--fix replaces the file behind a link, and keeps its permissions", () => {
    const { check, path } = inFolder(SOUND.replace('"Orders"', '"Orders",'));
    fs.chmodSync(path("poppy.json"), 0o660);
    fs.symlinkSync("poppy.json", path("link.json"));
    const { status, stdout, stderr } = check("link.json --fix --json");
    expect([status, JSON.parse(stdout).ok, stderr]).toEqual([0, true, expect.stringContaining("Fixed ")]);
    expect(JSON.parse(fs.readFileSync(path("poppy.json"), "utf8"))).toEqual(DOCUMENT);
    expect(fs.statSync(path("poppy.json")).mode & 0o777).toBe(0o660);
    expect(fs.readlinkSync(path("link.json"))).toBe("poppy.json");
    expect(fs.readdirSync(path("."))).toHaveLength(2);
  });
});

test.each([
  ["missing.json", "There is no file missing.json"],
  ["- --fix", "--fix needs a file"],
  ["poppy.json --sign-in auto", "--sign-in is for a live Company"],
  ["poppy.json --domain https://shop.example", "no scheme"],
  ["shop.localhost --fix", "--fix is for a file"],
  ["shop.localhost --only nothing", 'named "nothing"'],
  ["shop.localhost --key poppy.json", "needed together"],
  ["shop.localhost --scenario poppy.json", "poppy.json: The scenario"],
])("papaver check %s is wrong usage", (args, words) => {
  const { status, stdout, stderr } = inFolder().check(`${args} --json`);
  expect([status, JSON.parse(stdout)]).toEqual([2, { ok: false, error: expect.stringContaining(words) }]);
  expect(stderr).toContain(words);
});

test("a missing file is never taken for a host", () => {
  for (const name of [
    "poppy.json",
    "Poppy.JSON",
    "poppy.json.bak",
    "poppy.jsn",
    "poppy",
    "a.b/poppy",
    "./a.b",
    "C:\\a.b",
  ])
    expect(() => kindOfTarget(name), name).toThrow("There is no file");
  expect(() => kindOfTarget(ROOT)).toThrow("is a folder");
  for (const name of ["shop.example", "json.example/", "localhost:4400", "a.localhost", "https://a.example/poppy.json"])
    expect(kindOfTarget(name), name).toBe("live");
});

test("a key may be PEM or JSON, and an error does not quote it", async () => {
  const path = join(temporaryFolder(), "key");
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const jwk = privateKey.export({ format: "jwk" });
  const pems = (["pkcs8", "sec1"] as const).map((type) => privateKey.export({ format: "pem", type }));
  for (const text of [...pems, `\uFEFF${JSON.stringify(jwk)}`]) {
    fs.writeFileSync(path, text);
    expect(await readKey(path)).toEqual(jwk);
  }
  fs.writeFileSync(path, "hunter2");
  await expect(readKey(path)).rejects.toThrow(/^(?!.*hunter2).*must hold a private key/);
});

describe("papaver/check", () => {
  test("runs where only the package's own dependencies are installed", () => {
    const cwd = temporaryFolder();
    const installed = (name: string) => join(cwd, "node_modules", name);
    for (const name of ["dist", "package.json"])
      fs.cpSync(join(ROOT, name), join(installed("papaver"), name), { recursive: true });
    for (const name of Object.keys(manifest.dependencies)) {
      fs.mkdirSync(dirname(installed(name)), { recursive: true });
      fs.symlinkSync(join(ROOT, "node_modules", name), installed(name), "junction");
    }
    // A local HTTPS target makes it issue a certificate and listen, with what is bundled.
    const script = `
      import * as entry from "papaver/check";
      import { PapaverError } from "papaver/company";
      const network = { dangerouslyFetch: async () => Response.json(${SOUND}) };
      const live = await entry.checkCompany({ target: "shop.localhost", only: ["discovery.served"], network });
      const file = entry.checkFile(${JSON.stringify(SOUND)});
      console.log(JSON.stringify([Object.keys(entry), live.ok, file.ok, entry.PapaverError === PapaverError]));`;
    const env = { ...process.env, PAPAVER_HOME: cwd, NODE_PATH: "" };
    const run = spawnSync(process.execPath, ["--input-type=module", "-e", script], { cwd, env, encoding: "utf8" });
    const names =
      "PapaverError checkAgent checkCompany checkFile fixFile htmlReport junitReport parseScenario terminalReport";
    expect(JSON.parse(run.stdout || "null"), run.stderr).toEqual([names.split(" "), true, true, true]);
  });

  test("has types that need no development dependency", () => {
    const reached = new Set([join(ROOT, "dist", "check", "index.d.ts")]);
    const packages = new Set<string>();
    for (const file of reached) {
      for (const [, name = ""] of fs.readFileSync(file, "utf8").matchAll(/(?:from |import\()"([^"]+)"/g)) {
        if (name.startsWith(".")) reached.add(join(dirname(file), name.replace(/\.[jt]s$/, ".d.ts")));
        else packages.add(name);
      }
    }
    expect(reached.size).toBeGreaterThan(5);
    expect([...packages].filter((name) => !(name in manifest.dependencies))).toEqual([]);
  });
});
