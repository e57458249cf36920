import { type ChildProcess, execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import pg from "pg";
import { findProgram } from "./programs.ts";

/** The `bin` folder of each entry of `parent` whose name matches, newest version first. */
function installsIn(parent: string, name: RegExp): string[] {
  if (!existsSync(parent)) return [];
  const entries = readdirSync(parent).filter((entry) => name.test(entry));
  return entries.sort((a, b) => b.localeCompare(a, "en", { numeric: true })).map((entry) => join(parent, entry, "bin"));
}

const installed = findProgram(
  ["postgres"],
  [
    ...installsIn("/usr/lib/postgresql", /^\d/),
    ...installsIn("/usr", /^pgsql-/),
    ...installsIn("/opt/homebrew/opt", /^postgresql/),
    ...installsIn("/usr/local/opt", /^postgresql/),
    ...installsIn("/Applications/Postgres.app/Contents/Versions", /^\d/),
    ...installsIn("C:\\Program Files\\PostgreSQL", /^\d/),
  ],
);

/** PostgreSQL refuses to run for an administrator of Windows, and only one of those may run `fltmc`. */
const isRefused = process.platform === "win32" && spawnSync("fltmc").status === 0;

/** The path of PostgreSQL's server, if it is installed and would run. */
export const postgresProgram = isRefused ? undefined : installed;

export interface Postgres {
  /** The URL of a new, empty database. */
  createDatabase(): Promise<string>;
  /** Shuts the server down, dropping every connection, until `resume` starts it again on the same data and port. */
  interrupt(): Promise<void>;
  /** The same without a checkpoint, so that `resume` must recover from the write-ahead log. */
  crash(): Promise<void>;
  resume(): Promise<void>;
  /** Shuts the server down and removes its data. */
  stop(): Promise<void>;
}

/** Starts a cluster of its own, in a temporary folder and on a free loopback port. */
export async function startPostgres(): Promise<Postgres> {
  if (isRefused) throw new Error("PostgreSQL does not run for an administrator. Use an ordinary terminal.");
  if (!postgresProgram) throw new Error("PostgreSQL was not found. Install it, or put its bin folder on PATH.");
  const bin = dirname(realpathSync(postgresProgram));
  const folder = mkdtempSync(join(tmpdir(), "papaver-postgres-"));
  const data = join(folder, "data");
  const password = randomBytes(16).toString("hex");
  writeFileSync(join(folder, "password"), password);
  const user = unprivilegedUser();
  if (user) for (const path of [folder, join(folder, "password")]) chownSync(path, user.uid, user.gid);
  const options = { cwd: folder, env: { ...process.env, LC_ALL: "C" }, ...user };
  const run = (program: string, args: string[]) => promisify(execFile)(join(bin, program), args, options);

  const port = await freePort();
  const urlOf = (database: string) => `postgres://papaver:${password}@127.0.0.1:${port}/${database}`;
  let child: ChildProcess | undefined;
  const isRunning = () => child?.exitCode === null && child.signalCode === null;
  const abandon = () => child?.kill("SIGQUIT");

  async function resume(): Promise<void> {
    const settings = ["listen_addresses=127.0.0.1", `port=${port}`, "unix_socket_directories=", "fsync=off"];
    const args = ["-D", data, ...settings.flatMap((setting) => ["-c", setting])];
    child = spawn(join(bin, "postgres"), args, { ...options, stdio: ["ignore", "ignore", "pipe"] });
    let log = "";
    child.stderr?.on("data", (chunk) => {
      log = (log + chunk).slice(-2000);
    });
    for (;;) {
      try {
        await queryOnce(urlOf("postgres"), "select 1");
        return;
      } catch (cause) {
        if (!isRunning()) throw new Error(`PostgreSQL did not start:\n${log}`, { cause });
        await sleep(25);
      }
    }
  }

  async function shutDown(mode: "fast" | "immediate"): Promise<void> {
    if (!child || !isRunning()) return;
    await Promise.all([once(child, "exit"), run("pg_ctl", ["stop", "-D", data, `--mode=${mode}`, "--no-wait"])]);
  }

  async function stop(): Promise<void> {
    await shutDown("fast");
    process.off("exit", abandon);
    rmSync(folder, { recursive: true, force: true });
  }

  try {
    process.on("exit", abandon);
    const login = ["--username=papaver", "--pwfile=password", "--auth=password"];
    await run("initdb", ["-D", data, ...login, "--encoding=UTF8", "--no-locale", "--no-sync"]);
    await resume();
  } catch (error) {
    await stop();
    throw error;
  }

  let databases = 0;
  return {
    async createDatabase() {
      const name = `test_${++databases}`;
      await queryOnce(urlOf("postgres"), `create database ${name}`);
      return urlOf(name);
    },
    interrupt: () => shutDown("fast"),
    crash: () => shutDown("immediate"),
    resume,
    stop,
  };
}

/** The rows of one statement, run on a connection of its own. */
export async function queryOnce(url: string, sql: string): Promise<pg.QueryResultRow[]> {
  const client = new pg.Client(url).on("error", () => {});
  try {
    await client.connect();
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const idOf = (flag: string, name: string) => Number(execFileSync("id", [flag, name], { stdio: "pipe" }));
  const named = (name: string) => ({ uid: idOf("-u", name), gid: idOf("-g", name) });
  try {
    return named("postgres");
  } catch {
    return named("nobody");
  }
}

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}
