import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parse } from "jsonc-parser";
import { build } from "vite";
import { expect } from "vitest";
import { startWorker } from "../support/d1.ts";
import { freePort } from "../support/postgres.ts";
import { localFetch } from "../support/server.ts";
import { SECRET } from "../support/shop.ts";

const pathOf = (file: string) => fileURLToPath(new URL(`../../${file}`, import.meta.url));
export const exampleFile = (file: string) => readFileSync(pathOf(`examples/worker/${file}`), "utf8");

/** With the conditions that wrangler uses. Nothing may be left to import, since the Worker has no Node modules. */
async function bundle(main: string) {
  const result = await build({
    configFile: false,
    logLevel: "error",
    resolve: {
      alias: { "papaver/company": pathOf("src/company/index.ts"), "papaver/d1": pathOf("src/storage/d1.ts") },
    },
    ssr: {
      target: "webworker",
      noExternal: true,
      resolve: { conditions: ["papaver-source", "workerd", "worker", "browser"] },
    },
    build: { ssr: pathOf(`examples/worker/${main}`), write: false },
  });
  const [chunk] = "output" in result ? result.output : [];
  expect(chunk).toMatchObject({ imports: [], dynamicImports: [] });
  return chunk?.code ?? "";
}

/** The example in workerd, as its wrangler.jsonc describes it. It can reach only names under `localhost`. */
export async function startExample() {
  const config = parse(exampleFile("wrangler.jsonc"));
  const [script, port] = await Promise.all([bundle(config.main), freePort()]);
  const origin = `http://bistro.localhost:${port}`;
  const logged: string[] = [];
  const { binding } = config.d1_databases[0];
  const miniflare = startWorker(script, [binding], {
    port,
    compatibilityDate: config.compatibility_date,
    compatibilityFlags: config.compatibility_flags,
    bindings: { ...config.vars, ORIGIN: origin, SECRET },
    outboundService: (request: Request) => localFetch(request.url, { headers: [...request.headers] }),
    handleStructuredLogs: ({ message }: { message: string }) => logged.push(message),
  });
  const db = await miniflare.getD1Database(binding);
  const statements = exampleFile("migrations/0001_bookings.sql").split(";").slice(0, -1);
  await db.batch(statements.map((statement) => db.prepare(statement)));
  const cron = async () => (await miniflare.getWorker()).scheduled({ cron: config.triggers.crons[0] });
  return { origin, db, logged, cron, stop: () => miniflare.dispose() };
}
