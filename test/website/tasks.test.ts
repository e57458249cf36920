import { createHash } from "node:crypto";
import type { Alternative, TaskOptions } from "papaver/company";
import { describe, expect, test } from "vitest";
import { approvalOf, type CallOptions, makeKey, random } from "../support/raw-agent.ts";
import { openShop, signInAtShop, visitShop } from "../support/shop.ts";
import { ORIGIN } from "./support.ts";

const OPENAPI = `${ORIGIN}/poppy/openapi.json`;
const MCP = `${ORIGIN}/poppy/mcp`;
const SKILL = { name: "move-a-delivery", description: 'Move it: "when" asked\n---', instructions: "# Steps 🍜" };
const REPORT = { task: "Pay by gift card", description: "No tool takes one." };
const ALTERNATIVE: Alternative = {
  instructions: "Move it instead.",
  references: [
    { type: "openapi", url: OPENAPI, operation_id: "change_order" },
    { type: "mcp", url: MCP, tool: "change_order" },
    { type: "web", url: "https://elsewhere.example/help" },
  ],
};

async function visitTasks(tasks: TaskOptions) {
  const visit = await visitShop({ origin: ORIGIN, tasks });
  const read = (options?: CallOptions) => visit.user.call(`GET ${visit.user.company.poppy.tasks.endpoint}`, options);
  return { ...visit, read };
}

async function visitFeedback(answer?: Alternative) {
  const taken: unknown[] = [];
  const visit = await visitTasks({
    feedback(report, { agent, session, account }) {
      taken.push({ report, clientId: agent.clientId, userId: session.userId, account });
      return answer;
    },
  });
  const { endpoint } = (await visit.read()).body.feedback;
  return {
    ...visit,
    taken,
    report: (options?: CallOptions) => visit.user.call(`POST ${endpoint}`, { json: REPORT, ...options }),
  };
}

describe("the tasks response", () => {
  test.each<[TaskOptions, string]>([
    [{ excluded: [{ task: "Close an account" }] }, "excluded_tasks"],
    [{ skills: [SKILL] }, "skill_index"],
    [{ feedback: () => undefined }, "feedback"],
  ])("1.0/9-a: is listed for %j alone, and holds only %s", async (tasks, member) => {
    const { status, body } = await (await visitTasks(tasks)).read();
    expect([status, Object.keys(body)]).toEqual([200, [member]]);
  });

  test("is neither listed nor served without the option", async () => {
    const { shop, user } = await visitShop({ origin: ORIGIN });
    expect([user.company.poppy.tasks, shop.company.handles("/poppy/tasks")]).toEqual([undefined, false]);
  });

  test("1.0/9-c: is given only for a verified Session, in a version that is served", async () => {
    const { read } = await visitTasks({ skills: [SKILL] });
    expect(await read({ session: { key: await makeKey() } })).toMatchObject({
      status: 400,
      body: { error: "invalid_session" },
    });
    expect((await read({ headers: { "poppy-version": "2.0" } })).body.error).toBe("version_unsupported");
  });

  test("1.0/9-d: is kept from shared caches", async () => {
    const { read } = await visitTasks({ skills: [SKILL] });
    expect((await read()).headers.get("cache-control")).toBe("private, max-age=300");
  });

  test("1.0/9.1-a: gives each excluded task its phrase, and refuses one without at the start", async () => {
    const excluded = [{ task: "Cancel an order", alternative: ALTERNATIVE }, { task: "Close an account" }];
    const { shop, read } = await visitTasks({ excluded });
    expect((await read()).body.excluded_tasks).toEqual(excluded);
    for (const entry of [{ task: " " }, {}])
      expect(() => shop.replica({ tasks: { excluded: [entry as never] } })).toThrow("needs a task");
  });
});

describe.each<[string, unknown]>([
  ["1.0/9.2-a: an empty alternative", {}],
  ["1.0/9.2-a: an alternative with empty members", { instructions: "", references: [] }],
  [
    "1.0/9.2-b: a reference to an unlisted API",
    { references: [{ type: "openapi", url: "https://other.example/api.json", operation_id: "menu" }] },
  ],
  ["1.0/9.2-b: a reference to an API of another type", { references: [{ type: "mcp", url: OPENAPI, tool: "menu" }] }],
  ["a tool that is named as an operation", { references: [{ type: "mcp", url: MCP, operation_id: "menu" }] }],
  ["a reference to an action that does not exist", { references: [{ type: "mcp", url: MCP, tool: "mneu" }] }],
  ["a page that is not HTTPS", { references: [{ type: "web", url: "http://other.example/" }] }],
  ["a reference that is no object", { references: [null] }],
  ["instructions that are no text", { instructions: 7 }],
])("%s", (_, given) => {
  const alternative = given as Alternative;
  const FAULT = [expect.objectContaining({ code: "invalid_configuration" })];

  test("is refused at the start in an excluded task", async () => {
    const { replica } = await openShop({ origin: ORIGIN });
    expect(() => replica({ tasks: { excluded: [{ task: "Fly", alternative }] } })).toThrow('The alternative of "Fly"');
  });

  test("is left out of the answer to a report", async () => {
    const { shop, report } = await visitFeedback(alternative);
    expect([(await report()).status, shop.takeFaults()]).toEqual([202, FAULT]);
  });

  test("is left out of a decline, which stands", async () => {
    const { shop, user } = await signInAtShop({ origin: ORIGIN });
    shop.hooks.decline = () => ({ alternative });
    const json = { slot_id: "saturday" };
    const { operation } = (await user.call("PATCH /orders/o1", { json })).body;
    const { body } = await user.call("PATCH /orders/o1", { json, headers: approvalOf(operation) });
    expect([body.error, body.alternative, shop.takeFaults()]).toEqual(["approval_declined", undefined, FAULT]);
  });
});

describe("feedback", () => {
  test("1.0/9.3-b, 1.0/9.3-c: is taken signed out, and with any token", async () => {
    const { agent, user, report, taken } = await visitFeedback();
    await report();
    await user.signIn({ scope: "orders:read" });
    await report({ json: { ...REPORT, extra: 1 } });
    const sent = { report: REPORT, clientId: agent.clientId, userId: user.userId };
    expect(taken).toEqual([sent, { ...sent, account: "alice" }]);
  });

  test("1.0/9.3-d: does not reach the Company with a bad Session header or token", async () => {
    const { user, report, taken } = await visitFeedback();
    expect((await report({ session: { key: await makeKey() } })).body.error).toBe("invalid_session");
    user.accessToken = random();
    expect([(await report()).status, taken]).toEqual([401, []]);
  });

  test("1.0/9.3-j: gets 202 and no body, or 200 and an alternative", async () => {
    expect(await (await visitFeedback()).report()).toMatchObject({ status: 202, text: "" });
    const { status, body } = await (await visitFeedback(ALTERNATIVE)).report();
    expect([status, body]).toEqual([200, ALTERNATIVE]);
  });

  test("1.0/9.3-l: is refused with 400 if it is malformed or too long, in code points", async () => {
    const { report, taken } = await visitFeedback();
    const changes = [
      { task: undefined },
      { description: undefined },
      { task: 7 },
      { task: " " },
      { task: "x".repeat(201) },
      { description: "x".repeat(2001) },
      { description: "x".repeat(2_000_000) },
    ];
    const requests: CallOptions[] = [
      ...changes.map((change) => ({ json: { ...REPORT, ...change } })),
      ...["{", "null", "[]", ""].map((body) => ({ body })),
      { headers: { "content-type": "text/plain" } },
    ];
    for (const request of requests)
      expect(await report(request)).toMatchObject({ status: 400, body: { error: "invalid_request" } });
    expect(taken).toEqual([]);
    expect((await report({ json: { task: "🍜".repeat(200), description: "🍜".repeat(2000) } })).status).toBe(202);
  });
});

describe("a skill", () => {
  test("1.0/9.4-b: is listed with all five fields", async () => {
    const { read } = await visitTasks({ skills: [SKILL] });
    const { name, description } = SKILL;
    expect((await read()).body.skill_index).toEqual({
      $schema: "https://schemas.agentskills.io/discovery/0.2.0/schema.json",
      skills: [
        { name, description, type: "skill-md", url: expect.stringMatching(/^https:/), digest: expect.any(String) },
      ],
    });
  });

  test("1.0/9.4-a: is Markdown with front matter that anyone can GET or HEAD, and matches its digest", async () => {
    const { shop, read } = await visitTasks({ skills: [SKILL] });
    const [{ url, digest }] = (await read()).body.skill_index.skills;
    const bytes = Buffer.from(await (await shop.fetch(url)).arrayBuffer());
    expect(digest).toBe(`sha256:${createHash("sha256").update(bytes).digest("hex")}`);
    expect(String(bytes)).toBe(
      '---\nname: "move-a-delivery"\ndescription: "Move it: \\"when\\" asked\\n---"\n---\n\n# Steps 🍜\n',
    );
    const head = await shop.fetch(url, { method: "HEAD" });
    expect([head.status, head.headers.get("content-type"), await head.text()]).toEqual([
      200,
      "text/markdown; charset=utf-8",
      "",
    ]);
    expect((await shop.fetch(url.replace("move", "lose"))).status).toBe(404);
  });

  test("1.0/9.4-a: is refused at the start with a name or description that the format forbids", async () => {
    const { replica } = await openShop({ origin: ORIGIN });
    const changes = [
      ...["Move", "-a", "a--b", "a/b", "", "a".repeat(65)].map((name) => ({ name })),
      { description: "x".repeat(1025) },
      { instructions: "" },
    ];
    for (const skills of [[SKILL, SKILL], ...changes.map((change) => [{ ...SKILL, ...change }])]) {
      expect(() => replica({ tasks: { skills } })).toThrow("skill");
    }
  });
});
