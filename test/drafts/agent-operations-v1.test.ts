import { describe, expect, test } from "vitest";
import { MCP_URL, messageOf, said, stateless } from "../agent/mcp-servers.ts";
import { having } from "../support/app.ts";
import { challenge, json, type Sent } from "../support/mock-company.ts";
import { alsoOffer, BY_USER, INPUT } from "./agent-mocks.ts";
import { OPERATIONS, openOperations, RESULT } from "./operations-v1-mock.ts";
import { DRAFTS } from "./session-token-company.ts";

const DONE = { status: "done", result: RESULT.data };
const CHEAP = { tool: "change_order", words: "Up to $5.", conditions: [{ path: "/fee", atMost: 5 }] };

describe("proposals", () => {
  test.each(DRAFTS)(
    "ops1/5.1-a ops1/5.1-b in %s a 202 waits for the User, whose approval goes to the endpoint",
    async (version) => {
      const { shop, ask, operations, company, sent } = await openOperations({}, version);
      const pending = await ask();
      expect(pending).toMatchObject({
        company: { name: "Mock Shop", domain: "shop.example" },
        source: "company",
        summary: "Move order 7 to Saturday, for $5.",
        terms: { fee: 5 },
      });
      expect(operations.log).toEqual([]);

      expect(await shop.approve(pending.id, { approver: "user", inputType: "tap" })).toEqual(DONE);
      expect(await shop.approve(pending.id, BY_USER)).toEqual(DONE);
      expect(operations.log).toEqual(["POST /op1/confirm"]);
      expect(operations.confirmations).toEqual([{ revision: 1, approved_by: "user" }]);
      expect(operations.requests[0]?.headers.get("authorization")).toMatch(/^DPoP /);
      expect(operations.requests[0]?.proof?.claims).toMatchObject({ htm: "POST", htu: `${OPERATIONS}/op1/confirm` });
      expect(company.calls).toHaveLength(1);
      expect(sent.map(({ url }) => url.host)).not.toContain("elsewhere.example");
      expect(await shop.ledger()).toMatchObject([{ id: pending.id, outcome: "done", report: RESULT.summary }]);
    },
  );

  test.each([false, true])("an MCP result with an operation is no success (isError: %s)", async (isError) => {
    const { company, draft, operations, otherProcess } = await openOperations();
    const serve = stateless(() => ({
      ...said("Proposed."),
      isError,
      structuredContent: { operation: operations.propose() },
    }));
    const methods: string[] = [];
    const handler = (sent: Sent) => {
      methods.push(messageOf(sent).method);
      return serve(new Request(MCP_URL, { method: sent.method, headers: sent.headers, body: sent.body || null }));
    };
    company.poppy.apis = [{ type: "mcp", url: MCP_URL, description: "Orders" }];
    draft.mcpServers.set(MCP_URL, false);
    draft.mount(MCP_URL, handler, { resource: MCP_URL, bearer: true });
    const shop = await otherProcess();
    const { pending } = having("needs_approval", await shop.call("order", { dish: "gyoza" }));
    expect(await shop.approve(pending.id, BY_USER)).toEqual(DONE);
    expect(operations.log).toEqual(["POST /op1/confirm"]);
    expect(methods.filter((method) => method === "tools/call")).toHaveLength(1);
  });

  test("terms are optional, and so is the data of a result", async () => {
    const { shop, ask, operations } = await openOperations();
    const pending = await ask({ terms: undefined });
    expect(pending.terms).toEqual({});
    operations.finish("succeeded", { summary: "Moved." });
    expect(await shop.approve(pending.id, BY_USER)).toEqual({ status: "done", result: "Moved." });
  });

  test("ops1/5.1-b a proposal that cannot be shown or confirmed is neither pending nor done", async () => {
    const { offer, call, operations, shop } = await openOperations();
    const faults = [{ summary: " " }, { revision: "1" }, { revision: 1.5 }, { terms: [] }, { expires_at: "soon" }];
    for (const fault of [...faults, ...["..", ".", "", "a\0", "x".repeat(257)].map((id) => ({ operation_id: id }))]) {
      offer({ ...operations.propose(), ...fault });
      expect(await call(), JSON.stringify(fault)).toMatchObject({ status: "failed", code: "invalid_response" });
    }
    expect(await shop.pendingApprovals()).toEqual([]);
    offer(operations.propose({ state: "paused" }));
    having("unknown", await call());
  });

  test("data that only looks like an operation stays data", async () => {
    const { company, shop, call, operations } = await openOperations();
    const [listed, other] = [{ operation: operations.propose() }, { operation: { name: "resize" } }];
    company.answers.push(json(listed), json(other, 202));
    expect(await shop.call("my_orders")).toEqual({ status: "done", result: listed });
    expect(await call()).toEqual({ status: "done", result: other });
  });

  test("an ID is one segment of the endpoint's path, whatever is in it", async () => {
    const { shop, ask, operations } = await openOperations();
    const pending = await ask({ operation_id: "../../a b?c#d/%2e" });
    expect(await shop.approve(pending.id, BY_USER)).toEqual(DONE);
    expect(operations.log).toEqual(["POST /..%2F..%2Fa%20b%3Fc%23d%2F%252e/confirm"]);
  });

  test.each([undefined, "http://ledger.vendor.example/v1/operations"])(
    "nothing is confirmed if the endpoint is %s",
    async (endpoint) => {
      const { ask, company, otherProcess, sent } = await openOperations();
      const pending = await ask();
      company.poppy.extensions = { operations: { version: "1", endpoint } };
      const shop = await otherProcess();
      expect(await shop.approve(pending.id, BY_USER)).toMatchObject({ status: "failed", code: "extension_required" });
      expect(sent.map(({ url }) => url.host)).not.toContain("ledger.vendor.example");
    },
  );

  test("a repeat that gets a final operation gives its outcome", async () => {
    const { offer, call, operations } = await openOperations();
    operations.propose();
    offer(operations.finish());
    expect(await call()).toEqual(DONE);
    offer(operations.finish("cancelled", { summary: "You cancelled it." }));
    expect(await call()).toEqual({ status: "failed", code: "operation_cancelled", message: "You cancelled it." });
    expect(operations.log).toEqual([]);
  });

  test("extension_required is read from a challenge and from a body", async () => {
    const { company, call } = await openOperations();
    company.answers.push(
      challenge(403, 'DPoP error="extension_required", extension="operations"'),
      json({ error: "extension_required", extension: "operations" }, 403),
    );
    for (const result of [await call(), await call()])
      expect(result).toMatchObject({ status: "failed", code: "extension_required", body: { extension: "operations" } });
  });
});

describe("confirming", () => {
  test("ops1/5.1-a terms_changed gives the new revision another ID, and confirms it only on its own approval", async () => {
    const { shop, ask, operations } = await openOperations();
    const first = await ask();
    operations.revise(9);
    const changed = having("needs_approval", await shop.approve(first.id, BY_USER));
    expect(changed).toMatchObject({ pending: { terms: { fee: 9 } }, previous: { id: first.id, terms: { fee: 5 } } });
    expect(await shop.approve(first.id, BY_USER)).toEqual(changed);
    expect(operations.performed).toBe(0);
    expect(await shop.approve(changed.pending.id, BY_USER)).toEqual(DONE);
    expect(operations.confirmations.map(({ revision }) => revision)).toEqual([1, 2]);
  });

  test("two processes that approve at once send one confirmation", async () => {
    const { shop, ask, operations, otherProcess } = await openOperations();
    const { id } = await ask();
    const both = [shop, await otherProcess()];
    expect(await Promise.all(both.map((each) => each.approve(id, BY_USER)))).toEqual([DONE, DONE]);
    expect(operations.log).toEqual(["POST /op1/confirm"]);
  });

  test("an endpoint with a resource gets a token that was issued for it", async () => {
    const { ask, company, operations, otherProcess } = await openOperations();
    const resource = "https://ledger.vendor.example/";
    company.poppy.extensions = { operations: { version: "1", endpoint: OPERATIONS, resource } };
    operations.demands.resource = resource;
    const { id } = await ask();
    expect(await (await otherProcess()).approve(id, BY_USER)).toEqual(DONE);
  });

  test("an approval goes on in the version in which it began", async () => {
    const { ask, company, operations, otherProcess } = await openOperations();
    const { id } = await ask();
    alsoOffer(company, "0.1", { extensions: company.poppy.extensions });
    Object.assign(company.poppy, { protocol_version: "1.0", extensions: { operations: [{ version: "3" }] } });
    Object.assign(company.issuerMetadata, {
      protected_resources: [company.origin],
      grant_types_supported: ["authorization_code", "refresh_token"],
    });
    company.routes.set(`${company.origin}/.well-known/oauth-protected-resource`, () => json(company.domainMetadata));
    const shop = await otherProcess();
    expect(shop.company.version).toBe("1.0");
    expect(await shop.approve(id, BY_USER)).toEqual(DONE);
    expect([operations.log, company.calls.length]).toEqual([["POST /op1/confirm"], 1]);
  });

  test("a need for more scopes leaves the terms waiting", async () => {
    const { shop, ask, operations } = await openOperations();
    const { id } = await ask();
    operations.answers.push(() => challenge(403, 'DPoP error="insufficient_scope", scope="addresses"'));
    expect(having("needs_sign_in", await shop.approve(id, BY_USER)).scopes).toContain("addresses");
    expect(await shop.approve(id, BY_USER)).toEqual(DONE);
  });

  test("a failure has the Company's account of it, and a decline the form of 1.0", async () => {
    const { shop, ask, operations } = await openOperations();
    const failing = await ask();
    const data = { error: "card_refused" };
    operations.finish("failed", { summary: "The label was sent, and the card was refused.", data });
    expect(await shop.approve(failing.id, BY_USER)).toEqual({
      status: "failed",
      code: "card_refused",
      mayBePartial: true,
      message: "The label was sent, and the card was refused.",
      body: data,
    });
    const declined = await ask();
    operations.finish("cancelled", { summary: "No.", data: { error: "approval_declined", reason: "Too late." } });
    expect(await shop.approve(declined.id, BY_USER)).toEqual({ status: "declined", reason: "Too late." });
  });

  test("an operation that the Company does not know fails", async () => {
    const { shop, ask, operations } = await openOperations();
    const { id } = await ask();
    const gone = () => json({ error: "operation_not_found" }, 404);
    operations.answers.push(gone, gone);
    expect(await shop.approve(id, BY_USER)).toMatchObject({ status: "failed", code: "operation_not_found" });
  });

  test("expired terms are asked for again, once the Company has said that they expired", async () => {
    const { shop, ask, offer, operations, advance, company } = await openOperations();
    const first = await ask();
    advance(1000);
    offer(operations.propose());
    const renewed = having("needs_approval", await shop.approve(first.id, BY_USER));
    expect(renewed.previous?.id).toBe(first.id);
    expect([operations.log, operations.performed, company.calls.length]).toEqual([["POST /op1/confirm"], 0, 2]);
    expect(await shop.approve(renewed.pending.id, BY_USER)).toEqual(DONE);
  });

  test("expired terms are not asked for again under another sign-in", async () => {
    const { shop, ask, advance, company, signIn } = await openOperations();
    const { id } = await ask();
    advance(1000);
    await signIn(shop);
    expect(await shop.approve(id, BY_USER)).toMatchObject({ status: "failed", code: "operation_expired" });
    expect(company.calls).toHaveLength(1);
  });

  test.each([false, true])(
    "what was confirmed on the website is done, and not proposed again (revised: %s)",
    async (isRevised) => {
      const { shop, ask, operations, advance, company } = await openOperations();
      const { id } = await ask();
      if (isRevised) operations.revise(9);
      operations.begin();
      advance(1000);
      expect(await shop.approve(id, BY_USER)).toEqual(DONE);
      expect([operations.performed, company.calls.length]).toEqual([1, 1]);
    },
  );
});

describe("standing permissions", () => {
  test("ops1/5.1-e one confirms only what it covers, and only while it is in force", async () => {
    const { shop, ask, offer, call, operations } = await openOperations();
    const instruction = await shop.instruct(CHEAP);
    offer(operations.propose());
    expect(await call()).toEqual(DONE);
    await ask({ terms: { fee: 6 } });
    await ask({ terms: undefined });
    await shop.withdraw(instruction.id);
    await ask();
    expect(operations.confirmations).toEqual([{ revision: 1, approved_by: "standing_permission" }]);
  });

  test.each([true, "yes"])("ops1/5.1-e user_approval_required: %s bars one", async (user_approval_required) => {
    const { shop, ask, operations } = await openOperations();
    await shop.instruct(CHEAP);
    const pending = await ask({ user_approval_required });
    expect(await shop.approve(pending.id, { approver: "agent" })).toEqual({ status: "needs_approval", pending });
    expect(await shop.approve(pending.id, BY_USER)).toEqual(DONE);
    expect(operations.confirmations).toEqual([{ revision: 1, approved_by: "user" }]);
  });

  test("the error user_approval_required leaves the same terms to the User, and costs the instruction nothing", async () => {
    const { shop, offer, call, operations } = await openOperations();
    await shop.instruct(CHEAP);
    offer(operations.propose());
    operations.latest.user_approval_required = true;
    const { pending } = having("needs_approval", await call());
    expect(await shop.instructions()).toMatchObject([{ uses: 0 }]);
    having("needs_approval", await shop.approve(pending.id, { approver: "agent" }));
    expect(await shop.approve(pending.id, BY_USER)).toEqual(DONE);
    expect(operations.confirmations.map(({ approved_by }) => approved_by)).toEqual(["standing_permission", "user"]);
    expect(await shop.ledger()).toMatchObject([{ by: "user", instruction: undefined, outcome: "done" }]);
  });

  test("one stays charged for work that failed partway, and not for terms that changed", async () => {
    const { shop, offer, call, operations } = await openOperations();
    await shop.instruct({ ...CHEAP, budget: { path: "/fee", total: 20 } });
    offer(operations.propose());
    operations.finish("failed", { summary: "Charged, and not moved." });
    expect(await call()).toMatchObject({ status: "failed", code: "operation_failed" });
    offer(operations.propose());
    operations.revise(4);
    having("needs_approval", await shop.call("change_order", INPUT));
    expect(await shop.instructions()).toMatchObject([{ uses: 1, spent: "5" }]);
    expect(operations.performed).toBe(0);
  });
});

describe("rejecting", () => {
  test("ops1/7-a rejected terms are cancelled, and never confirmed", async () => {
    const { shop, ask, operations } = await openOperations();
    const { id } = await ask();
    expect(await shop.reject(id)).toBe(true);
    expect(await shop.approve(id, BY_USER)).toMatchObject({ status: "failed", code: "rejected" });
    expect(operations.log).toEqual(["GET /op1", "POST /op1/cancel"]);
    expect(await shop.ledger()).toMatchObject([{ decision: "rejected", outcome: undefined }]);
  });

  test("the no holds when the Company cannot be told, and a second one tells it", async () => {
    const { shop, ask, operations } = await openOperations();
    const { id } = await ask();
    operations.answers.push(() => new Response(null, { status: 403 }));
    expect(await shop.reject(id)).toBe(true);
    expect([await shop.pendingApprovals(), operations.latest.state]).toEqual([[], "proposed"]);
    expect(await shop.reject(id)).toBe(true);
    expect(operations.latest.state).toBe("cancelled");
  });

  test("a no to one revision does not cancel a later one", async () => {
    const { shop, ask, operations } = await openOperations();
    const { id } = await ask();
    operations.revise(1);
    expect(await shop.reject(id)).toBe(true);
    expect(operations.log).toEqual(["GET /op1"]);
  });

  test.each([undefined, "0"])("a no comes too late for what the website confirmed (slow: %s)", async (slow) => {
    const { shop, ask, operations } = await openOperations();
    const { id } = await ask();
    operations.slow = slow;
    operations.begin();
    expect(await shop.reject(id)).toBe(false);
    expect(await shop.unknownCalls()).toHaveLength(slow ? 1 : 0);
    operations.finish();
    expect(await shop.resume(id)).toEqual(DONE);
    expect(operations.log.filter((line) => line.startsWith("POST"))).toEqual([]);
    expect(await shop.ledger()).toMatchObject([{ decision: "rejected", outcome: "done" }]);
  });
});
