import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { startRawAgent } from "./raw-agent.ts";

async function startProcess(script: URL, settings: object) {
  const execArgv = ["--conditions=papaver-source", "--no-warnings"];
  const child = fork(script, [JSON.stringify(settings)], { execArgv });
  const exited = once(child, "exit");
  const kill = async () => {
    child.kill("SIGKILL");
    await exited;
  };
  onTestFinished(kill);
  const nextMessage = async () => (await once(child, "message"))[0];
  return { ...(await nextMessage()), nextMessage, kill };
}

/** Starts a script that calls `serveBank`, and gives a User of it. */
export async function visitBank(script: URL, stopAt?: string) {
  const folder = mkdtempSync(join(tmpdir(), "papaver-crash-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "ledger"), "");
  let secondsAhead = 0;
  const agent = await startRawAgent({ clock: () => Date.now() + secondsAhead * 1000 });
  onTestFinished(agent.close);
  let company = await startProcess(script, { folder, stopAt, secondsAhead });
  return {
    user: await agent.visit(company.origin),
    nextMessage: company.nextMessage,
    ledger: () => readFileSync(join(folder, "ledger"), "utf8").split("\n").slice(0, -1),
    async killAndRestart(secondsLater: number) {
      await company.kill();
      secondsAhead += secondsLater;
      company = await startProcess(script, { folder, port: company.port, secondsAhead });
    },
  };
}
