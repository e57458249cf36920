import { createCompany } from "papaver/company";
import { describe, expect, test } from "vitest";
import { openAdmin } from "#admin";
import { PUBLIC } from "../company/expectations.ts";
import { expectUnsettled, gate, proposeChange } from "../company/proposals.ts";
import { approving, echo, eventually, listen, openDesk, repliesOf } from "../conversations/support.ts";
import { inSession, keylessClient, toolCall } from "../mcp/support.ts";
import { having, openAppAndShop } from "../support/app.ts";
import { signInAtShop } from "../support/shop.ts";
import { joinSite } from "../website/support.ts";

const MOVE = { order_id: "o1", slot_id: "monday" };
const RESULT = { id: "o1", slot_id: "monday" };
const USER = { approver: "user" } as const;
const fail = () => Promise.reject(new Error("The kitchen did not answer."));

describe("a block", () => {
  test("holds on another replica within 5 seconds, for calls, refreshes and sign-ins, until it is lifted", async () => {
    const { shop, user } = await signInAtShop(PUBLIC);
    const other = await (await shop.agent({ name: "notagent" })).visit(shop.origin);
    const { admin } = shop.replica();
    await admin.block("Agent.example.", "spam");
    shop.advance(5);
    expect(await user.call("GET /orders")).toMatchObject({ status: 400, body: { error: "invalid_session" } });
    expect((await user.refresh()).body.error).toBe("invalid_client");
    await expect(user.signIn()).rejects.toThrow();
    expect((await other.call("GET /menu")).status).toBe(200);
    expect(await admin.blocks()).toMatchObject([{ agent: "agent.example", reason: "spam" }]);
    expect(await shop.company.admin.unblock("agent.example")).toBe(true);
    expect((await user.call("GET /orders")).status).toBe(200);
    await expect(admin.block("https://agent.example")).rejects.toThrow("whole client_id");
  });

  test("takes the account from a joined browser, and holds at MCP for Agents and ordinary clients", async () => {
    const { shop, user, browser } = await joinSite();
    const client = await (await keylessClient(shop, { redirect_uris: ["https://desk.example/back"] })).signIn();
    user.accessToken = undefined;
    const standing = async () => [
      (await browser.visitor()).account,
      (await inSession(user, toolCall("menu"))).status,
      (await client.send(toolCall("my_orders"))).status,
    ];
    expect(await standing()).toEqual(["alice", 200, 200]);
    await shop.company.admin.block("agent.example");
    expect(await standing()).toEqual([undefined, 400, 200]);
    await shop.company.admin.block("desk.example");
    await shop.company.admin.unblock("agent.example");
    expect(await standing()).toEqual(["alice", 200, 401]);
  });

  test("ends a signed-out stream before its next event", async () => {
    const slow = gate();
    const { shop, chat, agent } = await openDesk((turn) => slow.wait().then(() => turn.say("Late")));
    await chat.send("one");
    const stream = await listen(chat);
    await stream.until("one");
    await shop.company.admin.block(agent.clientId);
    slow.open();
    await stream.ended;
    expect(stream.outline()).not.toContain("Late");
  });

  test("keeps a queued message from the Company Agent", async () => {
    const slow = gate();
    const { shop, chat, agent, turns } = await openDesk((turn) => slow.wait().then(() => echo(turn)));
    await chat.send("one");
    await chat.send("two");
    await slow.reached;
    await shop.company.admin.block(agent.clientId);
    slow.open();
    await eventually(async () => {
      expect(JSON.stringify(await shop.company.conversations.read(chat.id))).toContain("does not accept");
    });
    expect(turns).toHaveLength(1);
  });
});

test("sign-ins are listed and revoked by account, Agent or ID, and never by an empty filter", async () => {
  const { shop, user, asAccount } = await openDesk();
  const { admin } = shop.company;
  await user.signIn();
  const bob = await asAccount("bob");
  expect(await admin.grants({ agent: "example" })).toHaveLength(2);
  await expect(admin.revoke({})).rejects.toThrow("Say which");
  await expect(admin.revoke({ agent: "agent.example", account: undefined })).rejects.toThrow("account");
  expect(await admin.revoke({ agent: "gent.example" })).toBe(0);
  expect(await admin.revoke({ agent: "agent.example", account: "alice" })).toBe(1);
  expect([(await user.call("GET /orders")).status, (await bob.call("GET /orders")).status]).toEqual([401, 200]);
  expect(await admin.revoke({ id: (await admin.grants())[0]?.id })).toBe(1);
  expect((await bob.call("GET /orders")).status).toBe(401);
});

test.each(["1.0", "0.4", "0.3", "0.2", "0.1"] as const)(
  "in %s, a settlement and a block reach the Agent",
  async (version) => {
    const { shop, connection, signIn } = await openAppAndShop(
      { limits: { waitSeconds: 0.1 } },
      { versions: [version] },
    );
    await signIn(connection, having("needs_sign_in", await connection.call("change_order", MOVE)));
    shop.hooks.beforeEffect = fail;
    const { pending } = having("needs_approval", await connection.call("change_order", MOVE));
    having("unknown", await connection.approve(pending.id, USER));
    shop.takeFaults();
    const admin = await openAdmin({ storage: shop.options.storage, clock: shop.clock });
    const listed = await admin.unknownOperations();
    expect(listed).toMatchObject([{ action: "change_order", account: "alice", terms: { to: "monday" } }]);
    await admin.settle(listed[0]?.id ?? "", { outcome: "done", result: RESULT });
    // Past the Retry-After that the Agent keeps to.
    shop.advance(30);
    expect(await connection.resume(pending.id)).toMatchObject({ status: "done", result: RESULT });
    await shop.company.admin.block("localhost");
    expect(await connection.call("menu").catch(() => ({ status: "thrown" }))).not.toMatchObject({ status: "done" });
  },
);

describe("settling", () => {
  test("is refused within the lease, and then stands against a late run", async () => {
    const { shop, approve, operation } = await proposeChange(PUBLIC);
    const { admin } = shop.company;
    const id = operation.operation_id;
    await expect(admin.settle(id, { outcome: "done" })).rejects.toThrow("waits for an approval");
    const slow = gate();
    shop.hooks.beforeEffect = slow.wait;
    const first = approve();
    await slow.reached;
    await expect(admin.settle(id, { outcome: "never" })).rejects.toMatchObject({ code: "operation_unsettled" });
    expect(await admin.unknownOperations()).toEqual([]);
    expectUnsettled(await approve());
    shop.advance(30);
    await expect(admin.settle(id, { outcome: "done", result: 1 })).rejects.toMatchObject({ code: "invalid_output" });
    await admin.settle(id, { outcome: "never" });
    await admin.settle(id, { outcome: "never" });
    await expect(admin.settle(id, { outcome: "done" })).rejects.toMatchObject({ code: "outcome_conflict" });
    slow.open();
    expect([(await first).body.error, (await approve()).body.error]).toEqual(["not_performed", "not_performed"]);
    expect(shop.takeFaults()).toMatchObject([{ code: "outcome_conflict" }]);
  });

  test("tells the conversation, in the Company Agent's name", async () => {
    const { shop, user, chat } = await openDesk();
    await user.signIn();
    const operation = await chat.propose();
    shop.hooks.beforeEffect = fail;
    await chat.ask(approving(operation));
    shop.takeFaults();
    const admin = await openAdmin({ storage: shop.options.storage, clock: shop.clock });
    await admin.settle(operation.operation_id, { outcome: "done", result: RESULT });
    const told = { author: { name: "Bot" }, data: { status: "performed", result: RESULT } };
    expect(repliesOf(await chat.settled()).at(-1)).toMatchObject(told);
  });
});

test("openAdmin never guesses at a Company", async () => {
  const { shop } = await signInAtShop(PUBLIC);
  const { storage } = shop.options;
  await expect(openAdmin({ storage, company: "shpo.example" })).rejects.toThrow(`It has ${shop.origin}`);
  const other = createCompany({ ...shop.options, origin: "https://other.example" });
  await other.maintain();
  await other.close();
  await expect(openAdmin({ storage })).rejects.toThrow("Name one");
  expect((await openAdmin({ storage, company: "other.example" })).origin).toBe("https://other.example");
});
