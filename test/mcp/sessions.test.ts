import type { CompanyOptions } from "papaver/company";
import { describe, expect, test } from "vitest";
import { hash, makeKey, type RawUser, random, replyOf, signJwt } from "../support/raw-agent.ts";
import { visitShop } from "../support/shop.ts";
import { confirmationUrlIn, inSession, MCP_HEADERS, MOVE, mcpUrlOf, toolCall } from "./support.ts";

const ORIGIN = "https://shop.example";
const METADATA_URL = `${ORIGIN}/.well-known/oauth-protected-resource/poppy/mcp`;
const visit = (options?: Partial<CompanyOptions>) => visitShop({ origin: ORIGIN, ...options });

async function signedIn(options?: Partial<CompanyOptions>, scope?: string) {
  const visited = await visit(options);
  const { user } = visited;
  await user.token({ ...(await user.authorize(scope ? { scope } : {})), resource: mcpUrlOf(user) });
  return visited;
}

const approving = ({ operation_id, revision }: Record<string, string>) => ({
  "personalagentprotocol.org/approval": { operation_id, revision, approver: "user" },
});
const propose = async (user: RawUser) =>
  (await inSession(user, toolCall("change_order", MOVE))).result.structuredContent.operation;
const approve = (user: RawUser, operation: Record<string, string>) =>
  inSession(user, toolCall("change_order", MOVE, approving(operation)));

test("the server's metadata names its url and the issuer (1.0/7-g, 1.0/7-i)", async () => {
  const { shop, user } = await visit();
  const { body } = await replyOf(await shop.fetch(METADATA_URL));
  expect(body).toMatchObject({ resource: mcpUrlOf(user), authorization_servers: [user.company.issuer.issuer] });
});

test("a signed-out call is in the same Session as one to the API", async () => {
  const { user } = await visit();
  const { result, headers } = await inSession(user, toolCall("whoami"));
  expect(result.structuredContent.session).toEqual((await user.call("GET /whoami")).body.session);
  expect(result.structuredContent.session.userId).toBe(user.userId);
  expect(headers.get("cache-control")).toBe("no-store");
});

test("each challenge names the server's metadata (1.0/7-l)", async () => {
  const { user } = await signedIn({}, "orders:read");
  const narrow = await inSession(user, toolCall("change_order", MOVE));
  user.accessToken = "wrong";
  const wrong = await inSession(user, toolCall("menu"));
  user.accessToken = undefined;
  const none = await inSession(user, toolCall("my_orders"));
  const metadata = `resource_metadata="${METADATA_URL}"`;
  expect([narrow, wrong, none].map(({ status, challenge }) => [status, challenge])).toEqual([
    [403, `Bearer error="insufficient_scope", scope="orders:write", ${metadata}`],
    [401, `Bearer error="invalid_token", ${metadata}`],
    [401, `Bearer scope="orders:read", ${metadata}`],
  ]);
});

test("the MCP token works only there, and the default token does not (1.0/7-h, 1.0/4.5-k)", async () => {
  const { user } = await signedIn();
  expect((await inSession(user, toolCall("my_orders"))).result.structuredContent.orders).toHaveLength(1);
  expect(await user.call("GET /orders")).toMatchObject({ status: 401, body: { error: "invalid_token" } });
  await user.refresh();
  expect((await user.call("GET /orders")).status).toBe(200);
  for (const headers of [{}, { "poppy-session": undefined }]) {
    expect((await inSession(user, toolCall("my_orders"), headers)).body.error).toBe("invalid_token");
  }
});

test("its tokens are Bearer even where DPoP is required (1.0/7-e)", async () => {
  const { user, agent } = await visit({ auth: { dpop: "required" } });
  const [key, htu] = [await makeKey(), user.company.issuer.token_endpoint];
  const claims = { htm: "POST", htu, iat: agent.now(), jti: random() };
  const dpop = await signJwt(key, { typ: "dpop+jwt", jwk: key.jwk }, claims);
  const body = await user.authenticated({ ...(await user.authorize()), resource: mcpUrlOf(user) });
  const tokens = (await user.send([htu, { method: "POST", headers: { dpop }, body }])).body;
  expect(tokens.token_type).toBe("Bearer");
  user.accessToken = tokens.access_token;
  expect((await inSession(user, toolCall("my_orders"))).result.structuredContent.orders).toHaveLength(1);
});

test("Session errors come in HTTP, and run nothing", async () => {
  const { shop, user } = await visit();
  const note = toolCall("leave_note", { text: "Hello" });
  const errorOf = async (headers: Record<string, string | undefined>) => {
    const { status, body } = await inSession(user, note, headers);
    return [status, body.error];
  };
  expect(await errorOf({ "poppy-session": "x" })).toEqual([400, "invalid_session"]);
  expect(await errorOf({ "poppy-session": "" })).toEqual([400, "invalid_session"]);
  const elsewhere = await user.sessionJwt("POST", `${user.company.api}/notes`);
  expect(await errorOf({ "poppy-session": elsewhere })).toEqual([400, "invalid_session"]);
  const unsent = await user.sessionJwt("POST", mcpUrlOf(user), { session: { claims: { ath: hash("x") } } });
  expect(await errorOf({ "poppy-session": unsent })).toEqual([400, "invalid_session"]);
  expect(await errorOf({ "poppy-version": "2.0" })).toEqual([400, "version_unsupported"]);
  await shop.company.endSession((await user.call("GET /whoami")).body.session.id);
  expect(await errorOf({})).toEqual([400, "session_ended"]);
  expect(shop.ledger).toEqual([]);
});

test('mcp: "agents" serves nobody without a Session, and "off" nobody at all', async () => {
  const { shop, user } = await visit({ mcp: "agents" });
  expect((await inSession(user, toolCall("menu"))).status).toBe(200);
  expect((await inSession(user, toolCall("menu"), { "poppy-session": undefined })).body.error).toBe("invalid_session");
  expect(user.company.issuer.registration_endpoint).toBeUndefined();
  shop.company = shop.replica({ mcp: "off" });
  expect((await shop.fetch(mcpUrlOf(user), { method: "POST", headers: MCP_HEADERS })).status).toBe(404);
});

describe("an approval in _meta", () => {
  test("acts once, however many copies race", async () => {
    const { shop, user } = await signedIn();
    const { result } = await inSession(user, toolCall("change_order", MOVE));
    expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining("Move the delivery") }] });
    expect(shop.ledger).toEqual([]);
    const { operation } = result.structuredContent;
    const replies = await Promise.all([1, 2, 3, 4, 5].map(() => approve(user, operation)));
    for (const reply of [...replies.filter(({ status }) => status !== 503), await approve(user, operation)]) {
      expect(reply.result.structuredContent).toEqual({ id: "o1", slot_id: "sunday" });
    }
    expect(shop.ledger).toHaveLength(1);
  });

  test("gets new terms if they changed, or if it is for an operation of the API", async () => {
    const { shop, user } = await signedIn();
    const operation = await propose(user);
    shop.fee = 900;
    expect((await approve(user, operation)).result.structuredContent.operation.terms.fee).toBe(900);
    await user.refresh();
    const fromApi = (await user.call("PATCH /orders/o1", { json: { slot_id: "sunday" } })).body.operation;
    await user.refresh({ resource: mcpUrlOf(user) });
    const again = (await approve(user, fromApi)).result.structuredContent.operation;
    expect(again.operation_id).not.toBe(fromApi.operation_id);
    expect(shop.ledger).toEqual([]);
  });

  test("can be declined", async () => {
    const { shop, user } = await signedIn();
    shop.hooks.decline = () => ({ reason: "Ring us." });
    const { operation_id, revision } = await propose(user);
    expect((await approve(user, { operation_id, revision })).result).toMatchObject({
      isError: true,
      structuredContent: { error: "approval_declined", operation_id, revision, reason: "Ring us." },
    });
    expect(shop.ledger).toEqual([]);
  });

  test("gets 503 while its outcome is unknown, and then the result", async () => {
    const { shop, user } = await signedIn();
    shop.hooks.afterEffect = () => Promise.reject(new Error("The line went dead."));
    const operation = await propose(user);
    const { status, headers } = await approve(user, operation);
    expect([status, headers.has("retry-after"), shop.takeFaults().length]).toEqual([503, true, 1]);
    expect((await approve(user, operation)).result.structuredContent.slot_id).toBe("sunday");
    expect(shop.ledger).toHaveLength(1);
  });

  test.each([[null], ["yes"], [[]], [{ operation_id: 1 }]])("that is %j is a tool error", async (approval) => {
    const { user } = await signedIn();
    const meta = { "personalagentprotocol.org/approval": approval };
    const { result } = await inSession(user, toolCall("change_order", MOVE, meta));
    expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining("invalid_request") }] });
  });
});

describe("an Agent that does not declare Operations", () => {
  const UNDECLARED = { "poppy-extensions": undefined };

  test("gets an ordinary tool error for a tool that needs it (1.0/7-m)", async () => {
    const { user } = await visit();
    const { status, result } = await inSession(user, toolCall("reserve_table", { guests: 2 }), UNDECLARED);
    expect([status, result.isError]).toEqual([200, true]);
    expect(result.content[0].text).toContain("operations");
  });

  test("is sent to our page when it is signed in, whatever it approves", async () => {
    const { shop, user } = await signedIn();
    const { result } = await inSession(
      user,
      toolCall("change_order", MOVE, approving(await propose(user))),
      UNDECLARED,
    );
    expect(shop.ledger).toEqual([]);
    await user.browser.submit(await user.browser.open(confirmationUrlIn(result)));
    expect(shop.ledger).toHaveLength(1);
  });
});
