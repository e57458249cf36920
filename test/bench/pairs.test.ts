import { DatabaseSync } from "node:sqlite";
import { afterAll, expect, test } from "vitest";
import { crowdOf } from "../../bench/crowd.ts";
import { Match } from "../../bench/measure.ts";
import { reading } from "../../bench/pairs/session.ts";
import { formatJson } from "../../bench/report.ts";
import { PAIRS, runPairs } from "../../bench/run.ts";
import { Stage } from "../../bench/stage.ts";
import { seed } from "../../bench/subjects/seeder.ts";

const plan = { users: 8, stored: 800, warmUp: 8, requests: 8, seconds: 0 };
const stage = await Stage.open(plan);
afterAll(() => stage.close());

test("every pair gets correct answers from both sides, and gives a ratio", { timeout: 120_000 }, async () => {
  const pairs = await runPairs(stage, { names: Object.keys(PAIRS), onProgress() {} });
  const { ratios } = JSON.parse(formatJson({ pairs, extras: {} }));
  expect(Object.keys(ratios)).toEqual(["session", "dpop", "token", "growth", "agent"]);
  for (const ratio of Object.values(ratios)) expect(ratio).toBeGreaterThan(0);
  expect(pairs.growth.peer).toEqual(pairs.session.ours);
});

test("one wrong answer fails its round, which is not counted", async () => {
  const crowd = await crowdOf(stage);
  const server = await stage.serveCompany({ database: crowd.copyDatabase() });
  const [first, second, ...others] = crowd.members;
  // The Company's answer to this one is a good one, but for another account than is expected.
  const mistaken = {
    read: (...args) => ({ ...first.user.read(...args), isCorrect: (reply) => second.user.hasOrdersIn(reply) }),
  };
  const spoiled = { 200: { ...first, user: mistaken }, 401: { ...first, tokens: { access_token: "unknown" } } };
  for (const [status, member] of Object.entries(spoiled)) {
    const ours = reading(server, { ...crowd, members: [member, second, ...others] });
    const pair = { ours, peer: reading(server, crowd) };
    const match = new Match([pair]);
    await expect(match.playRound(plan.requests)).rejects.toThrow(`An answer was wrong: ${status}`);
    expect(match.result(pair).rounds).toEqual([]);
  }
});

test("seeding spreads the Sessions in use among the rest, each with a token and a grant", async () => {
  const { members, copyDatabase } = await crowdOf(stage);
  const path = copyDatabase();
  seed({ database: path, stored: plan.stored });
  const database = new DatabaseSync(path);
  const rows = database
    .prepare(
      `select s.user_id from papaver_sessions s
       join papaver_grants g on g.company = s.company and g.account = s.account
       join papaver_access_tokens t on t.company = g.company and t.grant_id = g.id
       where min(s.expires_at, g.expires_at, t.expires_at) > ? order by s.user_id`,
    )
    .all(Date.now());
  expect(database.prepare("pragma integrity_check").all()).toEqual([{ integrity_check: "ok" }]);
  database.close();
  expect(rows).toHaveLength(plan.stored);
  const places = members.map(({ user }) => rows.findIndex((row) => row.user_id === user.sub));
  expect(places).not.toContain(-1);
  expect(Math.max(...places) - Math.min(...places)).toBeGreaterThan(plan.users * 4);
});
