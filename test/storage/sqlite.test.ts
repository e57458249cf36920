import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { d1 } from "../../src/storage/d1.ts";
import { databaseOf } from "../../src/storage/database.ts";
import { postgres } from "../../src/storage/postgres.ts";
import { sqlite } from "../../src/storage/sqlite.ts";
import { useKey } from "./contract/migrations.ts";

const folder = mkdtempSync(join(tmpdir(), "papaver-sqlite-"));
afterAll(() => rmSync(folder, { recursive: true }));

function open(path: string) {
  const storage = sqlite(path);
  onTestFinished(() => storage.close());
  return storage;
}

const unavailable = (problem: string) =>
  expect.objectContaining({ code: "storage_unavailable", message: expect.stringContaining(problem) });

test("processes start together on a new file, share each key once, and lose nothing when killed", async () => {
  const path = join(folder, "shared", "poppy.db");
  const replicas = Array.from({ length: 4 }, () => {
    const child = fork(new URL("fixtures/replica.ts", import.meta.url), {
      execArgv: ["--no-warnings", "--conditions=papaver-source"],
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    const exited = once(child, "exit");
    const next = async () => (await Promise.race([once(child, "message"), exited]))[0];
    return { child, exited, next };
  });
  await Promise.all(replicas.map(({ next }) => next()));
  for (const { child } of replicas) child.send(path);
  const won = (await Promise.all(replicas.map(({ next }) => next()))).flat();
  expect(won.sort((a, b) => a - b)).toEqual([...Array(50).keys()]);

  for (const { child } of replicas) child.kill("SIGKILL");
  await Promise.all(replicas.map(({ exited }) => exited));
  expect(await useKey(open(path), "49")).toBe(false);
});

test.skipIf(process.platform === "win32")("only its owner can read a new database and its log", async () => {
  const path = join(folder, "private.db");
  await useKey(open(path));
  expect([path, `${path}-wal`].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
});

test("each :memory: is a database of its own", async () => {
  expect([await useKey(open(":memory:")), await useKey(open(":memory:"))]).toEqual([true, true]);
});

test("a file that is no database is named, and left as it was", () => {
  const path = join(folder, "notes.txt");
  writeFileSync(path, "These are my notes.");
  expect(() => sqlite(path)).toThrow(unavailable(`"${path}": file is not a database`));
  expect(() => sqlite(join(path, "poppy.db"))).toThrow(unavailable("notes.txt"));
  expect(readFileSync(path, "utf8")).toBe("These are my notes.");
});

test("a folder is called one", () => {
  expect(() => sqlite(folder)).toThrow(unavailable("it is a folder"));
});

test("closing stores a replay record that still waits for others to join it", async () => {
  const path = join(folder, "closing.db");
  const storage = open(path);
  await useKey(storage, "first");
  expect(await Promise.all([useKey(storage, "last"), storage.close()])).toEqual([true, undefined]);
  expect(await useKey(open(path), "last")).toBe(false);
});

test("storage that was closed can be closed again, and is unavailable", async () => {
  const storage = open(":memory:");
  await useKey(storage);
  await storage.close();
  await storage.close();
  await expect(useKey(storage)).rejects.toEqual(unavailable("The database failed"));
});

test.each([sqlite, postgres, d1, databaseOf])("$name refuses a missing or wrong argument at once", (make) => {
  for (const argument of [undefined, null, "", {}]) {
    expect(() => make(argument as never)).toThrow(expect.objectContaining({ code: "invalid_configuration" }));
  }
});
