import { describe, expect, test } from "vitest";
import { IMPATIENT, lostAnswer } from "../agent/conversation-mock.ts";
import { having } from "../support/app.ts";
import { challenge, json, redirectTo } from "../support/mock-company.ts";
import { BY_USER, INPUT } from "./agent-mocks.ts";
import { lostRequest, type Override, openOperations, RESULT } from "./operations-v1-mock.ts";

const DONE = { status: "done", result: RESULT.data };
const BLOCKED = { status: "failed", code: "blocked" };

/** An approval whose confirmation and the read after it both went unanswered. */
async function inDoubt(loss: Override) {
  const world = await openOperations(IMPATIENT);
  const { id } = await world.ask();
  world.operations.answers.push(loss, lostRequest);
  having("unknown", await world.shop.approve(id, BY_USER));
  world.operations.requests.length = 0;
  return { ...world, id };
}

/** An approval of work that takes longer than a call waits. */
async function underWay() {
  const world = await openOperations();
  const { id } = await world.ask();
  world.operations.slow = "60";
  having("unknown", await world.shop.approve(id, BY_USER));
  return { ...world, id };
}

describe("a lost confirmation", () => {
  test("ops1/6-c is sent again for the same operation", async () => {
    const { shop, ask, operations, company } = await openOperations();
    const { id } = await ask();
    operations.answers.push(lostAnswer);
    expect(await shop.approve(id, BY_USER)).toEqual(DONE);
    expect(operations.log).toEqual(["POST /op1/confirm", "POST /op1/confirm"]);
    expect([operations.performed, company.calls.length]).toEqual([1, 1]);
  });

  test("ops1/6-c is looked up when there is no time to send it again", async () => {
    const { shop, ask, operations } = await openOperations(IMPATIENT);
    const { id } = await ask();
    operations.answers.push(lostAnswer);
    expect(await shop.approve(id, BY_USER)).toEqual(DONE);
    expect(operations.log).toEqual(["POST /op1/confirm", "GET /op1"]);
  });

  test("ops1/6-c blocks a new proposal in every process, until the operation is final", async () => {
    const { id, otherProcess, operations, company, ask } = await inDoubt(lostAnswer);
    const shop = await otherProcess();
    expect(await shop.call("change_order", INPUT)).toMatchObject({ ...BLOCKED, blockedBy: id });
    expect(company.calls).toHaveLength(1);
    expect(await shop.resume(id)).toEqual(DONE);
    expect(operations.log).toEqual(["GET /op1"]);
    await ask();
  });

  test("that never arrived is sent by resume", async () => {
    const { id, shop, operations } = await inDoubt(lostRequest);
    expect(await shop.resume(id)).toEqual(DONE);
    expect(operations.log).toEqual(["GET /op1", "POST /op1/confirm"]);
  });

  test("ops1/5.1-a is not sent for a revision that came meanwhile", async () => {
    const { id, shop, operations } = await inDoubt(lostRequest);
    operations.revise(9);
    expect(having("needs_approval", await shop.resume(id)).pending.terms).toEqual({ fee: 9 });
    expect(operations.log).toEqual(["GET /op1"]);
  });

  test("ends when the terms expire, without a new proposal", async () => {
    const { id, shop, advance, company } = await inDoubt(lostRequest);
    advance(1000);
    expect(await shop.resume(id)).toMatchObject({ status: "failed", code: "operation_expired" });
    expect(company.calls).toHaveLength(1);
  });

  test("is settled by nothing but this operation's state", async () => {
    const { id, shop, operations, sent } = await inDoubt(lostAnswer);
    const answers = [
      () => json({ error: "operation_not_found", operation_id: "op1" }, 404),
      () => challenge(403, 'DPoP error="sign_in_required"'),
      () => json({ ...operations.latest, operation_id: "op2" }),
      () => json({ ...operations.latest, state: "paused" }),
      () => json({ ok: true }),
      () => redirectTo("https://elsewhere.example/operation", 307),
    ];
    for (const answer of answers) {
      operations.answers.splice(0, Infinity, answer, answer, answer);
      having("unknown", await shop.resume(id));
    }
    expect(sent.map(({ url }) => url.host)).not.toContain("elsewhere.example");
    operations.answers.splice(0, Infinity, () => json({ operation: operations.latest }));
    expect(await shop.resume(id)).toEqual(DONE);
  });

  test.each([undefined, IMPATIENT])(
    "of the Agent's is left to the User, if the Company takes only theirs",
    async (options) => {
      const { shop, ask, operations } = await openOperations(options);
      const pending = await ask();
      operations.latest.user_approval_required = true;
      operations.answers.push(lostAnswer);
      const first = await shop.approve(pending.id, { approver: "agent" });
      expect(first.status).toBe(options ? "unknown" : "needs_approval");
      expect(await shop.resume(pending.id)).toEqual({ status: "needs_approval", pending });
      expect(await shop.approve(pending.id, BY_USER)).toEqual(DONE);
    },
  );

  test("is stored before it leaves", async () => {
    const { shop, ask, operations, otherProcess } = await openOperations();
    const [{ id }, other] = [await ask(), await otherProcess()];
    let seen: unknown;
    operations.answers.push(async (usual) => {
      seen = await other.unknownCalls();
      return usual();
    });
    await shop.approve(id, BY_USER);
    expect(seen).toMatchObject([{ id }]);
  });
});

describe("work in progress", () => {
  test("is read until it is final", async () => {
    const { shop, ask, operations } = await openOperations();
    const { id } = await ask();
    operations.slow = "0";
    operations.answers.push(
      (usual) => usual(),
      (usual) => usual(),
      () => json(operations.finish()),
    );
    expect(await shop.approve(id, BY_USER)).toEqual(DONE);
    expect(operations.log).toEqual(["POST /op1/confirm", "GET /op1", "GET /op1"]);
  });

  test("is read a bounded number of times, however short Retry-After is", async () => {
    const { shop, ask, operations } = await openOperations({ limits: { waitSeconds: 3 } });
    const { id } = await ask();
    operations.slow = "0";
    having("unknown", await shop.approve(id, BY_USER));
    expect(operations.log).toHaveLength(5);
  });

  test("ops1/6-c blocks the tool, and is not read before Retry-After has passed", async () => {
    const { id, shop, call, operations, advance } = await underWay();
    expect(await call()).toMatchObject(BLOCKED);
    operations.finish();
    having("unknown", await shop.resume(id));
    expect(operations.log).toEqual(["POST /op1/confirm"]);
    advance(60);
    expect(await shop.resume(id)).toEqual(DONE);
  });

  test("stays unknown when a read is refused", async () => {
    const { shop, ask, operations } = await openOperations();
    const { id } = await ask();
    operations.slow = "0";
    operations.answers.push(
      (usual) => usual(),
      () => json({ error: "operation_not_found" }, 404),
    );
    having("unknown", await shop.approve(id, BY_USER));
  });

  test.each([false, true])("that a call finds is watched, and never confirmed (only proposes: %s)", async (marked) => {
    const { company, offer, operations, advance, otherProcess } = await openOperations();
    const paths = structuredClone(Object(company.description.paths));
    paths["/orders/{id}"].patch["x-needs-approval"] = marked;
    company.description.paths = paths;
    const shop = await otherProcess();
    operations.propose();
    operations.slow = "60";
    operations.begin();
    offer(operations.latest);
    const { id } = having("unknown", await shop.call("change_order", INPUT));
    expect(await shop.call("change_order", INPUT)).toMatchObject(BLOCKED);
    operations.finish();
    advance(60);
    expect(await shop.resume(id)).toEqual(DONE);
    expect([operations.log, company.calls.length]).toEqual([["GET /op1", "GET /op1"], 1]);
  });
});

describe("an approval that is withdrawn", () => {
  test("ops1/7-a cancels work in progress", async () => {
    const { id, shop, operations, ask } = await underWay();
    expect(await shop.reject(id)).toBe(true);
    expect(operations.log).toEqual(["POST /op1/confirm", "POST /op1/cancel"]);
    expect(await shop.resume(id)).toEqual({
      status: "failed",
      code: "operation_cancelled",
      message: "Stopped.",
      mayBePartial: true,
    });
    await ask();
  });

  test("stays unknown while the Company cannot stop it", async () => {
    const { id, shop, operations } = await underWay();
    operations.canStop = false;
    expect(await shop.reject(id)).toBe(false);
    expect(await shop.unknownCalls()).toMatchObject([{ id }]);
    operations.finish();
    expect(await shop.resume(id)).toEqual(DONE);
    expect(await shop.reject(id)).toBe(false);
  });

  test("ops1/7-a is never confirmed again, even if the cancellation is lost", async () => {
    const { id, shop, operations, otherProcess } = await inDoubt(lostRequest);
    operations.answers.push(lostRequest);
    expect(await shop.reject(id)).toBe(false);
    expect(await (await otherProcess()).resume(id)).toMatchObject({ status: "failed", code: "operation_cancelled" });
    expect([operations.log, operations.performed]).toEqual([["POST /op1/cancel", "POST /op1/cancel"], 0]);
  });

  test("ops1/7-a stops a confirmation that is on its way", async () => {
    const { shop, ask, operations, otherProcess } = await openOperations();
    const [{ id }, other] = [await ask(), await otherProcess()];
    let wasStopped: unknown;
    operations.answers.push(async (usual) => {
      wasStopped = await other.reject(id);
      return usual();
    });
    expect(await shop.approve(id, BY_USER)).toMatchObject({ status: "failed", code: "operation_cancelled" });
    expect([wasStopped, operations.performed]).toEqual([true, 0]);
  });
});
