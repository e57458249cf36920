import { Refusal, TermsChanged, TryAgain } from "papaver/company";
import { expect, test } from "vitest";
import { PUBLIC } from "../company/expectations.ts";
import { CHANGE, operationIn } from "../company/proposals.ts";
import { approvalOf, type RawUser, type Reply } from "../support/raw-agent.ts";
import { openShop, type Shop } from "../support/shop.ts";
import { forHistories, history, NO_RATE_LIMITS, oneOf, recent, SLOW } from "./support.ts";

const LIFETIME = 900;
const slot = oneOf("friday", "saturday", "sunday", "monday");
const steps = history({
  propose: [3, { slot }],
  approve: [
    12,
    {
      operation: oneOf(0, 0, 0, 1, 2),
      revision: oneOf(0, 0, 0, 0, 1),
      who: oneOf(...Array(12).fill("owner"), "otherUser", "otherAccount", "otherAgent", "signedOut"),
      otherSlot: oneOf(...Array(9).fill(undefined), "friday", "sunday"),
      company: oneOf("runs", "declines", "objects", "refuses", "triesAgain", "findsChange", "dies", "diesAfter"),
      recovers: oneOf(true, false),
    },
  ],
  changeFee: [1, {}],
  wait: [2, { seconds: oneOf(1, LIFETIME - 1, LIFETIME, LIFETIME + 1) }],
  restart: [1, {}],
});
type Step = ReturnType<typeof steps.generate>["value"][number];
type Approval = Extract<Step, { kind: "approve" }>;

interface Operation {
  id: string;
  revisions: string[];
  terms: { order_id: string; from: string; to: string; fee: number };
  version: number;
  expiresAt: number;
  /** The revision whose approval was declined. */
  declined?: string;
  /** Set once `run` has been given the approval for good. */
  answer?: "unknown" | { status: number; body: object };
}

const reached = new Set<string>();
const refusal = (status: number, error: string) => ({ status, body: { error } });
const failWith = (error: Error) => () => Promise.reject(error);
const OUTAGE = new Error("The kitchen did not answer.");

/** Operations 6 and 7, for one order. Only the owner's approvals may ever change it. */
class Model {
  readonly operations: Operation[] = [];
  readonly effects: { operationId: string; terms: object }[] = [];
  readonly ids = new Set<string>();
  order = { slot: "friday", version: 1 };
  fee = 200;
  readonly shop: Shop;

  constructor(shop: Shop) {
    this.shop = shop;
  }

  expect(rule: string, reply: Reply, expected: object) {
    reached.add(rule);
    expect(reply, `${rule}: ${reply.text}`).toMatchObject(expected);
  }

  isNew(id: string) {
    expect(this.ids).not.toContain(id);
    this.ids.add(id);
    return id;
  }

  /** The reply must hold today's terms, under a revision never seen before. */
  quoted(rule: string, reply: Reply, to: string, earlier?: Operation) {
    const terms = { order_id: "o1", from: this.order.slot, to, fee: this.fee };
    const expiresAt = this.shop.clock() + LIFETIME * 1000;
    const operation = {
      terms,
      expires_at: new Date(expiresAt).toISOString(),
      ...(earlier && { operation_id: earlier.id }),
    };
    this.expect(rule, reply, { status: 403, body: { error: "approval_required", operation } });
    const { operation_id, revision } = reply.body.operation;
    const revisions = [...(earlier?.revisions ?? []), this.isNew(revision)];
    const state = { revisions, terms, expiresAt, version: this.order.version };
    if (earlier) Object.assign(earlier, state);
    else this.operations.push({ id: this.isNew(operation_id), ...state });
  }

  proposed(reply: Reply, to: string) {
    if (to === this.order.slot) this.expect("nothing to change", reply, refusal(422, "no_change"));
    else this.quoted("proposal", reply, to);
  }

  approved(reply: Reply, operation: Operation, revision: string, to: string, { company, recovers }: Approval) {
    if (operation.answer === "unknown") return this.recovered(reply, operation, recovers);
    if (operation.answer) return this.expect("duplicate", reply, operation.answer);
    const [isLatest, isSame] = [revision === operation.revisions.at(-1), to === operation.terms.to];
    if (to === this.order.slot || company === "objects") {
      // Whoever was told "no" for these very terms must not see them performed later.
      if (isLatest && isSame) operation.expiresAt = 0;
      return this.expect("refused by propose", reply, refusal(422, company === "objects" ? "closed" : "no_change"));
    }
    if (!isSame) return this.quoted("other input", reply, to, operation);
    if (operation.version !== this.order.version) return this.quoted("order changed", reply, to, operation);
    if (operation.terms.fee !== this.fee) return this.quoted("fee changed", reply, to, operation);
    if (operation.expiresAt === 0) return this.quoted("withdrawn", reply, to, operation);
    if (operation.expiresAt < this.shop.clock()) return this.quoted("expired", reply, to, operation);
    const latest = { operation_id: operation.id, revision: operation.revisions.at(-1), terms: operation.terms };
    if (!isLatest) return this.expect("stale", reply, { status: 403, body: { operation: latest } });
    if (company === "declines") operation.declined = revision;
    if (operation.declined === revision) return this.expect("declines", reply, refusal(403, "approval_declined"));
    if (company === "triesAgain") return this.expect(company, reply, { status: 503 });
    if (company === "findsChange") return this.quoted(company, reply, to, operation);
    if (company === "runs" || company === "diesAfter") {
      this.order = { slot: to, version: this.order.version + 1 };
      this.effects.push({ operationId: operation.id, terms: operation.terms });
    }
    operation.answer =
      company === "runs" ? this.done(operation) : company === "refuses" ? refusal(402, "card") : "unknown";
    this.expect(company, reply, operation.answer === "unknown" ? { status: 503 } : operation.answer);
  }

  recovered(reply: Reply, operation: Operation, recovers: boolean) {
    if (!recovers) return this.expect("still unknown", reply, { status: 503 });
    const happened = this.effects.some(({ operationId }) => operationId === operation.id);
    operation.answer = happened ? this.done(operation) : refusal(409, "not_performed");
    this.expect(happened ? "recovered as done" : "recovered as never", reply, operation.answer);
  }

  done({ terms }: Operation) {
    return { status: 200, body: { id: "o1", slot_id: terms.to } };
  }
}

/** Has the Company's own code behave as the step says. */
function arrange(shop: Shop, operation?: Operation, { company, recovers }: Partial<Approval> = {}) {
  const errors = {
    refuses: new Refusal("card", "The card was declined.", { status: 402 }),
    triesAgain: new TryAgain("The bank is down."),
    findsChange: new TermsChanged(),
    dies: OUTAGE,
  };
  const error = Object(errors)[company ?? ""];
  const happened = shop.ledger.some(({ operationId }) => operationId === operation?.id);
  const truth = happened
    ? { outcome: "done", result: { id: "o1", slot_id: operation?.terms.to } }
    : { outcome: "never" };
  Object.assign(shop.hooks, {
    propose: company === "objects" ? failWith(new Refusal("closed", "The shop is closed.")) : undefined,
    decline: () => (company === "declines" ? { reason: "Only in the app." } : undefined),
    beforeEffect: error && failWith(error),
    afterEffect: company === "diesAfter" ? failWith(OUTAGE) : undefined,
    recover: () => (recovers ? truth : { outcome: "unknown" }),
  });
}

/** The owner, and callers who each differ from it in one respect. Each signs in when first needed. */
async function callersOf(shop: Shop) {
  const agent = await shop.agent();
  const callers = new Map<string, RawUser>();
  return async (who: string) => {
    const known = callers.get(who);
    if (known) return known;
    const user = await (who === "otherAgent" ? await shop.agent({ name: "other" }) : agent).visit(shop.origin);
    if (who !== "otherUser") user.userId = "the-same-user-id-for-all-of-these";
    user.browser.cookies.set("customer", who === "otherAccount" ? "bob" : "alice");
    if (who !== "signedOut") await user.signIn();
    callers.set(who, user);
    return user;
  };
}

async function approve(model: Model, user: RawUser, step: Approval) {
  const operation = recent(model.operations, step.operation);
  if (!operation) return;
  const revision = recent(operation.revisions, step.revision) ?? "";
  const to = step.who === "owner" ? (step.otherSlot ?? operation.terms.to) : operation.terms.to;
  if (step.who === "owner") arrange(model.shop, operation, step);
  const headers = approvalOf({ operation_id: operation.id, revision });
  const reply = await user.call(CHANGE, { json: { slot_id: to }, headers });
  if (step.who === "owner") return model.approved(reply, operation, revision, to, step);
  if (step.who === "signedOut") return model.expect(step.who, reply, { status: 401 });
  // Another's approval counts as none, and tells nothing of the operation.
  const current = step.who === "otherAccount" ? "friday" : model.order.slot;
  if (to === current) return model.expect(step.who, reply, refusal(422, "no_change"));
  reached.add(step.who);
  model.isNew(operationIn(reply).operation_id);
}

async function play(all: Step[]) {
  const shop = await openShop({ ...PUBLIC, limits: NO_RATE_LIMITS, lifetimes: { accessToken: 86_400 } });
  const [model, caller] = [new Model(shop), await callersOf(shop)];
  for (const step of [{ kind: "propose", slot: "saturday" } as const, ...all]) {
    arrange(shop);
    if (step.kind === "propose") {
      model.proposed(await (await caller("owner")).call(CHANGE, { json: { slot_id: step.slot } }), step.slot);
    }
    if (step.kind === "approve") await approve(model, await caller(step.who), step);
    if (step.kind === "changeFee") shop.fee = model.fee = 500 - model.fee;
    if (step.kind === "wait") shop.advance(step.seconds);
    if (step.kind === "restart") {
      shop.company = shop.replica();
      await shop.company.maintain();
    }
    expect(shop.takeFaults().filter((fault) => fault !== OUTAGE && !(fault instanceof TryAgain))).toEqual([]);
    expect(shop.ledger).toMatchObject(model.effects);
  }
}

test("any history of proposals and approvals has the answers and the effects of the model", SLOW, async () => {
  await forHistories(steps, play, 18, reached, [
    ...["proposal", "nothing to change", "duplicate", "stale", "expired", "withdrawn", "refused by propose"],
    ...["other input", "order changed", "fee changed", "otherUser", "otherAccount", "otherAgent", "signedOut"],
    ...["runs", "declines", "refuses", "triesAgain", "findsChange", "dies", "diesAfter"],
    ...["still unknown", "recovered as done", "recovered as never"],
  ]);
});
