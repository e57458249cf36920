import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { openDatabase } from "../../src/lab/database.ts";
import type { Read } from "../../src/lab/planner.ts";
import type { Site } from "../../src/lab/site.ts";
import type { Store } from "../../src/lab/store/index.ts";
import { listen } from "../../src/local/listener.ts";
import { temporaryFolder } from "../cli/process.ts";
import { approvalOf, type RawUser, startRawAgent } from "../support/raw-agent.ts";

/** One store on a port of its own, with a clock that the test sets. The test fails if the store reports a fault. */
export async function testStore(store: Store, { now = Date.now(), db = join(temporaryFolder(), "lab.db") } = {}) {
  const faults: unknown[] = [];
  const onError = (error: unknown) => void faults.push(error);
  const time = { now };
  const clock = () => time.now;
  const database = openDatabase(db);
  const listener = await listen({ ports: [0], fetch: (request, info) => site.fetch(request, info), onError });
  const origin = `http://${store.subdomain}.localhost:${listener.port}`;
  const site: Site = await store.open({ origin, secret: ["s".repeat(43)], database, trustProxy: 0, clock, onError });
  const agent = await startRawAgent({ clock });
  onTestFinished(async () => {
    for (const part of [agent, listener, site, database]) await part.close();
    expect(faults).toEqual([]);
  });
  return {
    origin,
    database,
    /** Take out those that the test expects. */
    faults,
    agent,
    /** Set `time.now` to move the store's clock and the Agent's. An access token lasts an hour. */
    time,
    /** Signed out. */
    visitor: () => agent.visit(origin),
    /** Signed in with every scope, as the first customer of a new copy. */
    async customer() {
      const user = await agent.visit(origin);
      await user.signIn();
      return user;
    },
    /** What the store's planner makes of a sentence, as this User. A change comes with its HTTP request. */
    async plan(user: RawUser, sentence: string) {
      const { paths } = await (await site.fetch(new Request(`${origin}/poppy/openapi.json`), {})).json();
      const read: Read = async (tool, input = {}) => {
        const { line, json } = requestFor(paths, tool, input);
        const reply = await user.call(line, { json });
        if (reply.status !== 200) throw new Error(`${tool} gave ${reply.status}: ${JSON.stringify(reply.body)}`);
        return reply.body;
      };
      const plan = await store.planner.plan(sentence, read, time.now);
      return plan.kind === "say" ? plan : { ...plan, ...requestFor(paths, plan.tool, plan.input) };
    },
  };
}

/** Asks for a change. `approve` sends it again with the approval. */
export async function ask(user: RawUser, line: string, json?: object) {
  const reply = await user.call(line, { json });
  const { operation } = reply.body;
  return { reply, operation, approve: () => user.call(line, { json, headers: approvalOf(operation) }) };
}

type Paths = Record<string, Record<string, { operationId?: string }>>;

function requestFor(paths: Paths, tool: string, input: object) {
  for (const [template, methods] of Object.entries(paths)) {
    const method = Object.keys(methods).find((each) => methods[each]?.operationId === tool);
    if (!method) continue;
    const rest = new Map(Object.entries(input));
    const path = template.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(rest.get(name)));
    for (const [, name] of template.matchAll(/\{(\w+)\}/g)) rest.delete(name as string);
    const line = `${method.toUpperCase()} ${path}`;
    if (method !== "get" && method !== "delete") return { line, json: Object.fromEntries(rest) };
    return { line: rest.size > 0 ? `${line}?${new URLSearchParams([...rest])}` : line, json: undefined };
  }
  throw new Error(`There is no tool ${tool}.`);
}
