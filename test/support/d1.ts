// D1 in workerd, for tests that run in Node. Miniflare's own stand-in for a binding blocks on a request for each of
// prepare() and bind(). This one sends a whole call to a Worker, which makes it on the real binding.
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { request } from "undici";
import type { D1Binding } from "../../src/storage/d1.ts";

/** Runs a module in workerd, with these D1 bindings and without `nodejs_compat`. */
export function startWorker(script: string, d1Databases: string[], more = {}) {
  const options = { cf: false, host: "127.0.0.1", modules: true, compatibilityDate: "2025-09-01", script, d1Databases };
  return new Miniflare(convertV4MiniflareOptions({ ...options, ...more }));
}

const RELAY = `export default {
  async fetch(request, env) {
    const { name, isBatch, statements } = await request.json();
    try {
      const bound = statements.map(({ sql, values }) => env[name].prepare(sql).bind(...values));
      return Response.json({ answer: await (isBatch ? env[name].batch(bound) : bound[0].all()) });
    } catch (error) {
      return Response.json({ error: error.message });
    }
  },
};`;

/** JSON would turn any other value into one that D1 takes, and so hide that D1 refuses it. */
const survivesJson = (value: unknown) =>
  value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);

/** A server with an empty database for each name. */
export async function startD1(names: string[]) {
  const miniflare = startWorker(RELAY, [...names]);
  const url = await miniflare.ready;

  function bindingOf(name: string): D1Binding {
    async function call(isBatch: boolean, statements: object[]) {
      const { body } = await request(url, { method: "POST", body: JSON.stringify({ name, isBatch, statements }) });
      const { answer, error } = JSON.parse(await body.text());
      if (error !== undefined) throw new Error(error);
      return answer;
    }
    function statementOf(sql: string, values: unknown[] = []) {
      if (!values.every(survivesJson)) throw new Error(`A parameter cannot be sent to D1: ${sql}`);
      return {
        sql,
        values,
        bind: (...bound: unknown[]) => statementOf(sql, bound),
        all: () => call(false, [{ sql, values }]),
      };
    }
    return { prepare: (sql) => statementOf(sql), batch: (statements) => call(true, statements) };
  }
  return { bindingOf, stop: () => miniflare.dispose() };
}
