/* Where a draft is silent or looser than 1.0, and its Agents get what 1.0 gives. */
import type { Turn } from "papaver/company";
import { describe, expect, test } from "vitest";
import { expectError, PUBLIC } from "../company/expectations.ts";
import { operationIn } from "../company/proposals.ts";
import { startDevice } from "../company/sign-ins.ts";
import { Chat, echo, eventually, gate, messageOf } from "../conversations/support.ts";
import { inSession, mcpUrlOf, toolCall } from "../mcp/support.ts";
import { approvalOf, type RawUser, random } from "../support/raw-agent.ts";
import { switchTo, visitIn } from "./company-support.ts";

const { origin } = PUBLIC;
const DAY = 24 * 60 * 60;

describe.each(["0.4", "0.3"])("%s", (version) => {
  test("takes a PS384 delegation and assertion", async () => {
    const { shop } = await visitIn(version);
    const user = await (await shop.agent({ alg: "PS384", name: "rsa" })).visit(origin, version);
    await user.signIn();
    expect((await user.call("GET /orders")).status).toBe(200);
  });

  test("takes an assertion of 5 minutes, and none longer", async () => {
    const { agent, user } = await visitIn(version);
    await user.signIn();
    const lasting = (seconds: number) => user.refresh({}, { claims: { exp: agent.now() + seconds } });
    expect((await lasting(300)).status).toBe(200);
    expectError(await lasting(301), 400, "invalid_client", /5 minutes/);
  });

  test("shows the consent page with every scope at each sign-in, without prompt", async () => {
    const { user } = await visitIn(version);
    await user.signIn({ prompt: undefined });
    const page = await user.browser.open(user.authorization({ prompt: undefined }).url);
    for (const description of Object.values(user.company.poppy.auth.scopes)) expect(page.html).toContain(description);
  });

  test("has a device link on the issuer's host", async () => {
    const { user } = await visitIn(version, { auth: { device: true } });
    const { reply, answer, poll } = await startDevice(user);
    expect(new URL(reply.body.verification_uri).origin).toBe(user.company.issuer.issuer);
    await answer();
    await poll();
    expect((await user.call("GET /orders")).status).toBe(200);
  });

  test("does not extend a refresh token by its use", async () => {
    const { shop, user } = await visitIn(version, { lifetimes: { grant: 2 * DAY } });
    await user.signIn();
    shop.advance(2 * DAY - 60);
    expect((await user.refresh()).status).toBe(200);
    shop.advance(61);
    expectError(await user.refresh(), 400, "invalid_grant");
  });

  test("holds a sign-in to the resource that it names", async () => {
    const { user } = await visitIn(version);
    const resource = mcpUrlOf(user);
    await user.token({ ...(await user.authorize({ resource })), resource });
    expect((await inSession(user, toolCall("my_orders"))).result.isError).toBeFalsy();
    expectError(await user.call("GET /orders"), 401, "invalid_token");
    expectError(await user.refresh(), 400, "invalid_target");
  });

  test("checks the assertion under auth.disabled", async () => {
    const { user } = await visitIn(version, { signIn: undefined, auth: { disabled: true } });
    expectError(await user.refresh({ refresh_token: random(), client_assertion: "a.b.c" }), 400, "invalid_client");
  });

  test("acts on messages in order, and clears a field of context that is null", async () => {
    const hold = gate();
    const seen: unknown[] = [];
    async function agent({ message, context }: Turn) {
      seen.push([message?.text, context]);
      await hold.pass();
    }
    const { user } = await visitIn(version, { conversations: { description: "Orders.", agent } });
    const chat = new Chat(user);
    await chat.send({ id: random(), text: "a", context: { locale: "ja", units: "metric" } });
    await hold.reached;
    await chat.send({ id: random(), text: "b", context: { units: null } });
    await chat.send({ id: random(), text: "c" });
    hold.open();
    await eventually(() => expect(seen).toHaveLength(3));
    expect(seen).toEqual([
      ["a", { locale: "ja", units: "metric" }],
      ["b", { locale: "ja" }],
      ["c", { locale: "ja" }],
    ]);
  });

  test("keeps a conversation and an operation from another User, in every version", async () => {
    const { shop, agent, user } = await visitIn(version, { conversations: { description: "Orders.", agent: echo } });
    const chat = new Chat(user);
    await chat.send({ id: random(), text: "Hi" });
    const json = { guests: 2 };
    const operation = operationIn(await user.call("POST /tables", { json }));
    for (const each of ["1.0", "0.4", "0.3"]) {
      const other: RawUser = await agent.visit(origin, each);
      expectError(await chat.as(other).read(), 404, "conversation_not_found");
      const again = operationIn(await other.call("POST /tables", { json, headers: approvalOf(operation) }));
      expect(again.operation_id).not.toBe(operation.operation_id);
    }
    expect(shop.ledger).toEqual([]);
  });
});

describe("0.3", () => {
  test("ignores Poppy-Version", async () => {
    const { user } = await visitIn("0.3");
    expect((await user.call("GET /menu", { headers: { "poppy-version": "9.9" } })).status).toBe(200);
  });

  test("has a signed-out operation that 1.0 cannot approve", async () => {
    const { shop, user } = await visitIn("0.3");
    const json = { guests: 2 };
    const headers = approvalOf(operationIn(await user.call("POST /tables", { json })));
    operationIn(await (await switchTo("1.0", user)).call("POST /tables", { json, headers }));
    expect(shop.ledger).toEqual([]);
  });

  test("answers a close with wait as a read", async () => {
    const { user } = await visitIn("0.3", { conversations: { description: "Orders.", agent: echo } });
    const chat = new Chat(user);
    const { body } = await chat.start({ message: { id: random(), ...messageOf("Hi") } }, "?wait=10");
    chat.id = body.conversation_id;
    const closed = await chat.post(`close?wait=1&cursor=${body.cursor}`);
    expect([closed.status, closed.body.status, closed.body.events.at(-1).status]).toEqual([200, "closed", "closed"]);
  });
});
