import { checkCompany, parseScenario } from "papaver/check";
import { d1 } from "papaver/d1";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { Chat, listen } from "../conversations/support.ts";
import { approvalOf, startRawAgent } from "../support/raw-agent.ts";
import { localFetch } from "../support/server.ts";
import { expectClean } from "./report.ts";
import { exampleFile, startExample } from "./worker.ts";

const TABLE = { day: "friday", guests: 2 };
let worker: Awaited<ReturnType<typeof startExample>>;
let agent: Awaited<ReturnType<typeof startRawAgent>>;

beforeAll(async () => {
  [worker, agent] = await Promise.all([startExample(), startRawAgent()]);
});
afterAll(() => Promise.all([worker?.stop(), agent?.close()]));
// workerd complains here of I/O and promises that cross from one request to another.
afterEach(() => expect(worker.logged.splice(0)).toEqual([]));

async function signedIn() {
  const user = await agent.visit(worker.origin);
  await user.signIn();
  return user;
}

test("a burst of first requests shares the migration and the Agent's metadata, and one copy passes", async () => {
  const user = await agent.visit(worker.origin);
  const request = await user.prepare("GET /bookings");
  const replies = await Promise.all(Array.from({ length: 6 }, () => user.send(request)));
  expect(replies.map(({ status }) => status).sort()).toEqual([400, 400, 400, 400, 400, 401]);
  expect(agent.served).toEqual(["/client.json", "/jwks.json"]);
});

test("the example passes the checker, signed in and with its scenario", { timeout: 120_000 }, async () => {
  const scenario = parseScenario(exampleFile("scenario.json"));
  const report = await checkCompany({ target: worker.origin, signIn: "auto", scenario });
  expectClean(report, ["discovery", "session", "mcp", "conversation", "operation"]);
});

test("a stream gets the reply to a message that another request brought", async () => {
  const chat = new Chat(await signedIn());
  await chat.ask("Hello");
  const stream = await listen(chat, `?cursor=${(await chat.settled()).cursor}`);
  await chat.send("And now?");
  await expect.poll(stream.outline, { timeout: 8000 }).toContain("Here are your bookings.");
});

test.for([
  { crash: "after", status: 200, left: 1 },
  { crash: "before", status: 409, left: 0 },
])("the cron trigger settles an operation that died $crash its write", async ({ crash, status, left }) => {
  const user = await signedIn();
  const { operation } = (await user.call("POST /bookings", { json: TABLE })).body;
  const approve = () => user.call("POST /bookings", { json: TABLE, headers: approvalOf(operation) });
  const run = (sql: string) => worker.db.prepare(sql).bind(operation.operation_id).first();
  await approve();
  await run("update papaver_operations set state = 'running', outcome = null, lease_until = 1 where id = ?");
  if (crash === "before") await run("delete from bookings where id = ?");

  expect(await worker.cron()).toMatchObject({ outcome: "ok" });
  expect(await run("select state from papaver_operations where id = ?")).toEqual({ state: "settled" });
  expect((await approve()).status).toBe(status);
  expect((await user.call("GET /bookings")).body.bookings).toHaveLength(left);
});

test("a run that arrives after recover has said never books nothing", async () => {
  const user = await signedIn();
  const { operation } = (await user.call("POST /bookings", { json: TABLE })).body;
  await worker.db
    .prepare("insert into bookings values (?, '', 'friday', 2, 'void')")
    .bind(operation.operation_id)
    .run();
  const late = await user.call("POST /bookings", { json: TABLE, headers: approvalOf(operation) });
  expect(late.body.error).toBe("too_late");
  expect((await user.call("GET /bookings")).body.bookings).toEqual([]);
});

test("the login says what it is, names the Agent, and leads nowhere else", async () => {
  const user = await agent.visit(worker.origin);
  const login = new URL((await localFetch(user.authorization().url)).headers.get("location") ?? "", worker.origin);
  const page = await (await localFetch(login)).text();
  expect(page).toContain("no real login");
  expect(page).toContain(new URL(agent.origin).host);
  const post = (url: string | URL, origin: string) => localFetch(url, { method: "POST", headers: { origin } });
  expect((await post(login, agent.origin)).status).toBe(403);
  expect((await post(`${worker.origin}/login?next=//other.localhost`, worker.origin)).status).toBe(400);
});

test("d1() refuses a D1 session, whose reads may be stale", () => {
  expect(() => d1(worker.db.withSession())).toThrow(/withSession/);
});
