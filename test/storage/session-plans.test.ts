import { DatabaseSync } from "node:sqlite";
import { sqlite } from "papaver/sqlite";
import { expect, onTestFinished, test, vi } from "vitest";
import { SessionTokenStore } from "../../src/storage/company/session-tokens.ts";
import { databaseOf } from "../../src/storage/database.ts";

test("SQLite finds a Session Token's Session by its ID, not among all live ones", async () => {
  const store = new SessionTokenStore(databaseOf(sqlite(":memory:")), "https://a.example");
  await store.revokeToken("migrates first");
  const prepare = vi.spyOn(DatabaseSync.prototype, "prepare");
  onTestFinished(() => prepare.mockRestore());
  await store.findToken("hash", 1);
  await store.findSession("id", 1);
  await store.prolongSession("id", 1, 2);
  const [database] = prepare.mock.contexts;
  const statements = prepare.mock.calls.map(([text]) => text).filter((text) => text.includes("papaver_sessions"));
  expect(statements).toHaveLength(3);
  for (const text of statements) {
    expect(JSON.stringify(database.prepare(`explain query plan ${text}`).all())).toContain("papaver_sessions_by_id");
  }
});
