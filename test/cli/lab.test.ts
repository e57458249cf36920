import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { localFetch } from "../support/server.ts";
import { isWindows, papaver, runLab, temporaryFolder } from "./process.ts";

/** Takes a port until the test ends. */
async function occupy(port: number) {
  const server = createServer((socket) => socket.destroy()).listen(port, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

test("--version and --help succeed", async () => {
  expect(await papaver(["--version"]).ended).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
  expect(await papaver(["lab", "--help"]).ended).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("--domain"),
  });
});

test.each([
  [[], "Usage: papaver"],
  [["lob"], "unknown command 'lob'"],
  [["lab", "--colour"], "unknown option '--colour'"],
  [["lab", "--port", "70000"], "up to 65535"],
  [["lab", "--db", ""], "cannot be empty"],
  [["lab", "--domain", "https://lab.test"], "not a URL"],
  [["lab", "--domain", "127.0.0.1"], "IP address"],
  [["lab", "--https", "--domain", "lab.example"], "use a TLS proxy"],
  [["\u001b[2J"], "unknown command ' [2J'"],
])("%j is wrong usage", async (args, message) => {
  expect(await papaver(args).ended).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("a database or secret that cannot be used fails with the cause", async () => {
  const notes = join(temporaryFolder(), "notes.txt");
  writeFileSync(notes, "These notes are not a database.");
  const cases = [
    [["--db", notes], {}, "Could not open the SQLite database"],
    [["--db", "mysql://localhost/shop"], {}, "not a mysql:// URL"],
    [["--db", `postgres://127.0.0.1:${await occupy(0)}/shop`], {}, "The database failed"],
    [[], { PAPAVER_SECRET: "short" }, "PAPAVER_SECRET must hold at least 32"],
  ] as const;
  for (const [args, env, message] of cases) {
    const { status, stderr } = await papaver(["lab", "--port", "0", ...args], { env }).ended;
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
    expect(stderr).not.toContain("    at ");
  }
});

test("a busy --port fails, and --json still prints one value", async () => {
  const port = await occupy(0);
  const { status, stdout } = await papaver(["lab", "--json", "--port", `${port}`]).ended;
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toEqual({ ok: false, error: expect.stringContaining(`Port ${port} is in use`) });
});

test("a busy default port makes it take a later one", async () => {
  // If this fails, the port is busy already.
  await occupy(4400).catch(() => {});
  const [url = "", port] = /http:\/\/localhost:(\d+)/.exec(await papaver(["lab"]).printed("Ctrl+C")) ?? [];
  expect(Number(port)).toBeGreaterThan(4400);
  expect(await (await localFetch(url)).text()).toContain("<title>Papaver playground</title>");
});

test.skipIf(isWindows).each(["SIGINT", "SIGTERM"] as const)(
  "%s stops it cleanly, open connections and all",
  async (signal) => {
    const lab = await runLab();
    await localFetch(`${lab.store}/healthz`);
    const { status, stdout, stderr } = await lab.stop(signal);
    expect([status, JSON.parse(stdout).playground]).toEqual([0, lab.playground]);
    expect(stderr).not.toMatch(/papaver:|"fault"/);
  },
);

test("keeps its database and a private secret in PAPAVER_HOME", async () => {
  const lab = await runLab();
  const path = join(lab.home, "secret");
  const secret = readFileSync(path, "utf8");
  await lab.stop();
  expect((await runLab([], { home: lab.home })).database).toBe(join(lab.home, "lab.db"));
  expect(readFileSync(path, "utf8")).toBe(secret);
  if (!isWindows) expect(statSync(path).mode & 0o777).toBe(0o600);
});
