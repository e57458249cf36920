import { action, Refusal, TryAgain } from "papaver/company";
import { describe, expect, test } from "vitest";
import { gate } from "../company/proposals.ts";
import { approvalOf, makeKey, random } from "../support/raw-agent.ts";
import { AgentBrowser, approveWaiting, askEndpoint, joinSite, ORIGIN, referenceIn, visitSite } from "./support.ts";

const INVALID = { status: 400, body: { error: "invalid_request" } };
const UNDECLARED = { headers: { "poppy-extensions": undefined } };
const JSON_PLEASE = { accept: "application/json" };

/** A move to Saturday that waits for approval. */
async function waitingMove() {
  const visit = await joinSite();
  const waiting = await visit.browser.move();
  const { ref } = referenceIn(waiting);
  const { operation } = (await askEndpoint(visit.user, ref)).body;
  const approve = (by = visit.user) => askEndpoint(by, ref, { headers: approvalOf(operation) });
  const status = async () => (await askEndpoint(visit.user, ref)).body.status;
  return { ...visit, waiting, ref, operation, approve, status };
}

describe("asking", () => {
  test("operations-3/4-b: a joined browser gets a reference and its sid, signed in or out", async () => {
    const { shop, user, browser } = await visitSite();
    await browser.join();
    const signedOut = await browser.reserve();
    await user.signIn();
    await browser.join();
    for (const page of [signedOut, await browser.move()]) {
      expect(page.status).toBe(403);
      expect(referenceIn(page)).toEqual({ sid: user.sid, ref: expect.stringMatching(/^[\w.-]{1,2048}$/) });
    }
    expect(shop.ledger).toEqual([]);
  });

  test("operations-3/4-b: one that kept its own login gets none", async () => {
    const { browser } = await visitSite();
    browser.cookies.set("customer", "bob");
    await browser.join();
    expect((await browser.reserve()).headers.has("poppy-operation")).toBe(false);
  });

  test("operations-3/4-c: the waiting page's button repeats the request", async () => {
    const { browser, waiting, approve } = await waitingMove();
    await approve();
    expect(JSON.parse((await browser.submit(waiting)).html)).toEqual({
      status: "done",
      result: { id: "o1", slot_id: "saturday" },
    });
  });

  test("operations-3/4-d: the page says where approval is awaited, and holds no operation", async () => {
    const { waiting, operation } = await waitingMove();
    expect(waiting.html).toContain("waiting for approval in your personal agent");
    expect(waiting.headers.get("cache-control")).toBe("no-store");
    for (const part of [operation.revision, operation.summary]) expect(waiting.html).not.toContain(part);
  });

  test("the page repeats a field as text", async () => {
    const { browser } = await joinSite();
    expect((await browser.move('"><img src=x>')).html).toContain('value="&quot;&gt;&lt;img src=x&gt;"');
  });

  test("operations-3/4-e: a script gets JSON, with the header and no operation", async () => {
    const { browser } = await joinSite();
    const page = await browser.move("saturday", JSON_PLEASE);
    expect(JSON.parse(page.html)).toEqual({ error: "approval_required", error_description: expect.any(String) });
    expect([page.status, page.headers.has("poppy-operation")]).toEqual([403, true]);
  });

  test("operations-3/2-c, operations-3/2-d: a browser declares only what its join did", async () => {
    const { browser } = await visitSite();
    await browser.join(UNDECLARED);
    const page = await browser.post(
      "/do/reserve_table",
      { guests: "2" },
      { ...JSON_PLEASE, "poppy-extensions": '"operations";v="3"' },
    );
    expect([page.status, page.headers.has("poppy-operation")]).toEqual([403, false]);
    expect(JSON.parse(page.html)).toMatchObject({ error: "extension_required", extension: "operations" });
  });
});

describe("the endpoint", () => {
  test("operations-3/4-h: gives the operation, records its approval and performs nothing", async () => {
    const { shop, user, ref, approve } = await waitingMove();
    const body = { error: "approval_required", operation: { terms: { from: "friday", to: "saturday" } } };
    expect(await askEndpoint(user, ref)).toMatchObject({ status: 403, body });
    expect([await approve(), await approve()]).toMatchObject([{ status: 204 }, { status: 204 }]);
    expect(shop.ledger).toEqual([]);
  });

  test("operations-3/4-h: checks the Session header and the token", async () => {
    const { user, ref } = await waitingMove();
    expect((await askEndpoint(user, ref, { session: { key: await makeKey() } })).body.error).toBe("invalid_session");
    user.accessToken = random();
    expect((await askEndpoint(user, ref)).headers.get("www-authenticate")).toContain("invalid_token");
  });

  test("operations-3/4-h: serves a later Session, with no scope of the action's", async () => {
    const { shop, user, browser, approve } = await waitingMove();
    user.sid = random();
    await user.refresh({ scope: "orders:read" });
    expect((await approve()).status).toBe(204);
    await browser.move();
    expect(shop.ledger).toHaveLength(1);
  });

  test("operations-3/4-h: challenges the same User signed out, and refuses every other caller alike", async () => {
    const { shop, agent, user, approve } = await waitingMove();
    const otherUser = await agent.visit(ORIGIN);
    const otherAgent = Object.assign(await (await shop.agent({ name: "other" })).visit(ORIGIN), {
      userId: user.userId,
    });
    const otherAccount = Object.assign(await agent.visit(ORIGIN), { userId: user.userId });
    otherAccount.browser.cookies.set("customer", "bob");
    for (const other of [otherUser, otherAgent, otherAccount]) {
      await other.signIn();
      expect(await approve(other)).toMatchObject(INVALID);
    }
    user.accessToken = undefined;
    const { status, headers } = await approve();
    expect([status, headers.get("www-authenticate")]).toEqual([401, expect.stringContaining("scope=")]);
  });

  test("operations-3/4-h: refuses a reference that has expired, is unknown or is malformed", async () => {
    const { shop, user, ref, approve } = await waitingMove();
    expect(await askEndpoint(user, ref, { headers: { "poppy-approval": "=" } })).toMatchObject(INVALID);
    shop.advance(901);
    expect(await approve()).toMatchObject(INVALID);
    for (const each of [ref, "op_unknown", "", "\0", "\ud800", "x".repeat(3000), 7, null, [ref], undefined]) {
      expect(await askEndpoint(user, each)).toMatchObject(INVALID);
    }
    for (const body of ["{", "null", "[]"]) expect(await askEndpoint(user, ref, { body })).toMatchObject(INVALID);
  });

  test("operations-3/2-c: returns no operation to a request that does not declare the extension", async () => {
    const { user, ref } = await waitingMove();
    const { body } = await askEndpoint(user, ref, UNDECLARED);
    expect(body).toEqual({
      error: "extension_required",
      extension: "operations",
      error_description: expect.any(String),
    });
  });

  test("answers an approval of another revision or operation with the operation, recorded or not", async () => {
    const { user, ref, operation, approve } = await waitingMove();
    for (const step of [async () => {}, approve]) {
      await step();
      for (const wrong of [{ revision: "other" }, { operation_id: "other" }]) {
        const reply = await askEndpoint(user, ref, { headers: approvalOf({ ...operation, ...wrong }) });
        expect(reply).toMatchObject({ status: 403, body: { operation } });
      }
    }
  });

  test("answers an approval of terms that have changed with a new revision", async () => {
    const { shop, operation, approve } = await waitingMove();
    shop.fee = 900;
    const revised = (await approve()).body.operation;
    expect(revised).toMatchObject({ operation_id: operation.operation_id, terms: { fee: 900 } });
    expect(revised.revision).not.toBe(operation.revision);
  });

  test("operations-3/6-y: declines there, and records nothing", async () => {
    const { shop, browser, approve } = await waitingMove();
    const decline = { reason: "Not today.", alternative: { instructions: "Call us." } };
    shop.hooks.decline = () => decline;
    expect(await approve()).toMatchObject({ status: 403, body: { error: "approval_declined", ...decline } });
    shop.hooks.decline = undefined;
    expect([(await browser.move()).status, shop.ledger]).toEqual([403, []]);
  });

  test("never declines an approval that a copy has recorded meanwhile", async () => {
    const { shop, approve, status } = await waitingMove();
    const slow = gate();
    shop.hooks.decline = () => slow.wait().then(() => ({ reason: "Not today." }));
    const stalled = approve();
    await slow.reached;
    shop.hooks.decline = undefined;
    expect((await approve()).status).toBe(204);
    slow.open();
    expect([(await stalled).status, await status()]).toEqual([204, "approved"]);
  });

  test("operations-3/6-y: never records an approval that a copy has had declined meanwhile", async () => {
    const { shop, browser, approve } = await waitingMove();
    const slow = gate();
    shop.hooks.decline = slow.wait;
    const stalled = approve();
    await slow.reached;
    shop.hooks.decline = () => ({ reason: "Not today." });
    expect((await approve()).body.error).toBe("approval_declined");
    slow.open();
    expect([(await stalled).body?.error, (await browser.move()).status]).toEqual(["approval_declined", 403]);
  });

  test("operations-3/6-l: a website's operation is not approved at the API, nor the API's here", async () => {
    const { shop, user, operation, status } = await waitingMove();
    const atApi = await user.call("PATCH /orders/o1", {
      json: { slot_id: "saturday" },
      headers: approvalOf(operation),
    });
    expect(atApi.body.error).toBe("approval_required");
    const other = atApi.body.operation;
    expect(await askEndpoint(user, other.operation_id, { headers: approvalOf(other) })).toMatchObject(INVALID);
    expect([await status(), shop.ledger]).toEqual([undefined, []]);
  });

  test("operations-3/8.2-a: nothing that the browser holds or sends can approve", async () => {
    const { shop, user, browser, ref, operation } = await waitingMove();
    const headers = { ...approvalOf(operation), "poppy-version": "1.0", "poppy-extensions": '"operations";v="3"' };
    const fromPage = await browser.open(user.company.poppy.extensions.operations[0].endpoint, {
      method: "POST",
      headers: { ...headers, "content-type": "application/json" },
      body: JSON.stringify({ ref, sid: user.sid }),
    });
    expect(JSON.parse(fromPage.html).error).toBe("invalid_session");
    expect([(await browser.move("saturday", headers)).status, shop.ledger]).toEqual([403, []]);
  });

  test("operations-3/6-q: reports approved, performing, and performed long after the terms expired", async () => {
    const { shop, browser, approve, status } = await waitingMove();
    await approve();
    const seen = [await status()];
    shop.hooks.beforeEffect = async () => seen.push(await status());
    await browser.move();
    shop.advance(3000);
    await shop.company.maintain();
    expect([...seen, await status()]).toEqual(["approved", "performing", "performed"]);
    expect((await approve()).status).toBe(204);
  });

  test("operations-3/6-q: an outcome that is unknown is performing until it is recovered", async () => {
    const { shop, browser, approve, status } = await waitingMove();
    await approve();
    shop.hooks.afterEffect = () => Promise.reject(new Error("lost"));
    shop.hooks.recover = () => ({ outcome: "unknown" });
    expect([(await browser.move()).status, await status()]).toEqual([503, "performing"]);
    shop.hooks.recover = undefined;
    expect([await status(), shop.takeFaults().length]).toEqual(["performed", 1]);
  });

  test("an action that was refused as it ran is never reported as performed", async () => {
    const { shop, user, browser, ref, approve } = await waitingMove();
    await approve();
    shop.hooks.beforeEffect = () => Promise.reject(new Refusal("sold_out", "Sold out."));
    expect(JSON.parse((await browser.move()).html)).toMatchObject({ status: "refused", code: "sold_out" });
    expect(await askEndpoint(user, ref)).toMatchObject(INVALID);
  });
});

describe("the browser's repeat", () => {
  test("operations-3/6-n, operations-3/7-d: each spends the oldest approval, and then one is a new operation", async () => {
    const { shop, user, browser } = await joinSite();
    const [older, newer] = [await browser.reserve(), await browser.reserve()];
    const first = await approveWaiting(user, newer);
    shop.advance(1);
    const second = await approveWaiting(user, older);
    await browser.reserve();
    expect(shop.ledger).toMatchObject([{ operationId: first.operation.operation_id }]);
    await browser.reserve();
    const { ref } = referenceIn(await browser.reserve());
    expect([first.ref, second.ref, undefined]).not.toContain(ref);
    expect(shop.ledger).toMatchObject([{}, { operationId: second.operation.operation_id }]);
  });

  test("operations-3/6-n: an approval is for its own input alone", async () => {
    const { shop, browser, approve, status } = await waitingMove();
    await approve();
    expect([(await browser.move("sunday")).status, await status(), shop.ledger]).toEqual([403, "approved", []]);
  });

  test("operations-3/6-n: any number of approvals that no longer hold are passed over", async () => {
    const { shop, user, browser } = await joinSite();
    for (shop.fee = 1; shop.fee <= 8; shop.fee++) await approveWaiting(user, await browser.reserve());
    shop.fee = 8;
    await browser.reserve();
    expect(shop.ledger).toMatchObject([{ terms: { deposit: 8 } }]);
  });

  test("operations-3/6-o: changed terms get a new reference, and neither they nor a refusal drop the approval", async () => {
    const { shop, browser, ref, approve, status } = await waitingMove();
    await approve();
    shop.fee = 900;
    expect([ref, undefined]).not.toContain(referenceIn(await browser.move()).ref);
    shop.fee = 200;
    let calls = 0;
    shop.hooks.propose = () => ++calls > 1 && Promise.reject(new Refusal("closed", "Closed."));
    expect(JSON.parse((await browser.move()).html).code).toBe("closed");
    expect([await status(), shop.ledger]).toEqual(["approved", []]);
  });

  test("operations-3/6-o: an action that could not start leaves the approval for the next request", async () => {
    const { shop, browser, approve, status } = await waitingMove();
    await approve();
    shop.hooks.beforeEffect = () => Promise.reject(new TryAgain("The kitchen is down."));
    expect([(await browser.move()).status, await status(), shop.takeFaults().length]).toEqual([503, "approved", 1]);
    shop.hooks.beforeEffect = undefined;
    expect([(await browser.move()).status, await status(), shop.ledger.length]).toEqual([200, "performed", 1]);
  });

  test.each([
    [900, 1],
    [901, 0],
  ])("operations-3/6-o: after %i s, an approval of terms that last 900 s performs %i times", async (seconds, times) => {
    const { shop, browser, approve } = await waitingMove();
    await approve();
    shop.advance(seconds);
    await shop.company.maintain();
    shop.company = shop.replica();
    await browser.move();
    expect(shop.ledger).toHaveLength(times);
  });

  test("operations-3/6-p: applies in another Session of the User and account, and in no other", async () => {
    const { shop, agent, user, browser } = await joinSite();
    await approveWaiting(user, await browser.reserve());
    const otherAgent = await shop.agent({ name: "other", fetch: agent.fetch });
    for (const [through, userId, customer, effects] of [
      [agent, random(), "alice", 0],
      [otherAgent, user.userId, "alice", 0],
      [agent, user.userId, "bob", 0],
      [agent, user.userId, undefined, 0],
      [agent, user.userId, "alice", 1],
    ] as const) {
      const other = Object.assign(await through.visit(ORIGIN), { userId });
      other.browser.cookies.set("customer", customer ?? "");
      if (customer) await other.signIn();
      const theirs = new AgentBrowser(other);
      await theirs.join();
      await theirs.reserve();
      expect(shop.ledger).toHaveLength(effects);
    }
  });

  test("needs the browser's own scopes, whatever was approved", async () => {
    const { shop, user, browser, approve } = await waitingMove();
    await approve();
    await user.refresh({ scope: "poppy:browser-sign-in" });
    await browser.join();
    expect([(await browser.move()).html, shop.ledger]).toEqual([expect.stringContaining("orders:write"), []]);
  });

  test("operations-3/7-a: twenty at once perform it once", async () => {
    const { shop, user, browser } = await joinSite();
    await approveWaiting(user, await browser.reserve());
    const statuses = (await Promise.all(Array.from({ length: 20 }, () => browser.reserve()))).map(
      ({ status }) => status,
    );
    expect(shop.ledger).toHaveLength(1);
    expect(statuses).toContain(200);
    expect(statuses.filter((status) => ![200, 403, 503].includes(status))).toEqual([]);
  });

  test("terms that change as it runs give a new reference", async () => {
    const { shop, browser, ref, approve } = await waitingMove();
    await approve();
    shop.hooks.beforeEffect = () => shop.orderOf("alice").version++;
    expect([ref, undefined]).not.toContain(referenceIn(await browser.move()).ref);
    expect(shop.ledger).toEqual([]);
  });
});

describe("discovery", () => {
  test("operations-3/2-a: the endpoint is listed only beside a join", async () => {
    const { shop, agent, user } = await visitSite();
    expect(user.company.poppy).toMatchObject({
      web: { browser_session_endpoint: `${ORIGIN}/poppy/browser-session` },
      extensions: { operations: [{ endpoint: `${ORIGIN}/poppy/operations` }] },
    });
    for (const website of [undefined, "disabled"] as const) {
      shop.company = shop.replica({ website });
      expect((await agent.discover(ORIGIN)).poppy.extensions.operations).toEqual([{ version: "3" }]);
    }
  });

  test("operations-3/2-b: a website that returns no operations neither lists nor serves it", async () => {
    const { shop, user, browser } = await joinSite({ operations: false });
    expect(user.company.poppy.extensions.operations).toEqual([{ version: "3" }]);
    expect(shop.company.handles("/poppy/operations")).toBe(false);
    expect((await browser.move()).headers.has("poppy-operation")).toBe(false);
    const actions = [action({ name: "ping", description: "Ping.", http: "GET /ping", run: () => ({}) })];
    expect(
      shop.replica({ actions, website: { logout: () => [], operations: true } }).handles("/poppy/operations"),
    ).toBe(false);
  });
});
