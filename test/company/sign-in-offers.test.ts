import { describe, expect, test } from "vitest";
import { random, replyOf } from "../support/raw-agent.ts";
import { openShop, SCOPES, signInAtShop, visitShop } from "../support/shop.ts";
import { expectError, PUBLIC } from "./expectations.ts";
import { operationIn } from "./proposals.ts";
import { PUSH, requestToPush, startDevice } from "./sign-ins.ts";

describe("under auth.disabled", () => {
  test("an earlier refresh token works until it is revoked (1.0/3.2-j)", async () => {
    const { shop, user } = await signInAtShop(PUBLIC);
    shop.company = shop.replica({ auth: { disabled: true } });
    expect((await user.refresh()).status).toBe(200);
    expect((await user.call("GET /orders")).status).toBe(200);
    expect((await user.browser.open(`${shop.origin}/poppy/agents`)).html).toContain("agent.example");
    await user.revoke();
    expectError(await user.refresh(), 400, "invalid_grant");
  });

  test("metadata with no scopes to list leaves the list out (RFC 8414 §3.2, RFC 9728 §3.2)", async () => {
    const { user } = await visitShop({ auth: { disabled: true }, signIn: undefined, scopes: {}, actions: [] });
    for (const metadata of [user.company.issuer, user.company.resource]) {
      expect(Object.keys(metadata)).not.toContain("scopes_supported");
    }
  });

  test("the documents offer no sign-in, and none can start or end", async () => {
    const { shop, agent, user } = await visitShop({ ...PUBLIC, auth: { device: true } });
    const code = await user.authorize();
    const { answer, poll } = await startDevice(user);
    await answer();
    shop.company = shop.replica({ auth: { disabled: true, device: true } });
    const { poppy, issuer } = await agent.discover(shop.origin);
    expect([poppy.auth.disabled, issuer.grant_types_supported]).toEqual([true, ["refresh_token"]]);
    expect(Object.keys(issuer).filter((name) => name.endsWith("_endpoint"))).toEqual([
      "token_endpoint",
      "revocation_endpoint",
    ]);
    const back = await user.browser.clickThrough(user.authorization().url);
    expect(back.searchParams.get("error")).toBe("unauthorized_client");
    expectError(await user.post(PUSH, requestToPush(user).fields), 400, "unauthorized_client");
    expectError(await user.token(code), 400, "unsupported_grant_type");
    expectError(await poll(), 400, "unsupported_grant_type");
  });

  test("a Company that never had sign-in refuses each refresh, and takes each revocation (1.0/3.2-m)", async () => {
    const { user } = await visitShop({ ...PUBLIC, signIn: undefined, auth: { disabled: true } });
    user.refreshToken = random();
    expectError(await user.refresh(), 400, "invalid_grant");
    expect((await user.revoke()).status).toBe(200);
  });
});

test.for(["disabled", "device", "requirePar", "dpopNonces"])("auth.%s cannot be the text false", async (name) => {
  await expect(openShop({ ...PUBLIC, auth: { [name]: "false" } })).rejects.toThrow(
    `auth.${name} must be true or false`,
  );
});

test("a scope that is kept for Device Sign-In is refused in Direct Sign-In", async () => {
  const scopes = { ...SCOPES, "orders:write": { ...SCOPES["orders:write"], signInTypes: ["device" as const] } };
  const { user } = await visitShop({ ...PUBLIC, scopes, auth: { device: true } });
  expect((await user.browser.clickThrough(user.authorization().url)).searchParams.get("error")).toBe("invalid_scope");
  expect((await startDevice(user)).reply.status).toBe(200);
});

test("a step-up leaves the first sign-in alone, whether it is pending, declined or done (1.0/4.7-m)", async () => {
  const { user } = await visitShop({ ...PUBLIC, auth: { device: true } });
  const { refresh_token } = await user.signIn({ scope: "orders:read" });
  const change = () => user.call("PATCH /orders/o1", { json: { slot_id: "saturday" } });
  expectError(await change(), 403, "insufficient_scope");
  expectError(await user.refresh({ scope: "orders:read orders:write" }), 400, "invalid_scope");
  const { answer } = await startDevice(user);
  expect((await user.call("GET /orders")).status).toBe(200);
  await answer({ decision: "deny" });
  expect((await user.call("GET /orders")).status).toBe(200);

  await user.signIn();
  expect((await user.post("token_endpoint", { grant_type: "refresh_token", refresh_token })).body.scope).toBe(
    "orders:read",
  );
  await user.revoke({ token: refresh_token });
  operationIn(await change());
});

test.for([undefined, "consent", "none", "unknown"])(
  "prompt=%s gets the consent page again (1.0/4.2-r)",
  async (prompt) => {
    const { user } = await signInAtShop(PUBLIC);
    const page = await user.browser.open(user.authorization({ prompt }).url);
    expect([page.status, page.leftFor]).toEqual([200, undefined]);
    expect((await user.browser.submit(page)).leftFor?.searchParams.has("code")).toBe(true);
  },
);

test("poppy.json singles out one of the authorization servers that are listed (1.0/3.1-e)", async () => {
  const { poppy, resource } = (await visitShop(PUBLIC)).user.company;
  expect(resource.authorization_servers).toContain(poppy.auth.issuer);
});

test("each version that is offered has its own document, on this host (1.0/3.4-a, 1.0/3.4-d, 1.0/3.4-f)", async () => {
  const { shop, user } = await visitShop(PUBLIC);
  const { poppy } = user.company;
  const listed: [string, string][] = Object.entries(poppy.supported_versions ?? {});
  const offered = await Promise.all(
    listed.map(async ([version, url]) => {
      expect(new URL(url).origin).toBe(PUBLIC.origin);
      const { body } = await replyOf(await shop.fetch(url));
      expect(body).not.toHaveProperty("supported_versions");
      return [version, body];
    }),
  );
  for (const [protocol_version, document] of [["1.0", poppy], ...offered]) {
    expect(document).toMatchObject({
      protocol_version,
      organization: { domain: "shop.example" },
      auth: { issuer: PUBLIC.origin },
    });
  }
});

test("a request that declares 1.0 gets the fields and errors of 1.0, and no others (1.0/3.4-q, 1.0/3.4-s)", async () => {
  const { user } = await visitShop(PUBLIC);
  const headers = { "poppy-version": "1.0" };
  const json = { guests: 2 };
  const error_description = expect.any(String);
  const replies = [
    await user.call("GET /menu", { headers }),
    await user.call("GET /menu", { headers: { ...headers, "poppy-session": undefined } }),
    await user.call("POST /tables", { json, headers: { ...headers, "poppy-extensions": undefined } }),
  ];
  expect(replies.map(({ status, body }) => [status, body])).toEqual([
    [200, { items: [{ id: "gyoza", name: "Gyoza" }] }],
    [400, { error: "invalid_session", error_description }],
    [403, { error: "extension_required", extension: "operations", error_description }],
  ]);
  expect(replies.flatMap((reply) => [...reply.headers.keys()]).filter((name) => name.startsWith("poppy"))).toEqual([]);
});
