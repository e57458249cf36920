import { expect, test } from "vitest";
import { visitBank } from "../support/crashes.ts";
import { approvalOf } from "../support/raw-agent.ts";
import { times } from "./expectations.ts";
import { expectUnsettled, operationIn } from "./proposals.ts";

const PAY = "POST /payments";

async function proposePayment(stopAt?: string) {
  const bank = await visitBank(new URL("crashing-company.ts", import.meta.url), stopAt);
  const headers = approvalOf(operationIn(await bank.user.call(PAY)));
  return { ...bank, headers, approve: () => bank.user.call(PAY, { headers }), effects: () => bank.ledger().length };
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
