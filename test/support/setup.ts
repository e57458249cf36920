// Runs before each test file. Most files share a worker with others, and must find it as if it were new.
import { flushCompileCache } from "node:module";
import { afterAll, vi } from "vitest";

const env = { ...process.env };

// Registered first, so it runs after the file's own hooks.
afterAll(() => {
  vi.unstubAllEnvs();
  for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
  Object.assign(process.env, env);
  process.exitCode = undefined;
  // Node would write this only when the worker ends, too late for the processes that the next files start.
  flushCompileCache();
});
