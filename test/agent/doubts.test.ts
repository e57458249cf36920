import type { AgentOptions } from "papaver/agent";
import { Refusal } from "papaver/company";
import { describe, expect, test, vi } from "vitest";
import { having, openAppAndShop } from "../support/app.ts";
import { challenge, dropped, json, openWorld, type Responder, tokensOf } from "../support/mock-company.ts";
import { openMcpWorld, refused, stateless } from "./mcp-servers.ts";

const INPUT = { id: "7", slot: "saturday" };
const DISH = { dish: "gyoza" };
const BY_USER = { approver: "user" } as const;
const BY_AGENT = { approver: "agent" } as const;
const IMPATIENT = { limits: { waitSeconds: 0.01 } };
const LEASE_SECONDS = 41;

type Kind = "may act" | "only proposes" | "no Operations";

/** Ada is signed in, and her change waits for her approval. */
async function withPending(kind: Kind = "may act", options?: Partial<AgentOptions>) {
  const world = openWorld(options);
  const { company } = world;
  const paths = structuredClone(Object(company.description.paths));
  company.description.paths = paths;
  const { patch } = paths["/orders/{id}"];
  patch["x-needs-approval"] = kind === "only proposes";
  if (kind === "no Operations") company.poppy.extensions = undefined;
  else company.answers.push(world.terms());
  const shop = await world.signedIn();
  const { pending } = having("needs_approval", await shop.call("change_order", INPUT));
  company.calls.length = 0;
  return { ...world, shop, patch, pending, id: pending.id };
}

/** An answer that comes only when the test gives it. */
function heldBack() {
  const arrival = Promise.withResolvers<void>();
  const answer = Promise.withResolvers<Response>();
  const responder: Responder = () => {
    arrival.resolve();
    return answer.promise;
  };
  return { responder, arrived: arrival.promise, give: answer.resolve };
}

describe("expired terms", () => {
  test("of a tool that may act are asked for once, and a lost answer is unknown", async () => {
    const { company, shop, id, advance } = await withPending();
    advance(901);
    company.answers.push(dropped);
    const results = await Promise.all([shop.approve(id, BY_USER), shop.approve(id, BY_USER)]);
    for (const result of [...results, await shop.resume(id)]) expect(result).toMatchObject({ status: "unknown", id });
    expect(company.calls.map(({ headers }) => headers.has("poppy-approval"))).toEqual([false]);
    expect(await shop.ledger()).toEqual([]);
  });

  test("of an MCP tool that may act are too", async () => {
    const { mcp, signedIn, terms, advance } = openMcpWorld(stateless);
    const shop = await signedIn();
    mcp.results.push(terms);
    const { id } = having("needs_approval", await shop.call("order", DISH)).pending;
    advance(901);
    mcp.answers.push(dropped);
    having("unknown", await shop.approve(id, BY_USER));
    having("unknown", await shop.resume(id));
    expect(mcp.sent("tools/call")).toHaveLength(2);
  });

  test("of a tool that only proposes are asked for again after a lost answer, while it still says so", async () => {
    const { company, shop, id, patch, advance, terms, connect } = await withPending("only proposes");
    advance(901);
    company.answers.push(dropped, terms("r2"));
    const { pending } = having("needs_approval", await shop.approve(id, BY_USER));
    patch["x-needs-approval"] = false;
    advance(901);
    company.answers.push(dropped);
    having("unknown", await (await connect()).approve(pending.id, BY_USER));
    expect(company.calls).toHaveLength(3);
  });

  test("wait again if the request for new ones is turned away", async () => {
    const { company, shop, id, pending, advance } = await withPending();
    advance(901);
    company.answers.push(challenge(403, 'Bearer error="insufficient_scope", scope="more"'));
    having("needs_sign_in", await shop.approve(id, BY_USER));
    expect([await shop.pendingApprovals(), await shop.unknownCalls()]).toEqual([[pending], []]);
  });

  test("of a tool that may act are not asked for under another sign-in", async () => {
    const { company, shop, id, advance, signIn } = await withPending();
    advance(901);
    await signIn(shop);
    expect(having("needs_approval", await shop.approve(id, BY_USER)).pending.source).toBe("request");
    expect(company.calls).toEqual([]);
  });

  test.each([
    ["may act", "r2", "needs_approval"],
    ["may act", "r1", "done"],
    ["only proposes", "r2", "needs_approval"],
    ["only proposes", "r1", "done"],
  ] as const)("of a tool that %s, renewed with the fee %s, answer the Agent with %s", async (kind, fee, status) => {
    const { company, shop, id, advance, terms } = await withPending(kind);
    advance(901);
    company.answers.push(terms("r2", { terms: { fee } }));
    const { pending } = having("needs_approval", await shop.approve(id, BY_AGENT));
    having(status, await shop.approve(pending.id, BY_AGENT));
    having("done", await shop.approve(pending.id, BY_USER));
  });
});

describe("a Company that drops Operations", () => {
  test("gets no stored approval: the User is shown the request", async () => {
    const { company, id, advance, connect } = await withPending();
    company.poppy.extensions = undefined;
    advance(400);
    const again = having("needs_approval", await (await connect()).approve(id, BY_USER));
    expect([again.pending.source, again.previous?.id, company.calls]).toEqual(["request", id, []]);
  });

  test("gets no second copy of one that was lost", async () => {
    const { company, shop, id, advance, connect } = await withPending("may act", IMPATIENT);
    company.answers.push(dropped);
    await shop.approve(id, BY_USER);
    company.poppy.extensions = undefined;
    advance(400);
    having("unknown", await (await connect()).resume(id));
    expect(company.calls).toHaveLength(1);
  });
});

describe("a refusal of a retry", () => {
  const own = { error: "no_order" };
  const named = { ...own, operation_id: "op1" };
  const html = (status: number) => new Response("<html>No.</html>", { status });
  const page = { confirmation_url: "https://shop.example/c", expires_at: "2030-01-01T00:00:00Z" };

  test.each([
    ["a proxy's 403", "nothing", html(403), "unknown"],
    ["a proxy's 404", "nothing", html(404), "unknown"],
    ["a proxy's 409", "nothing", html(409), "unknown"],
    ["a gateway's JSON", "nothing", json({ message: "Forbidden" }, 403), "unknown"],
    ["one of another operation", "nothing", json({ ...own, operation_id: "op2" }, 404), "unknown"],
    ["one of unfinished work", "nothing", json({ error: "request_in_progress" }, 409), "unknown"],
    ["one of this unfinished work", "nothing", json({ operation_id: "op1", status: "processing" }, 409), "unknown"],
    ["one that asks for another try", "nothing", json(named, 409, { "retry-after": "1" }), "unknown"],
    ["the application's", "nothing", json(own, 404), "failed"],
    ["the application's", "expiry", json(own, 404), "unknown"],
    ["the application's", "a sign-in", json(own, 404), "unknown"],
    ["the application's", "a sign-out", json(own, 404), "unknown"],
    ["a confirmation", "a sign-in", json({ error: "confirmation_required", ...page }, 403), "unknown"],
    ["one of the operation", "expiry", json(named, 404), "failed"],
    ["one of the operation", "a sign-in", json(named, 404), "failed"],
  ] as const)("that is %s, after %s, is judged rightly", async (_, event, refusal, status) => {
    const { company, shop, id, advance, signIn } = await withPending("may act", IMPATIENT);
    company.answers.push(dropped, refusal);
    having("unknown", await shop.approve(id, BY_USER));
    if (event === "expiry") advance(901);
    if (event === "a sign-in") await signIn(shop);
    if (event === "a sign-out") await shop.signOut();
    having(status, await shop.resume(id));
    expect(company.calls).toHaveLength(2);
  });

  test("by a proxy is final if no copy went before", async () => {
    const { company, shop, id } = await withPending();
    company.answers.push(html(403));
    having("failed", await shop.approve(id, BY_USER));
  });

  test("at an MCP server is judged the same way", async () => {
    const { mcp, signedIn, signIn, terms } = openMcpWorld(stateless, IMPATIENT);
    const shop = await signedIn();
    mcp.results.push(terms, ...[own, named].map((members) => () => refused(members)));
    const { id } = having("needs_approval", await shop.call("order", DISH)).pending;
    mcp.answers.push(dropped);
    await shop.approve(id, BY_USER);
    await signIn(shop);
    having("unknown", await shop.resume(id));
    having("failed", await shop.resume(id));
  });

  test.each(["openapi", "mcp"] as const)("that our Company stored is known after expiry, by %s", async (via) => {
    const { agent, domain, shop, signIn } = await openAppAndShop(IMPATIENT);
    const connection = await agent.user("ada").connect(domain, { via });
    await signIn(connection);
    const move = { order_id: "o1", slot_id: "saturday" };
    const { id } = having("needs_approval", await connection.call("change_order", move)).pending;
    const real = shop.company;
    shop.hooks.beforeEffect = () => {
      throw new Refusal("slot_full", "That slot is full.");
    };
    shop.company = { ...real, fetch: (request) => real.fetch(request).then(() => html(502)) };
    having("unknown", await connection.approve(id, BY_USER));
    shop.company = real;
    shop.advance(3000);
    expect(having("failed", await connection.resume(id)).code).toBe("slot_full");
  });

  test("holds for no copy that another task sent meanwhile", async () => {
    const { company, shop, id } = await withPending("may act", IMPATIENT);
    const held = heldBack();
    company.answers.push(held.responder, dropped);
    const first = shop.approve(id, BY_USER);
    await held.arrived;
    having("unknown", await shop.resume(id));
    having("unknown", await shop.settle(id, "never"));
    held.give(html(403));
    having("unknown", await first);
  });
});

describe("a write without an approval", () => {
  test("is on record while it is on its way, so after a crash it does not go out again", async () => {
    const { company, signedIn, replica, advance } = openWorld();
    const held = heldBack();
    company.answers.push(held.responder);
    const first = (await signedIn()).call("change_order", INPUT);
    await held.arrived;
    advance(LEASE_SECONDS);
    const later = await replica().user("ada").connect("shop.example");
    const { code, blockedBy = "" } = having("failed", await later.call("change_order", INPUT));
    expect([code, await later.unknownCalls()]).toMatchObject(["blocked", [{ id: blockedBy }]]);
    having("unknown", await later.resume(blockedBy));
    expect(company.calls).toHaveLength(1);
    held.give(json({ moved: true }));
    expect(await first).toEqual(await later.resume(blockedBy));
  });

  test("goes in turn with others, for longer than one wait, and leaves nothing behind", async () => {
    const { company, signedIn, agent, advance, rows } = openWorld({ limits: { waitSeconds: 0.5 } });
    const shop = await signedIn();
    const onTheirWay: number[] = [];
    const slowly: Responder = async () => {
      await new Promise((resolve) => setTimeout(resolve, 100));
      onTheirWay.push(company.calls.length - onTheirWay.length);
      return json({});
    };
    const eight = Array.from({ length: 8 });
    company.answers.push(...eight.map(() => slowly));
    for (const result of await Promise.all(eight.map(() => shop.call("change_order", INPUT)))) having("done", result);
    expect(onTheirWay).toEqual(eight.map(() => 1));
    expect([await shop.ledger(), await shop.unknownCalls(), await shop.pendingApprovals()]).toEqual([[], [], []]);
    advance(3601);
    await agent.maintain();
    expect(await rows("papaver_agent_approvals")).toBe("[[]]");
  });
});

describe("a request approved without Operations", () => {
  test("is shown again after another sign-in, and to the User", async () => {
    const { company, shop, id, signIn } = await withPending("no Operations");
    await shop.signOut();
    await signIn(shop);
    const again = having("needs_approval", await shop.approve(id, BY_AGENT));
    having("needs_approval", await shop.approve(again.pending.id, BY_AGENT));
    expect([again.previous?.id, company.calls]).toEqual([id, []]);
    having("done", await shop.approve(again.pending.id, BY_USER));
  });

  test("is not sent under a sign-in that comes while it waits", async () => {
    const { company, shop, id, signIn } = await withPending("no Operations");
    company.answers.push(async () => {
      await signIn(shop);
      return json({}, 429, { "retry-after": "0" });
    });
    expect(having("failed", await shop.approve(id, BY_USER)).code).toBe("sign_in_changed");
    having("needs_approval", await shop.approve(id, BY_USER));
    expect(tokensOf(company.calls)).toEqual(["Bearer access-token-1"]);
  });
});

describe("settle", () => {
  const conflict = [[expect.objectContaining({ code: "outcome_conflict" })]];

  test.each([
    ["never", json({ charged: true }), { charged: true }, conflict],
    ["done", json({ charged: true }), { charged: true }, []],
    ["done", json({ error: "sold_out" }, 409), null, conflict],
  ] as const)("as %s waits for the lease, and a late answer is weighed", async (outcome, late, result, faults) => {
    const onError = vi.fn();
    const { company, shop, id, advance } = await withPending("no Operations", { onError });
    const held = heldBack();
    company.answers.push(held.responder);
    const first = shop.approve(id, BY_USER);
    await held.arrived;
    having("unknown", await shop.settle(id, outcome));
    advance(LEASE_SECONDS);
    having(outcome === "done" ? "done" : "failed", await shop.settle(id, outcome));
    held.give(late);
    for (const each of [await first, await shop.resume(id)]) expect(each).toEqual({ status: "done", result });
    expect(onError.mock.calls.map((call) => call.slice(0, 1))).toEqual(faults);
  });

  test("that is proved wrong charges the instruction again", async () => {
    const { company, signedIn, terms, advance } = openWorld({ onError: () => {} });
    const shop = await signedIn();
    const conditions = [{ path: "/fee", atMost: 5 }];
    await shop.instruct({ tool: "change_order", words: "Go.", conditions, budget: { path: "/fee", total: 9 } });
    const held = heldBack();
    company.answers.push(terms("r1", { terms: { fee: 5 } }), held.responder);
    const first = shop.call("change_order", INPUT);
    await held.arrived;
    advance(LEASE_SECONDS);
    for (const { id } of await shop.unknownCalls()) await shop.settle(id, "never");
    expect(await shop.instructions()).toMatchObject([{ uses: 0, spent: "0" }]);
    held.give(json({}));
    having("done", await first);
    expect(await shop.instructions()).toMatchObject([{ uses: 1, spent: "5" }]);
  });
});

test("a 202 to an approval is unknown until it is resumed, but done where nothing can be asked again", async () => {
  const { company, shop, id } = await withPending();
  company.answers.push(json({}, 202), json({ moved: true }), json({}, 202));
  having("unknown", await shop.approve(id, BY_USER));
  expect(await shop.resume(id)).toEqual({ status: "done", result: { moved: true } });
  having("done", await shop.call("change_order", INPUT));
});
