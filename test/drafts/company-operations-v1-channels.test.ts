import { action } from "papaver/company";
import { expect, test } from "vitest";
import { approving, CHANGE, Chat, errorOf, repliesOf } from "../conversations/support.ts";
import { RawBrowser } from "../support/raw-browser.ts";
import { get } from "./company-support.ts";
import { openTalk, operationsOf, proposeChange, Talk, VERSIONS } from "./company-v01-talk.ts";

const website = { logout: () => [] };
const ASK = { data: { call: "change_order", input: CHANGE } };

test("the description says which endpoints return an operation", async () => {
  const { shop, user } = await openTalk();
  const { body } = await get(
    shop,
    user.company.poppy.apis.find(({ type }: { type: string }) => type === "openapi").url,
  );
  const { responses } = body.paths["/orders/{order_id}"].patch;
  expect(responses[202].content["application/json"].schema.properties).toEqual({
    operation: { $ref: "#/components/schemas/Operation" },
  });
  expect(body.components.schemas.Operation.properties.revision.type).toBe("integer");
  expect(body.paths["/notes"].post.responses).not.toHaveProperty("202");
  expect(JSON.stringify(body)).not.toMatch(/Poppy-Approval|"approval_required/);
});

test.for(VERSIONS)("ops1/3-c: every channel gives one operation, and no message confirms it (%s)", async (version) => {
  const { shop, talk, operation, ops } = await proposeChange({ version });
  const result = await ops.callTool("change_order", CHANGE);
  expect(result).toMatchObject({
    structuredContent: { operation },
    content: [{ text: expect.stringContaining(operation.summary) }],
  });
  expect(result.isError).toBeFalsy();
  expect((await talk.say(ASK)).operation).toEqual(operation);
  const yes = { sender: "human", text: "Yes", operation, ...approving({ ...operation, revision: "1" }) };
  expect([(await talk.say(yes)).text, shop.ledger]).toEqual(["Re: Yes", []]);

  shop.fee = 300;
  const revised = (await talk.say(ASK)).operation;
  expect(revised).toMatchObject({ operation_id: operation.operation_id, revision: 2 });
  await ops.confirm(revised);
  expect(repliesOf(await talk.until("idle")).at(-1).data).toMatchObject({
    operation_id: operation.operation_id,
    status: "performed",
  });
});

test("X1 ops1/2-a: a conversation shows an operation only in the version that can confirm it", async () => {
  const { user, talk, laterUser } = await openTalk();
  await user.signIn();
  const { operation } = await talk.say(ASK);
  const chat = new Chat(await laterUser("1.0"), talk.id);
  expect((await chat.read()).text).not.toContain(operation.operation_id);
  const later = await chat.propose();
  await chat.ask(approving(later));
  const page = await new Talk(user, talk.id).until("idle");
  expect(repliesOf(page).map((reply) => reply.operation)).toEqual([operation, undefined, undefined]);
  expect(page.events.at(-4).message).toEqual({ id: expect.any(String), role: "user", sender: "agent", data: {} });
});

test("ops1/6-a: the Session's browser gets the same operation, and confirms it at most once", async () => {
  const { shop, join, visit, operation, ops } = await proposeChange({ website });
  const browser = await join();
  const cookie = [...browser.cookies].map((pair) => pair.join("=")).join("; ");
  const act = async (accept: string) => {
    const request = new Request(`${shop.origin}/move`, { method: "POST", headers: { cookie, accept } });
    return Object(await shop.company.website.act(request, "change_order", CHANGE)).response as Response;
  };
  expect(await (await act("application/json")).json()).toEqual({ operation });
  expect((await act("text/html")).headers.get("location")).toBe(operation.url);
  expect((await (await join(await visit({ customer: "alice" }))).open(operation.url)).status).toBe(404);

  const stale = await browser.open(operation.url);
  expect(stale.html).toContain(operation.summary);
  expect((await browser.submit(stale, {}, { origin: "https://other.example" })).status).toBe(403);
  shop.fee = 300;
  for (const _ of [1, 2]) expect((await browser.submit(stale)).html).toContain("These are the new ones");
  expect(shop.ledger).toEqual([]);
  const page = await browser.open(operation.url);
  await Promise.all([browser.submit(page), ops.confirm({ ...operation, revision: 2 }), browser.submit(page)]);
  expect((await browser.open(operation.url)).html).toContain("<h1>Done");
  expect(shop.ledger).toHaveLength(1);
});

async function askToClose() {
  const approvals: unknown[] = [];
  const close = action({
    ...{
      name: "close",
      description: "Close the account.",
      http: "POST /close",
      scopes: ["orders:write"],
      confirm: true,
    },
    propose: () => ({ summary: "Close the account.", terms: {} }),
    run: ({ operation }) => approvals.push(operation.approval),
  });
  const opened = await openTalk({ actions: [close], website });
  await opened.user.signIn();
  const ops = operationsOf(opened.user);
  const browserOf = (customer: string) => {
    const browser = new RawBrowser(opened.shop.fetch);
    browser.cookies.set("customer", customer);
    return browser;
  };
  return { ...opened, ops, approvals, browserOf, operation: await ops.propose("POST /close", {}) };
}

test("ops1/5.2-a: an action that is confirmed on the Company's page takes no Agent's word", async () => {
  const { join, ops, operation, approvals, browserOf } = await askToClose();
  expect(operation.user_approval_required).toBe(true);
  for (const by of ["standing_permission", "user"])
    expect(errorOf(await ops.confirm(operation, by))).toEqual([403, "user_approval_required"]);
  const alice = browserOf("alice");
  const page = await alice.open(operation.url);
  for (const other of [browserOf("bob"), await join()]) {
    expect((await other.open(operation.url)).html).not.toContain("<form");
    expect((await other.submit(page)).status).toBeGreaterThanOrEqual(403);
  }
  expect((await (await join()).open(operation.url)).html).toContain("Close the account.");
  expect(approvals).toEqual([]);
  expect((await alice.submit(page)).html).toContain("<h1>Done");
  expect(approvals).toMatchObject([{ approver: "user", witnessed: true }]);
  expect((await ops.confirm(operation)).body).toMatchObject({ state: "succeeded", result: { data: { value: 1 } } });
});

test("the customer's page is void after sign-out until the Agent asks again, and declining cancels", async () => {
  const { user, ops, operation, approvals, browserOf } = await askToClose();
  const alice = browserOf("alice");
  const page = await alice.open(operation.url);
  await user.revoke();
  expect((await alice.submit(page)).html).toContain("no longer connected");
  await user.signIn();
  expect(await ops.propose("POST /close", {})).toEqual(operation);
  await alice.submit(await alice.open(operation.url), { decision: "decline" });
  await alice.submit(page);
  expect([(await ops.read(operation)).body.state, approvals]).toEqual(["cancelled", []]);
});
