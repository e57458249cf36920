import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { postgres } from "papaver/postgres";
import { sqlite } from "papaver/sqlite";
import { expect, onTestFinished, test, vi } from "vitest";
import { main } from "../../src/cli/main.ts";
import { papaver, temporaryFolder } from "../cli/process.ts";
import { PUBLIC } from "../company/expectations.ts";
import { describeWithPostgres, startPostgres } from "../support/postgres.ts";
import { signInAtShop } from "../support/shop.ts";

async function admin(...args: string[]) {
  let text = "";
  const write = (chunk: unknown) => {
    text += chunk;
    return true;
  };
  const spies = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, "write").mockImplementation(write));
  const status = await main(["admin", ...args]);
  for (const spy of spies) spy.mockRestore();
  return { status, text };
}

test("it makes no database, and changes no other file", async () => {
  const db = join(temporaryFolder(), "typo.db");
  expect(await admin("blocks", "--db", db)).toMatchObject({ status: 1, text: expect.stringContaining("no database") });
  expect(existsSync(db)).toBe(false);
  writeFileSync(db, "");
  expect((await admin("blocks", "--db", db)).text).toContain("no tables");
  expect(readFileSync(db, "utf8")).toBe("");
});

test("it works from a database or a gateway's configuration, and stored text stays text", async () => {
  const folder = temporaryFolder();
  const [db, config] = [join(folder, "shop.db"), join(folder, "gateway.yaml")];
  const storage = sqlite(db);
  onTestFinished(() => storage.close());
  const { shop, user } = await signInAtShop({ ...PUBLIC, storage, tasks: { feedback: true } });
  await user.call(`POST ${shop.origin}/poppy/feedback`, { json: { task: "a\u001b[2J\u009b\nb", description: "c" } });
  writeFileSync(config, `origin: ${shop.origin}\ndatabase: shop.db\n`);

  expect((await admin("feedback", "--config", config)).text).toContain("  Task     a [2J  b\n");
  expect((await admin("feedback", "--db", db, "--json")).text).toContain(String.raw`a\u001b[2J\u009b\nb`);
  expect((await admin("block", "agent.example", "--db", db, "--company", "typo.example")).status).toBe(1);
  expect((await admin("--db", db, "block", "agent.example")).text).toContain("Blocked agent.example.");
  expect((await admin("grants", "--db", db, "--account", "alice")).text).toContain("  Account  alice\n");
  expect((await admin("revoke", "--db", db)).status).toBe(2);
  expect((await admin("erase", "alice", "--db", db)).status).toBe(2);
  expect((await admin("erase", "alice", "--db", db, "--yes")).text).toContain("Erased alice: 1 sign-in, 1 Session");

  await signInAtShop({ ...PUBLIC, storage, origin: "https://other.example" });
  expect(await admin("blocks", "--db", db)).toMatchObject({ status: 2, text: expect.stringContaining("--company") });
});

describeWithPostgres("on PostgreSQL", () => {
  test("the built command revokes in the schema that it is given, and makes no other", async () => {
    const { createDatabase, stop } = await startPostgres();
    onTestFinished(stop);
    const db = await createDatabase();
    const storage = postgres(db, { schema: "shop" });
    onTestFinished(() => storage.close());
    const { user } = await signInAtShop({ ...PUBLIC, storage });
    const revoke = (...more: string[]) => papaver(["admin", "revoke", "--account", "alice", "--db", db, ...more]).ended;
    expect(await revoke()).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("(schema papaver) has no tables"),
    });
    expect(await revoke("--schema", "shop")).toMatchObject({ status: 0, stderr: "" });
    expect((await user.call("GET /orders")).status).toBe(401);
  });
});
