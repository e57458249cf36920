import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { approvalOf, startRawAgent } from "../support/raw-agent.ts";
import { times } from "./expectations.ts";
import { expectUnsettled, operationIn } from "./proposals.ts";

const PAY = "POST /payments";

async function startCompany(settings: object) {
  const execArgv = ["--conditions=papaver-source", "--no-warnings"];
  const child = fork(new URL("crashing-company.ts", import.meta.url), [JSON.stringify(settings)], { execArgv });
  const exited = once(child, "exit");
  const kill = async () => {
    child.kill("SIGKILL");
    await exited;
  };
  onTestFinished(kill);
  const nextMessage = async () => (await once(child, "message"))[0];
  return { ...(await nextMessage()), nextMessage, kill };
}

async function proposePayment(stopAt?: string) {
  const folder = mkdtempSync(join(tmpdir(), "papaver-crash-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "ledger"), "");
  let secondsAhead = 0;
  const agent = await startRawAgent({ clock: () => Date.now() + secondsAhead * 1000 });
  onTestFinished(agent.close);
  let company = await startCompany({ folder, stopAt, secondsAhead });
  const user = await agent.visit(company.origin);
  const headers = approvalOf(operationIn(await user.call(PAY)));
  return {
    user,
    headers,
    nextMessage: company.nextMessage,
    approve: () => user.call(PAY, { headers }),
    effects: () => readFileSync(join(folder, "ledger"), "utf8").split("\n").length - 1,
    async killAndRestart(secondsLater: number) {
      await company.kill();
      secondsAhead += secondsLater;
      company = await startCompany({ folder, port: company.port, secondsAhead });
    },
  };
}

test.for([
  ["before", 0, { status: 409, body: { error: "not_performed" } }],
  ["after", 1, { status: 200, body: { paid: true } }],
] as const)(
  "a process that is killed %s the effect leaves %i, and tells the truth (operations-3/7-a, operations-3/7-e)",
  async ([stopAt, effects, answer]) => {
    const payment = await proposePayment(stopAt);
    const stopped = payment.nextMessage();
    const lost = payment.approve().catch(() => "lost");
    await stopped;
    await payment.killAndRestart(0);
    expect(await lost).toBe("lost");

    (await times(20, payment.approve)).forEach(expectUnsettled);
    await payment.killAndRestart(301);
    for (const reply of await times(20, payment.approve)) expect(reply).toMatchObject(answer);
    expect(payment.effects()).toBe(effects);
  },
);

test("twenty racing copies have one effect, and still one after a kill and a restart (operations-3/7-b)", async () => {
  const payment = await proposePayment();
  await times(20, payment.approve);
  const request = await payment.user.prepare(PAY, { headers: payment.headers });
  expect((await payment.user.send(request)).status).toBe(200);
  await payment.killAndRestart(0);
  for (const reply of await times(20, payment.approve)) expect(reply.body).toEqual({ paid: true });
  expect((await payment.user.send(request)).body.error).toBe("invalid_session");
  expect(payment.effects()).toBe(1);
});
