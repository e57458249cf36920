import { expect, test } from "vitest";
import { TASK_SUITES } from "../../src/check/company/suites/tasks/index.ts";
import { plantDefects, useLab } from "./planting.ts";
import { answering, type Draft, editing, type Sent } from "./proxy.ts";

type Json = Sent["json"];

const lab = useLab();
const TASKS = /\/tasks$/;
const SKILL = /SKILL\.md$/;
const listing = (edit: (json: Json) => unknown) => editing(TASKS, ({ json }) => edit(json));
const reference = (type: string, changes: object) =>
  listing(({ excluded_tasks }) => {
    const references = excluded_tasks.flatMap(({ alternative }: Json) => alternative?.references ?? []);
    Object.assign(
      references.find((each: Json) => each.type === type),
      changes,
    );
  });
const skill = (changes: object) => listing(({ skill_index }) => Object.assign(skill_index.skills[0], changes));
const report = (pick: (sent: Sent) => unknown, status: number, error?: string) =>
  answering(
    (sent) => sent.url.pathname.endsWith("/feedback") && pick(sent),
    () => (error ? Response.json({ error }, { status }) : new Response(null, { status })),
  );
const varying = (caching: string) =>
  editing(TASKS, ({ json, headers }) => {
    json.excluded_tasks.push({ task: crypto.randomUUID() });
    headers.set("cache-control", caching);
  });
const receipt = (changes: Partial<Draft>) => editing(/\/feedback$/, (answer) => Object.assign(answer, changes));

plantDefects(
  TASK_SUITES,
  {
    "tasks.served": answering(TASKS, () => new Response(null, { status: 401 })),
    "tasks.private": varying("max-age=300"),
    "tasks.list": [
      listing((json) => Object.assign(json, { excluded_tasks: { task: "Book a table" } })),
      {
        version: "0.3",
        spoil: editing(
          () => true,
          ({ json }) => Array.isArray(json?.tasks) && delete json.tasks,
        ),
      },
    ],
    "tasks.entry": listing(({ excluded_tasks }) => excluded_tasks.push("Book a table")),
    "tasks.alternative": listing(({ excluded_tasks }) => excluded_tasks.push({ task: "Tip", alternative: {} })),
    "tasks.reference-fields": reference("mcp", { tool: undefined }),
    "tasks.reference-api": reference("mcp", { url: "https://other.localhost/mcp" }),
    "tasks.reference-operation": reference("openapi", { operation_id: "changeOrder" }),
    "tasks.reference-page": reference("web", { url: "noodles://tables" }),
    "feedback.endpoint": listing(({ feedback }) => Object.assign(feedback, { endpoint: "/poppy/feedback" })),
    "feedback.accepted": report(({ headers }) => !headers.has("authorization"), 403, "insufficient_scope"),
    "feedback.answer": [receipt({ json: { ok: true } }), receipt({ status: 200, json: { ok: true } })],
    "feedback.full-length": report(({ json }) => Buffer.byteLength(json.task) > 200, 400, "invalid_request"),
    "feedback.too-long": report(({ json }) => json.description.length > 2000, 202),
    "feedback.malformed": report(({ json }) => json && !json.description, 202),
    "feedback.session": editing(/\/feedback$/, (answer) => {
      if (answer.json?.error === "invalid_session") Object.assign(answer, { status: 202, json: undefined, text: "" });
    }),
    "feedback.token": report(({ headers }) => !headers.has("authorization"), 202),
    "feedback.unknown-kind": report(({ json }) => json.kind !== "missing", 400, "invalid_request"),
    "skills.index": listing(({ skill_index }) => delete skill_index.$schema),
    "skills.entry": skill({ description: undefined }),
    "skills.name": skill({ name: "Change a delivery" }),
    "skills.digest-format": skill({ digest: `sha256:${"A".repeat(64)}` }),
    "skills.served": answering(SKILL, () => new Response(null, { status: 401 })),
    "skills.digest": editing(SKILL, (answer) => Object.assign(answer, { text: `${answer.text}\n` })),
    "skills.content-type": editing(SKILL, ({ headers }) => headers.set("content-type", "text/html")),
    "skills.head": answering(
      ({ method }) => method === "HEAD",
      () => new Response(null, { status: 405 }),
    ),
    "skills.front-matter": editing(SKILL, (answer) => Object.assign(answer, { text: "# Change a delivery\n" })),
  },
  lab,
);

test("a response may differ between Sessions if it is private", async () => {
  const { checks } = await lab.check({ only: ["tasks.private"], versions: ["1.0"] }, varying("max-age=5, private"));
  expect(checks.at(-1)).toMatchObject({ status: "pass", detail: "Each Session's response is private." });
});

test("no report is sent unless the scenario may reach staff", async () => {
  const methods = new Set<string>();
  await lab.check({ only: ["feedback"], versions: ["1.0"], scenario: {} }, ({ method }, pass) => {
    methods.add(method);
    return pass();
  });
  expect([...methods]).toEqual(["GET"]);
});
