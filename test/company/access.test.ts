import { describe, expect, test } from "vitest";
import { type RawUser, random, replyOf } from "../support/raw-agent.ts";
import { signInAtShop, visitShop } from "../support/shop.ts";
import { expectError, PUBLIC } from "./expectations.ts";

const METADATA = 'resource_metadata="https://shop.example/.well-known/oauth-protected-resource"';
const DPOP = `algs="ES256 PS256 RS256", ${METADATA}`;

describe("an access token", () => {
  test("is asked for by a challenge with the scopes and no error (1.0/7-j, 1.0/7-k)", async () => {
    const { user } = await visitShop(PUBLIC);
    const reply = await user.call("GET /orders");
    expectError(reply, 401, undefined);
    expect(reply.headers.get("www-authenticate")).toBe(
      `Bearer scope="orders:read", ${METADATA}, DPoP scope="orders:read", ${DPOP}`,
    );
  });

  test("without the scope gets insufficient_scope (1.0/4.7-f, 1.0/7-d, 1.0/7-j)", async () => {
    const { user } = await visitShop(PUBLIC);
    await user.signIn({ scope: "orders:write" });
    const reply = await user.call("GET /orders");
    expectError(reply, 403, "insufficient_scope");
    const challenge = `Bearer error="insufficient_scope", scope="orders:read", ${METADATA}, DPoP scope="orders:read", ${DPOP}`;
    expect(reply.headers.get("www-authenticate")).toBe(challenge);
  });

  type Visit = Awaited<ReturnType<typeof visitShop>>;
  test.for<[string, (visit: Visit) => unknown]>([
    ["unknown", ({ user }) => Object.assign(user, { accessToken: random() })],
    ["expired", ({ shop }) => shop.advance(3600)],
    ["revoked", ({ user }) => user.revoke()],
    ["a refresh token", ({ user }) => Object.assign(user, { accessToken: user.refreshToken })],
    [
      "another Company's in the same database (1.0/4.5-m)",
      async ({ shop, user }) => {
        const other = await signInAtShop({ origin: "https://other.example", storage: shop.options.storage });
        user.accessToken = other.user.accessToken;
      },
    ],
  ])("that is %s gets invalid_token, even where none is needed (1.0/7-j)", async ([, spoil]) => {
    const visit = await signInAtShop(PUBLIC);
    await spoil(visit);
    const reply = await visit.user.call("GET /menu");
    expectError(reply, 401, "invalid_token");
    expect(reply.headers.get("www-authenticate")).toBe(`Bearer error="invalid_token", ${METADATA}, DPoP ${DPOP}`);
  });

  test("is taken under Bearer in any case, and not under DPoP", async () => {
    const { user } = await signInAtShop();
    const under = (scheme: string) =>
      user.call("GET /orders", { headers: { authorization: `${scheme} ${user.accessToken}` } });
    expect((await under("bEARER ")).status).toBe(200);
    expectError(await under("DPoP"), 401, "invalid_token");
  });

  test("is refused from another Agent (1.0/5.3-h)", async () => {
    const { shop, user } = await signInAtShop();
    const other = await (await shop.agent()).visit(shop.origin);
    other.accessToken = user.accessToken;
    expectError(await other.call("GET /orders"), 400, "invalid_session", /another Agent's/);
  });

  test("is not taken from a URL, and neither is a Session JWT (1.0/5.6-d)", async () => {
    const { user } = await signInAtShop();
    const token = user.accessToken;
    user.accessToken = undefined;
    expectError(await user.call(`GET /orders?access_token=${token}`), 401, undefined);
    const jwt = await user.sessionJwt("GET", `${user.company.api}/menu`);
    const reply = await user.call(`GET /menu?Poppy-Session=${jwt}`, { headers: { "poppy-session": undefined } });
    expectError(reply, 400, "invalid_session");
  });
});

test("the checks come in order: size, version, Session, token, scope, extension, input", async () => {
  const { user } = await visitShop({ limits: { bodyBytes: 2000 } });
  const headers: Record<string, string> = { "poppy-version": "9.0", "poppy-session": "no", "poppy-extensions": "" };
  const send = async (body = "{") => (await user.call("PATCH /orders/o1", { body, headers })).body.error;
  user.accessToken = "unknown";
  expect((await user.call("PATCH /orders/o1", { body: "{".repeat(2001), headers })).status).toBe(413);
  expect(await send()).toBe("version_unsupported");
  delete headers["poppy-version"];
  expect(await send()).toBe("invalid_session");
  delete headers["poppy-session"];
  expect(await send()).toBe("invalid_token");
  await user.signIn({ scope: "orders:read" });
  expect(await send()).toBe("insufficient_scope");
  await user.signIn();
  expect(await send()).toBe("extension_required");
  delete headers["poppy-extensions"];
  expect(await send()).toBe("invalid_request");
  expect(await send('{"slot_id":"saturday"}')).toBe("approval_required");
});

describe("admit", () => {
  test("refuses an Agent at the API, the issuer and the sign-in page, from the next request on (1.0/4.1-m)", async () => {
    const blocked = new Set<string>();
    const { shop, agent, user } = await signInAtShop({
      admit: ({ clientId }) => (blocked.has(clientId) ? "refuse" : "accept"),
    });
    blocked.add(agent.clientId);
    expectError(await user.call("GET /menu"), 400, "invalid_session");
    expectError(await user.refresh(), 400, "invalid_client");
    const page = await user.browser.open(user.authorization().url);
    expect([page.status, page.leftFor]).toEqual([400, undefined]);
    expect((await (await (await shop.agent()).visit(shop.origin)).call("GET /menu")).status).toBe(200);
  });

  test("keeps an Agent signed out with unauthorized_client (1.0/4.1-n)", async () => {
    const { shop, user } = await visitShop();
    const code = await user.authorize();
    shop.company = shop.replica({ admit: () => "signed_out" });
    expectError(await user.token(code), 400, "unauthorized_client");
    const back = await user.browser.clickThrough(user.authorization().url);
    expect(back.searchParams.get("error")).toBe("unauthorized_client");
    expect((await user.call("GET /menu")).status).toBe(200);
  });

  test("refuses if it gives anything unknown", async () => {
    const { user } = await visitShop({ admit: () => true as never });
    expectError(await user.call("GET /menu"), 400, "invalid_session");
  });
});

describe("company.verify", () => {
  const own = async (user: RawUser, options = {}) =>
    new Request(...(await user.prepare(`POST ${PUBLIC.origin}/shop/v2/cart`, { json: { a: 1 }, ...options })));

  test("gives the caller of a site's own route, and leaves the body unread", async () => {
    const { shop, user } = await signInAtShop(PUBLIC);
    const request = await own(user);
    const caller = { account: "alice", session: { userId: user.userId } };
    expect(await shop.company.verify(request, { scopes: ["orders:read"] })).toMatchObject({ ok: true, caller });
    expect(await request.json()).toEqual({ a: 1 });
  });

  test("passes a signed-out Session only where no scope is needed", async () => {
    const { shop, user } = await visitShop(PUBLIC);
    expect(await shop.company.verify(await own(user))).toMatchObject({ ok: true, caller: { account: undefined } });
    const refused = await shop.company.verify(await own(user), { scopes: ["orders:read", "orders:write"] });
    const challenge = !refused.ok && refused.response.headers.get("www-authenticate");
    const scope = 'scope="orders:read orders:write"';
    expect(challenge).toBe(`Bearer ${scope}, ${METADATA}, DPoP ${scope}, ${DPOP}`);
  });

  test("gives the protocol's answer to a JWT for another mount path", async () => {
    const { shop, user } = await visitShop(PUBLIC);
    const result = await shop.company.verify(await own(user, { session: { claims: { htu: `${shop.origin}/cart` } } }));
    expectError(await replyOf(result.ok ? new Response() : result.response), 400, "invalid_session", /htu/);
  });

  test("throws for a scope that the Company does not have", async () => {
    const { shop, user } = await visitShop(PUBLIC);
    const verifying = shop.company.verify(await own(user), { scopes: ["order:read"] });
    await expect(verifying).rejects.toMatchObject({ code: "invalid_configuration" });
  });
});
