/* Writes the samples of the current format. Run it with `npm run formats`. */
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { parseArgs } from "node:util";
import { postgres } from "papaver/postgres";
import { sqlite } from "papaver/sqlite";
import { postgresProgram, startPostgres } from "../../scripts/postgres.ts";
import type { Storage } from "../../src/storage/storage.ts";
import { fillDatabase } from "./fill-database.ts";
import { fillHome } from "./fill-home.ts";
import { FORMATS, pinnedIn, SCHEMAS, sqlUpTo } from "./schemas.ts";

const newest = FORMATS.at(-1);
const isNewFormat = Object.entries(SCHEMAS).some(
  ([name, [layout]]) => !newest || layout.migrations.length > pinnedIn(newest.folder, name).migrations,
);
const number = (newest?.number ?? 0) + (isNewFormat ? 1 : 0);
const target = join(import.meta.dirname, String(number));
if (existsSync(target) && !parseArgs({ options: { overwrite: { type: "boolean" } } }).values.overwrite) {
  console.error(`Format ${number} has its samples, which must never change once it is released. Add a migration.`);
  console.error("If no release has this format yet: npm run formats -- --overwrite");
  process.exit(1);
}
for (const name of ["PAPAVER_SECRET", "PAPAVER_LAB"]) delete process.env[name];

const scratch = mkdtempSync(join(tmpdir(), "papaver-formats-"));
const draft = join(scratch, "draft");
const save = (name: string, text: string) => writeFileSync(join(draft, name), text);
const saveJson = (name: string, value: object) => save(name, `${JSON.stringify(value, null, 2)}\n`);
const fill = (storage: Storage) => fillDatabase(storage).finally(() => storage.close());

try {
  mkdirSync(join(draft, "schema"), { recursive: true });
  for (const [name, [layout, dialect, schema]] of Object.entries(SCHEMAS)) {
    save(`schema/${name}`, await sqlUpTo(layout.migrations.length, layout, dialect, schema));
  }
  saveJson("sqlite.json", await fill(sqlite(join(draft, "sqlite.db"))));
  saveJson("home.json", await fillHome(join(draft, "home"), scratch));
  await dumpPostgres();
  for (const file of globSync("**/*.db", { cwd: draft })) compact(join(draft, file));
  refuseLocalPaths();
  rmSync(target, { recursive: true, force: true });
  cpSync(draft, target, { recursive: true });
  console.log(`Wrote test/formats/${number}.`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

async function dumpPostgres() {
  const server = await startPostgres();
  try {
    const url = await server.createDatabase();
    saveJson("postgres.json", await fill(postgres(url)));
    const program = join(dirname(realpathSync(postgresProgram as string)), "pg_dump");
    const dump = execFileSync(program, ["--inserts", "--no-owner", "--no-privileges", url], { encoding: "utf8" });
    // Only psql knows the backslash commands, and an older server may not know a setting.
    const lines = dump.split(/\r?\n/).filter((line) => !/^(\\|--|SET |SELECT pg_catalog\.set_config|$)/.test(line));
    save("postgres.sql", `${lines.join("\n")}\n`);
  } finally {
    await server.stop();
  }
}

function compact(path: string) {
  const database = new DatabaseSync(path);
  database.exec("vacuum");
  database.close();
}

function refuseLocalPaths() {
  const paths = [scratch, `${homedir()}/`, resolve(import.meta.dirname, "..", "..")];
  for (const entry of globSync("**", { cwd: draft, withFileTypes: true }).filter((each) => each.isFile())) {
    const path = paths.find((each) => readFileSync(join(entry.parentPath, entry.name)).includes(each));
    if (path) throw new Error(`${entry.name} holds the path ${path}.`);
  }
}
