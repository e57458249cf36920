import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test("idle Companies have no connection, and one timer among them all", async () => {
  const script = ["--expose-gc", "--conditions=papaver-source", `${import.meta.dirname}/idle.ts`, "20"];
  const measured = JSON.parse((await promisify(execFile)(process.execPath, script)).stdout);
  expect(measured).toMatchObject({ answered: 20, sockets: { open: 0 }, timersWhenIdle: 1, timersWhenClosed: 0 });
  expect(measured.sockets.opened).toBeGreaterThanOrEqual(20);
});
